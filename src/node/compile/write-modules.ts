import { rmdirSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { CelworkError, throwIfAborted } from "../../base/errors.js";
import { whileLocked } from "../lock.js";
import { OutputFiles } from "../output-files.js";
import { contentAt, recordPathOf } from "../output-record.js";
import { attempt } from "../system-error.js";
import type { Cache, Content } from "./cache.js";
import type { Sources } from "./find-sources.js";
import { groupsOf, type Member } from "./groups.js";
import { pagesIn } from "./module-text.js";
import { locationOf, moduleOf, recordNameOf } from "./names.js";
import type { Settings } from "./options.js";
import { digestOf, type Stamps, stampOf } from "./stamps.js";

/** Paths within the output folder. */
export interface Written {
  readonly written: readonly string[];
  readonly removed: readonly string[];
}

/**
 * Brings the output up to date, all at once or not at all. Undefined if some source could not be packed: the cache
 * then says so, and the sources must be found again.
 */
export async function writeModules(
  sources: Sources,
  settings: Settings,
  cache: Cache,
  onProgress: (done: number, total: number) => void,
): Promise<Written | undefined> {
  const { output, signal } = settings;
  const groups = new Map(groupsOf(sources.members).map((group) => [keyOf(group), group]));
  const named = join(output, recordNameOf(settings.source, output));
  // The record and the modules that are held count as one more group.
  const restKey = JSON.stringify(sources.held);
  const isIntact = (key: string): boolean => {
    const stamps = cache.groups.get(key);
    return stamps !== undefined && cache.isCurrent(stamps);
  };
  const keys = [...groups.keys(), restKey];
  if (
    keys.length === cache.groups.size &&
    keys.every((key) => cache.groups.has(key)) &&
    keys.every(isIntact)
  ) {
    return { written: [], removed: [] };
  }

  return whileLocked(join(cache.folder, "output"), { isOptional: true }, async () => {
    const inputs = [...sources.entries.values()].flatMap((entry) => Object.keys(entry.inputs));
    const atRisk = inputs.filter((path) => /\.(png|js|ts)$/i.test(path));
    const { force, protect } = settings;
    const staged = await OutputFiles.at(named, { force, protect, sources: atRisk, isTree: true });
    const stamps = new Map<string, Stamps>();
    for (const [key, files] of cache.groups) {
      const isKept =
        groups.has(key) && isIntact(key) && Object.keys(files).every((path) => staged.isRecorded(path));
      if (isKept) stamps.set(key, files);
    }
    const held = sources.held.flatMap((name) => filesOfModule(output, name));
    for (const path of [...held, ...[...stamps.values()].flatMap(Object.keys)]) staged.keep(path);
    const stale = [...groups].filter(([key]) => !stamps.has(key));
    const differs = new Map<string, boolean>();
    cache.isChanged = true;
    try {
      await staged.transact(async () => {
        for (const [index, [key, group]] of stale.entries()) {
          throwIfAborted(signal);
          const files = await filesOf(group, settings, cache);
          await stage(files, output, staged, differs);
          const made = [...files].map(([name, bytes]) => [
            resolve(output, name),
            { hash: digestOf(bytes), stats: "" },
          ]);
          stamps.set(key, Object.fromEntries(made));
          onProgress(index + 1, stale.length);
        }
        throwIfAborted(signal);
      });
    } catch (error) {
      if (error instanceof Unpackable) return undefined;
      throw error;
    }
    const rest = [recordPathOf(named), ...held].map((path) => resolve(path));
    cache.groups = stamps.set(restKey, Object.fromEntries(rest.map((path) => [path, stampOf(path)])));
    for (const name of staged.removed) removeEmptyFolders(output, dirname(name));
    return { written: [...differs.keys()].filter((name) => differs.get(name)), removed: staged.removed };
  });
}

/**
 * Stages a group's files side by side, since each waits for the disk. `differs` tells of each name that has been staged
 * whether its file changes. Two groups may have the same page.
 */
async function stage(
  files: ReadonlyMap<string, Uint8Array>,
  output: string,
  staged: OutputFiles,
  differs: Map<string, boolean>,
): Promise<void> {
  const added = [...files].filter(([name]) => !differs.has(name));
  const updates = added.map(([name, bytes]) => staged.update(join(output, name), bytes));
  // None may be under way when a failure discards them.
  await Promise.allSettled(updates);
  for (const [index, [name]] of added.entries()) differs.set(name, await updates[index]);
}

/** Gives up a run's writing, after the cache has been told why. */
class Unpackable extends Error {}

function keyOf(group: readonly Member[]): string {
  return digestOf(JSON.stringify(group.map(({ name, summary }) => [name, summary.hash])));
}

/** A module as it lies in the output, with the pages that it names. */
function filesOfModule(output: string, name: string): string[] {
  const stem = join(output, moduleOf(name));
  const pages = pagesIn(contentAt(`${stem}.js`)?.toString() ?? "");
  return [`${stem}.js`, `${stem}.d.ts`, ...pages.map((page) => join(output, page))];
}

async function filesOf(
  group: readonly Member[],
  settings: Settings,
  cache: Cache,
): Promise<Map<string, Uint8Array>> {
  const { filesOfGroup } = await import("./group-files.js");
  const contents = group.map(({ summary }) => cache.contentOf(summary));
  if (contents.includes(undefined)) {
    cache.forgetLost();
    throw new Unpackable();
  }
  try {
    return await filesOfGroup(
      new Map(group.map(({ name }, index) => [name, contents[index] as Content])),
      settings,
    );
  } catch (error) {
    if (!(error instanceof CelworkError)) throw error;
    for (const { path } of group) {
      const entry = cache.entries.get(path);
      const faults = [{ ...error.faults[0], file: locationOf(settings.source, path) }];
      if (entry) cache.entries.set(path, { ...entry, summary: undefined, faults, isVolatile: true });
    }
    throw new Unpackable();
  }
}

function removeEmptyFolders(output: string, folder: string): void {
  const isRemoved = folder !== "." && attempt(() => rmdirSync(join(output, folder)) ?? true);
  if (isRemoved) removeEmptyFolders(output, dirname(folder));
}
