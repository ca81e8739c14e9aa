import type { RgbaImage } from "../../base/rgba-image.js";
import { bigEndian, joinBytes } from "../encoding/bytes.js";
import { PNG_SIGNATURE, pngChunk } from "./png-chunks.js";

/** Level 3 takes 7% longer on a baked page, to save 1%. */
const DEFLATE_LEVEL = 2;
/** The end of the header: 8 bits, RGBA, and no interlacing. */
const LAYOUT = [8, 6, 0, 0, 0];

/** Makes a PNG file that is 8-bit RGBA and not interlaced. The pixels must not change until it is done. */
export type EncodePng = (image: RgbaImage) => Promise<Uint8Array>;

/** Gives the same bytes on every machine, which sharp and a browser's own encoder do not. */
export const encodePng: EncodePng = async (image) => (await loadPngEncoder())(image);

/** The same, for code that cannot wait once it has begun. */
export async function loadPngEncoder(): Promise<(image: RgbaImage) => Uint8Array> {
  const { zlibSync } = await import("fflate");
  return ({ width, height, data }) => {
    // Each row starts with a 0, for no filter.
    const scanlines = new Uint8Array(data.length + height);
    for (let y = 0, rowBytes = 4 * width; y < height; y++) {
      scanlines.set(data.subarray(y * rowBytes, (y + 1) * rowBytes), y * (rowBytes + 1) + 1);
    }
    return joinBytes([
      PNG_SIGNATURE,
      pngChunk("IHDR", [bigEndian(width, 4), bigEndian(height, 4), LAYOUT]),
      pngChunk("IDAT", [zlibSync(scanlines, { level: DEFLATE_LEVEL })]),
      pngChunk("IEND"),
    ]);
  };
}
