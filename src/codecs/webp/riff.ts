import { ascii, type Bytes, joinBytes, littleEndian, viewOf } from "../encoding/bytes.js";
import { type Chunk, MOST_CHUNKS, textAt } from "../image-kind.js";

/** "RIFF", the length of all that follows it, and "WEBP". */
export const FILE_HEADER_LENGTH = 12;
const CHUNK_HEADER_LENGTH = 8;
/** A frame's left and top are stored halved. */
export const POSITION_UNIT = 2;
export const DO_NOT_BLEND = 0x02;
const HAS_ALPHA = 0x10;

/** A chunk, padded to an even length. */
export function riffChunk(type: string, parts: readonly Bytes[]): Uint8Array {
  const length = parts.reduce((sum, part) => sum + part.length, 0);
  return joinBytes([ascii(type), littleEndian(length, 4), ...parts, length % 2 === 0 ? [] : [0]]);
}

/** The VP8X chunk of an image with alpha. */
export function canvasChunk(width: number, height: number, flags = 0): Uint8Array {
  const sides = [width, height].map((side) => littleEndian(side - 1, 3));
  return riffChunk("VP8X", [littleEndian(HAS_ALPHA | flags, 4), ...sides]);
}

/** The chunks from `start` to the end of the bytes, or to a run of zeros, unchecked. */
export function splitRiff(bytes: Uint8Array, start = FILE_HEADER_LENGTH): Chunk[] {
  const chunks: Chunk[] = [];
  for (let offset = start; offset + CHUNK_HEADER_LENGTH <= bytes.length && bytes[offset] > 0; ) {
    const length = viewOf(bytes).getUint32(offset + 4, true);
    const whole = bytes.subarray(offset, offset + CHUNK_HEADER_LENGTH + length + (length % 2));
    const body = whole.subarray(CHUNK_HEADER_LENGTH, CHUNK_HEADER_LENGTH + length);
    chunks.push({ type: textAt(bytes, offset, 4), offset, body, whole });
    offset += chunks.length < MOST_CHUNKS ? whole.length : Infinity;
  }
  return chunks;
}

/** Where a file or a chunk says that it ends, without its padding. */
export function statedEndOf(whole: Uint8Array): number {
  return CHUNK_HEADER_LENGTH + viewOf(whole).getUint32(4, true);
}

export function isRiffCutOff(whole: Uint8Array): boolean {
  return statedEndOf(whole) > whole.length;
}

/** The pixels of a still WebP, if it is lossless. */
export function losslessChunkOf(file: Uint8Array): Chunk | undefined {
  return splitRiff(file).find(({ type }) => type === "VP8L");
}
