import { Inflate } from "fflate";
import { CelworkError, messageOf } from "../../base/errors.js";
import { damagedAt } from "./chunk-reader.js";
import type { Samples } from "./document.js";

const ZLIB_HEADER_BYTES = 2;
/** Inflated at a time, so that a picture which understates its size is stopped within 17 MB. */
const SLICE_BYTES = 2 ** 14;
/** fflate takes quadratic time over input that yields nothing. */
const MOST_IDLE_BYTES = 2 ** 18;

/** Exactly `samples.size` bytes. */
export function unpackSamples({ offset, bytes, isCompressed, size }: Samples): Uint8Array {
  if (!isCompressed) {
    return bytes;
  }
  const unpacked = new Uint8Array(size);
  let length = 0;
  let idleBytes = 0;
  const inflater = new Inflate((piece) => {
    if (length + piece.length > size) {
      throw damagedAt(offset, "a picture unpacks to more than its stated size");
    }
    unpacked.set(piece, length);
    length += piece.length;
    idleBytes = piece.length > 0 ? 0 : idleBytes + SLICE_BYTES;
  });
  try {
    const wantsMore = (): boolean => length < size && idleBytes <= MOST_IDLE_BYTES;
    for (let at = ZLIB_HEADER_BYTES; at < bytes.length && wantsMore(); at += SLICE_BYTES) {
      inflater.push(bytes.subarray(at, at + SLICE_BYTES), at + SLICE_BYTES >= bytes.length);
    }
  } catch (error) {
    throw error instanceof CelworkError
      ? error
      : damagedAt(offset, `a picture does not unpack (${messageOf(error)})`);
  }
  if (length < size) {
    throw damagedAt(offset, "a picture unpacks to less than its stated size");
  }
  return unpacked;
}
