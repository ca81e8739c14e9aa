import { isBmp } from "../bmp/decode-bmp.js";

export type ImageKind = "png" | "jpeg" | "webp" | "gif" | "bmp";

/** Whether the bytes at `offset` spell `text`, one byte for each character. */
export function hasSignature(bytes: Uint8Array, text: string, offset = 0): boolean {
  return [...text].every((character, index) => bytes[offset + index] === character.charCodeAt(0));
}

/** Tells an image by its content, whatever the file is called. */
export function imageKindOf(bytes: Uint8Array): ImageKind | undefined {
  if (hasSignature(bytes, "\x89PNG")) {
    return "png";
  }
  if (hasSignature(bytes, "\xff\xd8\xff")) {
    return "jpeg";
  }
  if (hasSignature(bytes, "RIFF") && hasSignature(bytes, "WEBP", 8)) {
    return "webp";
  }
  if (hasSignature(bytes, "GIF8")) {
    return "gif";
  }
  return isBmp(bytes) ? "bmp" : undefined;
}
