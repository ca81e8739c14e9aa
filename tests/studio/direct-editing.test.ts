import { AnimationData, Path, Player } from "celwork";
import { enableSkeletons } from "celwork/skeleton";
import sharp from "sharp";
import { expect, test } from "vitest";
import { image } from "../support/data.js";
import { openFiles, pngOf, press, saved, type, useStudio } from "./support.js";

enableSkeletons();
const studio = useStudio();
const WHITE = [255, 255, 255, 255];
const frames = [{ image: "block" }];

/** Opens layers of a white 40×20 block on a canvas of 400×300, with one pixel of the clip to one of the screen. */
async function open(clips, rest = {}) {
  const page = await studio.open();
  const images = { block: "block.png", wall: "wall.png" };
  const spec = { celwork: 2, size: [400, 300], images, clips, ...rest };
  const png = async (name, pixels) => ({ name, mimeType: "image/png", buffer: await pngOf(pixels) });
  await openFiles(page, [
    { name: "a.cel.json", mimeType: "application/json", buffer: Buffer.from(JSON.stringify(spec)) },
    await png(
      "block.png",
      image(40, 20, () => WHITE),
    ),
    await png(
      "wall.png",
      image(400, 300, () => [0, 0, 0, 255]),
    ),
  ]);
  await page.locator(".canvas-edge").waitFor();
  await page.keyboard.press("1");
  return { page, ...(await pointerOn(page)) };
}

/** The pointer, in clip space. */
async function pointerOn(page) {
  const edge = () =>
    page.locator(".canvas-edge").evaluate((rect) => {
      const { left, top } = rect.ownerSVGElement.getBoundingClientRect();
      return [left + rect.x.baseVal.value, top + rect.y.baseVal.value];
    });
  const [left, top] = await edge();
  const { mouse, keyboard } = page;
  const hover = ([x, y]) => mouse.move(left + x, top + y);
  const holding = async (key, act) => {
    if (key) await keyboard.down(key);
    await act();
    if (key) await keyboard.up(key);
  };
  const hold = async (from, ...points) => {
    await hover(from);
    await mouse.down();
    for (const point of points) await hover(point);
  };
  return {
    edge,
    hover,
    hold,
    click: ([x, y], key) => holding(key, () => mouse.click(left + x, top + y)),
    dblclick: ([x, y]) => mouse.dblclick(left + x, top + y),
    drag: (points, key) => holding(key, () => hold(...points).then(() => mouse.up())),
    async handle(name) {
      const box = await page.locator(".view").getByRole("button", { name, exact: true }).boundingBox();
      return [box.x + box.width / 2 - left, box.y + box.height / 2 - top];
    },
    async pixels(width = 400, height = 300) {
      const shot = await page.screenshot({ clip: { x: left, y: top, width, height } });
      const data = await sharp(shot).removeAlpha().raw().toBuffer();
      return (x, y) => [...data.subarray(3 * (y * width + x), 3 * (y * width + x) + 3)];
    },
  };
}

const plus = ([x, y], across, down) => [x + across, y + down];
const near = (numbers, digits = 1) => numbers.map((number) => expect.closeTo(number, digits));
const layersOf = async (page) => (await saved(page)).clips[0].layers;

/** Where the engine draws each layer's top corners. */
async function cornersOf(page, time = 0) {
  const pixels = { "block.png": image(40, 20), "wall.png": image(400, 300) };
  const spec = { ...(await saved(page)), images: { block: "block.png", wall: "wall.png" } };
  const player = new Player(new AnimationData(spec, pixels));
  player.seek(time);
  const corners = ({ name, matrix: [a, b, , , x, y] }) => [name, [x, y, x + 40 * a, y + 40 * b]];
  return Object.fromEntries(player.showing.layers.map(corners));
}

async function setOption(page, change) {
  await press(page, "View options");
  await change();
  await press(page, "View options");
}

test("layers are picked by click and marquee over a backdrop, moved with snapping, and the view pans", async () => {
  const layers = [
    { name: "wall", frames: [{ image: "wall" }] },
    { name: "a", frames, origin: [50, 50] },
    { name: "b", frames, origin: [250, 200] },
    { name: "c", frames, parent: "a", origin: [0, 80] },
  ];
  const { page, click, drag, hold, hover, edge } = await open([{ name: "clip", layers }]);
  const origins = async () => (await layersOf(page)).map(({ origin = [0, 0] }) => origin.join());
  const { keyboard, mouse } = page;

  await hover([60, 140]);
  expect(await page.locator(".hovered-part").boundingBox()).toMatchObject({ width: expect.closeTo(40, -1) });

  // A drag selects and moves a child. Near another layer's left edge it snaps, unless Alt is held.
  await hold([60, 140], [100, 100], [257, 100]);
  expect(await page.locator(".drag-readout").textContent()).toBe("+200, -40");
  expect(await page.locator(".guide").count()).toBe(1);
  await keyboard.down("Alt");
  expect(await page.locator(".drag-readout").textContent()).toBe("+197, -40");
  await keyboard.up("Alt");
  await mouse.up();
  expect(await origins()).toEqual(["0,0", "50,50", "250,200", "200,40"]);
  await keyboard.press("Control+z");

  // The marquee leaves out the backdrop that it lies in, and the child moves only with its parent.
  await keyboard.press("Escape");
  await drag(
    [
      [20, 20],
      [120, 170],
    ],
    "Shift",
  );
  await click([285, 205], "Control");
  await keyboard.press("Shift+ArrowRight");
  await drag(
    [
      [65, 135],
      [90, 140],
      [92, 144],
    ],
    "Shift",
  );
  expect(await origins()).toEqual(["0,0", "87,50", "287,200", "0,80"]);
  await hold([100, 60], [140, 100]);
  await keyboard.press("Escape");
  await mouse.up();
  await keyboard.press("Control+a");
  await keyboard.press("ArrowDown");
  expect(await origins()).toEqual(["0,1", "87,51", "287,201", "0,80"]);
  await keyboard.press("Escape");
  await page.locator(".gizmo").waitFor({ state: "detached" });

  await setOption(page, async () => {
    await page.getByLabel("Guides").click();
    await page.getByLabel("Grid", { exact: true }).click();
    await type(page, "Grid size", "25");
  });
  expect(await page.locator(".overlay .grid").count()).toBe(1);
  await drag([
    [300, 210],
    [270, 160],
  ]);
  expect((await origins())[2]).toBe("250,150");
  await keyboard.press("Shift+S");
  await drag([
    [255, 155],
    [262, 159],
  ]);
  expect((await origins())[2]).toBe("257,154");

  const before = await edge();
  for (const button of ["middle", "right"]) {
    await hover([10, 10]);
    await mouse.down({ button });
    await hover([30, 15]);
    await mouse.up({ button });
  }
  expect(await edge()).toEqual(plus(before, 40, 10));
});

test("the gizmo turns and scales under a mirrored parent and as a group, and sets keys with auto-key", async () => {
  const layers = [
    { name: "parent", frames, origin: [380, 20], scale: { values: [[-2, 2]] } },
    { name: "child", frames, parent: "parent", origin: [40, 60], rotate: { values: [0], center: [10, 5] } },
    { name: "a", frames, origin: [60, 100] },
    { name: "b", frames, origin: [140, 180] },
  ];
  const { page, click, drag, hover, handle } = await open([{ name: "clip", duration: 1000, layers }]);
  const { keyboard } = page;
  const quarters = ([x, y], count, radius = 42) =>
    Array.from({ length: count + 1 }, (_, at) => [
      x + radius * Math.sin((at * Math.PI) / 2),
      y + radius * Math.cos((at * Math.PI) / 2) * -1,
    ]);

  await click([240, 170]);
  expect(await handle("Move")).toEqual(near([280, 150]));
  await drag(quarters([280, 150], 5).map(([x, y]) => [560 - x, 300 - y]));
  expect((await layersOf(page))[1].rotate).toMatchObject({ values: [-450], center: [10, 5] });
  await drag(
    [
      [280, 150],
      [260, 190],
    ],
    "Alt",
  );
  // Its top corners were (20, -10) and (-60, -10) from the pivot, and have turned by a quarter.
  expect((await cornersOf(page)).child).toEqual(near([270, 210, 270, 130]));

  await click([65, 105]);
  await click([145, 185], "Shift");
  expect(await handle("Move")).toEqual(near([120, 150]));
  await drag([await handle("Scale across"), [120 + 31, 150]]);
  expect(await cornersOf(page)).toMatchObject({
    a: near([90, 100, 110, 100]),
    b: near([130, 180, 150, 180]),
  });
  await keyboard.press("Control+z");
  await hover([200, 150]);
  await keyboard.press("r");
  await keyboard.down("Shift");
  await hover([124, 230]);
  await keyboard.up("Shift");
  await keyboard.down("Shift");
  await click([124, 230]);
  await keyboard.up("Shift");
  expect(await cornersOf(page)).toMatchObject({ a: near([170, 90, 170, 130]), b: near([90, 170, 90, 210]) });
  await press(page, "Undo turn layers");

  // The pivot moves to the picture's corner, which stays where it is.
  await click([10, 280]);
  await click([65, 105]);
  await keyboard.press("p");
  await click([100, 120]);
  await keyboard.press("a");
  await keyboard.press("End");
  await drag(
    [
      [100, 120],
      [100, 60],
    ],
    "Alt",
  );
  await hover([140, 60]);
  await keyboard.press("s");
  await hover([180, 60]);
  await keyboard.press("Enter");
  await drag([
    [100, 18],
    [142, 60],
  ]);
  expect((await cornersOf(page, 0)).a).toEqual(near([60, 100, 100, 100]));
  expect((await cornersOf(page, 1000)).a).toEqual(near([140, -20, 140, 60]));
});

test("boxes and sockets are drawn, sized, aimed, renamed and removed on all the selected frames", async () => {
  const shifted = [{ image: "block" }, { image: "block", offset: [4, 0] }, { image: "block" }];
  const layer = { name: "a", frames: shifted, origin: [40, 40], scale: { values: [5] } };
  const { page, click, drag, dblclick, handle } = await open([{ name: "clip", layers: [layer] }]);
  const { keyboard } = page;
  const marks = async (field) => (await layersOf(page))[0].frames.map((frame) => frame[field]);
  await page.getByRole("button", { name: /^Frame 1,/ }).click();
  await page.getByRole("button", { name: /^Frame 0,/ }).click({ modifiers: ["Control"] });
  await press(page, "Draw a box");
  await drag([
    [190, 120],
    [100, 70],
  ]);
  expect(await marks("boxes")).toEqual([{ box: [12, 6, 18, 10] }, { box: [8, 6, 18, 10] }, undefined]);
  await drag([await handle("Size box box, bottom right"), [215, 130]]);
  await drag([await handle("Size box box, left"), [110, 20]]);
  await drag(
    [
      [150, 110],
      [170, 100],
    ],
    "Shift",
  );
  await keyboard.press("ArrowUp");
  await dblclick(await handle("Move box box"));
  await type(page, "Name of the box", "hit");
  expect(await marks("boxes")).toEqual([{ hit: [18, 5, 21, 12] }, { hit: [14, 5, 21, 12] }, undefined]);
  await click(await handle("Move box hit"));
  await keyboard.press("Delete");

  await keyboard.press("t");
  await drag([
    [165, 115],
    [165, 170],
  ]);
  expect(await marks("sockets")).toEqual([{ socket: [25, 15, 90] }, { socket: [21, 15, 90] }, undefined]);
  await drag([await handle("Aim socket socket"), [125, 77]], "Shift");
  await drag([
    [165, 115],
    [185, 115],
  ]);
  expect(await marks("sockets")).toEqual([{ socket: [29, 15, -135] }, { socket: [25, 15, -135] }, undefined]);
  expect(await marks("boxes")).toEqual([undefined, undefined, undefined]);
});

test("a path is bent, split, smoothed and keyed with the pointer, and keeps its dwell and its times", async () => {
  const path = {
    points: [
      [0, 0],
      [200, 0, 100],
      [200, 150],
    ],
    durations: [400, 300],
    repeat: 1,
  };
  const { page, click, drag, dblclick, handle } = await open([
    { name: "clip", layers: [{ name: "a", frames, origin: [60, 100], path }] },
  ]);
  const placesAt = async (...times) => {
    const { svg, points, durations } = (await layersOf(page))[0].path;
    const made = svg ? Path.svg(svg, { durations }) : Path.polyline(points, { durations });
    expect(made.duration).toBeCloseTo(800);
    return times.flatMap((time) => [made.at(time).x, made.at(time).y]);
  };
  await click([90, 115]);
  await drag([
    [160, 100],
    [160, 40],
  ]);
  expect(await placesAt(200, 410, 490, 650)).toEqual(near([100, -60, 200, 0, 200, 0, 200, 75], 0));
  await dblclick([260, 200]);
  await drag([await handle("Move path point 3"), [330, 200]]);
  expect(await placesAt(200, 700)).toEqual(near([100, -60, 270, 100], 0));

  await dblclick([330, 200]);
  await drag([await handle("Move handle after point 3"), [330, 240]]);
  expect((await handle("Move handle before point 3"))[0]).toBeCloseTo(330, 0);
  await drag(
    [
      [330, 240],
      [370, 240],
    ],
    "Alt",
  );
  expect((await handle("Move handle before point 3"))[0]).toBeCloseTo(330, 0);

  await page.keyboard.press("a");
  await drag([await handle("Move"), [80, 137]], "Alt");
  expect(await placesAt(0, 450)).toEqual(near([0, 27, 200, 0], 0));
});

test("playing runs on into the next clips and leaves the selection", async () => {
  const clip = (name, x, rest) => ({ name, layers: [{ name, frames, origin: [x, 0] }], ...rest });
  const { page, pixels } = await open([
    clip("hit", 0, { duration: 100, next: "rise" }),
    clip("stand", 200, { aliases: ["rest"], duration: 600_000 }),
    clip("rise", 100, { duration: 100, next: "rest" }),
  ]);
  await press(page, "Play on into the next clips");
  const turns = page.getByRole("list", { name: "Clips in turn" });
  expect(await turns.getByRole("listitem").allTextContents()).toEqual(["hit", "rise", "stand"]);
  const reds = async () => {
    const at = await pixels();
    return [20, 120, 220].map((x) => at(x, 12)[0] === 255);
  };
  await press(page, "Play");
  await turns.locator("[aria-current]", { hasText: "stand" }).waitFor();
  expect(await reds()).toEqual([false, false, true]);
  await press(page, "Pause");
  expect(await reds()).toEqual([true, false, false]);
  await page.getByRole("navigation").getByRole("option", { name: "hit", selected: true }).waitFor();
});

test("a skeleton has ghosts, springs that go on across loops, slots to pick, and one camera in every mode", async () => {
  const block = (x) => ({ block: { type: "picture", image: "block", x } });
  const skeleton = {
    bones: [
      { name: "root" },
      { name: "cart", parent: "root", x: 60, y: 200 },
      { name: "weight", parent: "root", x: 300, y: 30 },
      { name: "arm", parent: "root", x: 200, y: 60, rotation: 90 },
    ],
    slots: ["cart", "weight"].map((name) => ({ name, bone: name, attachment: "block" })),
    skins: [{ name: "default", attachments: { cart: block(0), weight: block(0) } }],
    constraints: [
      { type: "physics", name: "sag", bone: "weight", y: 1, strength: 1, damping: 0.9, gravity: 1 },
    ],
  };
  const x = [
    { at: 0, value: 0 },
    { at: 400, value: 240 },
  ];
  const torch = { name: "torch", parent: "arm", origin: [20, 0], frames };
  const clips = [{ name: "roll", timeline: { duration: 400, bones: { cart: { x } } }, layers: [torch] }];
  const { page, pixels, edge } = await open(clips, { skeleton });
  await press(page, "Handles");
  await press(page, "Onion skin");
  const still = await pixels();
  expect(still(60, 200)).toEqual([255, 255, 255]);
  expect(still(240, 200)[0]).toBeGreaterThan(still(240, 200)[2] + 20);
  expect(still(120, 200)[2]).toBeGreaterThan(still(120, 200)[0] + 20);

  // Within one loop the weight sinks by under 8 pixels, so only springs that go on get it further.
  const sunk = async () => {
    const at = await pixels();
    return Array.from({ length: 170 }, (_, y) => at(300, y)[0]).indexOf(255) - 20;
  };
  expect(await sunk()).toBeLessThan(1);
  await press(page, "Play");
  await expect.poll(sunk, { timeout: 20_000 }).toBeGreaterThan(15);
  await press(page, "Handles");

  const before = await edge();
  const mode = (name) => page.getByRole("banner").getByText(name, { exact: true }).click();
  await mode("States");
  await mode("Set up");
  const { click, drag } = await pointerOn(page);
  await click([45, 206]);
  await page.keyboard.press("Shift+ArrowDown");
  await drag(
    [
      [316, 36],
      [346, 66],
    ],
    "Alt",
  );
  expect((await saved(page)).skeleton.skins[0].attachments).toMatchObject({
    cart: { block: { y: 10 } },
    weight: { block: { x: 30, y: 30 } },
  });
  const overflow = () => page.locator(".view-bar").evaluate((bar) => bar.scrollWidth - bar.clientWidth);
  expect(await overflow()).toBe(0);
  await mode("Animate");
  await expect.poll(edge).toEqual(before);
  expect(await overflow()).toBe(0);

  // A marquee takes a bone with the layer that it carries, which then moves only with that.
  const pointer = await pointerOn(page);
  await page.keyboard.press("Home");
  await pointer.drag(
    [
      [186, 112],
      [186, 132],
    ],
    "Alt",
  );
  await pointer.drag([
    [120, 20],
    [230, 160],
  ]);
  await page.keyboard.press("Shift+ArrowRight");
  const [clip] = (await saved(page)).clips;
  expect(clip.timeline.bones.arm.x).toEqual([{ at: 0, value: 10 }]);
  expect((await cornersOf(page)).torch).toEqual(near([210, 100, 210, 140]));
});

test("the view is fitted to a skeleton's first pictures", async () => {
  const page = await studio.open();
  await press(page.getByRole("banner"), "New");
  await page.getByRole("banner").getByText("Set up", { exact: true }).click();
  const choosing = page.waitForEvent("filechooser");
  await page
    .locator(".view")
    .getByRole("button", { name: /^Add pictures/ })
    .click();
  await (await choosing).setFiles({
    name: "tall.png",
    mimeType: "image/png",
    buffer: await pngOf(image(60, 1500)),
  });
  await page.locator(".setup-empty").waitFor({ state: "detached" });
  await setOption(page, () => page.getByLabel("Bounds").click());
  const [view, art] = await Promise.all([".view", ".bounds"].map((part) => page.locator(part).boundingBox()));
  expect(art.y).toBeGreaterThan(view.y);
  expect(art.y + art.height).toBeLessThan(view.y + view.height);
  expect(art.height).toBeGreaterThan(0.75 * view.height);
});
