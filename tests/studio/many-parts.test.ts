import { expect, test } from "vitest";
import { image } from "../support/data.js";
import { answer, openFiles, openTab, pngOf, press, saved, type, useStudio } from "./support.js";

const studio = useStudio();
const uriOf = async (colour) =>
  `data:image/png;base64,${(await pngOf(image(4, 4, () => colour))).toString("base64")}`;
const [RED, BLUE] = await Promise.all([uriOf([255, 0, 0, 255]), uriOf([0, 0, 255, 128])]);
const frames = (...events) => events.map((event) => ({ image: "dot", event, duration: 100 }));
const eventsOf = (layer) => layer.frames.map(({ event }) => event).join("");

async function open(page, clips, images = { dot: RED }) {
  const buffer = Buffer.from(JSON.stringify({ celwork: 2, images, clips }));
  await openFiles(page, [{ name: "test.cel.json", mimeType: "application/json", buffer }]);
  const timeline = page.getByRole("region", { name: "Timeline" });
  const row = (name) => timeline.getByRole("group", { name, exact: true });
  await timeline.waitFor();
  return {
    row,
    head: (name) => row(name).getByRole("button", { name, exact: true }),
    frame: (name, event) => row(name).getByRole("button", { name: new RegExp(`event ${event}$`) }),
  };
}

async function middleOf(locator, share = 0.5) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width * share, y + height / 2];
}

async function dragBetween(page, from, to) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 3 });
  await page.mouse.up();
}

test("many frames are selected by keys and by marquee, and are retimed, moved and removed as one step", async () => {
  const page = await studio.open(undefined, { width: 1280, height: 900 });
  const layers = [
    { name: "low", frames: frames(..."vwxyz") },
    { name: "top", frames: frames(..."abcde") },
  ];
  const { frame } = await open(page, [{ name: "clip", layers }]);
  await frame("top", "a").click();
  await frame("top", "c").click({ modifiers: ["Control"] });
  await dragBetween(page, await middleOf(frame("top", "c")), await middleOf(frame("top", "e")));
  await page.keyboard.press("Control+D");
  expect(eventsOf((await saved(page)).clips[0].layers[1])).toBe("bdeacac");
  await page.keyboard.press("Control+Z");

  await frame("top", "d").click();
  await frame("low", "x").click({ modifiers: ["Shift"] });
  await type(page, "Each lasts", "50");
  const durations = async () =>
    (await saved(page)).clips[0].layers.map((layer) => layer.frames.map(({ duration }) => duration));
  expect(await durations()).toEqual(Array(2).fill([100, 50, 50, 100, 100]));
  // The edge of the second of them goes to where two more frames ended, so each of the two takes 150 ms.
  await dragBetween(page, await middleOf(frame("low", "x"), 1), await middleOf(frame("low", "z"), 1));
  expect(await durations()).toEqual(Array(2).fill([100, 150, 150, 100, 100]));

  const [right, top] = await middleOf(frame("top", "c"), 1);
  await dragBetween(page, [right + 40, top], await middleOf(frame("low", "y")));
  await page.keyboard.press("Delete");
  expect((await saved(page)).clips[0].layers.map(eventsOf)).toEqual(["vwx", "bde"]);
  await page.keyboard.press("Control+Z");
  expect((await saved(page)).clips[0].layers.map(eventsOf)).toEqual(["vwxyz", "bdeac"]);
});

test("layers are parented by dragging, and are pasted with their frames and art into another file", async () => {
  const page = await studio.open(undefined, { width: 1280, height: 900 });
  const layers = [
    {
      name: "arm",
      origin: [10, 20],
      rotate: { values: [90] },
      frames: [{ ...frames("a")[0], offset: [3, 1] }],
    },
    { name: "sword", origin: [10, 50], frames: frames(..."bc") },
  ];
  const { row, head, frame } = await open(page, [{ name: "clip", layers }]);
  const link = (name) => middleOf(row(name).getByRole("button", { name: `Parent of ${name}` }));
  await dragBetween(page, await link("sword"), await middleOf(head("arm")));
  await dragBetween(page, await link("arm"), await middleOf(head("sword")));
  expect((await saved(page)).clips[0].layers.map(({ parent, origin }) => [parent, origin])).toEqual([
    [undefined, [10, 20]],
    ["arm", [30, 0]],
  ]);

  await head("arm").click();
  await page.keyboard.press("Control+A");
  await page.keyboard.press("Control+C");
  const other = await openTab(page.context(), page.url());
  const clips = [{ name: "other", layers: [{ name: "arm", frames: frames("z") }] }];
  const there = await open(other, clips, { dot: BLUE });
  await other.keyboard.press("Control+V");
  await there.head("sword").waitFor();

  await page.bringToFront();
  await frame("sword", "c").click();
  await page.keyboard.press("Control+X");
  await head("arm").click();
  await page.keyboard.press("Delete");
  expect((await saved(page)).clips[0].layers).toEqual([
    { name: "sword", origin: [10, 50], frames: frames("b") },
  ]);
  await other.bringToFront();
  await there.head("arm").click();
  await other.keyboard.press("Control+V");
  await there.frame("arm", "c").waitFor();
  const pasted = await saved(other);
  expect(Object.keys(pasted.images)).toEqual(["dot", "dot 2"]);
  expect(
    pasted.clips[0].layers.map((layer) => [layer.name, layer.parent, layer.frames.map((each) => each.image)]),
  ).toEqual([
    ["arm", undefined, ["dot", "dot 2"]],
    ["arm 2", undefined, ["dot 2"]],
    ["sword", "arm 2", ["dot 2", "dot 2"]],
  ]);
});

test("clips are reordered and pasted, their names show whole, and an error goes when an edit succeeds", async () => {
  const page = await studio.open();
  const names = ["Idle", "Walking_A_135", "Walking_A_180"];
  await open(
    page,
    names.map((name) => ({ name, layers: [{ name: "body", frames: frames(..."ab") }] })),
  );
  const option = (name) => page.getByRole("listbox").getByRole("option", { name, exact: true });
  const isWhole = (name) =>
    option(name)
      .getByText(name, { exact: true })
      .evaluate((text) => text.scrollWidth <= text.clientWidth);
  expect(await Promise.all(names.map(isWhole))).toEqual([true, true, true]);

  await option("Idle").dblclick();
  await type(page, "Name of the clip", "Walking_A_135");
  expect(await page.getByRole("alert").textContent()).toMatch(/^Clip “\w+”, name: another clip is called/);
  await dragBetween(page, await middleOf(option("Idle")), await middleOf(option("Walking_A_180")));
  await page.getByRole("alert").waitFor({ state: "detached" });
  for (const keys of ["Alt+ArrowUp", "Control+C", "Control+V"]) await page.keyboard.press(keys);
  await option("Idle 2").waitFor();
  expect((await saved(page)).clips.map(({ name }) => name)).toEqual([names[1], "Idle", "Idle 2", names[2]]);
});

test("a few Tabs cross the panes, arrows move within a bar, and F6 goes from pane to pane", async () => {
  const page = await studio.open();
  await open(page, [{ name: "clip", layers: [{ name: "body", frames: frames(..."ab") }] }]);
  const pane = () => page.evaluate(() => document.activeElement.closest(".pane")?.ariaLabel);
  await page.getByRole("button", { name: "Celwork Studio" }).focus();
  await page.keyboard.press("ArrowRight");
  expect(await page.evaluate(() => document.activeElement.textContent.trim())).toBe("New");
  let tabs = 0;
  for (; (await pane()) !== "Inspector" && tabs < 40; tabs++) await page.keyboard.press("Tab");
  expect(tabs).toBeLessThanOrEqual(12);
  const visited = [];
  for (let step = 0; step < 3; step++) {
    await page.keyboard.press("Shift+F6");
    visited.push(await pane());
  }
  expect(visited).toEqual(["Timeline", "Viewport", "Clips"]);
});

test("the slicer zooms, and finds the sprites of an irregular sheet", async () => {
  // The last box is a spark, one pixel from the picture that it belongs to.
  const boxes = [
    [1, 3, 9, 12],
    [14, 1, 5, 14],
    [26, 6, 13, 9],
    [3, 20, 11, 6],
    [22, 18, 6, 10],
    [29, 19, 2, 2],
  ];
  const isInk = (x, y) =>
    boxes.some(([left, top, w, h]) => x >= left && x < left + w && y >= top && y < top + h);
  const buffer = await pngOf(image(43, 29, (x, y) => (isInk(x, y) ? [200, 90, 0, 255] : [255, 0, 255, 255])));
  const page = await studio.open();
  await openFiles(page, [{ name: "loose.png", mimeType: "image/png", buffer }]);
  const dialog = page.getByRole("dialog");
  await dialog.getByText("Found 5 pictures").waitFor();
  const sheet = dialog.getByLabel("The sheet");
  const before = await sheet.boundingBox();
  await sheet.hover();
  await page.mouse.wheel(0, -120);
  await expect.poll(async () => (await sheet.boundingBox()).width).toBeGreaterThan(before.width);
  await press(dialog, "Fit in view");
  await expect.poll(() => sheet.boundingBox()).toEqual(before);

  await dialog.getByLabel("Clip per row").click();
  await answer(page, "Slice");
  await page.getByRole("listbox").getByRole("option", { name: "row 2" }).waitFor();
  const { size, clips } = await saved(page);
  expect(size).toEqual([13, 14]);
  expect(clips.map(({ layers }) => layers[0].frames.map(({ rect }) => rect))).toEqual([
    boxes.slice(0, 3),
    [boxes[3], [22, 18, 9, 10]],
  ]);
  expect(clips[0].layers[0].frames.map(({ offset }) => offset)).toEqual([
    [2, 2],
    [4, 0],
    [0, 5],
  ]);
});

test("Space plays after a click on a button, keys wait for a drag to end, and Cut removes only what it copies", async () => {
  const page = await studio.open(undefined, { width: 1280, height: 900 });
  const layers = [
    { name: "low", frames: frames(..."xyz") },
    { name: "top", frames: frames(..."abc") },
  ];
  const { frame, head } = await open(page, [{ name: "clip", layers }]);
  await frame("top", "a").click();
  await press(page, "Duplicate frame");
  await page.keyboard.press("Space");
  await press(page, "Pause");

  await page.mouse.move(...(await middleOf(frame("low", "x"))));
  await page.mouse.down();
  await page.mouse.move(...(await middleOf(frame("low", "y"))), { steps: 2 });
  await page.keyboard.press("Delete");
  await page.mouse.move(...(await middleOf(frame("low", "z"))));
  await page.mouse.up();
  await head("top").click({ modifiers: ["Control"] });
  await page.keyboard.press("Control+X");
  await page.keyboard.press("Control+V");
  expect((await saved(page)).clips[0].layers.map(eventsOf)).toEqual(["yzx", "aabc"]);
});
