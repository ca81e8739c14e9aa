import sharp from "sharp";
import { apngOf, gifOf, webpOf } from "../../formats/animated-support.js";
import { BI, writeBmp } from "../../support/bmp-writer.js";
import { seedOf } from "./seed.js";

const FRAMES = [
  { pixels: "RGBR/G..B/RGBR/BBBB" },
  { pixels: "GG/.R", x: 2, y: 2, disposal: "background", delay: 0 },
  { pixels: "B./.B/RR", interlaced: true, palette: ".RGB", blends: false },
];
const REWINDING = [...FRAMES, { pixels: "R", disposal: "previous" }, { pixels: "G.", y: 1 }];

function noise(channels: 3 | 4) {
  const data = Buffer.from(Array.from({ length: 11 * 9 * channels }, (_, at) => (at * at * 37) & 0xe0));
  return sharp(data, { raw: { width: 11, height: 9, channels } });
}

export function bmpSeeds() {
  const rows = [
    [0, 1, 1, 1, 1, 0, 1],
    [1, 0, 1, 0, 0, 0, 0],
    [1, 1, 0, 1, 0, 1, 1],
  ];
  const palette = [0xff00ff, 0x336699];
  return [
    ...[1, 2, 4, 8].map((bits) => ({ bits, palette })),
    ...[16, 24, 32].map((bits) => ({ bits, topDown: bits === 24 })),
    { bits: 4, palette, compression: BI.rle4 },
    { bits: 8, palette, compression: BI.rle8, gap: 3 },
    { bits: 8, palette, compression: BI.rle8, pixelData: [2, 1, 0, 2, 1, 1, 0, 3, 1, 0, 1, 0, 0, 1] },
    { bits: 8, palette, headerSize: 12 },
    { bits: 24, headerSize: 64 },
    { bits: 16, compression: BI.bitFields, masks: [0xf800, 0x7e0, 0x1f] },
    { bits: 32, compression: BI.bitFields, headerSize: 124, masks: [0xff0000, 0xff00, 0xff, 0xff000000] },
    { bits: 32, compression: BI.alphaBitFields, masks: [0x3ff, 0xffc00, 0x3ff00000, 0xc0000000] },
  ].map((options) => seedOf("image.bmp", writeBmp({ rows, ...options })));
}

export async function gifSeeds() {
  const files = [gifOf([4, 4], FRAMES, 0), gifOf([5, 6], REWINDING), await noise(4).gif().toBuffer()];
  return files.map((file) => seedOf("image.gif", file));
}

export function apngSeeds() {
  const poster = "RRRR/GGGG/BBBB/rrbb";
  const files = [apngOf([4, 4], FRAMES), apngOf([4, 4], REWINDING, 2, { poster, indexed: true })];
  return files.map((file) => seedOf("image.png", file));
}

export async function webpSeeds() {
  const files = [webpOf([4, 4], FRAMES), webpOf([6, 5], FRAMES, 3, { lossless: false })];
  return (await Promise.all(files)).map((file) => seedOf("image.webp", file));
}

/** Each layout of PNG, and the other kinds whose headers are read before a browser decodes them. */
export async function stillSeeds() {
  const images = [
    noise(4).png(),
    noise(3).png({ adaptiveFiltering: true, progressive: true }),
    noise(4).png({ palette: true, colors: 4 }),
    noise(4).png({ palette: true, progressive: true }),
    noise(4).toColourspace("rgb16").png({ adaptiveFiltering: true }),
    noise(4).toColourspace("b-w").png(),
    noise(3).toColourspace("grey16").png(),
    noise(4).withMetadata({ orientation: 6 }).png(),
    noise(3).jpeg(),
    noise(3).webp(),
  ];
  const files = await Promise.all(images.map((image) => image.toBuffer({ resolveWithObject: true })));
  return files.map(({ data, info }) => seedOf(`image.${info.format}`, data));
}
