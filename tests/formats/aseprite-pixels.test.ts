import { Player, Stage } from "celwork";
import { load } from "celwork/node";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  asepriteFile,
  cel,
  layer,
  link,
  oldPalette,
  palette,
  storedFrame,
  tilemap,
  tileset,
} from "../support/aseprite-writer.js";
import { pixelAt } from "../support/data.js";
import { pictureOf } from "../support/pictures.js";

const [RED, GREEN, BLUE, WHITE] = [
  [255, 0, 0, 255],
  [0, 255, 0, 255],
  [0, 0, 255, 255],
  [255, 255, 255, 255],
];
const CLEAR = [0, 0, 0, 0];

function pixelsOf(data, index = 0, layerName = undefined) {
  const bytes = storedFrame(data, index, layerName);
  return Array.from({ length: bytes.length / 4 }, (_, at) => [...bytes.subarray(4 * at, 4 * at + 4)]);
}

const flattened = async (chunks, options = {}) => pixelsOf(await load(asepriteFile([chunks], options)));

async function blended(blend, below, above, opacity = 255) {
  return (await flattened([layer("a"), layer("b", { blend, opacity }), cel(0, [below]), cel(1, [above])]))[0];
}

describe("colour modes", () => {
  test.each([true, false])("RGBA cels are cut to the canvas (raw: %s)", async (isRaw) => {
    const chunks = [layer("a"), cel(0, [RED, GREEN, BLUE, WHITE], { size: [2, 2], x: -1, y: 1, isRaw })];
    expect(await flattened(chunks, { size: [2, 2] })).toEqual([CLEAR, CLEAR, GREEN, CLEAR]);
  });

  test("greyscale has a value and an alpha", async () => {
    expect(await flattened([layer("a"), cel(0, [[90, 200]])], { depth: 16 })).toEqual([[90, 90, 90, 200]]);
  });

  test("the transparent index is clear on all layers but the background", async () => {
    const options = { depth: 8, transparent: 1, size: [3, 1] };
    const chunks = (flags) => [palette([RED, GREEN, [1, 2, 3, 4]]), layer("a", { flags }), cel(0, [0, 1, 2])];
    expect(await flattened(chunks(1), options)).toEqual([RED, CLEAR, [1, 2, 3, 4]]);
    expect(await flattened(chunks(9), options)).toEqual([RED, GREEN, [1, 2, 3, 4]]);
  });

  test("old palettes skip entries, may have six bits, and yield to a new one", async () => {
    const show = (...palettes) =>
      flattened([...palettes, layer("a"), cel(0, [1, 3])], { depth: 8, size: [2, 1] });
    const packets = [
      [1, [63, 0, 0]],
      [1, [0, 32, 0]],
    ];
    expect(await show(oldPalette(4, ...packets))).toEqual([
      [63, 0, 0, 255],
      [0, 32, 0, 255],
    ]);
    expect(await show(oldPalette(0x11, ...packets))).toEqual([RED, [0, 130, 0, 255]]);
    expect(await show(palette([BLUE, RED, WHITE], 1), oldPalette(4, ...packets))).toEqual([BLUE, WHITE]);
  });

  test("a palette that changes recolours a linked cel from that frame on", async () => {
    const first = [palette([WHITE, RED, GREEN]), layer("a"), cel(0, [1, 2])];
    const data = await load(
      asepriteFile([first, [palette([BLUE], 1), link(0, 0)], [link(0, 0)]], { depth: 8, size: [2, 1] }),
    );
    expect([0, 1, 2].map((index) => pixelsOf(data, index))).toEqual([
      [RED, GREEN],
      [BLUE, GREEN],
      [BLUE, GREEN],
    ]);
  });
});

describe("blending", () => {
  // Worked out in floating point from the formulas of W3C's Compositing and Blending.
  test.each([
    ["normal", 0, [60, 180, 130]],
    ["multiply", 1, [47, 71, 20]],
    ["screen", 2, [213, 209, 150]],
    ["overlay", 3, [171, 141, 41]],
    ["darken", 4, [60, 100, 40]],
    ["lighten", 5, [200, 180, 130]],
    ["color dodge", 6, [255, 255, 82]],
    ["color burn", 7, [21, 35, 0]],
    ["hard light", 8, [94, 164, 44]],
    ["soft light", 9, [177, 125, 41]],
    ["difference", 10, [140, 80, 90]],
    // Aseprite rounds the product before it doubles it: 100 + 180 - 2 × 71, and 40 + 130 - 2 × 20.
    ["exclusion", 11, [166, 138, 130]],
    ["hue", 12, [18, 178, 112]],
    ["saturation", 13, [180, 105, 60]],
    ["color", 14, [44, 164, 114]],
    ["luminosity", 15, [215, 115, 55]],
    ["addition", 16, [255, 255, 170]],
    ["subtract", 17, [140, 0, 0]],
    ["divide", 18, [255, 142, 78]],
  ])("%s", async (_, code, expected) => {
    expect(await blended(code, [200, 100, 40, 255], [60, 180, 130, 255])).toEqual([...expected, 255]);
    expect(await blended(code, CLEAR, [60, 180, 130, 99])).toEqual([60, 180, 130, 99]);
  });

  test("dodge, burn and divide have no trouble with zero", async () => {
    expect(await blended(6, [0, 9, 0, 255], [255, 255, 0, 255])).toEqual([0, 255, 0, 255]);
    expect(await blended(7, [255, 9, 0, 255], [0, 0, 255, 255])).toEqual([255, 0, 0, 255]);
    expect(await blended(18, [0, 9, 0, 255], [0, 0, 9, 255])).toEqual([0, 255, 0, 255]);
  });

  test("saturation tints a grey, as in Aseprite", async () => {
    // Red keeps its 101 while the others fall to 0, and then all rise by 70.7 to regain the luminosity.
    expect(await blended(13, [101, 101, 101, 255], RED)).toEqual([171, 70, 70, 255]);
  });

  test("over a half-clear pixel, a mode takes over from normal in two steps", async () => {
    // 200 goes half of the way to 0, twice.
    expect(await blended(1, [0, 0, 0, 128], [200, 200, 200, 255])).toEqual([50, 50, 50, 255]);
  });

  test("the opacities of a layer and its cel multiply, and the former needs the header's flag", async () => {
    const chunks = [layer("a", { opacity: 128 }), cel(0, [RED], { opacity: 128 })];
    expect(await flattened(chunks)).toEqual([[255, 0, 0, 64]]);
    expect(await flattened(chunks, { flags: 0 })).toEqual([[255, 0, 0, 128]]);
    expect(await blended(0, BLUE, RED, 51)).toEqual([51, 0, 204, 255]);
  });
});

describe("layers", () => {
  test("hidden layers, reference layers and all within a hidden group are left out", async () => {
    const layers = [
      layer("group", { type: 1, flags: 0 }),
      layer("inner", { type: 1, level: 1 }),
      layer("deep", { level: 2 }),
      layer("shown"),
      layer("hidden", { flags: 0 }),
      layer("photo", { flags: 65 }),
    ];
    const cels = [2, 3, 4, 5].map((index) => cel(index, [RED], { x: index - 2 }));
    expect(await flattened([...layers, ...cels], { size: [4, 1] })).toEqual([CLEAR, RED, CLEAR, CLEAR]);
  });

  test("a group is blended as one only if the header says so", async () => {
    const chunks = (group) => [
      layer("base"),
      layer("group", { type: 1, ...group }),
      layer("a", { level: 1 }),
      layer("b", { level: 1 }),
      cel(0, [BLUE]),
      cel(2, [GREEN]),
      cel(3, [RED]),
    ];
    expect(await flattened(chunks({ opacity: 51, blend: 16 }))).toEqual([RED]);
    expect(await flattened(chunks({ opacity: 51 }), { flags: 3 })).toEqual([[51, 0, 204, 255]]);
    expect(await flattened(chunks({ blend: 16 }), { flags: 3 })).toEqual([[255, 0, 255, 255]]);
  });

  test.each([
    [0, 0, BLUE],
    [1, 0, BLUE],
    [2, 0, RED],
    [0, -1, BLUE],
    [0, -2, RED],
    [1, -1, RED],
  ])("z-indexes of %i and %i count the empty layer between", async (lower, upper, expected) => {
    const cels = [cel(2, [BLUE], { z: upper }), cel(0, [RED], { z: lower })];
    expect(await flattened([layer("a"), layer("b"), layer("c"), ...cels])).toEqual([expected]);
  });

  test("where groups are painted apart, a z-index counts a group as one layer", async () => {
    const layers = [layer("a"), layer("group", { type: 1 }), layer("b", { level: 1 }), layer("c")];
    const chunks = [...layers, cel(0, [RED], { z: 2 }), cel(3, [BLUE])];
    expect(await flattened(chunks, { flags: 3 })).toEqual([RED]);
    expect(await flattened(chunks)).toEqual([BLUE]);
  });

  test.each([8, 16, 32])("tiles of %i bits are flipped across, down and diagonally", async (bits) => {
    const tiles = tileset(
      [2, 2],
      [
        [WHITE, WHITE, WHITE, WHITE],
        [RED, GREEN, BLUE, WHITE],
      ],
    );
    const flipped = (flips) => flips * 2 ** (bits - 3) + 1;
    const map = tilemap(0, [0, 1, flipped(4), flipped(2), flipped(1), flipped(5), 7], { bits, x: -1 });
    const pixels = await flattened([tiles, layer("map", { type: 2 }), map], { size: [13, 2] });
    const letters = pixels.map(
      (pixel) => "RGBW."[[RED, GREEN, BLUE, WHITE, CLEAR].map(String).indexOf(String(pixel))],
    );
    expect(letters.join("")).toBe([".RGGRBWRBBR..", ".BWWBRGGWWG.."].join(""));
  });

  test("a player draws the same from kept layers as from flattened ones", async () => {
    const channel = fc.integer({ min: 0, max: 255 });
    const coat = fc.record({
      color: fc.tuple(channel, channel, channel, channel),
      opacity: channel,
      blend: fc.constantFrom(0, 1, 2),
      x: fc.integer({ min: -1, max: 2 }),
    });
    await fc.assert(
      fc.asyncProperty(coat, async ({ color, x, ...look }) => {
        const base = cel(0, [
          [200, 100, 40, 255],
          [9, 90, 250, 255],
        ]);
        const file = asepriteFile([[layer("a"), layer("b", look), base, cel(1, [color], { x })]], {
          size: [2, 1],
        });
        const [flat, kept] = await Promise.all(
          [false, true].map(async (layers) => {
            const stage = new Stage({ width: 2, height: 1 });
            stage.add(new Player(await load(file, { layers }))).play("all", { startTime: 0 });
            stage.update(0);
            return pictureOf(stage);
          }),
        );
        expect(pixelAt(flat, 0, 0)[3]).toBe(255);
        expect(
          Math.max(...flat.data.map((value, at) => Math.abs(value - kept.data[at]))),
        ).toBeLessThanOrEqual(2);
      }),
    );
  });
});

describe("sheets", () => {
  test("frames are trimmed, and equal ones are stored once wherever they lie", async () => {
    const frames = [
      [layer("a"), cel(0, [CLEAR, RED, [9, 9, 9, 0]])],
      [cel(0, [RED], { x: 1 })],
      [link(0, 1, { x: 2 })],
      [],
    ];
    const data = await load(asepriteFile(frames, { size: [3, 1] }), { path: "art/hero.aseprite" });
    const { size, images, sprites, clips } = data.toJSON();
    expect([data.format, size, images]).toEqual([
      "aseprite",
      [3, 1],
      { sheet: { src: "hero.png", filter: "nearest" } },
    ]);
    expect(sprites).toEqual({
      0: { image: "sheet", rect: [0, 0, 1, 1], size, trim: [1, 0] },
      2: { image: "sheet", rect: [0, 0, 1, 1], size, trim: [2, 0] },
      3: { image: "sheet", rect: [1, 0, 1, 1], size },
    });
    expect(clips[0].layers[0].frames.map((frame) => frame.sprite)).toEqual(["0", "0", "2", "3"]);
    expect(pixelsOf(data, 3)).toEqual([CLEAR, CLEAR, CLEAR]);
  });

  test("frames of any size keep their pixels, on as many sheets as it takes", async () => {
    const sizes = [
      [2049, 1],
      [3, 2048],
      [700, 1],
      [5, 7],
      [2, 1500],
      [90, 9],
      [1, 2049],
    ];
    const cels = sizes.map(([width, height], index) =>
      cel(0, new Uint8Array(width * height * 2).fill(index + 1), { size: [width, height] }),
    );
    const data = await load(
      asepriteFile([[layer("a"), cels[0]], ...cels.slice(1).map((one) => [one])], {
        size: [2049, 2049],
        depth: 16,
      }),
    );
    expect(Object.keys(data.toJSON().images)).toHaveLength(4);
    sizes.forEach(([width, height], index) => {
      const pixels = new Uint32Array(storedFrame(data, index).buffer);
      const color = (index + 1) * 0x01010101;
      const isRight = (pixel, at) => pixel === (at % 2049 < width && at < height * 2049 ? color : 0);
      expect(pixels.subarray(0, (height + 1) * 2049).every(isRight)).toBe(true);
    });
  });
});
