import type { SeenClip } from "../../loader/sidecar/schema.js";
import { alignFrames } from "./align.js";
import { isBlank, shortHash, similarity, withoutDuration } from "./fingerprint.js";

/** The clips of a source, before a sidecar adds to them. */
export interface Art {
  /** Each name and alias, and whether it is an alias. */
  readonly names: ReadonlyMap<string, boolean>;
  /** Of each frame. Those of an alias are its first clip's. */
  fingerprintsOf(name: string): readonly string[];
}

/** The similarity from which a changed frame still speaks for a clip. Poses of one character are often alike by half. */
const NEARLY_EQUAL = 0.75;
/** The most pairs of frames that are compared. Past it, only clips that are wholly unchanged are recognised. */
const MOST_PAIRS = 4_000_000;

/** The new names of clips that are gone. Only a name that the art did not have before can be one. */
export function findRenames(
  seen: readonly [string, SeenClip][],
  earlierNames: string,
  art: Art,
): Map<string, string> {
  const gone = seen
    .filter(([name]) => !art.names.has(name))
    .map(([name, { frames, alias = false }]) => ({ name, alias, frames: frames.split(" ") }));
  const known = new Set(earlierNames.split(" "));
  const added = (gone.length > 0 ? [...art.names] : [])
    .filter(([name]) => !known.has(shortHash(name)))
    .map(([name, alias]) => ({ name, alias, frames: art.fingerprintsOf(name) }));
  const [before, after] = [gone, added].map((clips) =>
    clips.reduce((sum, { frames }) => sum + frames.length, 0),
  );
  const signatureOf = ({ alias, frames }: (typeof added)[number]): string => `${alias} ${frames}`;
  const bySignature = new Map(added.map((clip) => [signatureOf(clip), [clip]]));

  const matches = gone.flatMap((old) => {
    const candidates = before * after > MOST_PAIRS ? (bySignature.get(signatureOf(old)) ?? []) : added;
    const [best, second] = candidates
      .filter(({ alias }) => alias === old.alias)
      .map(({ name, frames }) => ({ from: old.name, to: name, score: scoreOf(old.frames, frames) }))
      .sort((first, other) => other.score - first.score);
    return best?.score > 0 && best.score !== second?.score ? [best] : [];
  });
  const renames = new Map<string, string>();
  const taken = new Set<string>();
  for (const { from, to } of matches.sort((first, second) => second.score - first.score)) {
    if (taken.size < taken.add(to).size) renames.set(from, to);
  }
  return renames;
}

/** 0 unless at least half of the earlier frames are recognised. Blank frames say nothing. */
function scoreOf(earlier: readonly string[], present: readonly string[]): number {
  const { now } = alignFrames(earlier, present);
  const telling = [...earlier.keys()].filter((frame) => !isBlank(earlier[frame]));
  const scores = telling
    .filter((frame) => now[frame] >= 0)
    .map((frame) => [earlier[frame], present[now[frame]]])
    .map(([before, after]) =>
      withoutDuration(before) === withoutDuration(after) ? 1.1 : similarity(before, after),
    )
    .filter((score) => score >= NEARLY_EQUAL);
  const total = scores.reduce((sum, score) => sum + score, 0);
  return 2 * scores.length >= telling.length ? total / Math.max(earlier.length, present.length) : 0;
}
