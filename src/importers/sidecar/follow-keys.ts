// Turns keys that named frames of the art as it was into keys for the art as it is.
import { groupBy } from "../../base/group-by.js";
import { formatKey, framesIn, type KeyPart, parseKey } from "../../loader/sidecar/frame-keys.js";
import type { SeenClip } from "../../loader/sidecar/schema.js";
import { type Alignment, alignFrames } from "./align.js";
import { withoutDuration } from "./fingerprint.js";

export interface FollowedKey {
  /** The very text that was given, unless its frames have changed. */
  readonly key: string;
  /** True for a key that was written after the art was last seen, and would name other frames had it been there before. */
  readonly isAmbiguous: boolean;
}

const partsOf = (key: string): KeyPart[] => parseKey(key) as KeyPart[];

/** `keys` are all that name frames of one clip, in the order of the file. `present` has its fingerprints. */
export function followKeys(
  keys: readonly string[],
  seen: SeenClip | undefined,
  present: readonly string[],
): FollowedKey[] {
  const earlier = seen?.frames.split(" ") ?? [];
  const alignment = alignFrames(earlier, present);
  const tidy = (key: string): string => formatKey(partsOf(key));
  const move = (key: string): string =>
    formatKey(partsOf(key).flatMap((part) => movePart(part, earlier, alignment)));
  const known = (seen?.keys ?? []).map(tidy);
  const moved = known.map(move);
  const written = keys.map(tidy);
  const isOld = oldKeysAmong(written, known, moved);

  // A lost frame comes back as one that is new, and never as its twin that stayed.
  const isNew = (frame: number): boolean =>
    withoutDuration(earlier[alignment.was[frame]] ?? "") !== withoutDuration(present[frame]);
  const arrivals = groupBy([...present.keys()].filter(isNew), (frame) => withoutDuration(present[frame]));
  const confirmed = new Set(moved);
  return written.map((key, index) => {
    const followed = formatKey(withFoundFrames(partsOf(isOld[index] ? move(key) : key), arrivals));
    const isAmbiguous = !isOld[index] && !confirmed.has(key) && move(key) !== key;
    return { key: followed === key ? keys[index] : followed, isAmbiguous };
  });
}

/** Which keys still count the frames as they were. Any that the user has typed since count them as they are. */
function oldKeysAmong(
  written: readonly string[],
  known: readonly string[],
  moved: readonly string[],
): boolean[] {
  const [has, had] = [new Set(written), new Set(known)];
  const isSameList = (list: readonly string[]): boolean => list.join(";") === written.join(";");
  const lacksSome = known.some((key) => !has.has(key));
  const isRenumbered =
    !isSameList(known) && (isSameList(moved) || (lacksSome && moved.every((key) => has.has(key))));
  if (isRenumbered) {
    return written.map(() => false);
  }
  // A key that was edited in place may have become equal to what its neighbour was.
  const isEditedInPlace = lacksSome && written.length === known.length;
  return written.map((key, index) => (isEditedInPlace ? key === known[index] : had.has(key)));
}

/** New frames between two of a range's own join it. Numbers that the earlier art lacked stay as they are. */
function movePart(part: KeyPart, earlier: readonly string[], { now, was, guesses }: Alignment): KeyPart[] {
  const frames = framesIn(part, earlier.length);
  if (frames.length === 0) {
    return [part];
  }
  const kept = frames.filter((frame) => now[frame] >= 0);
  const numbers = kept.map((frame) => now[frame]).sort((first, second) => first - second);
  const ranges: KeyPart[] = [];
  for (const number of numbers) {
    const last = ranges.at(-1);
    let reach = (last?.to ?? Infinity) + 1;
    while (reach < number && was[reach] < 0) reach++;
    if (last !== undefined && reach === number) ranges[ranges.length - 1] = { ...last, to: number };
    else ranges.push({ from: number, to: number });
  }
  const isGuess = part.isGuess || kept.some((frame) => guesses.has(frame));
  const lost = frames
    .filter((frame) => now[frame] < 0 && !(frame > kept[0] && frame < kept[kept.length - 1]))
    .map((frame) => ({ from: frame, to: frame, lost: earlier[frame] }));
  const all: KeyPart[] = [
    ...lost.filter(({ from }) => from < kept[0]),
    ...ranges.map((range) => ({ ...range, isGuess })),
    ...lost.filter(({ from }) => !(from < kept[0])),
  ];
  const last = all[all.length - 1];
  if (part.to < earlier.length) {
    return all;
  }
  const rest = { ...part, from: Math.max(earlier.length, last.lost ? 0 : last.to + 1) };
  if (rest.from > rest.to) {
    return all;
  }
  return !last.lost && last.to + 1 === rest.from ? all.with(-1, { ...last, to: part.to }) : [...all, rest];
}

/** Numbers the lost frames that the art has again. Each joins the range beside it, if it touches that. */
function withFoundFrames(
  parts: readonly KeyPart[],
  arrivals: ReadonlyMap<string, readonly number[]>,
): KeyPart[] {
  const result: KeyPart[] = [];
  let hasReturned = false;
  for (const part of parts) {
    const found = arrivals.get(withoutDuration(part.lost ?? "")) ?? [];
    const distance = (frame: number): number => Math.abs(frame - part.from);
    const frame = found.reduce((best, other) => (distance(other) < distance(best) ? other : best), found[0]);
    const next = frame === undefined ? part : { from: frame, to: frame };
    const last = result.at(-1);
    const joins = (hasReturned || next !== part) && !next.lost && !last?.lost && last?.to === next.from - 1;
    if (joins) result[result.length - 1] = { ...last, to: next.to, isGuess: last.isGuess || next.isGuess };
    else result.push(next);
    hasReturned = next !== part;
  }
  return result;
}
