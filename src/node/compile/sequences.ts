import { posix } from "node:path";
import { groupBy } from "../../base/group-by.js";
import { groupByPrefix, type RunMember } from "../../loader/name-runs.js";
import type { Candidate } from "./list-files.js";

/** These are animations by themselves. */
const ANIMATED = /\.(gif|apng)$/i;
/** "boom_1" and "boom01" are frames wherever they lie, but "enemy1" may well be a picture of its own. */
const PLAINLY_NUMBERED = /(^|[ _.(#-])\d|(?<!\d)0\d/;

/**
 * Joins numbered images into sequences, and gives the other images back as they are. A subfolder that holds nothing
 * else is one sequence, at its own path. Any other run is at the path of a folder inside its own, which does not exist.
 * `mixed` has the folders that hold other sources too. The source folder is ".", and is called `rootName`.
 */
export function joinSequences(
  images: readonly Candidate[],
  mixed: ReadonlySet<string>,
  rootName: string,
): Candidate[] {
  return [...groupBy(images, ({ path }) => posix.dirname(path))].flatMap(([folder, files]) => {
    const stills = files.map(({ path }) => posix.basename(path)).filter((name) => !ANIMATED.test(name));
    const runs = [...groupByPrefix(stills)].map(
      ([prefix, run]) => [prefix, run.filter(({ number }) => number !== undefined)] as const,
    );
    const moving = runs.filter(([, run]) => countsUp(run));
    const numbered = runs.flatMap(([, run]) => run);
    if (folder !== "." && !mixed.has(folder) && moving.length > 0 && numbered.length === files.length) {
      return [{ path: folder, kind: "sequence", frames: stills }];
    }
    const sequences = moving
      .filter(([, run]) => PLAINLY_NUMBERED.test(run[0].name))
      .map(([prefix, run]): Candidate => {
        const name = prefix || (folder === "." ? rootName : posix.basename(folder));
        return { path: posix.join(folder, name, "*"), kind: "sequence", frames: run.map(({ name }) => name) };
      });
    const frames = new Set(sequences.flatMap(({ frames }) => frames));
    return [...sequences, ...files.filter(({ path }) => !frames.has(posix.basename(path)))];
  });
}

/** "icon_16" and "icon_32" are sizes, and no run. */
function countsUp(run: readonly RunMember[]): boolean {
  const follows = run.some(({ number }, index) => index > 0 && number === Number(run[index - 1].number) + 1);
  return follows || (run.length > 1 && /(?<!\d)0\d+\D*$/.test(run[0].name));
}
