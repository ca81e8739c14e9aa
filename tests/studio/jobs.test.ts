// Whole jobs, as an artist does them: through the page, against `celwork studio`, and judged by what is on disk.
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { load } from "celwork/node";
import sharp from "sharp";
import { expect, onTestFinished, test } from "vitest";
import { folderWith } from "../loading/support.js";
import { asepriteFile, cel, layer } from "../support/aseprite-writer.js";
import { MAIN, registerAddin, serveStudio } from "./serve.js";
import { dragBy, examplePath, pngOf, SQUARES, SQUARES_KEY, useStudio } from "./support.js";

const studio = useStudio();
const PATIENT = { timeout: 20_000 };

/** Opens a file of a new folder. */
async function begin(files, path, addin = undefined) {
  const at = folderWith(files);
  if (addin) registerAddin(at(".settings"), examplePath(`addins/${addin}`));
  const server = await serveStudio(at(".settings"), at(path));
  onTestFinished(() => server.stop());
  const page = await studio.open(server.url);
  const press = (name, within = page) => within.getByRole("button", { name, exact: true }).click();
  const told = (text) => page.getByRole("status").getByText(text).waitFor();
  const dialog = page.getByRole("dialog");
  return {
    at,
    page,
    dialog,
    press,
    told,
    async type(label, text, within = page) {
      await within.getByLabel(label, { exact: true }).fill(text);
      await page.keyboard.press("Enter");
    },
    async save(name) {
      await press("Save");
      await told(`Saved ${name}`);
      return load(at(name));
    },
    async chooseFormat(format) {
      await press("Export");
      await dialog.getByRole("radio", { name: format, exact: true }).check();
    },
    cli: (...args) =>
      execFileSync(process.execPath, [MAIN, "--no-addins", ...args], { cwd: at(), stdio: "pipe" }),
  };
}

async function animationIn(file) {
  const { delay, width, pageHeight } = await sharp(file, { animated: true }).metadata();
  const pixels = await sharp(file, { animated: true }).ensureAlpha().raw().toBuffer();
  return { delay, size: [width, pageHeight], pixels: pixels.toString("base64") };
}

const squares = async (layerFields = {}, top = {}) => ({
  "squares.png": await pngOf(SQUARES),
  "hero.cel.json": {
    celwork: 1,
    images: { sheet: { src: "squares.png", colorKey: SQUARES_KEY } },
    clips: [
      {
        name: "walk",
        layers: [
          {
            frames: [{ image: "sheet" }],
            cells: { width: 16, height: 16, count: 3, duration: 300 },
            ...layerFields,
          },
        ],
      },
    ],
    ...top,
  },
});

test("a skeleton opens, plays, takes an edit, and is saved whole and exported", async () => {
  const names = ["waver.cel.json", "sheet.png", "cloth.png", "dot.png"];
  const files = names.map((name) => [name, readFileSync(new URL(`../fixtures/v2/${name}`, import.meta.url))]);
  const { at, page, dialog, press, type, save, chooseFormat } = await begin(
    Object.fromEntries(files),
    names[0],
  );
  const before = (await load(at(names[0]))).toJSON();
  await page.getByRole("region", { name: "Timeline" }).getByText("torch", { exact: true }).click();
  await type("Name", "lamp");
  const expected = JSON.parse(JSON.stringify(before).replaceAll('"torch"', '"lamp"'));
  expect((await save(names[0])).toJSON()).toEqual(expected);
  await chooseFormat("GIF");
  await press("Export", dialog);
  const cut = page.getByRole("button", { name: "Cut it off" });
  await cut.or(page.getByRole("status").getByText("Exported")).waitFor();
  if (await cut.isVisible()) await cut.click();
  await expect
    .poll(() => existsSync(at("exports")) && readdirSync(at("exports")).join(), PATIENT)
    .toMatch(/\.gif/);
});

test("slice a sheet, add a fade and a path, undo, redo, save, reopen, and export the CLI's GIF", async () => {
  const sheet = await pngOf(SQUARES);
  const { at, page, dialog, press, told, type, save, cli } = await begin({ "hero.png": sheet }, "hero.png");
  await dialog.getByLabel("The sheet").click({ position: { x: 2, y: 2 } });
  await type("Frame time", "50");
  await press("Slice");

  const timeline = page.getByRole("region", { name: "Timeline" });
  const bars = () => timeline.locator(".block.channel").evaluateAll((all) => all.map((bar) => bar.ariaLabel));
  await timeline.getByRole("button", { name: /^Cells,/ }).click();
  await press("Add channel");
  await timeline.getByRole("button", { name: /^Fade/ }).click();
  await type("Key 1 value", "0.25");
  await press("Add path");
  await type("Point 1 y", "-8");
  const all = ["Fade, 300 ms × ∞", "Cells, 300 ms × ∞", "Path, 300 ms × ∞"];
  await expect.poll(bars, PATIENT).toEqual(all);
  for (let step = 0; step < 4; step++) await page.keyboard.press("Control+z");
  await expect.poll(bars, PATIENT).toEqual([all[1]]);
  for (let step = 0; step < 4; step++) await page.keyboard.press("Control+Shift+z");

  const saved = (await save("hero.png.cel.json")).toJSON();
  expect(Object.values(saved.images)).toMatchObject([{ src: "hero.png", colorKey: SQUARES_KEY }]);
  expect(saved.clips[0].layers[0]).toMatchObject({
    cells: { width: 16, height: 16, duration: 300 },
    fade: { values: [1, 0.25, 1] },
    path: {
      points: [
        [0, 0],
        [16, -8],
      ],
    },
  });
  expect(readFileSync(at("hero.png"))).toEqual(sheet);

  await press("Celwork Studio");
  await press("hero.png");
  await expect.poll(bars, PATIENT).toEqual(all);
  await press("Export");
  await type("Scale", "2", dialog);
  await type("Background", "#203040", dialog);
  await type("Loops", "3", dialog);
  await press("Export", dialog);
  await press("Cut it off");
  await told("Exported exports/hero.gif");
  expect((await sharp(at("exports/hero.gif")).metadata()).loop).toBe(3);
  cli("render", "hero.png", "--scale", "2", "--background", "#203040", "-o", "cli.gif");
  const expected = await animationIn(at("cli.gif"));
  expect(expected.delay.length).toBeGreaterThan(6);
  expect(await animationIn(at("exports/hero.gif"))).toEqual(expected);
});

test("an Aseprite file is retimed, and saved to its sidecar", async () => {
  const chunks = [0, 1, 2].map((index) => [
    ...(index ? [] : [layer("ink")]),
    cel(0, [[80 * index, 0, 0, 255]]),
  ]);
  const original = asepriteFile(chunks, { durations: [100, 200, 300] });
  const { at, page, press, type, save } = await begin({ "walk.aseprite": original }, "walk.aseprite");
  const { width } = await page.getByRole("button", { name: "Frame 0, 100 ms" }).boundingBox();
  await dragBy(page, page.getByTitle("Drag to retime frame 1"), width / 2, 0);
  await press("Frame 2, 300 ms");
  await type("Duration", "40");
  const { frames } = (await save("walk.aseprite.cel.json")).toJSON().clips[0].layers[0];
  expect(frames.map(({ duration = 100 }) => duration)).toEqual([100, 250, 40]);
  expect(readFileSync(at("walk.aseprite"))).toEqual(original);
});

test("a rig gets a socket with a prop, and is baked into sprites that open in the editor", async () => {
  const files = { "knight.glb": readFileSync(examplePath("knight/knight.glb")) };
  const { page, dialog, press, told, type, at, cli } = await begin(files, "knight.glb");
  const picture = () => page.getByLabel(/^The model/).evaluate((canvas) => canvas.toDataURL());
  await page.getByRole("radio", { name: "walk" }).check();
  await press("Step forward");
  expect(await page.getByRole("slider", { name: "Playhead" }).inputValue()).toBe("33");
  const before = await picture();
  await dragBy(page, page.getByLabel(/^The model/), 60, 0);
  await page.getByText("Heading 30°").waitFor();
  await expect.poll(async () => (await picture()) === before, PATIENT).toBe(false);

  await page.getByLabel("Filter bones").fill("hand");
  const bone = page.getByRole("treeitem").last();
  const boneName = await bone.textContent();
  await bone.click();
  await press("Add socket");
  await type("Name", "grip");
  const choosing = page.waitForEvent("filechooser");
  await press("Attach a model…");
  await (await choosing).setFiles(examplePath("knight/sword.glb"));
  await page.getByRole("button", { name: "Remove prop" }).waitFor();

  await press("Bake…");
  await dialog.getByLabel("All clips").click();
  expect(await dialog.getByRole("button", { name: "Bake" }).isDisabled()).toBe(true);
  await dialog.getByRole("checkbox", { name: "walk", exact: true }).click();
  await type("Size width", "32");
  await type("Size height", "32");
  await type("Directions", "2");
  await type("Frames in each clip", "3");
  await dialog.getByText(/^32×32 px, 3 frames/).waitFor();
  expect(await dialog.getByRole("figure").allTextContents()).toEqual(["0°", "180°"]);
  await press("Bake", dialog);
  await page.getByRole("heading", { name: "knight.cel.json · unsaved" }).waitFor();
  await press("Save");
  await press("Save", dialog);
  await told("Saved knight.cel.json");

  const options = "--clip walk --directions 2 --size 32x32 --frames 3".split(" ");
  const prop = ["--socket", `grip=${boneName}`, "--attach", `grip=${examplePath("knight/sword.glb")}`];
  cli("bake", "knight.glb", ...options, ...prop, "-o", "cli.cel.json");
  const [ours, theirs] = await Promise.all(["knight", "cli"].map((stem) => load(at(`${stem}.cel.json`))));
  expect(ours.toJSON().clips).toHaveLength(2);
  expect(ours.toJSON().clips[0].layers[0].frames[0].sockets).toHaveProperty("grip");
  expect(ours.toJSON().clips).toEqual(theirs.toJSON().clips);
  const pixelsOf = ({ images }) => Buffer.from(images.get(images.names[0]).data).toString("base64");
  expect(pixelsOf(ours)).toBe(pixelsOf(theirs));
});

test("an add-in's panel recolours as one step, and goes when its add-in is disconnected", async () => {
  const { at, page, dialog, press, save } = await begin(await squares(), "hero.cel.json", "recolour");
  const palette = page.getByRole("region", { name: "Palette" });
  await press("Palette");
  await palette.getByLabel("#00c800").fill("#123456");
  await palette.getByLabel("#123456").waitFor();
  await press("Undo Recolour #00c800 to #123456");
  await palette.getByLabel("#00c800").waitFor();
  await page.keyboard.press("Control+y");
  const { data, width } = (await save("hero.cel.json")).images.get("sheet");
  expect([...data.subarray((8 * width + 8) * 4, (8 * width + 9) * 4)]).toEqual([0x12, 0x34, 0x56, 255]);

  await press("Add-ins");
  await press("Disconnect", dialog);
  await palette.waitFor({ state: "detached" });
  expect(await page.getByRole("button", { name: "Turn hues" }).count()).toBe(0);
  await press("Connect", dialog);
  const button = page.getByRole("button", { name: "Turn hues" });
  await button.waitFor();

  const loads = () =>
    JSON.parse(readFileSync(at(".settings/celwork/addins.json"), "utf8")).addins.map(({ load }) => load);
  await press("Turn off for good", dialog);
  await button.waitFor({ state: "detached" });
  expect(loads()).toEqual(["off"]);
  await page.reload();
  await press("Add-ins");
  await dialog.getByText("Disconnected").waitFor();
  await press("Turn on for good", dialog);
  await dialog.getByText("Connected", { exact: true }).waitFor();
  expect(loads()).toEqual([undefined]);
  await page.keyboard.press("Escape");
  expect(await button.isEnabled()).toBe(true);
  await press("Celwork Studio");
  await expect.poll(() => button.isEnabled()).toBe(false);
});

test("each format is exported, and loads again with its frames", async () => {
  const { at, dialog, press, told, type, chooseFormat } = await begin(
    await squares(),
    "hero.cel.json",
    "css-steps",
  );
  const exported = async (format, stem, ending) => {
    await chooseFormat(format);
    await type("Name", stem, dialog);
    await press("Export", dialog);
    await told(`Exported exports/${stem}${ending}`);
    return at(`exports/${stem}${ending}`);
  };
  const playable = [
    ["APNG", ".apng"],
    ["WebP", ".webp"],
    ["Celwork atlas", ".cel.json"],
    ["PixiJS", ".json"],
    ["Phaser", ".json"],
    ["Aseprite JSON", ".json"],
    ["Action XML", ".xml"],
    [".celz", ".celz"],
    [".cel.json", ".cel.json"],
  ];
  for (const [index, [format, ending]] of playable.entries()) {
    const data = await load(await exported(format, `out${index}`, ending));
    expect([format, data.clips.get(0).period]).toEqual([format, 300]);
  }
  const still = await sharp(await exported("PNG", "still", ".png")).metadata();
  expect([still.width, still.height]).toEqual([16, 16]);
  await exported("Numbered PNGs", "frame", "-0002.png");
  expect(readdirSync(at("exports")).filter((name) => name.startsWith("frame"))).toHaveLength(3);
  expect(readFileSync(await exported(".css", "style", ".css"), "utf8")).toContain("@keyframes");
});

test("a long export shows its progress, and a cancel or a refusal writes nothing", async () => {
  const files = await squares(
    { origin: [256, 256], rotate: { values: [0, 360], duration: 200_000 } },
    { size: [512, 512] },
  );
  const { at, dialog, press, told, type, chooseFormat } = await begin(files, "hero.cel.json");
  await chooseFormat("GIF");
  await type("To", "200000", dialog);
  await press("Export", dialog);
  await dialog.getByText(/^Frame [1-9]\d* of 6000$/).waitFor();
  await press("Cancel", dialog);
  await dialog.getByRole("progressbar").waitFor({ state: "detached" });

  await type("Scale", "100", dialog);
  await press("Export", dialog);
  expect(await dialog.getByRole("alert").textContent()).toMatch(/16,?384/);
  expect(existsSync(at("exports"))).toBe(false);

  await type("Scale", "1", dialog);
  await type("To", "100", dialog);
  await press("Export", dialog);
  await told("Exported exports/hero.gif");
  expect((await animationIn(at("exports/hero.gif"))).delay).toHaveLength(3);
  await press("Export");
  expect(await dialog.getByLabel("To", { exact: true }).inputValue()).toBe("100");
});
