import { Player } from "celwork";
import { enableSkeletons } from "celwork/skeleton";
import { expect, test } from "vitest";
import { dataOf, image } from "../support/data.js";
import { block, psdFile } from "../support/psd-writer.js";
import { answer, openFiles, pngOf, press, saved, titled, type, useStudio } from "./support.js";

const studio = useStudio();
enableSkeletons();

const fileOf = (name, bytes) => ({ name, mimeType: "application/octet-stream", buffer: Buffer.from(bytes) });
const solid = async (name, width, height) => fileOf(`${name}.png`, await pngOf(image(width, height)));
/** A block on a clear canvas of 400 by 400. */
const onCanvas = async (name, [left, top, width, height]) => {
  const isIn = (x, y) => x >= left && x < left + width && y >= top && y < top + height;
  return fileOf(`${name}.png`, await pngOf(image(400, 400, (x, y) => [200, 120, 40, isIn(x, y) ? 255 : 0])));
};
const BOXES = {
  body: [160, 100, 80, 160],
  arm: [230, 110, 140, 20],
  head: [160, 20, 80, 80],
  eye: [215, 40, 10, 10],
};
const cornersOf = ([x, y, width, height]) => [x, y, x + width, y, x + width, y + height, x, y + height];
const near = (numbers, digits = 1) => numbers.map((number) => expect.closeTo(number, digits));
const named = (list) => Object.fromEntries(list.map((each) => [each.name, each]));

/** The engine's set-up pose of a saved skeleton, whose pictures have these sizes. */
function posed({ skeleton, images }, sizes, skin = []) {
  const data = dataOf({ clips: [] });
  for (const name of Object.keys(images)) data.images.set(name, image(...sizes[name].slice(-2)));
  data.addSkeleton(skeleton);
  data.clips.add({ name: "rest", timeline: { duration: 0 }, layers: [] });
  const player = new Player(data);
  player.skin = skin;
  player.play();
  const { bones, slots } = player.showing;
  const ends = bones.map(({ name, matrix: [a, b, , , x, y] }, at) => {
    const { length = 0 } = skeleton.bones[at];
    return [name, [x, y, x + a * length, y + b * length]];
  });
  return {
    bones: Object.fromEntries(ends),
    slots: Object.fromEntries(slots.map(({ name, vertices }) => [name, vertices])),
  };
}

function helpers(page) {
  const row = (name, kind) => page.locator(`[role=treeitem][data-kind=${kind}][aria-label="${name}"]`);
  /** A point of clip space on the page. The file's canvas is 400 pixels wide. */
  const onPage = async ([x, y]) => {
    const box = await page.locator(".canvas-edge").evaluate((edge) => edge.getBoundingClientRect().toJSON());
    return [box.x + (x * box.width) / 400, box.y + (y * box.height) / 400];
  };
  const sweep = async (from, to, isCancelled) => {
    await page.mouse.move(...from);
    await page.mouse.down();
    await page.mouse.move(...to, { steps: 2 });
    if (isCancelled) await page.keyboard.press("Escape");
    await page.mouse.up();
  };
  const within = async (locator, share = 0.5) => {
    const { x, y, width, height } = await locator.boundingBox();
    return [x + width / 2, y + height * share];
  };
  return {
    row,
    onPage,
    within,
    pane: page.getByRole("complementary", { name: "Inspector" }),
    list: (name) => page.getByRole("radio", { name, exact: true }).click(),
    click: async (point) => page.mouse.click(...(await onPage(point))),
    draw: async (from, to, isCancelled) => sweep(await onPage(from), await onPage(to), isCancelled),
    dragRow: async (from, to, share) => sweep(await within(from), await within(to, share)),
    async add(title, name) {
      await press(page, "Add");
      await page.getByRole("menuitem", { name: title, exact: true }).click();
      if (name !== undefined) {
        await page.locator(".name-field").fill(name);
        await page.keyboard.press("Enter");
      }
    },
    drop: (files, [clientX, clientY]) =>
      page.evaluate(
        ([given, place]) => {
          const dataTransfer = new DataTransfer();
          for (const [name, bytes] of given) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
          const event = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true, ...place });
          document.elementFromPoint(place.clientX, place.clientY).dispatchEvent(event);
        },
        [files.map(({ name, buffer }) => [name, [...buffer]]), { clientX, clientY }],
      ),
  };
}

/** The four parts as a new skeleton, at a zoom of 1. */
async function character() {
  const page = await studio.open();
  await openFiles(page, await Promise.all(Object.entries(BOXES).map((entry) => onCanvas(...entry))));
  await answer(page, "Parts of a skeleton");
  const tools = helpers(page);
  await tools.row("eye", "slot").waitFor();
  await page.locator(".canvas-edge").waitFor();
  await page.keyboard.press("1");
  return { page, ...tools };
}

function expectInPlace(spec, boxes = BOXES) {
  const wanted = Object.entries(boxes).map(([name, box]) => [name, near(cornersOf(box))]);
  expect(posed(spec, BOXES).slots).toEqual(Object.fromEntries(wanted));
}

test("bones are drawn over the parts of one canvas, take them, and are moved and given IK", async () => {
  const { page, row, pane, draw, click, dragRow } = await character();
  await page.keyboard.press("B");
  await draw([200, 250], [200, 120]);
  await draw([20, 20], [90, 90], true);
  await draw([235, 120], [300, 116]);
  // It starts near the last one's tip.
  await draw([304, 119], [365, 126]);
  await click([200, 200]);
  await page.keyboard.down("Alt");
  await draw([200, 95], [200, 30]);
  await page.keyboard.up("Alt");
  await page.keyboard.press("Escape");
  let spec = await saved(page);
  const parents = (each) => Object.fromEntries(each.skeleton.bones.map(({ name, parent }) => [name, parent]));
  const carriers = (each) => each.skeleton.slots.map(({ name, bone }) => `${name} on ${bone}`);
  expect(parents(spec)).toEqual({ body: "root", arm: "body", "arm 2": "arm", bone: "body" });
  expect(carriers(spec)).toEqual(["body on body", "head on root", "arm on arm", "eye on root"]);
  expect(posed(spec, BOXES).bones["arm 2"]).toEqual(near([300, 116, 365, 126], -0.4));
  expect(named(spec.skeleton.bones)["arm 2"].y).toBeUndefined();
  expect([spec.size, spec.clips.length]).toEqual([[400, 400], 1]);
  expectInPlace(spec);

  await press(page, "Bind each picture to the bone that lies on it");
  expect(carriers(await saved(page))).toEqual(["body on body", "head on bone", "arm on arm", "eye on bone"]);
  await dragRow(row("eye", "slot"), row("arm 2", "bone"));
  await dragRow(row("bone", "bone"), row("arm", "bone"));
  await click([165, 25]);
  await page.keyboard.press("P");
  await click([200, 200]);
  spec = await saved(page);
  expect(carriers(spec)).toEqual(["body on body", "head on body", "arm on arm", "eye on arm 2"]);
  expect(parents(spec).bone).toBe("arm");
  expectInPlace(spec);

  // The arm bends clockwise at first, and the other way once its tip is dragged up.
  await row("arm 2", "bone").click();
  await press(page, "Leave pictures in place when a bone moves");
  await draw([365, 126], [350, 50]);
  await row("arm", "bone").click({ modifiers: ["Control"] });
  await press(pane, "Add IK");
  spec = await saved(page);
  expectInPlace(spec);
  expect(spec.skeleton.constraints).toEqual([
    { type: "ik", name: "arm IK", bones: ["arm", "arm 2"], target: "arm target", bend: -1 },
  ]);
  expect(posed(spec, BOXES).bones["arm 2"]).toEqual(near([300, 116, 350, 50], -0.4));
  await draw([350, 50], [330, 80]);
  expect(posed(await saved(page), BOXES).bones["arm 2"].slice(2)).toEqual(near([330, 80], -0.4));
  for (let step = 0; step < 2; step++) await page.keyboard.press("Control+Z");

  // With its children left in place, a bone takes only its own pictures along.
  await press(page, "Leave pictures in place when a bone moves");
  await press(page, "Leave child bones in place when a bone moves");
  await click([200, 200]);
  await page.keyboard.press("Shift+ArrowLeft");
  const moved = { ...BOXES, body: [150, 100, 80, 160], head: [150, 20, 80, 80] };
  expectInPlace(await saved(page), moved);
  // A quarter turn of the head, about its middle.
  await click([165, 60]);
  await draw([190, 102], [148, 60]);
  expect(posed(await saved(page), BOXES).slots.head).toEqual(
    near([230, 20, 230, 100, 150, 100, 150, 20], -0.6),
  );
});

test("the outline renames, orders, copies and removes, and the inspector edits several parts", async () => {
  const { page, row, pane, list, add, dragRow } = await character();
  await add("Bone", "spine");
  await add("Bone", "neck");
  await dragRow(row("head", "slot"), row("neck", "bone"));
  await add("Box", "hurt");
  await row("neck", "bone").click();
  await add("Point", "hat");
  await row("body", "slot").click();
  await add("Clipping", "mask");
  await row("spine", "bone").click();
  await row("neck", "bone").click({ modifiers: ["Shift"] });
  await add("Physics constraint");
  await type(pane, "Strength", "160");
  await row("neck physics", "constraint").click();
  await dragRow(row("neck physics", "constraint"), row("spine physics", "constraint"), 0.2);
  let { skeleton } = await saved(page);
  expect(skeleton.constraints.map(({ bone, strength }) => [bone, strength])).toEqual([
    ["neck", 160],
    ["spine", 160],
  ]);
  const { hurt, hat, mask } = skeleton.skins[0].attachments;
  // The neck starts 40 pixels right of the root, which is at (200, 400).
  expect(hurt.box.vertices).toEqual(cornersOf([160 - 240, 20 - 400, 80, 80]));
  expect([hat.point, mask.clipping.end]).toEqual([{ type: "point", x: 40 }, "body"]);

  await list("Order");
  await dragRow(row("body", "slot"), row("arm", "slot"), 0.2);
  await page.keyboard.press("Alt+ArrowUp");
  await page.keyboard.press("F2");
  await page.keyboard.type("arm\n");
  await page.getByRole("alert").getByText("Another slot is called “arm”.").waitFor();
  await list("Bones");
  await page.getByLabel("Filter the skeleton").fill("HUR");
  expect(await page.getByRole("treeitem").allInnerTexts()).toEqual(["root", "spine", "neck", "hurt"]);
  await page.getByLabel("Filter the skeleton").fill("");
  await row("hurt", "slot").click();
  for (const key of ["ArrowLeft", "Control+D", "Delete"]) await page.keyboard.press(key);
  await page
    .getByText("This also removes the slots “head 2”, “hurt 2” and “hat 2”; 3 attachments.")
    .waitFor();
  await answer(page, "Remove");
  await row("neck", "bone").click();
  await page.keyboard.press("Delete");
  await answer(page, "Keep what it carries");
  const spec = await saved(page);
  ({ skeleton } = spec);
  expect(skeleton.slots.map(({ name, bone }) => `${name} on ${bone}`)).toEqual([
    ...["mask on root", "head on spine", "arm on root", "eye on root"],
    ...["body on root", "hurt on spine", "hat on spine"],
  ]);
  expect(skeleton.constraints.map(({ name }) => name)).toEqual(["spine physics"]);
  expectInPlace(spec);
});

test("dropped pictures join the skeleton at the pointer, a slot or a skin", async () => {
  const { page, row, pane, list, add, drop, onPage, within, dragRow } = await character();
  await drop([await solid("hat", 30, 20)], await onPage([100, 300]));
  await row("hat", "slot").waitFor();
  await drop([await solid("shut", 10, 2)], await within(row("eye", "slot")));
  await row("shut", "attachment").waitFor();
  await press(page, "Show shut");
  await add("Skin", "winter");
  await drop([await solid("head", 90, 90)], await within(row("winter", "skin")));
  await pane.getByRole("button", { name: "winter head" }).waitFor();
  await row("winter", "skin").click();
  await pane.getByLabel("For a slot").selectOption("body");
  await page.getByRole("dialog").getByTitle("The image hat").click();
  await press(page, "Take off winter");
  await page.getByRole("button", { name: "Wear winter" }).waitFor();
  await list("Bones");
  const spec = await saved(page);
  const sizes = { ...BOXES, hat: [30, 20], shut: [10, 2], "winter head": [90, 90] };
  const { slots } = posed(spec, sizes);
  expect(slots.hat).toEqual(near(cornersOf([85, 290, 30, 20]), -0.4));
  expect([slots.eye, slots.head]).toEqual([cornersOf([215, 44, 10, 2]), cornersOf(BOXES.head)]);
  const worn = posed(spec, sizes, ["winter"]).slots;
  expect([worn.head, worn.body]).toEqual([cornersOf([155, 15, 90, 90]), cornersOf([185, 170, 30, 20])]);

  await dragRow(row("hat", "slot"), row("arm", "slot"));
  const { skeleton } = await saved(page);
  expect([named(skeleton.slots).hat, Object.keys(skeleton.skins[0].attachments.arm)]).toEqual([
    undefined,
    ["arm", "hat"],
  ]);
});

test("what is opened may be loose parts, a Photoshop file, frames or several animations", async () => {
  const page = await studio.open();
  const { row, drop } = helpers(page);
  const psd = fileOf(
    "hero.psd",
    psdFile([block("cape", [3, 4, 5, 6], [9, 9, 9, 255])], { width: 20, height: 20 }),
  );
  await press(page, "New skeleton");
  await titled(page, "Build a skeleton");
  await drop([psd], [600, 600]);
  await row("cape", "slot").waitFor();
  expect(posed(await saved(page), { cape: [5, 6] }).slots).toEqual({ cape: cornersOf([3, 4, 5, 6]) });

  await openFiles(page, [await solid("walk1", 8, 8), await solid("walk2", 8, 8)]);
  await answer(page, "Frames of an animation");
  await page.getByRole("listbox").getByRole("option", { name: /^walk/ }).waitFor();
  const animation = (name) =>
    fileOf(`${name}.cel.json`, JSON.stringify({ celwork: 1, clips: [{ name, layers: [] }] }));
  await openFiles(page, [animation("cat"), animation("dog"), fileOf("package.json", "{}")]);
  await page.getByText("These files hold 2 animations").waitFor();
  await answer(page, "dog.cel.json");
  await titled(page, "dog.cel.json");
  await openFiles(page, [psd]);
  await row("cape", "slot").waitFor();

  const other = await studio.open();
  const sizes = { a: [60, 20], b: [30, 70], c: [50, 50], d: [10, 10] };
  await openFiles(
    other,
    await Promise.all(Object.entries(sizes).map(([name, size]) => solid(name, ...size))),
  );
  await other.getByRole("treeitem", { name: "d", exact: true }).waitFor();
  const boxes = Object.values(posed(await saved(other), sizes).slots);
  const overlaps = (one, two) => one[0] < two[4] && two[0] < one[4] && one[1] < two[5] && two[1] < one[5];
  expect(boxes.map((one) => boxes.filter((two) => overlaps(one, two)).length)).toEqual([1, 1, 1, 1]);
});
