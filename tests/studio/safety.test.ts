// Neither a crash nor a disk that refuses loses work.

import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { load } from "celwork/node";
import { expect, onTestFinished, test, vi } from "vitest";
import { Model } from "../gltf/support.js";
import { folderWith, mapPng, SHEET, specWith } from "../loading/support.js";
import { asepriteOf } from "../sidecar/support.js";
import { serveStudio } from "./serve.js";
import {
  answer,
  dragBy,
  openFiles,
  openTab,
  PATIENT,
  press,
  saved,
  titled,
  told,
  type,
  useStudio,
} from "./support.js";

const studio = useStudio();

test("a full disk or a read-only folder leaves each file whole, the work unsaved, and a download on offer", async () => {
  const at = folderWith({
    "game/hero.cel.json": specWith(),
    "game/sheet.png": SHEET,
    "game/art.aseprite": asepriteOf({ idle: [1] }),
    "game/art.aseprite.cel.json": { sidecar: 1 },
    "game/exports/notes.txt": "",
    "game/rig.glb": new Model().glb(),
    "game/rig.bake.json": { celwork: "bake", version: 1, model: "rig.glb", fps: 9 },
  });
  vi.stubEnv("NODE_OPTIONS", `--import ${new URL("failing-disk.mjs", import.meta.url)}`);
  vi.stubEnv("FAILING_DISK", at("code"));
  const server = await serveStudio(at("settings"), at("game/hero.cel.json")).finally(vi.unstubAllEnvs);
  onTestFinished(() => server.stop());
  const contents = () =>
    readdirSync(at("game"), { recursive: true }).map((name) => [
      name,
      name === "exports" || readFileSync(at(`game/${name}`), "base64"),
    ]);
  const before = contents();
  const page = await studio.open(server.url);
  page.on("dialog", (question) => question.accept());
  /** Gives the download. */
  const isRefused = async (start) => {
    for (const [code, words, choice] of [
      ["EACCES", "cannot be written: there is no permission to write there. No file was changed.", "Cancel"],
      ["ENOSPC", "cannot be written: the disk is full. No file was changed.", "Download"],
    ]) {
      writeFileSync(at("code"), code);
      await start();
      const dialog = page.getByRole("dialog", { name: /^It cannot be/ });
      await dialog.getByText(words).waitFor();
      expect(contents()).toEqual(before);
      const [download] = await Promise.all([
        choice === "Download" && page.waitForEvent("download"),
        press(dialog, choice),
      ]);
      if (download) return download;
    }
  };
  const save = () => page.keyboard.press("Control+S");

  await titled(page, "hero.cel.json");
  writeFileSync(at("code"), "ENOSPC");
  await type(page, "Name", "renamed");
  await told(page, "A draft of your work cannot be written: the disk is full.");
  expect((await load(await (await isRefused(save)).path())).clips.get(0).name).toBe("renamed");
  await titled(page, "hero.cel.json · unsaved");
  const exported = await isRefused(async () => {
    await page.getByRole("dialog").waitFor({ state: "detached" });
    await page.keyboard.press("Control+E");
    await answer(page, "Export");
  });
  expect(exported.suggestedFilename()).toBe("hero.gif");

  // The draft waits in the browser for as long as the disk is full.
  await page.reload();
  await titled(page, "hero.cel.json · unsaved");
  await press(page, "Celwork Studio");
  await answer(page, "Discard");
  await press(page, "rig.bake.json");
  await page.getByRole("treeitem", { name: "tip" }).click();
  await press(page, "Add socket");
  const settings = JSON.parse(readFileSync(await (await isRefused(save)).path()));
  expect(settings).toMatchObject({ model: "rig.glb", fps: 9, sockets: [{ bone: "tip" }] });
  await titled(page, "rig.bake.json · unsaved");
  await press(page, "Celwork Studio");
  await answer(page, "Discard");
  await press(page, "art.aseprite");
  await type(page, "Heading", "90");
  const sidecar = await isRefused(save);
  expect(JSON.parse(readFileSync(await sidecar.path())).clips).toEqual({ idle: { heading: 90 } });
  await titled(page, "art.aseprite · unsaved");

  await page.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("The browser's storage is full.", "QuotaExceededError");
    };
  });
  await type(page, "Heading", "45");
  await told(page, "not being kept for later");
  await Promise.all([page.waitForEvent("download"), press(page, "Download my work")]);
  rmSync(at("code"));
  await save();
  await told(page, "Saved art.aseprite.cel.json");
  expect((await load(at("game/art.aseprite"))).clips.get(0).get("heading")).toBe(45);
  await page
    .getByText(/not being kept|Download my work|kept in this browser/)
    .first()
    .waitFor({ state: "detached" });
});

test("drafts of one file are told apart, Discard asks, and one comes back with its keys, images, mode and selection", async () => {
  const bones = [{ name: "root" }, { name: "arm", parent: "root", length: 20 }];
  const machines = { hero: { start: "a", states: { a: { clip: "clip" } } } };
  const spec = { celwork: 2, skeleton: { bones }, clips: [{ name: "clip", layers: [] }], machines };
  const first = await studio.open();
  const [context, url] = [first.context(), first.url()];
  const keptChanges = () =>
    new Promise((resolve) => {
      indexedDB.open("celwork-studio").onsuccess = ({ target }) => {
        const request = target.result.transaction("drafts").objectStore("drafts").getAll();
        request.onsuccess = () =>
          resolve(request.result.map(({ changes, mode }) => `${changes.length} ${mode}`).sort());
      };
    });
  const begin = async (page) => {
    await openFiles(page, {
      name: "hero.cel.json",
      mimeType: "text/plain",
      buffer: Buffer.from(JSON.stringify(spec)),
    });
    await titled(page, "hero.cel.json");
  };
  await begin(first);
  await type(first, "Name", "wave");
  const second = await openTab(context, url);
  await begin(second);
  await second.getByRole("radiogroup", { name: "Timeline view" }).getByText("Layers").click();
  await press(second, "Add layer");
  const [chooser] = await Promise.all([second.waitForEvent("filechooser"), answer(second, "From a file…")]);
  await chooser.setFiles({ name: "added.png", mimeType: "image/png", buffer: await mapPng(20, 20) });
  await second.getByLabel("Origin x").waitFor();
  await second.getByRole("treeitem", { name: "arm", exact: true }).click();
  await type(second.getByRole("complementary"), "Rotation", "77");
  await second.getByRole("banner").getByText("Set up").click();
  await expect
    .poll(() => second.evaluate(keptChanges), PATIENT)
    .toEqual(["1 animate", expect.stringMatching(/[23] setup/)]);
  await Promise.all([first.close(), second.close()]);

  const page = await openTab(context, url);
  const [newer, older] = [0, 1].map((index) =>
    page.getByRole("listitem", { name: "hero.cel.json" }).nth(index),
  );
  await newer.getByText(/.+ add layer/).waitFor();
  await older.getByText(/name/i).waitFor();
  await older.getByText(/\d:\d\d:\d\d/).waitFor();
  const isDrawn = (canvas) => canvas.getContext("2d").getImageData(0, 0, 64, 64).data.some(Boolean);
  await expect.poll(() => newer.getByRole("img", { name: "clip" }).evaluate(isDrawn), PATIENT).toBe(true);
  const question = page.getByRole("dialog", { name: "Discard this work?" });
  for (const choice of ["Cancel", "Discard"]) {
    await press(older, "Discard");
    await press(question, choice);
  }
  await older.waitFor({ state: "detached" });
  await press(newer, "Restore");
  await page.getByRole("navigation", { name: "Skeleton" }).waitFor();
  await page.getByRole("treeitem", { name: "arm", selected: true }).waitFor();
  expect(await saved(page)).toMatchObject({
    machines,
    clips: [
      {
        timeline: { bones: { arm: { rotation: [{ value: 77 }] } } },
        layers: [{ frames: [{ image: "added" }] }],
      },
    ],
  });
});

test("on a static site, art stays linked through a reload, and Save downloads its sidecar", async () => {
  const page = await studio.open();
  const buffer = Buffer.from(asepriteOf({ idle: [1, 2] }));
  await openFiles(page, { name: "art.aseprite", mimeType: "application/octet-stream", buffer });
  await type(page, "Heading", "90");
  const countDrafts = () =>
    new Promise((resolve) => {
      indexedDB.open("celwork-studio").onsuccess = ({ target }) => {
        target.result.transaction("drafts").objectStore("drafts").count().onsuccess = (event) =>
          resolve(event.target.result);
      };
    });
  await expect.poll(() => page.evaluate(countDrafts), PATIENT).toBe(1);
  page.on("dialog", (question) => question.accept());
  await page.reload();
  await page.getByText("Save downloads art.aseprite.cel.json").waitFor();
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Save")]);
  const at = folderWith({
    "art.aseprite": buffer,
    [download.suggestedFilename()]: readFileSync(await download.path()),
  });
  expect((await load(at("art.aseprite"))).clips.get("idle").get("heading")).toBe(90);
  await titled(page, "art.aseprite");
});

test("edits of a graph and of the set-up outlast a crash of the tab", async () => {
  const bones = [{ name: "root" }, { name: "arm", parent: "root", length: 20 }];
  const machines = { hero: { start: "a", states: { a: { clip: "clip" } } } };
  const spec = { celwork: 2, skeleton: { bones }, clips: [{ name: "clip", layers: [] }], machines };
  const at = folderWith({ "game/hero.cel.json": spec });
  const server = await serveStudio(at("settings"), at("game/hero.cel.json"));
  onTestFinished(() => server.stop());
  const kept = (text) => () =>
    readdirSync(at("settings"), { recursive: true }).some(
      (name) => /drafts.+\.json$/.test(name) && readFileSync(at(`settings/${name}`), "utf8").includes(text),
    );
  const crashAfter = async (page, text) => {
    await expect.poll(kept(text), PATIENT).toBe(true);
    const [context, url] = [page.context(), page.url()];
    const session = await context.newCDPSession(page);
    await Promise.all([page.waitForEvent("crash"), void session.send("Page.crash").catch(() => {})]);
    await page.close();
    const next = await openTab(context, url);
    await answer(next, "Restore");
    return next;
  };

  const first = await studio.open(server.url);
  await first.getByRole("banner").getByText("States").click();
  await first.getByRole("listbox", { name: "States and transitions" }).press("n");
  await dragBy(first, first.locator("[data-node=state]"), 200, 0);
  const second = await crashAfter(first, "move states");
  await second.locator("[data-node=state]").waitFor();
  await second.getByRole("banner").getByText("Set up").click();
  await second.getByRole("treeitem", { name: "arm", exact: true }).click();
  await type(second.getByRole("complementary"), "Length", "77");
  const third = await crashAfter(second, '"length":77');
  await titled(third, "hero.cel.json · unsaved");
  await press(third, "Save");
  await told(third, "Saved hero.cel.json");
  const written = JSON.parse(readFileSync(at("game/hero.cel.json")));
  expect([written.skeleton.bones[1].length, written.machines.hero.states]).toEqual([
    77,
    { a: { clip: "clip" }, state: {} },
  ]);
  const places = written.extensions.celwork.diagrams.hero.states;
  expect(places.state[0]).toBeGreaterThan(places.a[0]);
});
