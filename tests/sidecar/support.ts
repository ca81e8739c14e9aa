import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { load, updateSidecar } from "celwork/node";
import sharp from "sharp";
import { onTestFinished } from "vitest";
import * as ase from "../support/aseprite-writer.js";

export const SIDE = 16;

function randomFrom(seed) {
  let state = Math.imul(seed + 1, 2654435761);
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    return (state >>> 8) / 2 ** 24;
  };
}

/**
 * A frame is a number, or `{ pose, touch, shift, tint }`. All poses share a torso, as a character's do, and differ in
 * their limbs. A touch repaints a few pixels, a shift moves the picture, and a tint changes every colour.
 */
export function pixelsOf(frame) {
  const { pose, touch = 0, shift = 0, tint = 0 } = typeof frame === "number" ? { pose: frame } : frame;
  const pixels = new Uint8Array(SIDE * SIDE * 4);
  const put = (x, y, color) =>
    pixels.set([...color, 255].with(2, (color[2] + tint) % 256), (y * SIDE + ((x + shift) % SIDE)) * 4);
  for (let at = 0; at < 24; at++) put(6 + (at % 4), 5 + (at >> 2), [200, 40, 40]);
  const scatter = (random, count) => {
    const below = (limit) => Math.floor(random() * limit);
    for (let at = 0; at < count; at++) put(below(SIDE), below(SIDE), [below(256), below(256), below(256)]);
  };
  scatter(randomFrom(pose), 60);
  scatter(randomFrom(1e6 + pose * 997 + touch), touch ? 3 : 0);
  return pixels;
}

/** An .aseprite file with a tag for each list of frames. */
export function asepriteOf(clips, tagOptions = {}) {
  const frames = [];
  const tags = Object.entries(clips).map(([name, list]) => {
    frames.push(...list);
    return { name, from: frames.length - list.length, to: frames.length - 1, ...tagOptions[name] };
  });
  const chunks = frames.map((frame) => [ase.cel(0, pixelsOf(frame), { size: [SIDE, SIDE] })]);
  chunks[0].unshift(ase.layer("body"), ase.tags(...tags));
  return ase.asepriteFile(chunks, { size: [SIDE, SIDE], durations: frames.map((frame) => frame.duration) });
}

/** A PNG with the frames in one row. */
export function sheetOf(frames) {
  const pictures = frames.map(pixelsOf);
  const rows = Array.from({ length: SIDE }, (_, y) =>
    pictures.map((pixels) => pixels.subarray(y * SIDE * 4, (y + 1) * SIDE * 4)),
  );
  return sharp(Buffer.concat(rows.flat()), {
    raw: { width: SIDE * frames.length, height: SIDE, channels: 4 },
  })
    .png()
    .toBuffer();
}

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "celwork-sidecar-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** hero.aseprite and its sidecar, in a folder of their own. */
export function project(clips, sidecar, folder = scratchFolder()) {
  const art = join(folder, "hero.aseprite");
  const file = `${art}.cel.json`;
  const self = {
    folder,
    art,
    file,
    draw: (next, options) => writeFileSync(art, asepriteOf(next, options)),
    write: (content) =>
      writeFileSync(
        file,
        typeof content === "string" ? content : JSON.stringify({ sidecar: 1, ...content }, null, 2),
      ),
    text: () => readFileSync(file, "utf8"),
    edit(from, to) {
      if (!self.text().includes(from)) throw new Error(`the sidecar lacks ${from}`);
      self.write(self.text().replace(from, to));
    },
    load: (options) => load(art, options),
    update: async () => updateSidecar(await load(art)),
  };
  self.draw(clips);
  if (sidecar !== undefined) self.write(sidecar);
  return self;
}

export const clipOf = (data, name) => data.toJSON().clips.find((clip) => clip.name === name);
export const framesOf = (data, name) => clipOf(data, name).layers[0].frames;

/** The numbers of a clip's frames that have a box. */
export function framesWith(data, name, box = "hit") {
  return framesOf(data, name).flatMap(({ boxes }, index) => (boxes?.[box] ? [index] : []));
}

export const HIT = { boxes: { hit: [10, 4, 6, 8] } };
