import { CelworkError } from "../../base/errors.js";
import { LIMITS } from "../../base/limits.js";

const PEEKED_BYTES = 4096;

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
  const head = new TextDecoder(wideEncodingOf(bytes) ?? "utf-8").decode(bytes.subarray(0, PEEKED_BYTES));
  const isBinary = [...head.slice(0, 64)].some((character) => character < "\t");
  return isBinary ? undefined : head.trimStart();
}

/** Says so, with the mend, if a file is one of the things that often stand in for the real one. */
export function describeNonContent(bytes: Uint8Array): string | undefined {
  const head = peekText(bytes);
  if (head === "" && bytes.length <= PEEKED_BYTES) {
    return "the file is empty; save or export it again";
  }
  if (head?.startsWith("version https://git-lfs")) {
    return 'this is a Git LFS pointer, not the file itself; run "git lfs pull"';
  }
  if (/^<(!doctype html|html)/i.test(head ?? "")) {
    return "this is a web page, not the file itself; download the raw file";
  }
  return head?.startsWith("```")
    ? "the text is wrapped in a Markdown fence; remove the ``` lines"
    : undefined;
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
