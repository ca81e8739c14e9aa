import { CelworkError } from "../../base/errors.js";
import { LIMITS } from "../../base/limits.js";

/** Finds UTF-16 by its byte order mark, or else by the zero half of its first characters. */
function wideEncodingOf(bytes: Uint8Array): string | undefined {
  const [first, second, third, fourth] = bytes;
  if ((first === 0xff && second === 0xfe) || (first > 0 && second === 0 && third > 0 && fourth === 0)) {
    return "utf-16le";
  }
  if ((first === 0xfe && second === 0xff) || (first === 0 && second > 0 && third === 0 && fourth > 0)) {
    return "utf-16be";
  }
  return undefined;
}

/** The start of a file as text, for telling its format; undefined if the file is binary. */
export function peekText(bytes: Uint8Array): string | undefined {
  const head = new TextDecoder(wideEncodingOf(bytes) ?? "utf-8").decode(bytes.subarray(0, 4096));
  const isBinary = [...head.slice(0, 64)].some((character) => character < "\t");
  return isBinary ? undefined : head.trimStart();
}

/** Reads UTF-8 or UTF-16, with or without a byte order mark. Anything else is taken as Windows-1252. */
export function decodeText(bytes: Uint8Array, warn: (reason: string) => void): string {
  if (bytes.length > LIMITS.textBytes) {
    throw new CelworkError("limit-exceeded", `a text file may have at most ${LIMITS.textBytes / 2 ** 20} MB`);
  }
  const wide = wideEncodingOf(bytes);
  try {
    return new TextDecoder(wide ?? "utf-8", { fatal: wide === undefined }).decode(bytes);
  } catch {
    warn("the text is not UTF-8, so it was read as Windows-1252; save it as UTF-8 if names look wrong");
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

/** "line 3, column 14" for an offset into a text. */
export function placeInText(text: string, offset: number): string {
  const lines = text.slice(0, offset).split(/\r\n?|\n/);
  return `line ${lines.length}, column ${lines[lines.length - 1].length + 1}`;
}
