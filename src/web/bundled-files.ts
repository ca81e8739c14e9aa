import { refuse } from "../base/arguments.js";
import { CelworkError, type ErrorCode } from "../base/errors.js";
import { quote } from "../base/suggest.js";
import type { Platform } from "../loader/platform.js";
import { escapePath, isDataUri } from "../loader/uri-kind.js";
import { resolveUrl } from "./platform.js";

/** A name such as `hero.cel-DNpZ7aHr.json`, or `4f2a9c1be07d.json`. */
const HASHED_NAME = /(-[\w-]{8}|[\da-f]{8})\.\w+$/;
/** What comes of a file that is not where it should be: a 404, a fallback page, or no URL at all. */
const MISPLACED: readonly ErrorCode[] = ["file-not-found", "unsupported-format", "invalid-argument"];
/** Enough of a `data:` URI to recognise it by. */
const SHOWN_LENGTH = 40;

/** Fetches each listed file from its URL, while references and messages keep to its path. */
export function platformThrough(
  urls: Readonly<Record<string, string | URL>>,
  read: Platform["read"],
): Pick<Platform, "read" | "canProbe"> {
  if (typeof urls !== "object" || urls === null || Array.isArray(urls)) {
    refuse("urls", "an object of URLs by path", urls);
  }
  const targets = new Map<string, string>();
  for (const [path, url] of Object.entries(urls)) {
    if (typeof url !== "string" && !(url instanceof URL)) {
      const wanted =
        'a URL, as import.meta.glob gives with { query: "?url", import: "default", eager: true }';
      refuse(`urls[${quote(path)}]`, wanted, url);
    }
    // `load` takes a URL, and a file names others by their paths.
    targets.set(resolveUrl(path), resolveUrl(url)).set(resolveUrl(escapePath(path)), resolveUrl(url));
  }
  return {
    canProbe: (location) => targets.has(location),
    read(location, signal, onMoved) {
      const target = targets.get(location);
      return target === undefined ? read(location, signal, onMoved) : read(target, signal);
    },
  };
}

/** Adds the mend to the failure of a file that names others, if a bundler seems to have parted it from them. */
export function withBundlerAdvice(error: CelworkError, url: string): CelworkError {
  const isInlined = isDataUri(url);
  if (!MISPLACED.includes(error.code) || !(isInlined || HASHED_NAME.test(url))) {
    return error;
  }
  const shorten = (text: string): string =>
    isInlined ? text.replaceAll(url, `${url.slice(0, SHOWN_LENGTH)}…`) : text;
  const [first, ...others] = error.faults.map((fault) => ({
    ...fault,
    file: fault.file && shorten(fault.file),
    reason: shorten(fault.reason),
  }));
  const mend =
    'If a bundler renamed or inlined this file, the files that it names are no longer beside it: list them in the option "urls", serve them all from the public folder, or convert to one .celz or .glb';
  return new CelworkError(first.code, `${first.reason}. ${mend}`, { ...first, others, cause: error.cause });
}
