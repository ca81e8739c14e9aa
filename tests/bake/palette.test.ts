import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { bake, loadRig, render } from "celwork/node";
import sharp from "sharp";
import { describe, expect, test } from "vitest";
import { folder, readPng } from "../pack/support.js";
import { pixelAt } from "../support/data.js";
import {
  baked,
  colorsIn,
  example,
  expectNear,
  paint,
  project,
  quad,
  range,
  rigOf,
  still,
  toByte,
} from "./support.js";

const knight = await loadRig(example("knight.glb"));
const attach = { "handslot.r": await loadRig(example("sword.glb")) };
const SHEET = { look: "pixel", frames: 2, directions: 4, size: [48, 48] };
const PIXEL = { look: "pixel", supersample: 3 };
const pageColors = async ({ files }) => colorsIn(await readPng(files[0]));
const grey = (value) => ({ color: [value, value, value, 1] });

/** Red grows to the right and green upwards. Blue is noise. With `isVeiled`, alpha grows too. */
function rainbow(isVeiled = false, hasBlue = true) {
  const data = Uint8ClampedArray.from(
    range(64 * 64).flatMap((at) => [
      (at % 64) * 4,
      (at >> 6) * 4,
      hasBlue ? (at * 37) % 256 : 0,
      isVeiled ? (at % 64) * 4 : 255,
    ]),
  );
  return { texture: { image: { width: 64, height: 64, data } }, alphaMode: isVeiled ? "blend" : "opaque" };
}

describe("the number of colours", () => {
  test.each([undefined, 2, 3, 8, 64])(
    "is at most %s in the whole sheet, with every layer",
    async (colors) => {
      const options = { ...SHEET, colors, shadow: true, equipment: { sword: { attach } } };
      const { size } = await pageColors(await baked(knight, options));
      expect(size).toBeLessThanOrEqual(colors ?? 32);
      expect(size).toBeGreaterThan(Math.min(colors ?? 32, 40) * 0.7);
    },
  );

  test.each([
    ["a texture", [quad([-2, 0, 2, 4], rainbow())]],
    ["an unlit one", [quad([-2, 0, 2, 4], { ...rainbow(), unlit: true })]],
    [
      "emission",
      [quad([-2, 0, 2, 4], { ...grey(0.1), emissive: [1, 1, 1], emissiveTexture: rainbow().texture })],
    ],
    ["translucency", [quad([-2, 0, 2, 4, 1], rainbow(true)), quad([-3, 0, 0, 3], rainbow())]],
  ])("holds for %s, counting each alpha, and 0 lifts it", async (_, meshes) => {
    const { size } = colorsIn((await still(meshes, PIXEL)).image);
    expect(size).toBeLessThanOrEqual(32);
    expect(size).toBeGreaterThan(8);
    expect(colorsIn((await still(meshes, { ...PIXEL, colors: 0 })).image).size).toBeGreaterThan(500);
  });

  test("in the smooth look counts red, green and blue, and edges stay soft", async () => {
    const colors = [...(await pageColors(await baked(knight, { ...SHEET, look: "smooth", colors: 12 })))];
    expect(new Set(colors.map((color) => color.replace(/,\d+$/, ""))).size).toBe(12);
    expect(colors.some((color) => !color.endsWith(",255"))).toBe(true);
  });

  test("holds across bakes and renders of other clips, headings and sizes", async () => {
    const file = path.join(folder(), "still.png");
    await render(knight, file, { look: "pixel", colors: 12, clip: "idle", size: [90, 90], heading: 10 });
    const all = [
      await pageColors(await baked(knight, { ...SHEET, colors: 12, clips: ["walk"] })),
      await pageColors(
        await baked(knight, { ...SHEET, colors: 12, clips: ["attack"], size: [30, 30], heading: 20 }),
      ),
      colorsIn(await readPng(file)),
    ];
    expect(new Set(all.flatMap((colors) => [...colors])).size).toBe(12);
  });
});

test("what stands still keeps its pixels, whatever else comes into the picture", async () => {
  const tracks = [{ bone: 1, property: "scale", times: [0, 1000], values: [0, 0, 0, 1, 1, 1] }];
  const rig = rigOf(
    [quad([-4, 0, 0, 4], rainbow(false, false)), quad([0, 0, 3, 3], { color: [0, 1, 1, 1] }, { bone: 1 })],
    {
      bones: [{}, { translation: [1, 0, 0], scale: [0, 0, 0] }],
      clips: [{ name: "grow", tracks }],
    },
  );
  const result = await still(rig, { ...PIXEL, frames: 3, once: ["grow"], intensity: 0, ambient: 1 });
  const [first, last] = [0, 1000].map((time) => result.picture("grow", time));
  const at = (image, x, y) => pixelAt(image, ...project(result, [x, y, 0]).map(Math.floor));
  const left = (image) =>
    range(1600).map((index) => at(image, -3.95 + (index % 40) / 10, 0.05 + Math.floor(index / 40) / 10));
  expect(left(last)).toEqual(left(first));
  // It had no area at rest, and still has its own colour.
  expectNear(at(last, 2.5, 1.5), [0, 255, 255, 255], 24);
});

test("the middle band is the base colour itself, and shade is darker and bluer", async () => {
  const color = [0.6, 0.3, 0.1, 1];
  const under = async (light) =>
    (await still([quad([-1, 0, 1, 2], { color })], { ...PIXEL, light })).at(0, 1);
  const [lit, middle, shade] = [await under([0, 0]), await under([60, 0]), await under([90, 0])];
  expectNear(middle, [...color.slice(0, 3).map(toByte), 255], 1);
  expect([shade[0] < middle[0], middle[0] < lit[0]]).toEqual([true, true]);
  expect(shade[2] / shade[0]).toBeGreaterThan(1.1 * (middle[2] / middle[0]));
});

describe("inner lines", () => {
  const helmet = (material) => quad([-2, 0, 2, 4], material);
  const rowOf = ({ at }) => range(12).map((step) => at(step / 10 - 0.55, 2)[1]);

  test.each([
    ["a grey sword in front of a grey helmet", 0.3, {}],
    ["the same in white", 1, {}],
    ["the same in black", 0.004, {}],
    ["the same in four colours", 0.3, { colors: 4 }],
    ["the same without a limit", 0.3, { colors: 0 }],
    ["the same with a palette", 0.3, { palette: ["#222", "#999", "#aaa"] }],
  ])("set off %s", async (_, value, options) => {
    const sword = rigOf([quad([-0.2, 1, 0.2, 3, 0.1], grey(value))]);
    const row = rowOf(await still([helmet(grey(value))], { ...PIXEL, attach: { root: sword }, ...options }));
    const lines = range(12).filter((at) => Math.abs(row[at] - row[0]) > 30);
    expect(lines).toEqual([3, 8]);
  });

  test("need a larger step within one mesh, and none is drawn on a steep slope", async () => {
    const stepped = async (z) =>
      new Set(rowOf(await still([helmet(grey(0.3)), quad([-0.2, 1, 0.2, 3, z], grey(0.3))], PIXEL))).size;
    expect([await stepped(0.1), await stepped(0.3)]).toEqual([1, 2]);
    const slope = quad([0, 0, 0, 0], grey(0.3), { positions: [-2, 0, -9, 2, 0, 9, 2, 4, 9, -2, 4, -9] });
    expect(colorsIn((await still([slope], PIXEL)).image).size).toBe(2);
  });

  test("leave a narrow stripe of another colour whole", async () => {
    const visor = [quad([-2, 0, -0.1, 4, 1], grey(0.3)), quad([0.1, 0, 2, 4, 1], grey(0.3))];
    const { at } = await still([helmet({ color: [1, 0.2, 0, 1] }), ...visor], PIXEL);
    expect([at(-0.05, 2)[0], at(0.05, 2)[0]]).toEqual([255, 255]);
  });
});

test("a lone pixel of grain goes, and one of a distinct colour stays", async () => {
  const specks = [
    quad([-0.5, 1, -0.4, 1.1, 0.01], grey(0.2)),
    quad([0.5, 1, 0.6, 1.1, 0.01], { color: [1, 0, 0, 1] }),
  ];
  const { at } = await still([quad([-2, 0, 2, 2], grey(0.3)), ...specks], PIXEL);
  expect(at(-0.45, 1.05)).toEqual(at(0, 1));
  expect(at(0.55, 1.05)[1]).toBeLessThan(60);
});

describe("a palette", () => {
  const COLORS = [
    [26, 28, 44],
    [177, 62, 83],
    [255, 205, 117],
    [59, 93, 201],
    [244, 244, 244],
  ];
  const HEX = COLORS.map((color) => Buffer.from(color).toString("hex"));
  const WANTED = new Set(COLORS.map((color) => `${color},255`));
  const GPL = readFileSync(new URL("../fixtures/v1-bake/dusk.gpl", import.meta.url), "utf8");
  const png = () =>
    sharp(
      Buffer.from([...COLORS.flatMap((color) => [...color, 255, ...color, 255]), 0, 255, 0, 0, 0, 0, 0, 0]),
      {
        raw: { width: 4, height: 3, channels: 4 },
      },
    )
      .png()
      .toBuffer();
  const fileOf = (name, content) => {
    const file = path.join(folder(), name);
    writeFileSync(file, content);
    return file;
  };

  test.each([
    ["a list", () => HEX],
    ["a .gpl", () => fileOf("a.gpl", GPL)],
    ["a .gpl from Windows", () => fileOf("a.gpl", `\ufeff${GPL.replaceAll("\n", "\r\n")}`)],
    [
      "Aseprite's .gpl with alpha",
      () =>
        Buffer.from(
          `GIMP Palette\nChannels: RGBA\n#\n0 255 0 0 Clear\n${COLORS.map((color) => `${color.join(" ")} 255 Untitled`).join("\n")}`,
        ),
    ],
    ["a .hex, by URL", () => pathToFileURL(fileOf("a.hex", HEX.join("\n")))],
    [
      "a .hex with comments",
      () => Buffer.from(`; dusk\n\n${HEX.map((hex) => ` #${hex.toUpperCase()} // a colour`).join("\r")}`),
    ],
    ["a PNG", async () => fileOf("a.png", await png())],
  ])("as %s gives just its colours", async (_, make) => {
    expect(await pageColors(await baked(knight, { ...SHEET, palette: await make() }))).toEqual(WANTED);
  });

  test("gives each surface its nearest colour, and the shadow too", async () => {
    const meshes = [
      quad([-2, 0, 0, 2], paint([255, 0, 0, 255])),
      quad([0, 0, 2, 2], paint([0, 0, 255, 255])),
    ];
    const { at, image } = await still(meshes, {
      ...PIXEL,
      palette: HEX,
      shadow: true,
      shadowColor: "#00000080",
    });
    expect([at(-1, 1), at(1, 1)]).toEqual([
      [...COLORS[1], 255],
      [...COLORS[3], 255],
    ]);
    expectNear(
      [...colorsIn(image)]
        .find((color) => !color.endsWith("255"))
        .split(",")
        .map(Number),
      [...COLORS[0], 128],
      1,
    );
  });

  test("with colors gives that many of its own", async () => {
    const colors = await pageColors(await baked(knight, { ...SHEET, palette: HEX, colors: 3 }));
    expect([...colors].map((color) => WANTED.has(color))).toEqual([true, true, true]);
  });

  test("is an input, which no page replaces", async () => {
    const palette = fileOf("hero.png", await png());
    const work = bake(knight, palette.replace(".png", ".cel.json"), { ...SHEET, palette, force: true });
    await expect(work).rejects.toThrow("this is an input");
  });

  test.each([
    [
      { palette: Buffer.from("GIMP Palette\n1 2 3\n1 2 300\n") },
      /line 3: "1 2 300" must be red, green and blue/,
    ],
    [{ palette: Buffer.from("ff0000\nff00\n") }, /line 2: "ff00" must be a hex colour/],
    [{ palette: Buffer.from("GIMP Palette\n") }, /has no colours/],
    [{ palette: "absent.gpl" }, /absent.gpl: there is no such file/],
    [{ palette: range(257).map((index) => index.toString(16).padStart(6, "0")) }, /at most 256 colours/],
    [{ palette: ["#123", "red"] }, /each colour of the palette must be a hex colour/],
    [{ palette: [] }, /palette must be a list/],
    [{ colors: 1 }, /colors, unless it is 0, must be/],
    [{ colors: Number.NaN }, /colors.*NaN/],
  ])("a bad option is refused: %#", async (options, message) => {
    await expect(baked(knight, { ...SHEET, ...options })).rejects.toThrow(message);
  });
});
