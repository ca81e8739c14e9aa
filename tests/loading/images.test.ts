import { deflateSync } from "node:zlib";
import { load, render } from "celwork/node";
import { describe, expect, test } from "vitest";
import { crc32 } from "../../src/base/crc32.js";
import { noise } from "../output/support.js";
import { writeBmp } from "../support/bmp-writer.js";
import { image, pixelAt } from "../support/data.js";
import {
  decode,
  failureOf,
  folderWith,
  loadJson,
  mapPng,
  pictureOf,
  SHEET,
  specWith,
  toSharp,
} from "./support.js";

function chunk(type, data) {
  const bytes = Buffer.concat([Buffer.alloc(4), Buffer.from(type), Buffer.from(data), Buffer.alloc(4)]);
  bytes.writeUInt32BE(data.length, 0);
  bytes.writeUInt32BE(crc32(bytes.subarray(4, -4)), bytes.length - 4);
  return bytes;
}

/** A PNG of two pixels side by side. The row and the chunks are hexadecimal. */
function twoPixels(colorType, depth, row, chunks = {}) {
  const hex = (text) => Buffer.from(text.replaceAll(" ", ""), "hex");
  return Buffer.concat([
    hex("89504e470d0a1a0a"),
    chunk("IHDR", [0, 0, 0, 2, 0, 0, 0, 1, depth, colorType, 0, 0, 0]),
    ...Object.entries(chunks).map(([type, data]) => chunk(type, hex(data))),
    chunk("IDAT", deflateSync(hex(`00${row}`))),
    chunk("IEND", []),
  ]);
}

const NOISE = image(40, 40, noise);

describe("image files", () => {
  test.each([
    ["1-bit grey", twoPixels(0, 1, "40"), "000000ff ffffffff"],
    ["grey", twoPixels(0, 8, "10 80"), "101010ff 808080ff"],
    ["grey with a clear value", twoPixels(0, 8, "10 80", { tRNS: "0080" }), "101010ff 80808000"],
    ["16-bit grey", twoPixels(0, 16, "1010 8080"), "101010ff 808080ff"],
    ["grey and alpha", twoPixels(4, 8, "10ff 8040"), "101010ff 80808040"],
    ["16-bit grey and alpha", twoPixels(4, 16, "1010ffff 80804040"), "101010ff 80808040"],
    [
      "a palette with alpha",
      twoPixels(3, 4, "10", { PLTE: "010203 a0b0c0", tRNS: "80" }),
      "a0b0c0ff 01020380",
    ],
    ["colour with a gamma", twoPixels(2, 8, "102030 405060", { gAMA: "000186a0" }), "102030ff 405060ff"],
    ["16-bit colour", twoPixels(2, 16, "ffff0000ffff 404050506060"), "ff00ffff 405060ff"],
    ["16-bit colour and alpha", twoPixels(6, 16, "1010202030304040 ffff00008080ffff"), "10203040 ff0080ff"],
  ])("a PNG in %s", async (_, bytes, expected) => {
    expect(Buffer.from((await decode(bytes)).data).toString("hex")).toBe(expected.replace(" ", ""));
  });

  test.each([
    ["png", { progressive: true }],
    ["webp", { lossless: true }],
  ])("%s with %j is exact", async (format, options) => {
    const bytes = await toSharp(NOISE).toFormat(format, options).toBuffer();
    expect(await decode(bytes)).toEqual(NOISE);
    expect(await load(bytes, { path: "misnamed.bmp" })).toMatchObject({ format, warnings: [] });
  });

  test("a JPEG is turned as its camera says", async () => {
    const halves = image(32, 16, (x) => (x < 16 ? [250, 0, 0, 255] : [0, 0, 250, 255]));
    const picture = await decode(await toSharp(halves).withMetadata({ orientation: 6 }).jpeg().toBuffer());
    expect([picture.width, picture.height]).toEqual([16, 32]);
    expect([pixelAt(picture, 8, 2)[0] > 240, pixelAt(picture, 8, 29)[2] > 240]).toEqual([true, true]);
  });

  test.each(["png", "jpeg", "webp", "bmp"])(
    "a cut-off %s is refused, alone or in an animation",
    async (format) => {
      const rows = Array.from({ length: 40 }, () => Array(40).fill(0x123456));
      const whole =
        format === "bmp" ? writeBmp({ rows, bits: 24 }) : await toSharp(NOISE).toFormat(format).toBuffer();
      const message = expect.stringContaining("cut off");
      for (const length of [12, 30, ...[0.3, 0.6, 0.95].map((share) => Math.floor(whole.length * share))]) {
        const cut = whole.subarray(0, length);
        expect(await failureOf(load(cut, { path: "cut" }))).toMatchObject({
          code: "malformed-file",
          file: "cut",
          message,
        });
        expect(await failureOf(loadJson(specWith(), { "sheet.png": cut }))).toMatchObject({
          place: "images.sheet",
          message,
        });
      }
    },
  );

  test.each(["gif", "apng", "webp"])(
    "an animated %s does not lose its frames in silence",
    async (extension) => {
      const file = folderWith({})(`moving.${extension}`);
      await render(await load(SHEET, { grid: [2, 1] }), file);
      expect((await load(file, { grid: [1, 1] })).warnings).toEqual([
        expect.stringContaining("only its first frame"),
      ]);
    },
  );
});

describe("bare sheets", () => {
  // Each cell is told by the place of its top-left pixel in the sheet.
  test.each([
    [[12, 8], {}, [12, 8], "0,0", undefined],
    [[12, 8], { cell: [6, 4] }, [6, 4], "0,0 6,0 0,4 6,4", undefined],
    [[12, 8], { grid: [3, 1] }, [4, 8], "0,0 4,0 8,0", undefined],
    [[13, 8], { cell: [4, 4], margin: 2, spacing: 1 }, [4, 4], "2,2 7,2", undefined],
    [[13, 8], { grid: [2, 1], margin: 2, spacing: 1 }, [4, 4], "2,2 7,2", undefined],
    [[11, 4], { cell: [4, 4], margin: [2, 0], spacing: [1, 0] }, [4, 4], "2,0 7,0", undefined],
    [[10, 4], { cell: [4, 4], spacing: [1, 0] }, [4, 4], "0,0 5,0", undefined],
    [[14, 4], { cell: [4, 4] }, [4, 4], "0,0 4,0 8,0", "do not divide"],
    [[14, 4], { grid: [3, 1] }, [4, 4], "0,0 5,0 9,0", "does not divide"],
    [[12, 8], { margin: 1 }, [12, 8], "0,0", "no effect"],
  ])("a %j sheet with %j", async ([width, height], options, size, corners, warning) => {
    const data = await load(await mapPng(width, height), { ...options, frameDuration: 40 });
    const expected = corners.split(" ");
    const looped = [...expected, expected[0]];
    expect(
      looped.map((_, index) =>
        pixelAt(pictureOf(data, index * 40), 0, 0)
          .slice(0, 2)
          .join(),
      ),
    ).toEqual(looped);
    expect(data.size).toEqual(size);
    expect(data.warnings).toEqual(warning ? [expect.stringContaining(warning)] : []);
  });

  test.each([{ cell: [65, 1] }, { grid: [65, 1] }, { grid: [2, 2], margin: 40 }])(
    "%j does not fit",
    async (options) => {
      expect((await failureOf(load(SHEET, options))).message).toContain("does not fit in the 64×32 image");
    },
  );

  test.each([
    ["corner", [0, 255]],
    ["#010063", [255, 0]],
    ["010063", [255, 0]],
  ])("the colour key %s", async (colorKey, alphas) => {
    const picture = pictureOf(await load(SHEET, { colorKey }));
    expect([0, 1].map((x) => pixelAt(picture, x, 0)[3])).toEqual(alphas);
  });

  test("a file that describes its own frames warns of sheet options", async () => {
    expect((await loadJson(specWith(), {}, { cell: [8, 8] })).warnings).toEqual([
      expect.stringContaining("bare image"),
    ]);
  });
});
