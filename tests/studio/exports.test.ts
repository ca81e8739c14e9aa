// Video, and what an export takes from the viewport.
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { load } from "celwork/node";
import sharp from "sharp";
import { expect, test } from "vitest";
import { withoutEnding } from "../../studio/state/origin.js";
import { image } from "../support/data.js";
import { useSharedFolder } from "./shared-folder.js";
import { answer, openFiles, pngOf, press, titled, told, type } from "./support.js";

const folder = useSharedFolder();
const hasFfmpeg = spawnSync("ffprobe", ["-version"]).status === 0;
const [RED, GREEN, BLUE] = [
  [220, 40, 40, 255],
  [40, 200, 60, 255],
  [40, 60, 220, 255],
];
const SHEET = await pngOf(image(48, 16, (x) => [RED, GREEN, BLUE][x >> 4]));
const square = (index) => ({ image: "sheet", rect: [16 * index, 0, 16, 16] });
const specOf = (fields) => ({
  celwork: 1,
  images: { sheet: `data:image/png;base64,${SHEET.toString("base64")}` },
  ...fields,
});
/** Red, green and blue for 100 ms each, in the corner of a canvas with odd sides. */
const BLINK = specOf({
  size: [45, 27],
  clips: [{ name: "blink", layers: [{ frames: [0, 1, 2].map(square) }] }],
});

async function start(page, format, fields = {}) {
  const dialog = page.getByRole("dialog");
  await page.keyboard.press("Control+e");
  await dialog.getByRole("radio", { name: format, exact: true }).check();
  for (const [label, text] of Object.entries(fields)) await type(dialog, label, text);
  await answer(page, "Export");
}

function decode(file) {
  const probe = JSON.parse(
    execFileSync("ffprobe", ["-v", "error", "-show_streams", "-show_format", "-of", "json", file]),
  );
  const { codec_name: codec, width, height } = probe.streams[0];
  // Only libvpx reads the alpha of a WebM.
  const decoder = codec === "vp9" ? ["-c:v", "libvpx-vp9"] : [];
  const raw = ["-vsync", "passthrough", "-f", "rawvideo", "-pix_fmt", "rgba", "-"];
  const bytes = execFileSync("ffmpeg", ["-v", "error", ...decoder, "-i", file, ...raw]);
  const pixel = (frame, x, y) => [...bytes.subarray(((frame * height + y) * width + x) * 4).subarray(0, 4)];
  const facts = {
    codec,
    width,
    height,
    frames: bytes.length / width / height / 4,
    ms: Math.round(probe.format.duration * 1000),
  };
  return { facts, pixel };
}

function expectNear(found, wanted) {
  expect(
    Math.max(...wanted.map((part, at) => Math.abs(part - found[at]))),
    `${found} for ${wanted}`,
  ).toBeLessThan(7);
}

test.skipIf(!hasFfmpeg)(
  "an MP4 has its frames, its background and even sides, and a long one can be cancelled",
  async () => {
    const page = await folder.open("blink.cel.json", { "blink.cel.json": BLINK });
    await titled(page, "blink.cel.json");
    await start(page, "MP4", { Name: "walk.mp4", "Frame rate": "20", Background: "#f0c020" });
    await told(page, "Exported exports/walk.mp4");
    const { facts, pixel } = decode(folder.at("exports/walk.mp4"));
    // A browser without H.264 must say so.
    const codec = (await page.getByText("cannot encode H.264").count()) > 0 ? "vp9" : "h264";
    expect(facts).toEqual({ codec, width: 46, height: 28, frames: 6, ms: 300 });
    for (let frame = 0; frame < 6; frame++) {
      expectNear(pixel(frame, 6, 6), [RED, GREEN, BLUE][frame >> 1]);
      expectNear(pixel(frame, 45, 27), [0xf0, 0xc0, 0x20, 255]);
    }

    await start(page, "MP4", { Name: "long", To: "3000000" });
    await page.getByText(/^Frame [1-9]\d* of 60000$/).waitFor();
    await answer(page, "Cancel");
    await page.getByRole("progressbar").waitFor({ state: "detached" });
    expect(existsSync(folder.at("exports/long.mp4"))).toBe(false);
    await page.keyboard.press("Escape");
    await start(page, "WebM", { Name: "served", To: "300" });
    await told(page, "Exported exports/served.webm");
    expectNear(decode(folder.at("exports/served.webm")).pixel(5, 6, 6), BLUE);
  },
);

test.skipIf(!hasFfmpeg)(
  "a static site gives a WebM with transparency, and an MP4 too small for H.264",
  async () => {
    const page = await folder.studio.open();
    await openFiles(page, {
      name: "blink.cel.json",
      mimeType: "application/json",
      buffer: Buffer.from(JSON.stringify(BLINK)),
    });
    await titled(page, "blink.cel.json");
    const download = async (format, fields) =>
      decode(
        await (await Promise.all([page.waitForEvent("download"), start(page, format, fields)]))[0].path(),
      );
    const { facts, pixel } = await download("WebM");
    expect(facts).toEqual({ codec: "vp9", width: 45, height: 27, frames: 18, ms: 300 });
    for (let frame = 0; frame < 18; frame++) {
      expectNear(pixel(frame, 6, 6), [RED, GREEN, BLUE][Math.floor(frame / 6)]);
      expectNear([pixel(frame, 44, 26)[3]], [0]);
    }
    const tiny = await download("MP4", { Scale: "0.25" });
    const codec = (await page.getByText("cannot encode H.264 at 12 × 8").count()) > 0 ? "vp9" : "h264";
    expect(tiny.facts).toEqual({ codec, width: 12, height: 8, frames: 18, ms: 300 });
    expectNear(tiny.pixel(0, 11, 7), [0, 0, 0, 255]);
  },
);

test("exports hold the layers that the viewport shows, and the clip keeps its length", async () => {
  const hidden = { fade: { values: [0] }, extensions: { celwork: { hidden: true } } };
  const layers = [
    { name: "body", frames: [square(0)] },
    { name: "cape", frames: [square(1)], origin: [16, 0], duration: 400 },
    { name: "clasp", frames: [square(1)], parent: "cape", origin: [16, 0] },
    { name: "hat", frames: [square(2)], origin: [48, 0], ...hidden },
  ];
  const spec = specOf({ celwork: 2, size: [64, 16], clips: [{ name: "stand", layers }] });
  const page = await folder.open("hero.cel.json", { "hero.cel.json": spec });
  const timeline = page.getByRole("region", { name: "Timeline" });
  await press(timeline, "Hide cape");
  await press(timeline, "Show hat");
  await start(page, "GIF", { Name: "walk.GIF" });
  await told(page, "Exported exports/walk.gif");
  const pixels = await sharp(folder.at("exports/walk.gif")).ensureAlpha().raw().toBuffer();
  const seen = [8, 24, 40, 56].map((x) => pixels[x * 4 + 3] && [...pixels.subarray(x * 4, x * 4 + 4)]);
  expect(seen).toEqual([RED, 0, 0, BLUE]);
  for (const [format, name] of [
    ["Celwork atlas", "walk.cel.json"],
    [".celz", "walk.celz"],
  ]) {
    await start(page, format, { Name: "walk.json" });
    await told(page, `Exported exports/${name}`);
    const clip = (await load(folder.at(`exports/${name}`))).clips.get(0);
    expect([clip.length, ...[...clip.layers].map((layer) => [layer.name, layer.hidden])]).toEqual([
      400,
      ["body", false],
      ["hat", false],
    ]);
  }
  await page.keyboard.press("Control+e");
  await page.getByText("Hidden, and so left out: cape and clasp").waitFor();
  await page.getByLabel("Keep all layers").click();
  await type(page.getByRole("dialog"), "Name", "whole");
  await answer(page, "Export");
  await told(page, "Exported exports/whole.celz");
  expect((await load(folder.at("exports/whole.celz"))).toJSON().clips).toEqual(spec.clips);
  await titled(page, "hero.cel.json");
  expect(JSON.parse(readFileSync(folder.at("hero.cel.json")))).toEqual(spec);
});

test("a skeleton is exported in the skins that are shown", async () => {
  const skin = (name, x) => ({
    name,
    attachments: { coat: { coat: { type: "picture", sprite: name, x, y: 8 } } },
  });
  const spec = specOf({
    celwork: 2,
    size: [32, 16],
    sprites: { red: square(0), blue: square(2) },
    skeleton: {
      bones: [{ name: "root" }],
      slots: [{ name: "coat", bone: "root", attachment: "coat" }],
      skins: [skin("red", 8), skin("blue", 24)],
      wears: ["red"],
    },
    clips: [{ name: "stand", timeline: { duration: 0 }, layers: [] }],
  });
  const page = await folder.open("coat.cel.json", { "coat.cel.json": spec });
  await press(page, "Skins");
  await press(page, "Take off red");
  await press(page, "Wear blue");
  await start(page, "PNG");
  await told(page, "Exported exports/coat.png");
  const pixels = await sharp(folder.at("exports/coat.png")).ensureAlpha().raw().toBuffer();
  expect([pixels[8 * 4 + 3], [...pixels.subarray(24 * 4, 25 * 4)]]).toEqual([0, BLUE]);
  await start(page, "PixiJS");
  await told(page, "Exported exports/coat-pixi.json");
  const { dominant } = await sharp(folder.at("exports/coat-pixi.png")).stats();
  expect(dominant.b).toBeGreaterThan(dominant.r + 100);
});

test.each([
  ["walk.gif", ".gif", "walk"],
  ["walk.png", ".gif", "walk"],
  ["walk.gif.gif", ".gif", "walk"],
  ["walk-%04d.png", "-%04d.png", "walk"],
  ["walk.cel", ".cel.json", "walk"],
  ["walk.cel.json", ".json", "walk"],
  ["walk.CSS", ".css", "walk"],
  ["walk.", ".gif", "walk"],
  ["walk.v2", ".gif", "walk.v2"],
  ["gif", ".gif", "gif"],
  ["hero-walk.gif", "", "hero-walk"],
])("%s, typed for %s, has the stem %s", (typed, ending, stem) => {
  expect(withoutEnding(typed, ending)).toBe(stem);
});
