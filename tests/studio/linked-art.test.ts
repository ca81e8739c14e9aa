// Additions to imported art go to its sidecar, and stay on the art as it changes.
import { existsSync, readFileSync } from "node:fs";
import { load } from "celwork/node";
import { expect, test } from "vitest";
import { PAGE } from "../formats/atlas-support.js";
import { bytesOf } from "../loading/support.js";
import { asepriteOf } from "../sidecar/support.js";
import { ATLAS, animated } from "../spine/support.js";
import { useSharedFolder } from "./shared-folder.js";
import { answer, dragBy, openFiles, press, titled, told, type } from "./support.js";

const folder = useSharedFolder();
const textOf = (name) => readFileSync(folder.at(name), "utf8");
const frame = (page, number) => page.getByRole("button", { name: new RegExp(`^Frame ${number},`) });
const eventsIn = ({ clips }, name) =>
  clips
    .find((clip) => clip.name === name)
    .layers[0].frames.map(({ event = "-" }) => event)
    .join(" ");

async function addEvent(page, number, name) {
  await frame(page, number).click();
  await type(page.getByRole("complementary"), "Event", name);
}

test("saves add up in the sidecar, and leave the art, an earlier copy and what was written by hand", async () => {
  const art = asepriteOf({ attack: [1, 2, 3] });
  const page = await folder.open("one.aseprite", {
    "one.aseprite": art,
    "one.cel.json": { celwork: 1, clips: [] },
  });
  await told(page, "Edits that were saved in one.cel.json do not show here");
  await page.getByText("Saves to one.aseprite.cel.json").waitFor();
  await folder.dismissNotices();
  await addEvent(page, 1, "swing");
  await press(page, "Add a box");
  const { width } = await frame(page, 0).boundingBox();
  await dragBy(page, page.getByTitle("Drag to retime frame 2"), -width / 2, 0);
  const first = await folder.loaded("one.aseprite");
  expect(first.clips[0].layers[0].frames).toMatchObject([
    {},
    { event: "swing", boxes: { box: expect.any(Array) } },
    { duration: 50 },
  ]);
  await titled(page, "one.aseprite");

  const byHand = '// Mine.\n    "gone": { "once": true },';
  folder.write({
    "one.aseprite.cel.json": textOf("one.aseprite.cel.json").replace('"clips": {', `"clips": { ${byHand}`),
  });
  await page.reload();
  await addEvent(page, 0, "start");
  await press(page, "Duplicate clip");
  const second = await folder.loaded("one.aseprite");
  expect(second.clips.map(({ name }) => eventsIn(second, name))).toEqual([
    "start swing -",
    "start swing -",
    "- - -",
  ]);
  expect(textOf("one.aseprite.cel.json")).toContain(byHand);
  expect([readFileSync(folder.at("one.aseprite")), JSON.parse(textOf("one.cel.json")).clips]).toEqual([
    Buffer.from(art),
    [],
  ]);
});

test("changed art shows with saved and unsaved work on it, misfits wait to be dealt with, and Undo keeps the new art", async () => {
  const page = await folder.open("two.aseprite", { "two.aseprite": asepriteOf({ attack: [1, 2, 3, 4] }) });
  await addEvent(page, 0, "saved");
  await addEvent(page, 3, "dropped");
  await folder.loaded("two.aseprite");
  await addEvent(page, 2, "moved");
  await addEvent(page, 1, "unsaved");
  folder.write({ "two.aseprite": asepriteOf({ slash: [8, 9, { pose: 1, touch: 1 }, 2] }) });
  await told(page, "2 of your additions no longer fit. “attack” is now called “slash”.");
  const list = page.getByRole("region", { name: "No longer fits" });
  const row = (event) => list.getByRole("listitem").filter({ hasText: `You had put the event “${event}”` });
  await page.getByRole("button", { name: "Frame 3, 100 ms, event unsaved" }).waitFor();

  // Saving keeps them listed, and so does opening the art again.
  expect(eventsIn(await folder.loaded("two.aseprite"), "slash")).toBe("- - saved unsaved");
  await press(
    page.getByRole("banner"),
    await page.getByRole("button", { name: /^Undo/ }).getAttribute("aria-label"),
  );
  expect(eventsIn(await folder.loaded("two.aseprite"), "slash")).toBe("- - saved -");
  await page.reload();
  await frame(page, 1).click();
  await press(row("moved"), "Put on frame 1");
  await press(row("dropped"), "Drop");
  await list.waitFor({ state: "detached" });
  await page.keyboard.press("Control+Z");
  await press(row("dropped"), "Drop");
  expect(eventsIn(await folder.loaded("two.aseprite"), "slash")).toBe("- moved saved -");
  expect((await load(folder.at("two.aseprite"))).warnings).toEqual([]);
});

test("a draft comes back on art that has changed meanwhile, and a save takes up a change that was not seen yet", async () => {
  const page = await folder.open("three.aseprite", { "three.aseprite": asepriteOf({ attack: [1, 2] }) });
  await Promise.all([
    page.waitForResponse((response) => response.request().method() === "PUT"),
    addEvent(page, 1, "swing"),
  ]);
  await page.route(/api\/stamp/, (route) => route.abort());
  folder.write({ "three.aseprite": asepriteOf({ attack: [9, 1, 2] }) });
  page.once("dialog", (question) => question.accept());
  await page.reload();
  await told(page, "Restored your unsaved edits");
  await page.unroute(/api\/stamp/);
  await page.getByRole("button", { name: "Frame 2, 100 ms, event swing" }).waitFor();

  await page.route(/api\/stamp/, (route) => route.abort());
  folder.write({ "three.aseprite": asepriteOf({ attack: [2, 9, 1] }) });
  expect(eventsIn(await folder.loaded("three.aseprite"), "attack")).toBe("swing - -");
  await page.getByRole("button", { name: "Frame 0, 100 ms, event swing" }).waitFor();
  await page.unroute(/api\/stamp/);
});

test("an edit that no sidecar holds is named, and a copy is offered; edited keys go straight to format 2", async () => {
  const page = await folder.open("four.aseprite", { "four.aseprite": asepriteOf({ attack: [1, 2] }) });
  await frame(page, 0).click();
  await page.getByLabel("Shows").selectOption({ label: "image" });
  await page.keyboard.press("Control+S");
  await page
    .getByRole("dialog")
    .getByText("cannot hold your changes to a rectangle that is cut from the packed image “sheet”")
    .waitFor();
  await answer(page, "Save a copy");
  await page.getByText("Saves to four.cel.json").waitFor();
  await titled(page, "four.cel.json");
  expect(existsSync(folder.at("four.aseprite.cel.json"))).toBe(false);

  const hero = animated("4.2.1", { bones: { arm: { rotate: [{}, { time: 1, value: 90 }] } } });
  await press(page, "Celwork Studio");
  await folder.open("bones.json", { "bones.json": hero, "all.atlas": ATLAS, "page.png": PAGE });
  await page.getByText("Saves to bones.json.cel.json").waitFor();
  await page.getByRole("treeitem", { name: "arm", exact: true }).click();
  await type(page.getByRole("complementary"), "Rotation", "77");
  await page.getByText("Saves to bones.cel.json").waitFor();
  const { celwork, clips, skeleton } = await folder.saved("bones.cel.json");
  const { rotation: turn = 0 } = skeleton.bones.find(({ name }) => name === "arm");
  expect([celwork, clips[0].timeline.bones.arm.rotation[0].value + turn]).toEqual([2, 77]);
  expect(JSON.parse(textOf("bones.json"))).toEqual(hero);
});

test("a sidecar is a download where the art lies in no folder of the studio's, and is taken back with its art", async () => {
  const { page } = folder;
  const fileOf = (name, content) => ({
    name,
    mimeType: "application/octet-stream",
    buffer: Buffer.from(bytesOf(content)),
  });
  await openFiles(page, [fileOf("far.aseprite", asepriteOf({ attack: [1, 2] }))]);
  await addEvent(page, 1, "swing");
  const [download] = await Promise.all([page.waitForEvent("download"), page.keyboard.press("Control+S")]);
  await titled(page, "far.aseprite");
  const sidecar = fileOf(download.suggestedFilename(), readFileSync(await download.path()));
  await openFiles(page, [sidecar, fileOf("far.aseprite", asepriteOf({ attack: [9, 1, 2] }))]);
  await page.getByRole("button", { name: "Frame 2, 100 ms, event swing" }).waitFor();
});
