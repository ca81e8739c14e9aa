import type { RgbaImage } from "../../base/rgba-image.js";
import { ByteReader } from "../byte-reader.js";
import { decodeDirectPixels } from "./direct-pixels.js";
import { COMPRESSION } from "./encoding.js";
import { type BmpHeader, readHeader } from "./header.js";
import { decodeIndexedPixels } from "./indexed-pixels.js";
import { readPalette } from "./palette.js";
import { decodeRlePixels } from "./rle-pixels.js";
import { readRows } from "./rows.js";

/** Reaches to the end of the header's size field, whose high bytes are zero in every BMP. */
const SNIFF_LENGTH = 18;

/** Whether the bytes start as a BMP does. A cut-off BMP counts; text that starts with "BM" does not. */
export function isBmp(bytes: Uint8Array): boolean {
  const hasSignature = bytes[0] === 0x42 && bytes[1] === 0x4d;
  return hasSignature && bytes.subarray(2, SNIFF_LENGTH).some(isBinaryByte);
}

/** A control character other than white space (tab to carriage return). */
function isBinaryByte(byte: number): boolean {
  return byte < 0x09 || (byte > 0x0d && byte < 0x20);
}

/**
 * Decodes a Windows or OS/2 bitmap to straight RGBA. Colour profiles and gamma are ignored.
 * Failures name a byte but no file, which is for the caller to add. `admit` may refuse its size.
 */
export function decodeBmp(bytes: Uint8Array, admit: (width: number, height: number) => void): RgbaImage {
  const reader = new ByteReader(bytes, "little");
  const header = readHeader(reader);
  admit(header.width, header.height);
  return { width: header.width, height: header.height, data: decodePixels(reader, header) };
}

function decodePixels(reader: ByteReader, header: BmpHeader): Uint8ClampedArray<ArrayBuffer> {
  if (header.bitsPerPixel > 8) {
    return decodeDirectPixels(readRows(reader, header), header.masks);
  }
  const palette = readPalette(reader, header);
  if (header.compression === COMPRESSION.none) {
    return decodeIndexedPixels(readRows(reader, header), palette);
  }
  return decodeRlePixels(reader, header, palette);
}
