// A model's set-up is its bake settings file.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { load, loadBakeSettings } from "celwork/node";
import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import { modelWith } from "../gltf/support.js";
import { bytesOf, folderWith } from "../loading/support.js";
import { MAIN } from "./serve.js";
import { useSharedFolder } from "./shared-folder.js";
import { answer, dragBy, examplePath, openFiles, PATIENT, press, titled, told, type } from "./support.js";

const folder = useSharedFolder();
const example = (name) => readFileSync(examplePath(`knight/${name}`));
const fileOf = (name, content) => ({ name, mimeType: "application/octet-stream", buffer: bytesOf(content) });
const settingsOf = (model, fields) => ({ celwork: "bake", version: 1, model, ...fields });

/** The test model, whose nodes are "body", "hip" and "tip", under other names. */
const renamed = (names, clip = "slide", edit = () => {}) =>
  modelWith((model) => {
    for (const [index, name] of names.entries()) model.json.nodes[index].name = name;
    model.json.animations[0].name = clip;
    edit(model);
  }).glb();
const withoutMesh = ({ json }) => Object.assign(json.nodes[0], { mesh: undefined, skin: undefined });

async function chooseWith(page, button, files) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, button)]);
  await chooser.setFiles(files);
}

const drop = (page, files) =>
  page.evaluate(
    (entries) => {
      const dataTransfer = new DataTransfer();
      for (const [name, numbers] of entries)
        dataTransfer.items.add(new File([new Uint8Array(numbers)], name));
      window.dispatchEvent(new DragEvent("drop", { dataTransfer, cancelable: true }));
    },
    Object.entries(files).map(([name, content]) => [name, [...bytesOf(content)]]),
  );

async function expectSameAsCommandLine(settings, baked) {
  execFileSync(process.execPath, [MAIN, "bake", settings, "-o", `cli/${baked}`], {
    cwd: folder.at(),
    stdio: "pipe",
  });
  const [ours, theirs] = await Promise.all([baked, `cli/${baked}`].map((name) => load(folder.at(name))));
  expect(ours.toJSON().clips).toEqual(theirs.toJSON().clips);
  const pixelsOf = ({ images }) => Buffer.from(images.get(images.names[0]).data);
  expect(pixelsOf(ours).some(Boolean)).toBe(true);
  expect(pixelsOf(ours).equals(pixelsOf(theirs))).toBe(true);
  return ours;
}

async function bakeAndSave(page, name) {
  await answer(page, "Bake");
  await titled(page, `${name} · unsaved`);
  await press(page, "Save");
  await answer(page, "Save");
  await told(page, `Saved ${name}`);
}

test("all that is set up is saved as settings that celwork bake draws the same, and a bake leaves the way back open", async () => {
  const page = await folder.open("art/knight.glb", {
    "art/knight.glb": example("knight.glb"),
    "art/props/blade.glb": "someone else's file",
  });
  const dialog = page.getByRole("dialog");
  await page.getByLabel("Filter bones").fill("handslot.r");
  await page.getByRole("treeitem").last().click();
  await press(page, "Add socket");
  await titled(page, "knight.glb · unsaved");
  await type(page, "Name", "grip");
  await chooseWith(page, "Attach a model…", fileOf("blade.glb", example("sword.glb")));
  await page.getByRole("button", { name: "Remove prop" }).waitFor();
  // A drag of 100 pixels is 50 steps of 0.01, and one step to undo.
  const scale = page.getByLabel("Scale", { exact: true });
  await dragBy(page, page.getByText("Scale", { exact: true }), 100, 0);
  await press(page, "Undo scale socket");
  expect(await scale.inputValue()).toBe("1");
  await page.keyboard.press("Control+y");
  await type(page, "Rotation z", "30");

  await chooseWith(page, "Add clips", fileOf("moves.glb", example("moves.glb")));
  await told(page, /^Added/);
  await press(page, "Bone map");
  await type(page, "Clip prefix", "x_");
  const added = page.getByRole("radio", { name: /^x_/ }).first();
  await added.check();
  const clip = await added.getAttribute("aria-label");
  const chosen = (label) => page.getByLabel(label).evaluate((select) => select.selectedOptions[0].text);
  const [left, right] = [await chosen("Left hand in the model"), await chosen("Right hand in the model")];
  expect([left, right]).toEqual(["hand.l", "hand.r"]);
  await page.getByLabel("Left hand in the model").selectOption({ label: "handslot.l" });
  await press(page, "Done");

  await press(page, "Bake…");
  await dialog.getByLabel("All clips").click();
  await dialog.getByLabel("Filter clips").fill(clip.toUpperCase());
  await dialog.getByLabel("All 1 shown").click();
  await type(dialog, "Size width", "40");
  await type(dialog, "Size height", "40");
  await type(dialog, "Frames in each clip", "2");
  await type(dialog, "Directions", "2");
  await type(dialog, "Directions", "5");
  await page.keyboard.press("Control+z");
  await type(dialog, "Outline", "99");
  await dialog.getByRole("alert").getByText("from 0 to 16").waitFor();
  await type(dialog, "Outline", "1");
  const saved = settingsOf("knight.glb", {
    clipFiles: [{ file: "clips/moves.glb", prefix: "x_", map: { leftHand: "handslot.l" } }],
    sockets: [{ name: "grip", bone: "handslot.r", angles: [0, 0, 30], scale: 1.5 }],
    attach: { grip: "props/blade-2/blade.glb" },
    clips: [clip],
    directions: 2,
    frames: 2,
    size: [40, 40],
    outline: 1,
  });
  expect(await folder.saved("art/knight.bake.json")).toEqual(saved);
  expect(readFileSync(folder.at("art/props/blade.glb"), "utf8")).toBe("someone else's file");
  await bakeAndSave(page, "knight.cel.json");
  const sprites = await expectSameAsCommandLine("art/knight.bake.json", "knight.cel.json");
  expect(sprites.clips.count).toBe(2);

  await type(page, "Name", "mine");
  await press(page, "Model");
  await titled(page, "knight.bake.json");
  await page.getByRole("button", { name: "Undo change outline" }).waitFor();
  await press(page, "Sprites");
  const bakeAgain = async (label, text) => {
    await page.getByRole("button", { name: "Bake again", exact: true }).waitFor();
    await page.keyboard.press("Control+b");
    await type(dialog, label, text);
    await answer(page, "Bake");
  };
  const savedSprites = async () => {
    await titled(page, "knight.cel.json · unsaved");
    const { size, clips } = await folder.saved("knight.cel.json");
    return [size[0], ...clips.map(({ name }) => name)];
  };
  // The edit goes along to a new bake, and where it cannot, the studio asks.
  await bakeAgain("Size width", "48");
  expect(await savedSprites()).toEqual([48, "mine", `${clip}_180`]);
  await bakeAgain("First heading", "45");
  await press(page.getByRole("dialog", { name: "Replace the sprites?" }), "Replace");
  expect(await savedSprites()).toEqual([48, `${clip}_45`, `${clip}_225`]);
  await press(page, "Undo bake again");
  expect(await savedSprites()).toEqual([48, "mine", `${clip}_180`]);

  // Saved elsewhere, the settings still find their files.
  await press(page, "Model");
  await titled(page, "knight.bake.json · unsaved");
  await page.keyboard.press("Control+Shift+S");
  await type(dialog, "Name", "bakes/small.json");
  await told(page, "Saved bakes/small.bake.json");
  const { settings } = await loadBakeSettings(folder.at("bakes/small.bake.json"));
  expect(settings).toMatchObject({
    model: "../art/knight.glb",
    attach: { grip: "../art/props/blade-2/blade.glb" },
  });
  await press(page, "Celwork Studio");
  await press(page, "art/knight.glb");
  await titled(page, "knight.bake.json");
  await page.getByRole("radio", { name: clip }).waitFor();
  expect(await scale.inputValue()).toBe("1.5");
});

test("a file written by hand keeps its fields, bakes the same, and outlasts a new export of its model", async () => {
  const written = settingsOf("arm.glb", {
    $schema: "./schema.json",
    output: "out/arm.cel.json",
    sockets: ["hip", { name: "grip", bone: "tip" }],
    equipment: { spare: { nodes: [], attach: { grip: "../beside.glb" }, visible: false } },
    events: { slide: [{ at: 250, name: "step", userData: { foot: "left" } }] },
    hide: [],
    only: ["body"],
    once: ["slide"],
    directions: 1,
    heading: 90,
    frames: 2,
    size: [24, 24],
    palette: "two.hex",
  });
  const page = await folder.open("arm.bake.json", {
    "arm.bake.json": written,
    "arm.glb": renamed([]),
    "../beside.glb": renamed([]),
    "two.hex": "ff0000\n0000ff\n",
  });
  await press(page, "Hide body");
  expect(await folder.saved("arm.bake.json")).toEqual({ ...written, hideMeshes: ["body"] });
  await page.keyboard.press("Control+z");
  expect(await folder.saved("arm.bake.json")).toEqual(written);
  await press(page, "Bake…");
  await bakeAndSave(page, "arm.cel.json");
  await expectSameAsCommandLine("arm.bake.json", "arm.cel.json");

  await press(page, "Model");
  await type(page, "Offset x", "2");
  folder.write({ "arm.glb": renamed(["body", "hip", "finger"], "glide") });
  const misfit = (text) => page.getByRole("listitem", { name: text });
  await misfit("no bone “tip”").getByText("the socket grip").waitFor();
  await misfit("no clip “slide”").getByText("events, playing once").waitFor();
  const sockets = (bone) => ["hip", { name: "grip", bone, translation: [2, 0, 0] }];
  expect(await folder.saved("arm.bake.json")).toEqual({ ...written, sockets: sockets("tip") });
  await press(page, "Bake…");
  await expect
    .poll(() => page.getByRole("region", { name: "Preview" }).innerText(), PATIENT)
    .toMatch(/24×24 px, 2 frames/);
  await page.keyboard.press("Escape");
  await misfit("no bone “tip”").getByRole("combobox").selectOption("finger");
  await press(misfit("no clip “slide”"), "Remove what uses it");
  await page.getByRole("region", { name: "No longer fits" }).waitFor({ state: "detached" });
  const mended = { ...written, sockets: sockets("finger"), events: undefined, once: undefined };
  expect(await folder.saved("arm.bake.json")).toEqual(mended);

  // Settings that change on disk under unsaved edits are replaced only if the user says so twice.
  await type(page, "Offset x", "3");
  folder.write({ "arm.bake.json": { ...mended, frames: 9 } });
  await answer(page, "Keep my edits");
  await page.keyboard.press("Control+S");
  await press(page.getByRole("dialog", { name: "Replace the file?" }), "Cancel");
  expect(JSON.parse(readFileSync(folder.at("arm.bake.json"))).frames).toBe(9);
});

test("damaged settings leave their model to open, and the server copies only a model's files, within its folder", async () => {
  const page = await folder.open("odd.glb", {
    "odd.glb": renamed([]),
    "odd.bake.json": settingsOf("odd.glb", { fsp: 3 }),
  });
  await titled(page, "odd.glb");
  await told(page, "odd.bake.json was not applied");
  await page.keyboard.press("Control+S");
  await page.getByText("There is already a file called odd.bake.json").waitFor();
  await answer(page, "Cancel");
  const copy = (place, name) =>
    page.evaluate(
      async ([query, about]) => {
        const body = new FormData();
        body.append("about", about);
        body.append("file", new Blob(["x"]), "file");
        return (await fetch(`api/model-files?folder=${query}`, { method: "PUT", body })).status;
      },
      [place, JSON.stringify([name])],
    );
  expect([await copy("..", "a.glb"), await copy("", "../a.glb"), await copy("", "a.js")]).toEqual([
    403, 403, 403,
  ]);
  expect(existsSync(folder.at("../a.glb")) || existsSync(folder.at("a.js"))).toBe(false);
});

test("on a static site, drops add clips and replace the model, a draft holds them, and Save downloads all of it", async () => {
  const page = await folder.studio.open();
  page.on("dialog", (question) => question.accept());
  const download = async () => {
    const [file] = await Promise.all([page.waitForEvent("download"), page.keyboard.press("Control+S")]);
    return [file.suggestedFilename(), readFileSync(await file.path())];
  };
  await openFiles(page, fileOf("arm.glb", renamed([])));
  await page.getByRole("treeitem", { name: "hip" }).click();
  await press(page, "Add socket");
  const [name, json] = await download();
  expect([name, JSON.parse(json)]).toEqual([
    "arm.bake.json",
    settingsOf("arm.glb", { sockets: [{ name: "socket1", bone: "hip" }] }),
  ]);

  await drop(page, { "wave.glb": renamed(["a", "b", "c"], "wave", withoutMesh) });
  const map = page.getByRole("region", { name: "Bone map" });
  await map.getByText("The clips do not fit yet").waitFor();
  await map.getByText("Other bones", { exact: true }).click();
  await map.getByLabel("c", { exact: true }).selectOption({ label: "tip" });
  await expect.poll(() => page.getByRole("radio", { name: "wave" }).isChecked(), PATIENT).toBe(true);
  await page.getByRole("button", { name: /^Pause/ }).waitFor();
  await press(map, "Done");
  const exportedAgain = renamed(["body", "pelvis", "tip"]);
  await drop(page, { "arm.glb": exportedAgain });
  await page.getByRole("listitem", { name: "no bone “hip”" }).getByRole("combobox").selectOption("pelvis");

  const draftedBone = () =>
    page.evaluate(async () => {
      const done = (request) =>
        new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
      const database = await done(indexedDB.open("celwork-studio"));
      const records = await done(database.transaction("drafts").objectStore("drafts").getAll());
      return records.map(({ version, settings }) => [version, settings.sockets[0].bone]);
    });
  await expect.poll(draftedBone, PATIENT).toEqual([[2, "pelvis"]]);
  // As after a crash, the new tab has no memory of the old one.
  await page.evaluate(() => sessionStorage.clear());
  await page.reload();
  await press(page, "Restore");
  await page.getByRole("radio", { name: "wave" }).waitFor();
  const [zipName, zip] = await download();
  const files = unzipSync(zip);
  expect([zipName, Object.keys(files)]).toEqual(["arm.zip", ["arm.glb", "clips/wave.glb", "arm.bake.json"]]);
  expect(Buffer.from(files["arm.glb"])).toEqual(exportedAgain);
  const { rig, settings } = await loadBakeSettings(folderWith(files)("arm.bake.json"));
  expect(settings.clipFiles).toEqual([{ file: "clips/wave.glb", map: { c: "tip" } }]);
  expect(rig.clips.map((clip) => clip.name)).toEqual(["slide", "wave"]);

  // Without its clip file, it says what is missing, until that is dropped too.
  await press(page, "Celwork Studio");
  await openFiles(
    page,
    ["arm.glb", "arm.bake.json"].map((each) => fileOf(each, Buffer.from(files[each]))),
  );
  await page.getByRole("listitem", { name: "wave.glb or a file that it needs was not found" }).waitFor();
  await drop(page, { "wave.glb": files["clips/wave.glb"] });
  await page.getByRole("radio", { name: "wave" }).waitFor();
});
