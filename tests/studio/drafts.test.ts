import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { load } from "celwork/node";
import { expect, onTestFinished, test } from "vitest";
import { bytesOf, folderWith, SHEET, specWith } from "../loading/support.js";
import { serveStudio } from "./serve.js";
import { PATIENT, press, saved, told, useStudio } from "./support.js";

const studio = useStudio();

// As the first release stored them. They must never be made again. The record is one edit ahead of its bundle.
const pinned = (name) => readFileSync(new URL(`../fixtures/v1-draft/${name}`, import.meta.url));
const [RECORD, BUNDLE] = [JSON.parse(pinned("draft.json")), pinned("draft.celz")];
const PIXELS = [255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 0, 255, 255];
const NEWER = { version: 3, origin: { name: "later.cel.json" } };
const [GOOD_ID, NEWER_ID, DAMAGED_ID, UNREADABLE_ID] = ["a", "b", "c", "d"].map((digit) => digit.repeat(32));

async function serve(at, path) {
  const server = await serveStudio(at("settings"), at(path));
  onTestFinished(() => server.stop());
  return server.url;
}

function draftsFolder(at) {
  const hash = createHash("sha256")
    .update(realpathSync.native(at("game")))
    .digest("hex");
  return at(`settings/celwork/drafts/${hash.slice(0, 32)}`);
}

async function restorePinned(page) {
  const row = (name) => page.getByRole("listitem", { name });
  await row("later.cel.json").getByText("A newer Celwork").waitFor();
  await row(DAMAGED_ID).getByText("damaged").waitFor();
  expect(await page.getByRole("button", { name: "Restore", disabled: false }).count()).toBe(1);
  await press(row("dots.cel.json"), "Restore");
  await told(page, "Restored your unsaved edits");
  expect(await page.getByLabel("Origin x").inputValue()).toBe("3");
}

test("a draft of version 1 on disk is restored, and newer or damaged ones are left alone", async () => {
  const at = folderWith({ "game/notes.txt": "" });
  const folder = draftsFolder(at);
  const others = { [`${NEWER_ID}.json`]: NEWER, [`${DAMAGED_ID}.json`]: '{ "version": 1, "ori' };
  const files = { ...others, [`${GOOD_ID}.json`]: RECORD, [`${GOOD_ID}.celz`]: BUNDLE };
  mkdirSync(join(folder, `${UNREADABLE_ID}.json`), { recursive: true });
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), bytesOf(content));

  const page = await studio.open(await serve(at, "game"));
  await restorePinned(page);
  await press(page, "Save");
  await told(page, "Saved dots.cel.json");
  const data = await load(at("game/dots.cel.json"));
  expect(data.toJSON()).toEqual(RECORD.spec);
  expect([...data.images.get("dots").data]).toEqual(PIXELS);
  await expect
    .poll(() => readdirSync(folder), PATIENT)
    .toEqual([...Object.keys(others), `${UNREADABLE_ID}.json`]);
  for (const [name, content] of Object.entries(others)) {
    expect(readFileSync(join(folder, name))).toEqual(bytesOf(content));
  }
});

test("a draft of version 1 in IndexedDB is restored, and newer or damaged ones are left alone", async () => {
  const page = await studio.open();
  const store = ({ records, bundles }) =>
    new Promise((resolve) => {
      const opening = indexedDB.open("celwork-studio");
      opening.onupgradeneeded = () =>
        ["drafts", "images"].map((name) => opening.result.createObjectStore(name));
      opening.onsuccess = () => {
        const transaction = opening.result.transaction(["drafts", "images"], "readwrite");
        for (const [id, record] of records) transaction.objectStore("drafts").put(record, id);
        for (const [id, bytes] of bundles)
          transaction.objectStore("images").put(new Blob([new Uint8Array(bytes)]), id);
        const all = transaction.objectStore("drafts").getAll();
        transaction.oncomplete = () => resolve(all.result);
      };
    });
  const records = Object.entries({ [GOOD_ID]: RECORD, [NEWER_ID]: NEWER, [DAMAGED_ID]: { version: 1 } });
  await page.evaluate(store, { records, bundles: [[GOOD_ID, [...BUNDLE]]] });
  await page.reload();
  await restorePinned(page);
  expect((await saved(page)).clips).toEqual(RECORD.spec.clips);
  const left = () => page.evaluate(store, { records: [], bundles: [] });
  await expect.poll(left, PATIENT).toEqual([NEWER, { version: 1 }]);
});

test("a duplicated tab has a draft of its own, so giving it up leaves the first tab's", async () => {
  const at = folderWith({ "game/hero.cel.json": specWith(), "game/sheet.png": SHEET });
  const page = await studio.open(await serve(at, "game/hero.cel.json"));
  const rename = async (tab, name) => {
    await tab.getByLabel("Name", { exact: true }).fill(name);
    await tab.keyboard.press("Enter");
  };
  const keptNames = () =>
    readdirSync(draftsFolder(at))
      .filter((name) => name.endsWith(".json"))
      .map((name) => JSON.parse(readFileSync(join(draftsFolder(at), name))).spec.clips[0].name)
      .sort();
  await rename(page, "first");
  await expect.poll(keptNames, PATIENT).toEqual(["first"]);
  // As a duplicate does, it starts with a copy of the tab's storage.
  const [copy] = await Promise.all([
    page.context().waitForEvent("page"),
    page.evaluate(() => void window.open(location.href)),
  ]);
  await told(copy, "Restored your unsaved edits");
  await rename(copy, "second");
  await expect.poll(keptNames, PATIENT).toEqual(["first", "second"]);
  await press(copy, "Celwork Studio");
  await press(copy, "Discard");
  await expect.poll(keptNames, PATIENT).toEqual(["first"]);
});
