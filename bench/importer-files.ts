// Files of each kind that the importers read, in any size.
import { writeFile } from "node:fs/promises";
import { deflateSync } from "node:zlib";
import { AnimationData, Player, Stage } from "celwork";
import { render } from "celwork/node";
import sharp from "sharp";
import { seededRandom } from "./scenes.js";

/** `count` is of frames, of sprites, or of a BMP's rows. */
export type Writer = (path: string, count: number) => Promise<unknown>;

const SIDE = 32;
const PAGE_CELLS = 16;
const FRAME_MS = 100;

/** Opaque pixels in 16 colours, which every format holds exactly and none can shrink much. */
function noise(pixels: number): Uint8ClampedArray {
  const random = seededRandom();
  const colors = Uint32Array.from(
    { length: pixels },
    () => 0xff000000 + Math.floor(random() * 16) * 0x0f0b07,
  );
  return new Uint8ClampedArray(colors.buffer);
}

/** `fields` are 32-bit, by their offsets. */
function block(length: number, fields: Record<number, number>, ...rest: Uint8Array[]): Buffer {
  const head = Buffer.alloc(length);
  for (const [offset, value] of Object.entries(fields)) {
    head.writeUInt32LE(value, Number(offset));
  }
  return Buffer.concat([head, ...rest]);
}

const words = (low: number, high: number): number => low + high * 0x10000;
const sized = (bytes: Buffer): Buffer => block(4, { 0: bytes.length }, bytes.subarray(4));

export const writeAseprite: Writer = (path, count) => {
  const pixels = noise(SIDE * SIDE * count);
  const layer = sized(block(24, { 4: words(0x2004, 1), 18: 255 }));
  const frames = Array.from({ length: count }, (_, index) => {
    const packed = deflateSync(new Uint8Array(pixels.buffer, index * SIDE * SIDE * 4, SIDE * SIDE * 4));
    const cel = sized(block(26, { 4: 0x2005, 12: 255 + (2 << 8), 22: words(SIDE, SIDE) }, packed));
    const chunks = index === 0 ? [layer, cel] : [cel];
    return sized(block(16, { 4: words(0xf1fa, chunks.length), 8: FRAME_MS }, ...chunks));
  });
  const header = { 4: words(0xa5e0, count), 8: words(SIDE, SIDE), 12: words(32, 1) };
  return writeFile(path, sized(block(128, header, Buffer.concat(frames))));
};

export const writeAnimated: Writer = (path, count) => {
  const pixels = noise(SIDE * SIDE * count);
  const names = Array.from({ length: count }, (_, index) => `${index}.png`);
  const pictures = names.map((name, index) => {
    const data = pixels.slice(index * SIDE * SIDE * 4, (index + 1) * SIDE * SIDE * 4);
    return [name, { width: SIDE, height: SIDE, data }];
  });
  const clips = [
    { name: "all", layers: [{ frames: names.map((image) => ({ image, duration: FRAME_MS })) }] },
  ];
  const images = Object.fromEntries(names.map((name) => [name, name]));
  const data = new AnimationData({ celwork: 1, images, clips }, Object.fromEntries(pictures));
  const stage = new Stage({ width: SIDE, height: SIDE });
  stage.add(new Player(data)).play("all", { startTime: 0 });
  return render(stage, path, { to: count * FRAME_MS, fps: 1000 / FRAME_MS });
};

export const writeBmp: Writer = (path, rows) => {
  const width = 256;
  const pixels = new Uint8Array(noise(width * rows).buffer, 0, width * rows * 3);
  const header = { 0: 0x4d42, 10: 54, 14: 40, 18: width, 22: rows, 26: words(1, 24) };
  return writeFile(path, block(54, header, pixels));
};

/** The page grows with the list, as a real one does. */
function atlasWriter(
  describe: (image: string, sprites: { name: string; x: number; y: number }[]) => string,
): Writer {
  return async (path, count) => {
    const [width, height] = [PAGE_CELLS * SIDE, Math.ceil(count / PAGE_CELLS) * SIDE];
    await sharp(noise(width * height), { raw: { width, height, channels: 4 } }).toFile(`${path}.png`);
    const sprites = Array.from({ length: count }, (_, index) => ({
      name: `clip${Math.floor(index / 8)}_${index % 8}`,
      x: (index % PAGE_CELLS) * SIDE,
      y: Math.floor(index / PAGE_CELLS) * SIDE,
    }));
    await writeFile(path, describe(`${path}.png`, sprites));
  };
}

export const writeJsonAtlas = atlasWriter((image, sprites) => {
  const frames = sprites.map(({ name, x, y }) => [name, { frame: { x, y, w: SIDE, h: SIDE } }]);
  return JSON.stringify({ frames: Object.fromEntries(frames), meta: { image } }, null, 2);
});

export const writeSparrow = atlasWriter((image, sprites) => {
  const lines = sprites.map(
    ({ name, x, y }) => `  <SubTexture name="${name}" x="${x}" y="${y}" width="${SIDE}" height="${SIDE}"/>\n`,
  );
  return `<TextureAtlas imagePath="${image}">\n${lines.join("")}</TextureAtlas>`;
});

export const writePlist = atlasWriter((image, sprites) => {
  const dict = (key: string, body: string): string => `<key>${key}</key>\n<dict>\n${body}</dict>\n`;
  const entry = (key: string, value: string): string => `<key>${key}</key><string>${value}</string>\n`;
  const frames = sprites.map(({ name, x, y }) =>
    dict(name, entry("frame", `{{${x},${y}},{${SIDE},${SIDE}}}`)),
  );
  const body = dict("frames", frames.join("")) + dict("metadata", entry("textureFileName", image));
  return `<plist version="1.0"><dict>${body}</dict></plist>`;
});

export const writeLibgdx = atlasWriter((image, sprites) => {
  const regions = sprites.map(({ name, x, y }) => `${name}\n  bounds: ${x}, ${y}, ${SIDE}, ${SIDE}\n`);
  return `${image}\nfilter: Nearest, Nearest\n${regions.join("")}`;
});
