// The right files are read and written, and a model keeps what is set up on it.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { toBytes } from "celwork/formats";
import { load } from "celwork/node";
import { unzipSync, zipSync } from "fflate";
import { expect, test } from "vitest";
import { Model, packedModel, TRIANGLE } from "../gltf/support.js";
import { bytesOf, loadJson, mapPng, SHEET, specWith } from "../loading/support.js";
import { useSharedFolder } from "./shared-folder.js";
import { answer, openFiles, PATIENT, press, titled, told, type } from "./support.js";

const folder = useSharedFolder(
  () => "--allow",
  (at) => at("../../allowed"),
);
const naming = (src) => specWith({ top: { images: { sheet: src } } });
const alerted = (page, text) => page.getByRole("alert").getByText(text).waitFor();
const fileOf = (name, content) => ({ name, mimeType: "application/octet-stream", buffer: bytesOf(content) });

test("an image that is moved away is missing, though a namesake lies in a subfolder", async () => {
  const other = await mapPng(8, 8);
  const files = {
    "moved.cel.json": naming("moved.png"),
    "moved.png": SHEET,
    "old/moved.png": other,
    "images/moved.png": other,
  };
  const page = await folder.open("moved.cel.json", files);
  await titled(page, "moved.cel.json");
  renameSync(folder.at("moved.png"), folder.at("away.png"));
  await alerted(page, /"moved.png" cannot be loaded/);
  await folder.dismissNotices();
  await press(page, "Celwork Studio");
  await press(page, "moved.cel.json");
  await alerted(page, /"moved.png" cannot be loaded/);
  expect(await page.getByRole("heading", { name: "moved.cel.json" }).count()).toBe(0);
});

test("a file reaches beyond its folder's parent only where --allow says", async () => {
  const files = {
    "../../allowed/a.png": SHEET,
    "../../private/b.png": SHEET,
    "allowed.cel.json": naming(folder.at("../../allowed/a.png")),
    "prying.cel.json": naming("../../private/b.png"),
  };
  const page = await folder.open("prying.cel.json", files);
  await alerted(page, /out of reach.*--allow/);
  await press(page, "allowed.cel.json");
  await titled(page, "allowed.cel.json");
});

test("atlases of two formats both stay whole, under the default name or under one name", async () => {
  const frames = [0, 1, 2].map((index) => ({ image: "sheet", rect: [index * 16, 0, 16, 8 + index] }));
  const page = await folder.open("hero.cel.json", {
    "hero.cel.json": specWith({ layer: { frames } }),
    "sheet.png": SHEET,
  });
  const dialog = page.getByRole("dialog");
  const start = async (format, fields = {}) => {
    await press(page, "Export");
    await dialog.getByRole("radio", { name: format, exact: true }).check();
    for (const [label, text] of Object.entries(fields)) await type(dialog, label, text);
    await answer(page, "Export");
  };
  const contents = () =>
    Object.fromEntries(
      readdirSync(folder.at("exports"))
        .filter((name) => /^[^.]+\./.test(name))
        .map((name) => [name, readFileSync(folder.at(`exports/${name}`), "base64")]),
    );
  await start("PixiJS");
  await told(page, "Exported exports/hero-pixi.json");
  const first = contents();
  await start("Phaser", { Padding: "5" });
  await told(page, "Exported exports/hero-phaser.json");
  await start("Action XML", { Name: "hero-pixi" });
  await dialog.getByText(/belongs to the output hero-pixi.json/).waitFor();
  await answer(page, "Keep both");
  await told(page, "Exported exports/hero-pixi-2/hero-pixi.xml");
  expect(contents()).toMatchObject(first);
  for (const name of ["hero-pixi.json", "hero-phaser.json", "hero-pixi-2/hero-pixi.xml"]) {
    expect((await load(folder.at(`exports/${name}`))).clips.get(0).period).toBe(300);
  }

  // A page that was touched up since takes a question of its own.
  writeFileSync(folder.at("exports/hero-pixi.png"), SHEET);
  await start("PixiJS");
  await answer(page, "Replace");
  await dialog.getByText(/hero-pixi.png: this file was changed/).waitFor();
  await answer(page, "Cancel");
  expect(readFileSync(folder.at("exports/hero-pixi.png"))).toEqual(SHEET);

  await start("Numbered PNGs", { Name: "step" });
  await told(page, "Exported exports/step-0002.png");
  await start("Numbered PNGs", { To: "200" });
  await told(page, "Exported exports/step-0001.png");
  expect(Object.keys(contents()).filter((name) => name.startsWith("step"))).toEqual([
    "step-0000.png",
    "step-0001.png",
  ]);
});

test("a Draco model opens, and so does a chosen file whose own files lie in the folder", async () => {
  const model = new Model();
  const files = {
    "draco.glb": await packedModel("draco"),
    "art/parts.gltf": model.gltf("parts.bin"),
    "art/parts.bin": model.binary,
    "art/lone.cel.json": naming("lone.png"),
    "art/lone.png": SHEET,
  };
  const page = await folder.open("draco.glb", files);
  await titled(page, "draco.glb");
  await openFiles(page, folder.at("art/parts.gltf"));
  await titled(page, "parts.gltf");
  await openFiles(page, folder.at("art/lone.cel.json"));
  await titled(page, "lone.cel.json");
  await type(page, "Name", "renamed");
  expect((await folder.saved("art/lone.cel.json")).clips[0].name).toBe("renamed");

  // It has the name of a file in the folder, but is another.
  await openFiles(page, fileOf("lone.cel.json", naming("lone.png")));
  await alerted(page, /lone.png.*Choose the file together with/);
  folder.write({ "copy/parts.gltf": files["art/parts.gltf"], "copy/parts.bin": model.binary });
  await openFiles(page, folder.at("copy/parts.gltf"));
  await answer(page, "copy/parts.gltf");
  await titled(page, "parts.gltf");
});

test("hiding a mesh hides no other, though a bone of its name holds one, or one hangs from it", async () => {
  const model = new Model();
  const colours = { Torso: [1, 0, 0, 1], Head: [0, 1, 0, 1], Badge: [0, 0, 1, 1] };
  const attributes = { POSITION: model.accessor("VEC3", TRIANGLE) };
  Object.assign(model.json, {
    skins: undefined,
    animations: undefined,
    materials: Object.values(colours).map((baseColorFactor) => ({
      doubleSided: true,
      pbrMetallicRoughness: { baseColorFactor },
    })),
    meshes: [0, 1, 2].map((material) => ({ primitives: [{ attributes, material }] })),
    nodes: [
      { name: "Torso", children: [2] },
      { name: "Torso", mesh: 0, children: [3] },
      { name: "Head", mesh: 1, translation: [0, 1.5, 0] },
      { name: "Badge", mesh: 2, translation: [1.5, 0, 0] },
    ],
  });
  const page = await folder.open("robot.glb", { "robot.glb": model.glb() });
  const shown = () =>
    page.getByLabel(/^The model/).evaluate((canvas, names) => {
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      const areas = [0, 0, 0];
      for (let at = 0; at < data.length; at += 4) {
        const own = [0, 1, 2].filter((channel) => data[at + channel] > 40);
        if (data[at + 3] === 255 && own.length === 1) areas[own[0]]++;
      }
      return names.filter((_, index) => areas[index] > 1000);
    }, Object.keys(colours));
  await expect.poll(shown, PATIENT).toEqual(["Torso", "Head", "Badge"]);
  await press(page, "Hide Torso");
  await expect.poll(shown, PATIENT).toEqual(["Head", "Badge"]);
});

test("a prop that lies in the folder is named where it is, and the set-up outlasts a bake, a reload and the logo", async () => {
  const model = new Model();
  const files = {
    "rig.glb": model.glb(),
    "props/sword.gltf": model.gltf("sword.bin"),
    "props/sword.bin": model.binary,
  };
  const page = await folder.open("rig.glb", files);
  page.on("dialog", (question) => question.accept());
  const dialog = page.getByRole("dialog");
  const isSetUp = async () => {
    const card = page.getByRole("group", { name: "Socket grip" });
    await card.getByRole("button", { name: "sword.gltf" }).waitFor();
    expect(await card.getByLabel("Offset y").inputValue()).toBe("0.5");
    expect(await card.getByLabel("Bone").inputValue()).toBe("2");
    await folder.dismissNotices();
  };
  await page.getByRole("treeitem", { name: "tip" }).click();
  await press(page, "Add socket");
  await type(page, "Name", "grip");
  await type(page, "Offset y", "0.5");
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, "Attach a model…")]);
  await chooser.setFiles(folder.at("props/sword.gltf"));
  await page.getByRole("button", { name: "Remove prop" }).waitFor();
  await press(page, "Bake…");
  await type(dialog, "Directions", "3");
  const drafted = page.waitForResponse(
    (response) => response.url().includes("api/draft?") && response.request().method() === "PUT",
  );
  await answer(page, "Bake");
  await titled(page, "rig.cel.json · unsaved");
  await drafted;
  const stored = () =>
    page.evaluate(async () => (await (await fetch("api/drafts")).formData()).getAll("file").length);
  await expect.poll(stored, PATIENT).toBe(2);

  // Each side comes back from a draft of its own.
  await page.reload();
  await titled(page, "rig.cel.json · unsaved");
  await press(page, "Model");
  await titled(page, "rig.glb · unsaved");
  await isSetUp();
  await press(page, "Sprites");
  await titled(page, "rig.cel.json · unsaved");
  await press(page, "Celwork Studio");
  await answer(page, "Discard");
  await dialog.getByText("rig.glb has edits that are not saved").waitFor();
  await answer(page, "Save");
  await page.getByRole("heading", { name: "Examples" }).waitFor();
  expect(JSON.parse(readFileSync(folder.at("rig.bake.json"))).attach).toEqual({ grip: "props/sword.gltf" });
  await expect.poll(stored, PATIENT).toBe(0);

  await openFiles(page, fileOf("other.glb", files["rig.glb"]));
  await titled(page, "other.glb");
  expect(await page.getByRole("group", { name: "Socket grip" }).count()).toBe(0);
  await openFiles(page, fileOf("rig.glb", files["rig.glb"]));
  await titled(page, "rig.bake.json");
  await isSetUp();
  await press(page, "Bake…");
  expect(await dialog.getByLabel("Directions", { exact: true }).inputValue()).toBe("3");
});

test("a set-up of version 1 becomes bake settings, and a socket whose bone is gone is kept", async () => {
  // They must never be made again.
  const pinned = (name) => readFileSync(new URL(`../fixtures/v1-set-up/${name}`, import.meta.url));
  const hash = createHash("sha256").update(folder.at()).digest("hex").slice(0, 32);
  const stem = `../../settings/celwork/drafts/${hash}/${"e".repeat(32)}`;
  const files = { [`${stem}.json`]: pinned("draft.json"), [`${stem}.celz`]: pinned("draft.celz") };
  const page = await folder.open("pinned.glb", { ...files, "pinned.glb": new Model().glb() });
  await told(page, "Restored your set-up of pinned.glb");
  await page
    .getByRole("listitem", { name: "The model has no bone “tail”." })
    .getByText("the socket bow")
    .waitFor();
  await page.getByRole("group", { name: "Socket grip" }).getByRole("button", { name: "sword.glb" }).waitFor();
  await page.getByRole("button", { name: "Show body" }).waitFor();
  expect(await folder.saved("pinned.bake.json")).toEqual({
    celwork: "bake",
    version: 1,
    model: "pinned.glb",
    output: "pinned-pixi.json",
    sockets: [
      { name: "grip", bone: "tip", translation: [0, 0.5, 0], angles: [0, 0, 90] },
      { name: "bow", bone: "tail", translation: [0, 0, 0], angles: [0, 0, 0] },
    ],
    attach: { grip: "props/sword.glb" },
    hideMeshes: ["body"],
    once: ["slide"],
    inPlace: true,
    directions: 2,
    normals: true,
    format: "pixi",
    padding: 4,
  });
  expect(readFileSync(folder.at("props/sword.glb"))).toEqual(
    Buffer.from(unzipSync(pinned("draft.celz"))["0/sword.glb"]),
  );
  await press(page, "Bake…");
  await page.getByText("pinned-pixi.json · 1 clip × 2 directions").waitFor();
});

test("a model's draft of version 2 is restored with its prop, and the model as it now is on disk", async () => {
  // It must never be made again. Its bundle is laid out as that of version 1.
  const pinned = (name) => readFileSync(new URL(`../fixtures/${name}`, import.meta.url));
  const hash = createHash("sha256").update(folder.at()).digest("hex").slice(0, 32);
  const stem = `../../settings/celwork/drafts/${hash}/${"f".repeat(32)}`;
  const page = await folder.open("Unsaved work (1)…", {
    [`${stem}.json`]: pinned("v2-model-draft/draft.json"),
    [`${stem}.celz`]: pinned("v1-set-up/draft.celz"),
    "later/arm.glb": new Model().glb(),
  });
  await answer(page, "Restore");
  await titled(page, "arm.glb · unsaved");
  const saved = await folder.saved("later/arm.bake.json");
  expect(saved).toMatchObject({ model: "arm.glb", attach: { tip: "props/sword.glb" }, directions: 3 });
  expect(readdirSync(folder.at("later/props"))).toEqual(["sword.glb"]);
});

test("a bundle keeps its other entries, also under another name", async () => {
  const entries = unzipSync(await toBytes(await loadJson(specWith())));
  const page = await folder.open("kit.celz", {
    "kit.celz": zipSync({ ...entries, "notes.txt": bytesOf("mine") }),
  });
  await type(page, "Name", "renamed");
  await press(page, "Save");
  await told(page, "Saved kit.celz");
  await page.keyboard.press("Control+Shift+S");
  await type(page.getByRole("dialog"), "Name", "twin.celz");
  await told(page, "Saved twin.celz");
  for (const name of ["kit.celz", "twin.celz"]) {
    expect(Buffer.from(unzipSync(readFileSync(folder.at(name)))["notes.txt"]).toString()).toBe("mine");
  }
});
