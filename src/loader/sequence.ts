import { refuse } from "../base/arguments.js";
import { CelworkError } from "../base/errors.js";
import { quote } from "../base/suggest.js";
import { baseName } from "./file-names.js";
import { isPattern, matchesPattern } from "./name-pattern.js";
import type { FolderEntry, Platform } from "./platform.js";

/** A file in memory. */
export interface NamedFile {
  /** With its extension. */
  readonly name: string;
  /** Its content. */
  readonly bytes: Uint8Array;
}

export interface SequenceEntry extends FolderEntry {
  /** If it is already in memory. */
  readonly bytes?: Uint8Array;
}

/** Files that stand for one animation together. */
export interface Sequence {
  readonly entries: readonly SequenceEntry[];
  /** What goes before a name to make the image's `src`: nothing, or a folder and a slash. */
  readonly folder: string;
  /** True if a pattern spelt out how the names end, so that any extension may be an image's. */
  readonly namesKind?: boolean;
  readonly differsInCase?: boolean;
}

export function sequenceOfFiles(files: readonly NamedFile[]): Sequence {
  if (!Array.isArray(files)) {
    refuse("the images", "a list of { name, bytes }", files);
  }
  const entries = new Map<string, SequenceEntry>();
  for (const file of files) {
    if (typeof file?.name !== "string" || file.name === "" || !(file.bytes instanceof Uint8Array)) {
      refuse("each of the images", "a name with its bytes in a Uint8Array", file);
    }
    const name = file.name.replaceAll("\\", "/");
    if (entries.has(name)) {
      throw new CelworkError(
        "invalid-argument",
        `two images are called ${quote(name)}; give each its folder too`,
      );
    }
    // A copy, since the data keeps the bytes of its images.
    entries.set(name, { name, location: name, bytes: new Uint8Array(file.bytes) });
  }
  return { entries: [...entries.values()], folder: "" };
}

/** The files that a folder or a pattern stands for. Undefined if `location` is neither. */
export async function findSequence(location: string, platform: Platform): Promise<Sequence | undefined> {
  const inFolder = await platform.list?.(location);
  if (inFolder !== undefined) {
    const folder = baseName(location.replace(/[/\\]+$/, ""));
    return { entries: inFolder, folder: /^\.*$/.test(folder) ? "" : `${folder}/` };
  }
  const pattern = baseName(location);
  const beside = isPattern(pattern) ? await platform.list?.(platform.resolve(location, ".")) : undefined;
  if (beside === undefined) {
    return undefined;
  }
  const matching = (fold: (name: string) => string): FolderEntry[] =>
    beside.filter(({ name }) => matchesPattern(fold(pattern), fold(name)));
  const exact = matching((name) => name.normalize());
  const entries = exact.length > 0 ? exact : matching((name) => name.normalize().toLowerCase());
  if (entries.length === 0) {
    const mend = 'use "*" for any text, "%d" for a number, or "%04d" for one of four digits';
    throw new CelworkError("file-not-found", `no file matches ${quote(pattern)}; ${mend}`);
  }
  return { entries, folder: "", namesKind: !pattern.endsWith("*"), differsInCase: exact.length === 0 };
}
