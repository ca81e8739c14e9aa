import type { RgbaImage } from "../../base/rgba-image.js";
import { joinBytes } from "../../codecs/encoding/bytes.js";
import type { Admit, Chunk } from "../../codecs/image-kind.js";
import { readPixels } from "../../codecs/png/png-pixels.js";
import { isIntact } from "../../codecs/png/split-png.js";
import { readStream } from "../../loader/download.js";

/** Inflated at a time, so that a stream which holds more than it should is stopped within 67 MB. */
const SLICE_BYTES = 2 ** 16;

/** Decodes a PNG from anywhere, which may be damaged or hostile. */
export function decodePng(chunks: readonly Chunk[], admit: Admit): Promise<RgbaImage> {
  return readPixels(chunks, admit, (size) => inflateScanlines(chunks, size));
}

/** The `size` bytes that the IDAT chunks unpack to. Any more are passed over, as other decoders do. */
async function inflateScanlines(chunks: readonly Chunk[], size: number): Promise<Uint8Array> {
  const data = chunks.filter(({ type }) => type === "IDAT");
  if (!data.every(isIntact)) {
    throw new Error("a wrong checksum");
  }
  const parts = data.map(({ body }) => body);
  const packed = new ReadableStream({
    start(stream) {
      for (const part of parts) {
        for (let at = 0; at < part.length; at += SLICE_BYTES) {
          stream.enqueue(part.subarray(at, at + SLICE_BYTES));
        }
      }
      stream.close();
    },
  });
  const unpacked = packed.pipeThrough(new DecompressionStream("deflate"));
  return readStream(unpacked, (length) => length <= size).catch(async () => {
    // A browser drops what it has unpacked if spare bytes follow the stream. fflate is fetched only for such files.
    const { inflateUpTo, ZLIB_HEADER_BYTES } = await import("../../codecs/inflate.js");
    return inflateUpTo(joinBytes(parts).subarray(ZLIB_HEADER_BYTES), size);
  });
}
