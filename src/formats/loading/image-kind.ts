import { isBmp } from "../bmp/decode-bmp.js";

export type ImageKind = "png" | "jpeg" | "webp" | "gif" | "bmp";

const WEBP_ANIMATION_FLAG = 2;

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

/** Whether an image's header announces an animation. */
export function isAnimated(bytes: Uint8Array): boolean {
  const header = new TextDecoder("latin1").decode(bytes.subarray(0, 4096));
  switch (imageKindOf(bytes)) {
    case "png":
      return header.split("IDAT")[0].includes("\0\0\0\x08acTL");
    case "webp":
      return hasSignature(bytes, "VP8X", 12) && (bytes[20] & WEBP_ANIMATION_FLAG) !== 0;
    case "gif":
      return header.includes("NETSCAPE2.0");
    default:
      return false;
  }
}
