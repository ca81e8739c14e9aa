import { inflateSync } from "node:zlib";
import { joinBytes } from "../codecs/encoding/bytes.js";
import { readPixels } from "../codecs/png/png-pixels.js";
import { isIntact, splitPng } from "../codecs/png/split-png.js";
import type { Platform } from "../loader/platform.js";
import { decodeImage } from "./sharp.js";

/** Decoding about so many pixels in JavaScript takes as long as starting sharp. */
const PIXELS_WITHOUT_SHARP = 2 ** 21;

/** Decodes the textures of one job. The first few small PNGs, which is all that many models have, do without sharp. */
export function textureDecoder(): Platform["decodeImage"] {
  let pixels = 0;
  const admitSmall = (width: number, height: number): void => {
    pixels += width * height;
    if (pixels > PIXELS_WITHOUT_SHARP) throw new RangeError("sharp is quicker");
  };
  return async (bytes, admit) => {
    const chunks = splitPng(bytes);
    const inflate = async (size: number): Promise<Uint8Array> => {
      if (!chunks.every(isIntact)) throw new Error("a wrong checksum");
      const parts = chunks.filter(({ type }) => type === "IDAT").map(({ body }) => body);
      return inflateSync(joinBytes(parts), { maxOutputLength: size, chunkSize: size + 64 });
    };
    // sharp takes all else, and says what is wrong with a damaged file.
    const image = await readPixels(chunks, admitSmall, inflate).catch(() => undefined);
    if (image === undefined) {
      return decodeImage(bytes, admit);
    }
    admit(image.width, image.height);
    return image;
  };
}
