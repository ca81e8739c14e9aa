import { AnimationData, Player } from "celwork";
import { enableSkeletons } from "celwork/skeleton";
import { load } from "celwork/web";
import { expect, test } from "vitest";
import { armatureOf, fileOf, ATLAS as TEXTURE } from "../dragonbones/files.js";
import { PAGE } from "../formats/atlas-support.js";
import { bytesOf, SHEET } from "../loading/support.js";
import { ATLAS, animated } from "../spine/support.js";
import { image } from "../support/data.js";
import { openFiles, pngOf, press, saved, type, useStudio } from "./support.js";

enableSkeletons();
const studio = useStudio();

const BLOCK = image(40, 40, () => [200, 120, 40, 255]);
const block = (more) => ({ type: "picture", image: "block", ...more });
/** The arm hangs from a mirrored and stretched body, and the leg has IK. */
const SKELETON = {
  bones: [
    { name: "root" },
    { name: "body", parent: "root", x: 200, y: 100, rotation: 20, scaleX: -1.5, scaleY: 0.8 },
    { name: "arm", parent: "body", x: 20, rotation: 30, length: 50 },
    { name: "hand", parent: "arm", x: 50, rotation: -60, length: 50 },
    { name: "flag", parent: "body", x: -60, rotation: -20, length: 70, inherit: "noScaleOrReflection" },
    { name: "thigh", parent: "root", x: 400, y: 100, rotation: 90, length: 70 },
    { name: "shin", parent: "thigh", x: 70, length: 70 },
    { name: "foot", parent: "root", x: 400, y: 210 },
    { name: "tail", parent: "root", x: 180, y: 230, length: 30 },
  ],
  slots: [
    { name: "tuft", bone: "tail", attachment: "long" },
    { name: "boot", bone: "root" },
    { name: "hat", bone: "root", attachment: "cap" },
  ],
  skins: [
    { name: "default", attachments: { tuft: { long: block({ x: 80 }), short: block({ x: 50 }) } } },
    { name: "dressed", attachments: { hat: { cap: block({ x: 60, y: 260 }) } } },
  ],
  constraints: [{ type: "ik", name: "leg", bones: ["thigh", "shin"], target: "foot" }],
};
const specOf = (skeleton, clips) => ({
  celwork: 2,
  size: [500, 300],
  images: { block: "block.png" },
  skeleton,
  clips,
});
const fileNamed = (name, contents) => ({
  name,
  mimeType: "application/octet-stream",
  buffer: Buffer.from(bytesOf(contents)),
});

async function openFigure(clips, skeleton = SKELETON, page = undefined) {
  const opened = page ?? (await studio.open());
  await openFiles(opened, [
    fileNamed("figure.cel.json", specOf(skeleton, clips)),
    fileNamed("block.png", await pngOf(BLOCK)),
  ]);
  await ready(opened);
  return opened;
}

async function ready(page) {
  await page.getByRole("tree", { name: "Bones" }).waitFor();
  await page.getByRole("radio", { name: "Layers" }).click();
  await page.getByRole("button", { name: "Go to the start" }).click();
  await page.locator(".bones").waitFor();
}

/** A tenth of a second at a time from the start. */
async function goTo(page, time) {
  const ruler = page.getByRole("slider", { name: "Playhead" });
  await page.getByRole("button", { name: "Go to the start" }).click();
  for (let at = 0; at < time; at += 100) await ruler.press("PageUp");
  expect(await ruler.getAttribute("aria-valuenow")).toBe(String(time));
}

/** Drags and clicks in clip space, at actual size. The root's joint shows where that lies. */
async function pointerOf(page) {
  await page.keyboard.press("1");
  const { x, y } = await page.locator(".view > canvas").boundingBox();
  const [left, top] = (await page.locator(".bone-grips").getAttribute("d")).match(/-?[\d.]+/g).map(Number);
  const move = ([across, down], steps = 1) => page.mouse.move(x + left + across, y + top + down, { steps });
  const hold = async (from, to) => {
    await move(from);
    await page.mouse.down();
    if (to) await move(to, 3);
  };
  return { move, hold, drag: (from, to) => hold(from, to).then(() => page.mouse.up()) };
}

/** Where the engine puts a point that lies some way along a bone. */
function placesIn(spec, time = 0) {
  const player = new Player(new AnimationData({ ...spec, images: { block: "b" } }, { b: BLOCK }));
  player.seek(time);
  const { bones } = player.showing;
  return (bone, along = 0) => {
    const [a, b, , , e, f] = bones.find(({ name }) => name === bone).matrix;
    return [e + a * along, f + b * along];
  };
}

const plus = (one, other) => [one[0] + other[0], one[1] + other[1]];
const heading = (from, to) => (Math.atan2(to[1] - from[1], to[0] - from[0]) * 180) / Math.PI;
const gap = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);
const keyed = ({ bones }) =>
  Object.entries(bones).flatMap(([bone, tracks]) => Object.keys(tracks).map((field) => `${bone}.${field}`));
const select = (page, name, modifiers = []) =>
  page.getByRole("treeitem", { name, exact: true }).click({ modifiers });
const pairs = (keys) => keys.map(({ at, value }) => [at, value]);
const STILL = [{ name: "wave", timeline: { duration: 1000 }, layers: [] }];

test("bones follow the pointer under a mirrored and stretched parent, and only what changed gets keys", async () => {
  const page = await openFigure(STILL);
  await goTo(page, 300);
  const pointer = await pointerOf(page);
  const rest = placesIn(specOf(SKELETON, STILL));
  await pointer.move(rest("flag", 45));
  await page.locator(".bones text", { hasText: "flag" }).waitFor();

  const [handTo, flagTo] = [plus(rest("hand"), [-30, 50]), plus(rest("flag"), [10, -60])];
  await pointer.drag(rest("hand", 30), handTo);
  await pointer.drag(rest("flag", 45), flagTo);
  await pointer.drag(rest("arm"), plus(rest("arm"), [12, -25]));
  // A press on the picture, well past the bone's tip, takes the bone.
  await pointer.drag(rest("tail", 85), plus(rest("tail"), [60, -60]));
  await pointer.drag(rest("shin", 30), plus(rest("shin", 30), [30, -20]));
  await pointer.hold(rest("body"), [20, 20]);
  await page.keyboard.press("Escape");
  await page.mouse.up();

  const spec = await saved(page);
  const { timeline } = spec.clips[0];
  const now = placesIn(spec, 300);
  expect(keyed(timeline)).toEqual([
    "hand.rotation",
    "flag.rotation",
    "arm.x",
    "arm.y",
    "tail.rotation",
    "foot.x",
    "foot.y",
  ]);
  expect(heading(now("hand"), now("hand", 1))).toBeCloseTo(heading(rest("hand"), handTo), -0.4);
  expect(heading(now("flag"), now("flag", 1))).toBeCloseTo(heading(rest("flag"), flagTo), -0.4);
  expect(gap(now("arm"), plus(rest("arm"), [12, -25]))).toBeLessThan(1);
  expect(pairs(timeline.bones.tail.rotation)).toEqual([
    [0, 0],
    [300, -45],
  ]);
  expect(gap(now("shin", 70), [430, 190])).toBeLessThan(1);
  expect(placesIn(spec, 0)("hand", 50)).toEqual(rest("hand", 50));
  expect(spec.skeleton).toEqual(SKELETON);

  for (let steps = 0; steps < 5; steps++) await page.keyboard.press("Control+Z");
  await select(page, "arm");
  await select(page, "hand", ["Control"]);
  await pointer.drag(rest("hand", 50), plus(rest("hand", 50), [45, 35]));
  const reached = await saved(page);
  expect(keyed(reached.clips[0].timeline)).toEqual(["arm.rotation", "hand.rotation"]);
  expect(gap(placesIn(reached, 300)("hand", 50), plus(rest("hand", 50), [45, 35]))).toBeLessThan(1);

  // The gizmo moves a bone and its child as one, and scales each.
  await page.keyboard.press("Shift+ArrowRight");
  const handle = await page.getByRole("button", { name: "Scale up and down" }).boundingBox();
  await page.mouse.move(handle.x + 6, handle.y + 6);
  await page.mouse.down();
  await page.mouse.move(handle.x + 36, handle.y + 26, { steps: 2 });
  await page.mouse.up();
  const scaled = await saved(page);
  expect(keyed(scaled.clips[0].timeline)).toEqual([
    "arm.x",
    "arm.y",
    "arm.rotation",
    "arm.scaleY",
    "hand.rotation",
    "hand.scaleY",
  ]);
  expect(gap(placesIn(scaled, 300)("arm"), plus(rest("arm"), [10, 0]))).toBeLessThan(0.01);

  await page.keyboard.press("Space");
  await page.locator(".bones").waitFor({ state: "detached" });
});

test("the panel keys bones, slots and constraints, and auto-key off changes the whole clip", async () => {
  const late = { duration: 1000, bones: { hand: { x: [{ at: 600, value: 9 }] } } };
  const page = await openFigure([{ name: "wave", timeline: late, layers: [] }]);
  const panel = page.getByRole("complementary", { name: "Inspector" });
  const stateOf = (name) => panel.getByRole("button", { name, exact: true }).getAttribute("aria-pressed");
  await goTo(page, 200);
  await select(page, "hand");
  expect([await stateOf("Key rotation"), await stateOf("Key position")]).toEqual(["false", "mixed"]);
  await type(panel, "Rotation", "40");
  await type(panel, "Position x", "4");
  expect(await stateOf("Key rotation")).toBe("true");
  await press(panel, "Key scale");
  await press(panel, "Key scale");

  await select(page, "tuft");
  await panel.getByLabel("Attachment", { exact: true }).selectOption("short");
  await type(panel, "Colour", "#ff0");
  await type(panel, "Dark", "red!");
  await panel.getByRole("alert").getByText("such as #ff8000").waitFor();
  await page.keyboard.press("Escape");
  await press(panel, "Bring forward");
  await press(panel, "Bring forward");
  await press(page, "Constraints");
  await select(page, "leg");
  await type(panel, "Mix", "0.25");
  await panel.getByLabel("Bend", { exact: true }).selectOption("anticlockwise");
  await press(page, "Bones");
  await select(page, "tail");
  await page.keyboard.press("K");

  await goTo(page, 100);
  await select(page, "hand");
  expect(await panel.getByLabel("Rotation", { exact: true }).inputValue()).toBe("20");
  await page.keyboard.press("A");
  await type(panel, "Rotation", "25");
  await page.getByRole("button", { name: "Auto-key" }).click();
  await page.getByRole("button", { name: "Close the loop" }).click();
  await goTo(page, 400);
  await press(panel, "Reset to the set-up pose");

  const { bones, slots, constraints, order } = (await saved(page)).clips[0].timeline;
  expect(pairs(bones.hand.rotation)).toEqual([
    [0, 5],
    [200, 45],
    [400, 0],
    [1000, 5],
  ]);
  expect(pairs(bones.hand.x)).toEqual([
    [0, 0],
    [200, 4],
    [400, 0],
    [600, 9],
    [1000, 0],
  ]);
  expect(pairs(bones.hand.scaleX)).toEqual([[0, 1]]);
  expect(Object.keys(bones.tail)).toEqual(["x", "y", "rotation"]);
  expect(Object.keys(slots.tuft)).toEqual(["attachment", "blue"]);
  expect(pairs(slots.tuft.attachment)).toEqual([
    [200, "short"],
    [1000, "long"],
  ]);
  expect(pairs(constraints.leg.mix)).toEqual([
    [0, 1],
    [200, 0.25],
    [1000, 1],
  ]);
  expect(pairs(constraints.leg.bend)[0]).toEqual([200, -1]);
  expect(pairs(order)[0]).toEqual([200, { tuft: 2, boot: -1, hat: -1 }]);

  // A picture of a skin can be clicked only while that is shown.
  const pointer = await pointerOf(page);
  await press(page, "Skins");
  await press(page, "Wear dressed");
  await pointer.drag([60, 260]);
  await panel.getByRole("region", { name: "Slot" }).getByText("hat", { exact: true }).waitFor();
});

test("a pose is pasted at another time, in a new clip and in another file, by the bones' names", async () => {
  const bent = {
    duration: 1000,
    bones: { arm: { rotation: [{ at: 0, value: 30 }] }, hand: { y: [{ at: 0, value: 7 }] } },
  };
  const page = await openFigure([
    { name: "wave", timeline: bent, layers: [] },
    { name: "bare", layers: [] },
  ]);
  await select(page, "arm");
  await page.keyboard.press("Control+C");
  await page.getByRole("listbox").getByRole("option", { name: "bare" }).click();
  await goTo(page, 200);
  await page.keyboard.press("Control+V");
  await press(page, "Add clip");
  await page.keyboard.press("Enter");
  const panel = page.getByRole("region", { name: "Skeleton" });
  expect(await panel.getByLabel("Pass").inputValue()).toBe("1000");
  await type(panel, "Pass", "750");
  await type(panel, "Repeat", "2");
  await page.getByRole("listbox").getByRole("option", { name: "wave" }).click();
  await page.locator(".view > canvas").focus();
  await page.keyboard.press("Control+C");
  const { clips } = await saved(page);
  expect(clips[1].timeline).toEqual({
    duration: 1000,
    bones: {
      arm: {
        rotation: [
          { at: 0, value: 0 },
          { at: 200, value: 30 },
        ],
      },
    },
  });
  expect(clips[2].timeline).toEqual({ duration: 750, repeat: 2 });

  const other = await page.context().newPage();
  await other.goto(page.url());
  const fewer = { bones: SKELETON.bones.filter(({ name }) => name !== "flag") };
  await openFigure(STILL, fewer, other);
  await other.keyboard.press("Control+V");
  await other.getByText("This file has no bone called “flag”.").waitFor();
  expect((await saved(other)).clips[0].timeline).toEqual(bent);
});

test.each([
  [
    "Spine",
    {
      "hero.json": animated("4.2.1", { bones: { arm: { rotate: [{ value: 5 }, { time: 1, value: 50 }] } } }),
      "hero.atlas": ATLAS,
      "page.png": PAGE,
    },
  ],
  [
    "DragonBones",
    {
      "bear_ske.json": fileOf(armatureOf([{ name: "plain" }])),
      "bear_tex.json": TEXTURE,
      "sheet.png": SHEET,
    },
  ],
])("a file from %s is posed, and saved as format 2 with all else as it was", async (_, contents) => {
  const page = await studio.open();
  const files = Object.entries(contents).map(([name, each]) => fileNamed(name, each));
  const imported = (await load(files.map(({ name, buffer }) => new File([buffer], name)))).toJSON();
  await openFiles(page, files);
  await ready(page);
  const { name } = imported.skeleton.bones[0];
  await select(page, name);
  await type(page, "Shear x", "12");
  const spec = await saved(page);
  expect([spec.celwork, spec.skeleton]).toEqual([2, imported.skeleton]);
  expect(spec.clips[0].timeline.bones).toEqual({
    ...imported.clips[0].timeline?.bones,
    [name]: { shearX: [{ at: 0, value: 12 }] },
  });
});
