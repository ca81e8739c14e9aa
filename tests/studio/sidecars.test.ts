import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { Model } from "../gltf/support.js";
import { bytesOf } from "../loading/support.js";
import { asepriteOf, HIT, sheetOf } from "../sidecar/support.js";
import { useSharedFolder } from "./shared-folder.js";
import { answer, openFiles, titled, told } from "./support.js";

const folder = useSharedFolder();
const ART = asepriteOf({ attack: [1, 2] });
const SIDECAR = {
  sidecar: 1,
  anchor: [3, 4],
  clips: { attack: { events: [{ at: 0, name: "go" }], frames: { 1: HIT } } },
};
const fileOf = (name, content) => ({ name, mimeType: "application/octet-stream", buffer: bytesOf(content) });

test("art opens with its sidecar, which is not listed; a copy holds its additions once, and leaves it alone", async () => {
  const page = await folder.open("hero.aseprite", {
    "hero.aseprite": ART,
    "hero.aseprite.cel.json": SIDECAR,
  });
  await titled(page, "hero.aseprite");
  const listing = await page.evaluate(async () => (await (await fetch("api/folder")).json()).files);
  expect(listing).toEqual(["hero.aseprite"]);
  await page.keyboard.press("Control+Shift+S");
  await answer(page, "Save");
  await told(page, "Saved hero.cel.json, a copy that does not follow hero.aseprite");
  const saved = await folder.saved("hero.cel.json");
  expect(saved.clips[0]).toMatchObject({ events: [{ name: "go" }], layers: [{ frames: [{}, HIT] }] });
  await page.reload();
  await titled(page, "hero.cel.json");
  expect(await folder.saved("hero.cel.json")).toEqual(saved);

  await page.keyboard.press("Control+Shift+S");
  await page.getByRole("dialog").getByRole("textbox").fill("hero.aseprite.cel.json");
  await answer(page, "Save");
  await page.getByRole("alert").getByText("this is a sidecar").waitFor();
  expect(JSON.parse(readFileSync(folder.at("hero.aseprite.cel.json"), "utf8"))).toEqual(SIDECAR);
});

test("a sidecar that appears while its art is open is taken up, and what does not fit is told", async () => {
  const page = await folder.open("late.aseprite", { "late.aseprite": asepriteOf({ idle: [1] }) });
  await titled(page, "late.aseprite");
  folder.write({ "late.aseprite.cel.json": SIDECAR });
  await told(page, "Reloaded late.aseprite");
  await page.getByText("The art no longer has the clip “attack”").waitFor();
  expect((await folder.loaded("late.aseprite")).anchor).toEqual([3, 4]);
});

test("a model shows the sockets of its sidecar", async () => {
  const sidecar = { sidecar: 1, sockets: { grip: { bone: "tip" } } };
  const page = await folder.open("arm.glb", { "arm.glb": new Model().glb(), "arm.glb.cel.json": sidecar });
  await page.getByRole("region", { name: "Sockets" }).getByText("From the sidecar: grip").waitFor();
});

test("the server opens a sidecar as its art", async () => {
  folder.write({ "asked.aseprite": ART, "asked.aseprite.cel.json": SIDECAR });
  const about = await folder.page.evaluate(async () =>
    (await (await fetch("api/file?path=asked.aseprite.cel.json")).formData()).get("about"),
  );
  expect(JSON.parse(about)).toMatchObject({
    path: "asked.aseprite",
    names: ["game/asked.aseprite", "game/asked.aseprite.cel.json"],
  });
});

test("chosen files bring their sidecar, or find it in the folder", async () => {
  const { page } = folder;
  await openFiles(page, [fileOf("far.aseprite.cel.json", SIDECAR), fileOf("far.aseprite", ART)]);
  await titled(page, "far.aseprite");
  await page.keyboard.press("Control+Shift+S");
  await answer(page, "Save");
  await told(page, "Saved far.cel.json");
  expect(JSON.parse(readFileSync(folder.at("far.cel.json"), "utf8")).anchor).toEqual([3, 4]);

  // With its cells in the sidecar, a sheet needs no slicing.
  const sheet = await sheetOf([1, 2, 3]);
  folder.write({ "sheet2.png": sheet, "sheet2.png.cel.json": { sidecar: 1, import: { cell: [16, 16] } } });
  await openFiles(page, [fileOf("sheet2.png", sheet)]);
  await titled(page, "sheet2.png");
  expect((await folder.loaded("sheet2.png")).clips[0].layers[0].frames).toHaveLength(3);
});
