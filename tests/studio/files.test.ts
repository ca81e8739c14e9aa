import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { load } from "celwork/node";
import { expect, onTestFinished, test } from "vitest";
import {
  asepriteJson,
  asepriteStrip,
  bytesOf,
  folderWith,
  mapPng,
  SHEET,
  specWith,
} from "../loading/support.js";
import { registerAddin, serveStudio } from "./serve.js";
import { answer, examplePath, openFiles, press, titled, useStudio } from "./support.js";

const studio = useStudio();

/** Its panel shows what it has heard of the data, and its first button makes two edits. */
const PROBE = `export default {
  connect(host) {
    host.addEasing("wobble", (progress) => progress);
    host.addButton({ name: "nudge", label: "Nudge", run: () => host.edit("nudge", (data) => {
      data.tick += 1;
      data.tick += 1;
    }) });
    host.addButton({ name: "break", label: "Break", run: () => host.edit("break", (data) => {
      data.tick = 99;
      throw new Error("oh no");
    }) });
    host.addPanel({ name: "probe", title: "Probe", mount(element) {
      const show = (data) => {
        element.textContent = "tick " + data?.tick + ", width " + data?.images.get(data.images.names[0]).width;
      };
      show(host.data);
      return host.onData(show);
    } });
  },
};`;
const manifest = (name, celwork) => ({ name, type: "module", celwork: { name, apiVersion: 1, ...celwork } });
const hero = (tick) =>
  specWith({
    top: { tick, images: { sheet: "../art/sheet #1.png" } },
    layer: { fade: { values: [0, 1], duration: 100, ease: "wobble" } },
  });

function project(files = {}) {
  const at = folderWith({
    "probe/package.json": manifest("probe", {
      contributes: { buttons: ["nudge", "break"], panels: ["probe"], easings: ["wobble"] },
    }),
    "probe/index.js": PROBE,
    "art/sheet #1.png": SHEET,
    "game/hero.cel.json": hero(10),
    ...files,
  });
  registerAddin(at("settings"), at("probe"));
  return at;
}

async function openOn(at, path) {
  const server = await serveStudio(at("settings"), at(path));
  onTestFinished(() => server.stop());
  const page = await studio.open(server.url);
  page.on("console", (message) => expect(message.text()).not.toContain("Content Security Policy"));
  return { page, server };
}

const jsonAt = (path) => JSON.parse(readFileSync(path, "utf8"));

async function shows(page, text) {
  const panel = page.getByRole("button", { name: "Probe" });
  if ((await panel.getAttribute("aria-expanded")) === "false") await panel.click();
  await page.getByText(text).waitFor();
}

test("edit, undo, save and reopen, with a bad file and a failing add-in on the way", async () => {
  const at = project({
    "broken/package.json": manifest("broken", { load: "startup" }),
    "broken/index.js": "export default { connect() { throw new Error('no luck'); } };",
  });
  registerAddin(at("settings"), at("broken"));
  const { page } = await openOn(at, "game/hero.cel.json");
  await page
    .getByRole("alert")
    .getByText(/"broken" failed.*no luck/)
    .waitFor();
  await shows(page, "tick 10");
  await press(page, "Nudge");
  await press(page, "Nudge");
  await press(page, "Undo nudge");
  await press(page, "Break");
  await page
    .getByRole("alert")
    .getByText(/"probe" failed.*oh no/)
    .waitFor();
  await openFiles(page, [{ name: "bad.cel.json", mimeType: "text/plain", buffer: Buffer.from("{") }]);
  await page
    .getByRole("alert")
    .getByText(/bad\.cel\.json/)
    .waitFor();
  await press(page, "Celwork Studio");
  await answer(page, "Cancel");
  await shows(page, "tick 12");
  await page.keyboard.press("Control+S");
  await titled(page, "hero.cel.json");
  expect(jsonAt(at("game/hero.cel.json"))).toEqual(hero(12));
  expect(readdirSync(at("game"))).toEqual(["hero.cel.json"]);
  await page.reload();
  await shows(page, "tick 12");
  await titled(page, "hero.cel.json");
});

test("a copy of an import is saved beside it, and over nothing without asking", async () => {
  const source = asepriteJson(asepriteStrip(100, 250));
  const at = project({ "game/hero.json": source, "game/sheet.png": SHEET });
  const { page } = await openOn(at, "game/hero.json");
  await titled(page, "hero.json");
  await page.keyboard.press("Control+Shift+S");
  await answer(page, "Save");
  await answer(page, "Choose another name");
  await page.getByRole("dialog").getByLabel("Name").fill("walk");
  await answer(page, "Save");
  await titled(page, "walk.cel.json");
  expect(readdirSync(at("game"))).toEqual(["hero.cel.json", "hero.json", "sheet.png", "walk.cel.json"]);
  expect([jsonAt(at("game/hero.json")), jsonAt(at("game/hero.cel.json"))]).toEqual([source, hero(10)]);
  expect(jsonAt(at("game/walk.cel.json"))).toEqual((await load(at("game/hero.json"))).toJSON());
});

test("a change on disk reloads, or asks if there are unsaved edits", async () => {
  const at = project();
  const write = (content) => writeFileSync(at("game/hero.cel.json"), bytesOf(content));
  const { page } = await openOn(at, "game/hero.cel.json");
  await shows(page, "tick 10, width 64");
  writeFileSync(at("art/sheet #1.png"), await mapPng(48, 32));
  await shows(page, "tick 10, width 48");
  write("{");
  await page.getByRole("alert").waitFor();
  write(hero(20));
  await shows(page, "tick 20");
  await titled(page, "hero.cel.json");

  await press(page, "Nudge");
  write(hero(30));
  await answer(page, "Reload");
  await shows(page, "tick 30");
  await press(page, "Undo reload");
  await shows(page, "tick 22");
  write(hero(40));
  await answer(page, "Keep my edits");
  await press(page, "Save");
  await page.getByRole("dialog").getByText("has changed on disk").waitFor();
  expect(jsonAt(at("game/hero.cel.json")).tick).toBe(40);
  await answer(page, "Replace");
  await titled(page, "hero.cel.json");
  expect(jsonAt(at("game/hero.cel.json")).tick).toBe(22);
});

test("unsaved work survives a reload, and a crash of both the page and the server", async () => {
  const at = project();
  const { page, server } = await openOn(at, "game/hero.cel.json");
  const nudge = async () => {
    const kept = page.waitForResponse(/api\/draft\?/);
    await press(page, "Nudge");
    await kept;
  };
  await titled(page, "hero.cel.json");
  await nudge();
  const asked = page.waitForEvent("dialog").then((dialog) => dialog.accept());
  await Promise.all([page.reload(), asked]);
  await page.getByText("Restored your unsaved edits").waitFor();
  await shows(page, "tick 12");
  await nudge();
  await nudge();
  await server.stop("SIGKILL");
  await page.close();
  expect(readdirSync(at("game"))).toEqual(["hero.cel.json"]);

  const { page: next } = await openOn(at, "game");
  await answer(next, "Restore");
  await titled(next, "hero.cel.json · unsaved");
  await press(next, "Save");
  await titled(next, "hero.cel.json");
  expect(jsonAt(at("game/hero.cel.json"))).toEqual(hero(16));
  const drafts = () =>
    readdirSync(at("settings/celwork/drafts"), { recursive: true }).filter((name) => name.includes("."));
  await expect.poll(drafts, { timeout: 10_000 }).toEqual([]);
});

test("on a static site, the recolour add-in's edit survives a reload, and is saved as a download", async () => {
  const page = await studio.open();
  await openFiles(page, [examplePath("yard/puppy.cel.json"), examplePath("yard/images/puppy.png")]);
  await titled(page, "puppy.cel.json");
  await press(page, "Add-ins");
  await press(page.getByRole("listitem", { name: "Recolour" }), "Connect");
  await answer(page, "Close");
  await press(page, "Palette");
  await page.getByRole("region", { name: "Palette" }).getByLabel(/^ ?#/).first().fill("#123456");
  await titled(page, "puppy.cel.json · unsaved");
  const countDrafts = () =>
    new Promise((resolve) => {
      indexedDB.open("celwork-studio").onsuccess = ({ target }) => {
        const request = target.result.transaction("drafts").objectStore("drafts").count();
        request.onsuccess = () => resolve(request.result);
      };
    });
  await expect.poll(() => page.evaluate(countDrafts), { timeout: 20_000 }).toBe(1);
  page.on("dialog", (dialog) => dialog.accept());
  await page.reload();
  await titled(page, "puppy.cel.json · unsaved");
  await press(page, "Save");
  const [download] = await Promise.all([page.waitForEvent("download"), answer(page, "Save")]);
  expect(download.suggestedFilename()).toBe("puppy.celz");
  const { data } = (await load(await download.path())).images.get("puppy");
  expect(Buffer.from(data).includes(Buffer.from([0x12, 0x34, 0x56, 255]))).toBe(true);
});

test("a new animation gets a layer, with a failure shown in the dialog, and is saved by keyboard", async () => {
  const at = project();
  const { page } = await openOn(at, "game");
  const dialog = page.getByRole("dialog");
  const addFrom = async (name, buffer) => {
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), answer(page, "From a file…")]);
    await chooser.setFiles({ name, mimeType: "image/png", buffer });
  };
  await press(page, "New");
  await press(page, "Add layer");
  await addFrom("bad.png", Buffer.from("no image"));
  await press(dialog.getByRole("alert").filter({ hasText: "bad.png" }), "Dismiss");
  await addFrom("wide.png", await mapPng(200, 200));
  await page.getByRole("button", { name: /^1\d\d%$/ }).waitFor();
  await page.getByLabel("Origin x").fill("7");
  await page.keyboard.press("Control+S");
  await dialog.getByLabel("Name").fill("fresh\\start");
  await page.keyboard.press("Enter");
  await titled(page, "start.cel.json");
  expect(jsonAt(at("game/fresh/start.cel.json")).clips).toEqual([
    { name: "clip", layers: [{ name: "wide", origin: [7, 0], frames: [{ image: "wide" }] }] },
  ]);

  await page.getByRole("application").focus();
  await page.keyboard.press("Control+S");
  await page.keyboard.press("Alt+ArrowRight");
  await page.getByRole("button", { name: "Undo delay layer" }).waitFor();
});

test("edits that are kept over a change on disk stay unsaved, though they are undone", async () => {
  const at = project();
  const { page } = await openOn(at, "game/hero.cel.json");
  await titled(page, "hero.cel.json");
  await press(page, "Nudge");
  writeFileSync(at("game/hero.cel.json"), bytesOf(hero(30)));
  await answer(page, "Keep my edits");
  await press(page, "Undo nudge");
  await shows(page, "tick 10");
  await titled(page, "hero.cel.json · unsaved");
});

test("a question that comes while a dialog is open leaves that dialog as it was", async () => {
  const at = project({ "game/hero.json": asepriteJson(asepriteStrip(100)), "game/sheet.png": SHEET });
  const { page } = await openOn(at, "game/hero.json");
  await titled(page, "hero.json");
  const held = new Promise((resolve) => page.route(/api\/file\?/, resolve));
  await page.keyboard.press("Control+Shift+S");
  await answer(page, "Save");
  await press(page, "Add layer");
  await page.getByLabel("Filter images").fill("she");
  await (await held).continue();
  await press(page.getByRole("dialog", { name: "Replace the file?" }), "Cancel");
  expect(await page.getByLabel("Filter images").inputValue()).toBe("she");
});

test("a sliced sheet takes an add-in's easing", async () => {
  const { page } = await openOn(project(), "art/sheet #1.png");
  await page.getByRole("dialog").waitFor();
  await page.keyboard.press("Enter");
  await shows(page, "tick 0");
  await page.getByRole("combobox", { name: "Layers" }).selectOption({ index: 1 });
  await press(page, "Add fade");
  await page.getByLabel("Key 0 easing").selectOption("steps(4)");
  await page.getByLabel("Key 0 easing as text").fill("wobble");
  await page.keyboard.press("Enter");
  expect(await page.getByLabel("Key 0 easing", { exact: true }).inputValue()).toBe("wobble");
});

test("a .vrm opens as a model, and a change on disk reloads it with its sockets", async () => {
  const model = readFileSync(examplePath("knight/knight.glb"));
  const at = project({ "game/knight.vrm": model });
  const { page } = await openOn(at, "game/knight.vrm");
  await page.getByRole("treeitem", { name: "head" }).click();
  await press(page, "Add socket");
  writeFileSync(
    at("game/knight.vrm"),
    Buffer.from(model.toString("latin1").replace('"attack"', '"attach"'), "latin1"),
  );
  await page.getByRole("radio", { name: "attach" }).waitFor();
  await page.getByRole("group", { name: "Socket socket1" }).waitFor();
});
