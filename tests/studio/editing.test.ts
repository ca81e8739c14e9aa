// An edit changes what is selected and nothing else, and loses nothing without asking.
import { existsSync } from "node:fs";
import sharp from "sharp";
import { expect, test } from "vitest";
import { SHEET, specWith } from "../loading/support.js";
import { useSharedFolder } from "./shared-folder.js";
import { answer, dragBy, pngOf, press, SQUARES, SQUARES_KEY, told, type } from "./support.js";

const folder = useSharedFolder();
const open = (name, spec) => folder.open(name, { [name]: spec, "sheet.png": SHEET });
const clipOf = (name, fields) => ({
  name,
  duration: 100,
  layers: [{ frames: [{ image: "sheet" }] }],
  ...fields,
});
const withClips = (...clips) => specWith({ top: { clips } });
const layerOf = (spec) => spec.clips[0].layers[0];
const choose = (page, name, label) =>
  page.getByRole("combobox", { name, exact: true }).selectOption({ label });

test("when the last clip is removed, or its creation is undone, another is selected", async () => {
  const page = await open("last.cel.json", withClips(clipOf("a"), clipOf("b"), clipOf("c")));
  const selected = (name) =>
    page.getByRole("option", { name, exact: true, selected: true }).first().waitFor();
  await page.getByRole("navigation").getByRole("option", { name: "c", exact: true }).click();
  await press(page, "Remove clip");
  await selected("b");
  await press(page, "Duplicate clip");
  await selected("b 2");
  await press(page, "Undo duplicate clip");
  await selected("b");
  await press(page, "Remove clip");
  await press(page, "Remove clip");
  await page.getByText("No clips yet").waitFor();
  await press(page, "Undo remove clip");
  await selected("a");
  expect(await page.getByRole("alert").count()).toBe(0);
  expect((await folder.saved("last.cel.json")).clips).toEqual([clipOf("a")]);
});

test("a socket's handle edits the selected frame, after a reorder or a copy, and while playing", async () => {
  const frames = [10, 20, 30].map((x) => ({ image: "sheet", event: `e${x}`, sockets: { hand: [x, 10] } }));
  const page = await open("frames.cel.json", specWith({ layer: { frames } }));
  const handle = page.getByRole("button", { name: "Move socket hand", exact: true });
  const moved = async () => {
    await dragBy(page, handle, 0, 30);
    const all = layerOf(await folder.saved("frames.cel.json")).frames;
    await press(page, "Undo move socket hand");
    return all.map(({ event, sockets }) => (sockets.hand[1] === 10 ? event : `${event} moved`));
  };
  await page
    .getByRole("button", { name: /^Frame 0,/ })
    .first()
    .click();
  await page.keyboard.press("Alt+ArrowRight");
  await page.getByRole("button", { name: "Undo move frame" }).waitFor();
  expect(await moved()).toEqual(["e20", "e10 moved", "e30"]);
  await press(page, "Duplicate frame");
  expect(await moved()).toEqual(["e20", "e10", "e10 moved", "e30"]);
  await press(page, "Play");
  expect(await moved()).toEqual(["e20", "e10", "e10 moved", "e30"]);
});

test("Delete removes only the socket or the path point that was pressed", async () => {
  const points = [
    [0, 0],
    [40, 0],
    [40, 30],
  ];
  const frames = [
    { image: "sheet", sockets: { hand: [20, 20], foot: [50, 10], head: [30, 25] } },
    { image: "sheet" },
  ];
  const page = await open(
    "delete.cel.json",
    specWith({ layer: { frames, path: { points, duration: 200 }, rotate: { values: [0] } } }),
  );
  const remove = async (name) => {
    await press(page, name);
    await page.keyboard.press("Delete");
  };
  await page
    .getByRole("button", { name: /^Frame 0,/ })
    .first()
    .click();
  await remove("Move socket hand");
  await page.getByRole("button", { name: "Remove socket head" }).focus();
  await page.keyboard.press("Delete");
  await page.getByRole("button", { name: /^Path,/ }).click();
  await remove("Move path point 2");
  await page.getByRole("button", { name: /^Rotate,/ }).click();
  await page.getByRole("button", { name: "Move rotation centre" }).focus();
  await page.keyboard.press("Delete");
  await told(page, "The rotation centre can be moved, but not removed");
  expect(layerOf(await folder.saved("delete.cel.json"))).toEqual({
    frames: [{ image: "sheet", sockets: { foot: [50, 10] } }, { image: "sheet" }],
    path: {
      points: [
        [0, 0],
        [40, 30],
      ],
      duration: 200,
    },
    rotate: { values: [0] },
  });
});

test("a path loses its curves, its dwells or its segments' times only if the user agrees", async () => {
  const path = { svg: "M0 0 Q20 40 40 0 L40 30", durations: [100, 900] };
  const page = await open("curve.cel.json", specWith({ layer: { path } }));
  const asked = (text) => page.getByRole("dialog").getByText(text).waitFor();
  await page.getByRole("button", { name: /^Path,/ }).click();
  await choose(page, "Shape", "points");
  await asked("lose its curves");
  await answer(page, "Cancel");
  await choose(page, "Timed by", "speed");
  await asked("lose their own times");
  await answer(page, "Cancel");
  expect(await page.getByLabel("Shape", { exact: true }).inputValue()).toBe("svg");
  expect(layerOf(await folder.saved("curve.cel.json")).path).toEqual(path);
  await choose(page, "Shape", "points");
  await answer(page, "Change");
  await type(page, "Point 1 dwell", "50");
  await choose(page, "Shape", "SVG data");
  await asked("no dwells");
  await answer(page, "Cancel");
  expect(layerOf(await folder.saved("curve.cel.json")).path.points).toEqual([
    [0, 0],
    [40, 0, 50],
    [40, 30],
  ]);
});

test("a frame gives up its trimmed sprite for a plain image only if the user agrees", async () => {
  const sprites = { arm: { image: "sheet", rect: [0, 0, 8, 8], trim: [4, 4] } };
  const page = await open(
    "sprite.cel.json",
    specWith({ top: { sprites }, layer: { frames: [{ sprite: "arm" }] } }),
  );
  await page
    .getByRole("button", { name: /^Frame 0/ })
    .first()
    .click();
  await choose(page, "Shows", "image");
  await page.getByRole("dialog").getByText("the picture would move or turn").waitFor();
  await answer(page, "Cancel");
  expect(layerOf(await folder.saved("sprite.cel.json")).frames).toEqual([{ sprite: "arm" }]);
});

test("a clip that is another's next is removed only if the user agrees", async () => {
  const spec = withClips(clipOf("land"), clipOf("jump", { next: "land" }));
  const page = await open("next.cel.json", spec);
  await press(page, "Remove clip");
  await page.getByRole("dialog").getByText("“land” is the next clip of “jump”").waitFor();
  await answer(page, "Cancel");
  expect(await folder.saved("next.cel.json")).toEqual(spec);
  await press(page, "Remove clip");
  await answer(page, "Remove");
  expect((await folder.saved("next.cel.json")).clips).toEqual([clipOf("jump")]);
});

test("a save names each field that was refused, and an export does not start with one", async () => {
  const page = await open("refused.cel.json", withClips(clipOf("a")));
  await type(page, "Name", "walk");
  await page.getByLabel("Duration", { exact: true }).fill("soon");
  await page.keyboard.press("Control+S");
  await told(page, "Saved refused.cel.json, but without this");
  await told(page, /^Duration “soon”: .*number/);
  expect(await page.getByText("Saved refused.cel.json", { exact: true }).count()).toBe(0);
  await press(page, "Export");
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Scale", { exact: true }).fill("big");
  await answer(page, "Export");
  await dialog.getByText(/^Scale “big”/).waitFor();
  expect(existsSync(folder.at("exports"))).toBe(false);
});

test("a sheet that is kept as one picture keeps its colour key", async () => {
  const page = await folder.open("squares.png", { "squares.png": await pngOf(SQUARES) });
  await page.getByLabel("The sheet").click({ position: { x: 2, y: 2 } });
  await answer(page, "Keep as one picture");
  await page.getByRole("heading", { name: "squares.png · unsaved" }).waitFor();
  const spec = await folder.loaded("squares.png");
  expect(spec.images.sheet).toMatchObject({ src: "squares.png", colorKey: SQUARES_KEY });
  expect(layerOf(spec)).toEqual({ frames: [{ image: "sheet" }] });
});

test("an export of art that reaches outside the canvas offers to fit it", async () => {
  // Only the second frame is outside, and only for a millisecond.
  const frames = [
    { image: "sheet", duration: 5000 },
    { image: "sheet", offset: [-10, 6], duration: 1 },
    { image: "sheet", duration: 5003 },
  ];
  const page = await open(
    "fit.cel.json",
    specWith({ top: { size: [64, 32], anchor: [32, 32] }, layer: { frames } }),
  );
  const exported = async (name, reply) => {
    await press(page, "Export");
    await type(page.getByRole("dialog"), "Name", name);
    await answer(page, "Export");
    if (reply) await press(page.getByRole("dialog", { name: "Fit the canvas?" }), reply);
    await told(page, `Exported exports/${name}.gif`);
    const { width, height } = await sharp(folder.at(`exports/${name}.gif`)).metadata();
    return [width, height];
  };
  expect(await exported("cut", "Cut it off")).toEqual([64, 32]);
  expect(await exported("fitted", "Fit the canvas")).toEqual([74, 38]);
  expect(await exported("again")).toEqual([74, 38]);
  const spec = await folder.saved("fit.cel.json");
  expect([spec.size, spec.anchor, layerOf(spec).origin]).toEqual([
    [74, 38],
    [42, 32],
    [10, 0],
  ]);
});
