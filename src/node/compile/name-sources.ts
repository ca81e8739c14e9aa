import { join } from "node:path";
import type { Fault } from "../../base/errors.js";
import { groupBy } from "../../base/group-by.js";
import { quote } from "../../base/suggest.js";
import { foldName } from "../../codecs/zip/entry-names.js";
import type { Entry } from "./cache.js";
import type { Member } from "./groups.js";
import { locationOf, moduleOf, nameOf } from "./names.js";

export interface NamedSources {
  /** Those that get a module. A broken one is here with its last good state. */
  readonly members: readonly Member[];
  /** The names of those that can get no new module, and so keep the one that they have. */
  readonly held: readonly string[];
  /** The faults of each broken source, and of each name that several have. */
  readonly failures: readonly (readonly Fault[])[];
}

export function isSource({ summary, faults, isWaiting }: Entry): boolean {
  return summary !== undefined || faults.length > 0 || isWaiting === true;
}

/**
 * Gives each source its name, and refuses those that would get the same module on any system.
 * `gone` has the paths of those that are only kept in case they come back.
 */
export function nameSources(
  entries: ReadonlyMap<string, Entry>,
  gone: ReadonlySet<string>,
  folder: string,
  extensions: readonly string[],
): NamedSources {
  const [members, held, failures]: [Member[], string[], (readonly Fault[])[]] = [[], [], []];
  const sources = [...entries]
    .filter(([, entry]) => isSource(entry))
    .map(([path, entry]) => ({ path, entry, name: nameOf(path, entry.frames !== undefined, extensions) }))
    .sort((first, second) => (first.path < second.path ? -1 : 1));
  for (const all of groupBy(sources, ({ name }) => foldName(moduleOf(name))).values()) {
    const certain = all.filter(({ path, entry }) => !gone.has(path) && !entry.isWaiting);
    const [{ path, entry, name }, ...others] = certain.length > 0 ? certain : all.slice(0, 1);
    if (others.length > 0) {
      const list = others.map((other) => quote(fileOf(folder, other.path, other.entry))).join(" and ");
      const module = quote(`${moduleOf(name)}.js`);
      const reason = `this source and ${list} would have the same module, ${module}; rename one, or move it out of the folder`;
      failures.push([{ code: "invalid-data", file: fileOf(folder, path, entry), reason }]);
      held.push(name, ...others.map((other) => other.name));
      continue;
    }
    if (entry.faults.length > 0) failures.push(entry.faults);
    if (entry.summary) members.push({ path, name, summary: entry.summary });
    else held.push(name);
  }
  return { members, held, failures };
}

/** A run of images among other files has no path on the disk, so its first image stands for it. */
function fileOf(folder: string, path: string, { frames }: Entry): string {
  const location = locationOf(folder, path);
  return frames && path.endsWith("/*") ? join(location, "..", frames[0]) : location;
}
