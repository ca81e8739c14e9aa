// Work outlasts the server, and an address lets in one browser.
import { readFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { Model } from "../gltf/support.js";
import { folderWith, SHEET, specWith } from "../loading/support.js";
import { serveStudio } from "./serve.js";
import { answer, openFiles, openTab, press, titled, told, type, useStudio } from "./support.js";

const studio = useStudio();

function project() {
  const at = folderWith({
    "game/art/hero.cel.json": specWith(),
    "game/art/sheet.png": SHEET,
    "other/notes.txt": "",
  });
  const serve = async (path, ...args) => {
    const server = await serveStudio(at("settings"), at(path), ...args);
    onTestFinished(() => server.stop());
    return { ...server, port: new URL(server.url).port };
  };
  return { at, serve };
}

async function restore(page, path, clip) {
  await press(page.getByRole("listitem", { name: path, exact: true }), "Restore");
  await told(page, "Restored your unsaved edits");
  expect(await page.getByLabel("Name", { exact: true }).inputValue()).toBe(clip);
}

test("edits made after the server has stopped are offered by the next run, on any port and from any folder that holds the file", async () => {
  const { at, serve } = project();
  const editAlone = async (server, page, clip) => {
    await server.stop();
    await type(page, "Name", clip);
    await told(page, "being kept in this browser");
  };
  const first = await serve("game/art/hero.cel.json");
  const page = await studio.open(first.url);
  const context = page.context();
  await titled(page, "hero.cel.json");
  await editAlone(first, page, "one");
  await page.close();

  // A studio on a folder without the file offers nothing, and loses nothing.
  const unrelated = await serve("other");
  expect(unrelated.port).toBe(first.port);
  const gallery = await openTab(context, unrelated.url);
  await gallery.waitForResponse(
    (response) => response.request().method() === "PUT" && response.url().includes("api/draft?"),
  );
  await press(gallery, "New");
  await titled(gallery, "untitled.cel.json");
  await gallery.close();
  await unrelated.stop();

  const above = await serve("game", "--port", "0");
  const second = await openTab(context, above.url);
  await restore(second, "art/hero.cel.json", "one");
  await editAlone(above, second, "two");
  await second.close();

  const below = await serve("game/art");
  const third = await openTab(context, below.url);
  await restore(third, "hero.cel.json", "two");
  await editAlone(below, third, "three");

  // That tab stays open while the server starts again on its port.
  const last = await openTab(context, (await serve("game/art", "--port", below.port)).url);
  await restore(last, "hero.cel.json", "three");
  await press(last, "Save");
  await told(last, "Saved hero.cel.json");
  expect(JSON.parse(readFileSync(at("game/art/hero.cel.json"))).clips[0].name).toBe("three");
  await press(last, "Celwork Studio");
  await last.getByRole("heading", { name: "In art" }).waitFor();
  expect(await last.getByRole("button", { name: /^Unsaved work/ }).count()).toBe(0);
});

test("a used address still serves reloads and further tabs of its browser, and no other browser", async () => {
  const server = await project().serve("game/art/hero.cel.json");
  const page = await studio.open(server.url);
  await titled(page, "hero.cel.json");
  expect(page.url()).not.toBe(server.url);
  await page.reload();
  await titled(page, "hero.cel.json");
  const tab = await openTab(page.context(), server.url);
  await titled(tab, "hero.cel.json");

  const stranger = await studio.open(server.url);
  await stranger.getByText("This address is used up").waitFor();
  expect(stranger.url()).toBe(server.url);

  // Work that is put off stays on offer in the gallery.
  await Promise.all([tab.waitForResponse(/api\/draft\?/), type(tab, "Name", "later")]);
  await tab.close();
  await stranger.goto(await server.nextUrl());
  await answer(stranger, "Not now");
  await titled(stranger, "hero.cel.json");
  await press(stranger, "Celwork Studio");
  await press(stranger, "Unsaved work (1)…");
  await restore(stranger, "hero.cel.json", "later");
});

test("leaving a model's unsaved set-up asks first, also where no draft can be kept", async () => {
  const page = await studio.open();
  await page.evaluate(() => {
    IDBDatabase.prototype.transaction = () => {
      throw new Error("the disk is full");
    };
  });
  await openFiles(page, { name: "rig.glb", mimeType: "model/gltf-binary", buffer: new Model().glb() });
  await page.getByRole("treeitem", { name: "tip" }).click();
  await press(page, "Add socket");
  await press(page, "Celwork Studio");
  await press(page.getByRole("dialog", { name: "Save your edits?" }), "Cancel");
  await page.getByRole("group", { name: "Socket socket1" }).waitFor();
  const [question] = await Promise.all([page.waitForEvent("dialog"), page.close({ runBeforeUnload: true })]);
  expect(question.type()).toBe("beforeunload");
  await question.accept();
});
