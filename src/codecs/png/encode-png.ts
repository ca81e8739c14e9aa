import type { RgbaImage } from "../../base/rgba-image.js";

/** Level 3 takes 7% longer on a baked page, to save 1%. */
const DEFLATE_LEVEL = 2;

/** Makes a PNG file that is 8-bit RGBA and not interlaced. The pixels must not change until it is done. */
export type EncodePng = (image: RgbaImage) => Promise<Uint8Array>;

/** Gives the same bytes on every machine, which sharp and a browser's own encoder do not. */
export const encodePng: EncodePng = async (image) => (await loadPngEncoder())(image);

/** The same, for code that cannot wait once it has begun. */
export async function loadPngEncoder(): Promise<(image: RgbaImage) => Uint8Array> {
  const { encode } = await import("fast-png");
  return ({ width, height, data }) => encode({ width, height, data }, { zlib: { level: DEFLATE_LEVEL } });
}
