import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { CelworkError, Player } from "celwork";
import { load } from "celwork/node";
import { SoftwareRenderer } from "celwork/software";
import sharp from "sharp";
import { expect } from "vitest";
import { temporaryFolder } from "../output/support.js";
import { image } from "../support/data.js";

export function toSharp({ width, height, data }) {
  return sharp(data, { raw: { width, height, channels: 4 } });
}

/** An opaque picture in which each pixel tells where it is: red is x, and green is y. */
export function mapImage(width, height) {
  return image(width, height, (x, y) => [x, y, 99, 255]);
}

export function mapPng(width, height) {
  return toSharp(mapImage(width, height)).png().toBuffer();
}

export const SHEET = await mapPng(64, 32);

/** Bytes stay as they are, text is encoded, and anything else becomes JSON. */
export function bytesOf(content) {
  if (content instanceof Uint8Array) return content;
  return Buffer.from(typeof content === "string" ? content : JSON.stringify(content));
}

/** Writes files into a folder that lasts for the current test, and returns a function that gives paths in it. */
export function folderWith(files) {
  const folder = temporaryFolder();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), bytesOf(content));
  }
  return (name = "") => join(folder, name);
}

/** Where `loadJson` says that its file is. The folder does not exist. */
export const PATH = join("no-such-folder", "art", "hero.json");

export function loadJson(content, files = {}, options = {}) {
  return load(bytesOf(content), { path: PATH, files: { "sheet.png": SHEET, ...files }, ...options });
}

/** A file whose image "sheet" is SHEET, with one clip "a" of one layer, and the given fields at each level. */
export function specWith({ top = {}, clip = {}, layer = {}, frame = {} } = {}) {
  const layers = [{ frames: [{ image: "sheet", ...frame }], ...layer }];
  return { celwork: 1, images: { sheet: "sheet.png" }, clips: [{ name: "a", layers, ...clip }], ...top };
}

export async function failureOf(work) {
  const error = await work.then(
    () => "no failure",
    (failure) => failure,
  );
  expect(error).toBeInstanceOf(CelworkError);
  return error;
}

export function playerAt(data, time = 0, clip = undefined) {
  const player = new Player(data);
  player.play(clip, { startTime: 0 });
  player.update(time);
  return player;
}

const renderer = new SoftwareRenderer();

export function pictureOf(data, time = 0, clip = undefined) {
  const [width, height] = data.size ?? [];
  playerAt(data, time, clip).draw(renderer, { width, height, full: true });
  return renderer.toImage();
}

/** The exact pixels of an image file. Drawing premultiplies, so the colours come from a second, opaque picture. */
export async function decode(bytes) {
  const data = await load(bytes);
  const picture = pictureOf(data);
  const opaque = specWith({ top: { size: data.size }, layer: { blend: "copy" } });
  const colors = pictureOf(await loadJson(opaque, { "sheet.png": bytes }));
  for (let at = 3; at < colors.data.length; at += 4) {
    colors.data[at] = picture.data[at];
  }
  return colors;
}

/** A frame as Aseprite exports it. */
export function asepriteFrame(x, y = 0, fields = {}) {
  return {
    frame: { x, y, w: 8, h: 8 },
    rotated: false,
    trimmed: false,
    spriteSourceSize: { x: 0, y: 0, w: 8, h: 8 },
    sourceSize: { w: 8, h: 8 },
    duration: 100,
    ...fields,
  };
}

export function asepriteJson(frames, meta = {}) {
  return { frames, meta: { app: "https://www.aseprite.org/", image: "sheet.png", scale: "1", ...meta } };
}

/** Frames side by side, with these durations. */
export function asepriteStrip(...durations) {
  return durations.map((duration, index) => asepriteFrame(index * 8, 0, { duration }));
}
