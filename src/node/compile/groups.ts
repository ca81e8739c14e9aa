import { posix } from "node:path";
import { groupBy } from "../../base/group-by.js";
import type { Summary } from "./cache.js";
import { digestOf } from "./stamps.js";

/** A source that gets a module. */
export interface Member {
  /** Within the source folder. */
  readonly path: string;
  readonly name: string;
  readonly summary: Summary;
}

/** What one page is shared by at most. This bounds the work of a save, and what is fetched for one sprite. */
const MOST = { sources: 16, pictures: 256, pixels: 512 * 512 };

/**
 * Divides sources into groups that share their pages. A group is a run of neighbours by name, within one folder. The
 * groups depend only on the sources as they are now, and a change moves only the borders that are near it.
 */
export function groupsOf(members: readonly Member[]): Member[][] {
  const sorted = members.toSorted((first, second) => (first.name < second.name ? -1 : 1));
  return [...groupBy(sorted, ({ name }) => posix.dirname(name)).values()].flatMap((folder) =>
    split(
      folder,
      folder.map(({ name }) => digestOf(name)),
    ),
  );
}

/** Cuts before the name with the highest hash, which stays the highest whatever happens to the others' pictures. */
function split(members: Member[], hashes: readonly string[]): Member[][] {
  if (members.length === 1 || fits(members)) return [members];
  const cut = hashes.reduce((best, hash, index) => (index > 0 && hash > hashes[best] ? index : best), 1);
  return [
    ...split(members.slice(0, cut), hashes.slice(0, cut)),
    ...split(members.slice(cut), hashes.slice(cut)),
  ];
}

function fits(members: readonly Member[]): boolean {
  const total = (field: "count" | "area"): number =>
    members.reduce((sum, { summary }) => sum + summary[field], 0);
  return members.length <= MOST.sources && total("count") <= MOST.pictures && total("area") <= MOST.pixels;
}
