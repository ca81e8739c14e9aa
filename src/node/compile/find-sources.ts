import { basename, posix, resolve } from "node:path";
import { SIDECAR_ENDING } from "../../loader/file-names.js";
import type { Entry } from "./cache.js";
import { findDuplicates } from "./duplicates.js";
import type { Entries } from "./entries.js";
import { type Candidate, type Kind, listFiles } from "./list-files.js";
import { isSource, type NamedSources, nameSources } from "./name-sources.js";
import { locationOf, withoutStar } from "./names.js";
import type { Settings } from "./options.js";
import { joinSequences } from "./sequences.js";

/** The sources of a folder, as they are now. */
export interface Sources extends NamedSources {
  /** By the path within the source folder. It has the files that turned out to be no sources too. */
  readonly entries: ReadonlyMap<string, Entry>;
  /** Each starts with its file. */
  readonly warnings: readonly string[];
  /** The absolute paths of the folders that were searched. */
  readonly folders: readonly string[];
}

/** Files of later rounds are often parts of those of earlier ones, and then are not loaded by themselves. */
const ROUNDS: readonly (readonly Kind[])[] = [
  ["bake", "document", "doubtful"],
  ["atlas", "model", "binary"],
  ["image"],
];

const STRAY_SIDECAR =
  "this sidecar belongs to no source; give it the whole name of one, as in hero.aseprite.cel.json";

/** Finds the sources, and reads those that have changed. `onProgress` counts files. */
export async function findSources(
  { source, output, addins }: Settings,
  known: Entries,
  onProgress: (done: number, total: number) => void,
): Promise<Sources> {
  const extensions = addins?.importers.flatMap((importer) => importer.extensions) ?? [];
  const { files, folders } = listFiles(source, output, extensions);
  const root = resolve(source);
  const found = new Found(root);
  const gone = new Set<string>();
  const keepGone = (isGone: (path: string, entry: Entry) => boolean): void => {
    for (const [path, entry] of known.returning(isGone)) {
      found.add(path, entry);
      gone.add(path);
    }
  };

  const listed = new Set(files.map(({ path }) => path));
  keepGone((path, { frames }) => frames === undefined && !listed.has(path));
  let done = 0;
  for (const kinds of ROUNDS) {
    const all = files.filter(({ kind }) => kinds.includes(kind));
    // A sidecar makes a source even of a part. A model's is for the bake that names it.
    const free = all.filter(
      ({ path, kind }) => !found.isRead(path) || (kind !== "model" && found.hasSidecar(path)),
    );
    const candidates = kinds.includes("image") ? found.withSequences(free) : free;
    const before = done + all.length - free.length;
    const entries = await known.of(candidates, (count) => onProgress(before + count, files.length));
    for (const [index, { path }] of candidates.entries()) found.add(path, entries[index]);
    done += all.length;
  }
  keepGone((path, { frames }) => frames !== undefined && !found.entries.has(path));
  known.keepOnly(found.entries);

  const entries = new Map([...found.entries].filter(([path, entry]) => !found.isPart(path, entry)));
  for (const path of findDuplicates(entries, (each) => found.hasSidecar(each), extensions))
    entries.delete(path);
  const warnings = [...entries].flatMap(([path, entry]) => {
    const owner = path.replace(SIDECAR_ENDING, "");
    const isStray = entry.isSidecar && !listed.has(owner) && !found.isRead(path);
    const reasons = isStray ? [STRAY_SIDECAR] : entry.warnings;
    return reasons.map((reason) => `${locationOf(source, path)}: ${reason}`);
  });
  return { ...nameSources(entries, gone, source, extensions), entries, warnings, folders };
}

/** The files that have been looked at so far, and which of them read which. */
class Found {
  readonly entries = new Map<string, Entry>();
  /** By the absolute path of the file that they read. */
  private readonly readers = new Map<string, string[]>();

  constructor(private readonly root: string) {}

  add(path: string, entry: Entry): void {
    this.entries.set(path, entry);
    for (const part of entry.parts) {
      const readers = this.readers.get(part) ?? [];
      this.readers.set(part, readers);
      readers.push(path);
    }
  }

  isRead(path: string): boolean {
    return this.readers.has(resolve(this.root, path));
  }

  hasSidecar(path: string): boolean {
    return this.entries.get(`${withoutStar(path)}.cel.json`)?.isSidecar === true;
  }

  /**
   * Whether a file that was loaded by itself turns out to be a part. Of the files of one atlas, which name each other,
   * the first is the source. A `.cel.json` is read by another source only to see whether it is a sidecar.
   */
  isPart(path: string, { parts }: Entry): boolean {
    const readers = this.readers.size > 0 ? (this.readers.get(resolve(this.root, path)) ?? []) : [];
    const isOwned = readers.some((other) => other < path || !parts.includes(resolve(this.root, other)));
    return isOwned && !SIDECAR_ENDING.test(path) && !this.hasSidecar(path);
  }

  withSequences(images: readonly Candidate[]): Candidate[] {
    const own = images.filter(({ path }) => this.hasSidecar(path));
    const others = [...this.entries].filter(([, entry]) => isSource(entry)).map(([path]) => path);
    const mixed = new Set([...others, ...own.map(({ path }) => path)].map(posix.dirname));
    const loose = images.filter(({ path }) => !this.hasSidecar(path));
    return [...own, ...joinSequences(loose, mixed, basename(this.root))];
  }
}
