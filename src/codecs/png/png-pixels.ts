import { RGB_MASK } from "../../base/color.js";
import type { RgbaImage } from "../../base/rgba-image.js";
import { viewOf } from "../encoding/bytes.js";
import { createGrid, imageOf } from "../encoding/pixel-grid.js";
import type { Admit, Chunk } from "../image-kind.js";
import { paletteOf, sampleAt } from "../palette.js";
import { unfilter } from "./png-filters.js";

const PALETTE = 3;
/** By colour type. */
const LAYOUTS: Readonly<Record<number, { channels: number; depths: readonly number[] } | undefined>> = {
  0: { channels: 1, depths: [1, 2, 4, 8, 16] },
  2: { channels: 3, depths: [8, 16] },
  3: { channels: 1, depths: [1, 2, 4, 8] },
  4: { channels: 2, depths: [8, 16] },
  6: { channels: 4, depths: [8, 16] },
};

type Pass = readonly [left: number, top: number, stepX: number, stepY: number];

const ONE_PASS: readonly Pass[] = [[0, 0, 1, 1]];
const INTERLACED: readonly Pass[] = [
  [0, 0, 8, 8],
  [4, 0, 8, 8],
  [0, 4, 4, 8],
  [2, 0, 4, 4],
  [0, 2, 2, 4],
  [1, 0, 2, 2],
  [0, 1, 1, 2],
];

/** Decodes a PNG of any colour type and depth, interlaced or not. Only its stored pixels are read. `inflate` unpacks its IDAT chunks. */
export async function readPixels(
  chunks: readonly Pick<Chunk, "type" | "body">[],
  admit: Admit,
  inflate: (size: number) => Promise<Uint8Array>,
): Promise<RgbaImage> {
  const bodyOf = (wanted: string): Uint8Array | undefined => chunks.find(({ type }) => type === wanted)?.body;
  const header = bodyOf("IHDR") ?? new Uint8Array(0);
  const [depth, colorType, , , interlace] = header.subarray(8);
  const layout = LAYOUTS[colorType];
  const palette = colorType === PALETTE ? bodyOf("PLTE") : undefined;
  if (!layout?.depths.includes(depth) || !(interlace <= 1) || (colorType === PALETTE && !palette)) {
    throw new Error("its header or its palette is not valid");
  }
  const [width, height] = [0, 4].map((at) => viewOf(header).getUint32(at));
  if (width * height === 0) {
    throw new Error("no pixels");
  }
  admit(width, height);

  const { channels } = layout;
  const passes = (interlace ? INTERLACED : ONE_PASS).map(([left, top, stepX, stepY]) => {
    const columns = Math.ceil((width - left) / stepX);
    const rows = columns > 0 ? Math.ceil((height - top) / stepY) : 0;
    return { left, top, stepX, stepY, columns, rows, rowBytes: Math.ceil((columns * channels * depth) / 8) };
  });
  const size = passes.reduce((sum, { rows, rowBytes }) => sum + rows * (rowBytes + 1), 0);
  let scanlines = await inflate(size);
  if (scanlines.length < size) {
    throw new Error("too few pixels");
  }
  if (channels === 4 && depth === 8 && !interlace) {
    return { width, height, data: new Uint8ClampedArray(unfilter(scanlines, width * 4, height, 4).buffer) };
  }
  const colorAt = colorReaderOf(channels, depth, palette, bodyOf("tRNS"));
  const grid = createGrid(width, height);
  for (const { left, top, stepX, stepY, columns, rows, rowBytes } of passes) {
    const samples = unfilter(scanlines, rowBytes, rows, Math.ceil((channels * depth) / 8));
    scanlines = scanlines.subarray(rows * (rowBytes + 1));
    for (let y = 0; y < rows; y++) {
      const [row, start] = [samples.subarray(y * rowBytes), (top + y * stepY) * width + left];
      for (let x = 0; x < columns; x++) grid.pixels[start + x * stepX] = colorAt(row, x * channels);
    }
  }
  return imageOf(grid);
}

/**
 * Makes a function that gives the packed colour whose first sample is at an index of a row. `clear` is the tRNS chunk:
 * an alpha for each index, or else the one colour that is clear. As in libpng, one of the wrong length is ignored.
 */
function colorReaderOf(
  channels: number,
  depth: number,
  palette: Uint8Array | undefined,
  clear: Uint8Array = new Uint8Array(0),
): (row: Uint8Array, at: number) => number {
  if (palette !== undefined) {
    const alphas = clear.length * 3 <= palette.length ? clear : [];
    const colors = paletteOf(palette).map(
      (color, index) => (color & RGB_MASK) | ((alphas[index] ?? 255) << 24),
    );
    return (row, at) => colors[sampleAt(row, at, depth)];
  }
  const [shift, scale] = depth === 16 ? [8, 1] : [0, 255 / (2 ** depth - 1)];
  const toByte = (sample: number): number => (sample >> shift) * scale;
  // From one colour's sample to the next. Grey has one for all three.
  const step = channels < 3 ? 0 : 1;
  const key = [0, 1, 2].map((at) =>
    clear.length === channels * 2 ? sampleAt(clear, at * step, 16) % 2 ** depth : -1,
  );
  return (row, at) => {
    const red = sampleAt(row, at, depth);
    const green = sampleAt(row, at + step, depth);
    const blue = sampleAt(row, at + 2 * step, depth);
    const keyed = red === key[0] && green === key[1] && blue === key[2] ? 0 : 255;
    const alpha = channels % 2 === 0 ? toByte(sampleAt(row, at + channels - 1, depth)) : keyed;
    return toByte(red) | (toByte(green) << 8) | (toByte(blue) << 16) | (alpha << 24);
  };
}
