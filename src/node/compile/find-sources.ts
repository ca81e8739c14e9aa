import { basename, posix, resolve } from "node:path";
import { type Fault, throwIfAborted } from "../../base/errors.js";
import { groupBy } from "../../base/group-by.js";
import { quote } from "../../base/suggest.js";
import { foldName } from "../../codecs/zip/entry-names.js";
import type { Cache, Entry } from "./cache.js";
import type { Entries } from "./entries.js";
import type { Member } from "./groups.js";
import { type Candidate, type Kind, listFiles } from "./list-files.js";
import { locationOf, moduleOf, nameOf } from "./names.js";
import type { Settings } from "./options.js";
import { joinSequences } from "./sequences.js";

/** The sources of a folder, as they are now. */
export interface Sources {
  /** Those that get a module. A broken one is here with its last good state. */
  readonly members: readonly Member[];
  /** The names of those that can get no new module, and so keep the one that they have. */
  readonly held: readonly string[];
  /** By the path within the source folder. It has the files that turned out to be no sources too. */
  readonly entries: ReadonlyMap<string, Entry>;
  /** The faults of each broken source, and of each name that several have. */
  readonly failures: readonly (readonly Fault[])[];
  readonly folders: readonly string[];
}

/** Files of later rounds are often parts of those of earlier ones, and then are not loaded by themselves. */
const ROUNDS: readonly (readonly Kind[])[] = [
  ["bake", "document", "doubtful"],
  ["atlas", "model"],
  ["image"],
];
/** Loads at a time, so that one decodes while another waits for the disk. */
const CONCURRENT = 4;

/** Finds the sources, and reads those that have changed. `onProgress` counts files. */
export async function findSources(
  settings: Settings,
  cache: Cache,
  known: Entries,
  onProgress: (done: number, total: number) => void,
): Promise<Sources> {
  const { source, output, addins, signal } = settings;
  const extensions = addins?.importers.flatMap((importer) => importer.extensions) ?? [];
  const { files, described, folders } = listFiles(source, output, extensions);
  const root = resolve(source);
  const entries = new Map<string, Entry>();
  /** The absolute path of each file that is a part, with the paths of the files that it is a part of. */
  const owners = new Map<string, string[]>();
  const take = (path: string, entry: Entry): void => {
    entries.set(path, entry);
    for (const part of entry.parts) owners.set(part, [...(owners.get(part) ?? []).slice(-1), path]);
  };
  const isPart = (path: string): boolean => !described.has(path) && owners.has(resolve(root, path));

  const listed = new Set(files.map(({ path }) => path));
  const returning = (isSequence: boolean): void => {
    for (const [path, entry] of cache.entries) {
      const isGone = !listed.has(path) && !entries.has(path) && isSequence === (entry.frames !== undefined);
      if (isGone && known.mayReturn(path, entry)) take(path, entry);
    }
  };
  returning(false);
  let done = 0;
  for (const kinds of ROUNDS) {
    const all = files.filter(({ kind }) => kinds.includes(kind));
    let candidates = all.filter(({ path }) => !isPart(path));
    done += all.length - candidates.length;
    if (kinds.includes("image")) {
      const own = candidates.filter(({ path }) => described.has(path));
      const sources = [...entries].filter(([, entry]) => isSource(entry)).map(([path]) => path);
      const mixed = new Set([...sources, ...own.map(({ path }) => path)].map(posix.dirname));
      const loose = candidates.filter(({ path }) => !described.has(path));
      candidates = [...own, ...joinSequences(loose, mixed, basename(root))];
    }
    const found = candidates.map((candidate) => known.current(candidate));
    const stale = candidates.map((_, index) => index).filter((index) => found[index] === undefined);
    const count = (list: readonly Candidate[]): void => {
      done += list.reduce((sum, { frames }) => sum + (frames?.length ?? 1), 0);
      if (stale.length > 0) onProgress(done, files.length);
    };
    count(candidates.filter((_, index) => found[index] !== undefined));
    const renew = async (indices: Iterable<number>): Promise<void> => {
      for (const index of indices) {
        throwIfAborted(signal);
        found[index] = await known.renew(candidates[index]);
        count([candidates[index]]);
      }
    };
    // A bake has threads of its own.
    const isBake = (index: number): boolean => candidates[index].kind === "bake";
    const queue = stale.filter((index) => !isBake(index)).values();
    await Promise.all(Array.from({ length: CONCURRENT }, () => renew(queue)));
    await renew(stale.filter(isBake));
    for (const [index, { path }] of candidates.entries()) take(path, found[index] as Entry);
  }
  returning(true);
  known.keepOnly(new Set(entries.keys()));

  // Of the files of one atlas, which name each other, the first is the source.
  const isOwned = (path: string, { parts }: Entry): boolean =>
    isPart(path) &&
    [...entries].some(
      ([other, entry]) =>
        entry.parts.includes(resolve(root, path)) && (other < path || !parts.includes(resolve(root, other))),
    );
  const own = new Map([...entries].filter(([path, entry]) => !isOwned(path, entry)));
  return { ...named(own, listed, source, extensions), entries: own, folders };
}

function isSource({ summary, faults }: Entry): boolean {
  return summary !== undefined || faults.length > 0;
}

/** Gives each source its name, and refuses those that would get the same module on any system. */
function named(
  entries: ReadonlyMap<string, Entry>,
  listed: ReadonlySet<string>,
  folder: string,
  extensions: readonly string[],
): Pick<Sources, "members" | "held" | "failures"> {
  const [members, held, failures]: [Member[], string[], (readonly Fault[])[]] = [[], [], []];
  const sources = [...entries]
    .filter(([, entry]) => isSource(entry))
    .map(([path, entry]) => ({ path, entry, name: nameOf(path, entry.frames !== undefined, extensions) }))
    .sort((first, second) => (first.path < second.path ? -1 : 1));
  for (const all of groupBy(sources, ({ name }) => foldName(moduleOf(name))).values()) {
    // A file that has gone gives way to one that has taken its name.
    const present = all.filter(({ path, entry }) => listed.has(path) || entry.frames);
    const [{ path, entry, name }, ...others] = present.length > 0 ? present : all.slice(0, 1);
    if (others.length > 0) {
      const list = others.map((other) => quote(locationOf(folder, other.path))).join(" and ");
      const reason = `this source and ${list} would have the same module, ${quote(`${moduleOf(name)}.js`)}; rename one, or move it out of the folder`;
      failures.push([{ code: "invalid-data", file: locationOf(folder, path), reason }]);
      held.push(name, ...others.map((other) => other.name));
      continue;
    }
    if (entry.faults.length > 0) failures.push(entry.faults);
    if (entry.summary) members.push({ path, name, summary: entry.summary });
    else held.push(name);
  }
  return { members, held, failures };
}
