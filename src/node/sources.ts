import { basename, resolve } from "node:path";
import { foldName } from "../codecs/zip/entry-names.js";
import { IMAGE_EXTENSION } from "../importers/sequence/file-kinds.js";
import { SIDECAR_ENDING } from "../loader/file-names.js";
import type { Source } from "../loader/open-source.js";
import type { FolderEntry, Platform } from "../loader/platform.js";
import { isWebUrl } from "../loader/uri-kind.js";
import { ATLAS_EXTENSION, recordsIn } from "./output-record.js";
import { nodePlatform } from "./platform.js";

const SOURCES = new WeakMap<object, readonly string[]>();

/**
 * Runs a load on Node's platform, and notes which files it read, so that no output replaces them.
 * `madeIn` gives the objects that are made from those files. Default: the result itself.
 */
export async function notingSources<Result extends object>(
  source: Source,
  load: (platform: Platform) => Promise<Result>,
  madeIn: (result: Result) => readonly object[] = (result) => [result],
): Promise<Result> {
  const paths = new Set<string>();
  const note = (location: string): void => void (isWebUrl(location) || paths.add(resolve(location)));
  // Bytes stand for the file at their path, which is then never read.
  note(source.location);
  const read: Platform["read"] = async (location, ...rest) => {
    const bytes = await nodePlatform.read(location, ...rest);
    if (!(await isMereNamesake(location, bytes, paths))) note(location);
    return bytes;
  };
  const list: Platform["list"] = async (folder) => {
    const entries = await nodePlatform.list?.(folder);
    const takesAll = folder === source.location || basename(source.location).startsWith("*");
    return entries && takesAll ? withoutPages(entries, folder) : entries;
  };
  const result = await load({ ...nodePlatform, read, list });
  const sources = [...paths];
  for (const made of madeIn(result)) {
    // A rig keeps the list itself, since `addClips` adds the files of another rig to it.
    const own = (made as { sourcePaths?: string[] }).sourcePaths;
    own?.push(...sources);
    SOURCES.set(made, own ?? sources);
  }
  return result;
}

/** An animation that has the name of a source's sidecar is read only to find that it is none, so it is no input. */
async function isMereNamesake(
  location: string,
  bytes: Uint8Array,
  sources: ReadonlySet<string>,
): Promise<boolean> {
  const isBeside =
    SIDECAR_ENDING.test(location) && sources.has(resolve(location.replace(SIDECAR_ENDING, "")));
  return isBeside && !(await import("../loader/sidecar/recognise.js")).isSidecar(location, bytes);
}

/** An atlas may lie among the images that it was packed from. Its pages are no input when they are packed again. */
function withoutPages(entries: readonly FolderEntry[], folder: string): readonly FolderEntry[] {
  const atlases = recordsIn(folder).filter(([output]) => ATLAS_EXTENSION.test(output));
  const others = entries.filter(({ name }) => !atlases.some(([, record]) => record.has(foldName(name))));
  return others.some(({ name }) => IMAGE_EXTENSION.test(name)) ? others : entries;
}

/** The absolute paths that animations, models or stages were loaded from. Each one's own file comes first. */
export function sourcesOf(...loaded: readonly object[]): string[] {
  return [...new Set(loaded.map((owner) => SOURCES.get(owner) ?? []))].flat();
}
