// Changes to the selected keys of one track. Each gives the new keys, and which of those are selected.
import { tidy } from "../ui/fields/numbers.js";
import { mirrored } from "./easing.js";
import { holdsEvents, indexAt, isSameTime, type Key, SAME_TIME } from "./key.js";
import type { KeyedTrack, Picked } from "./key-selection.js";

export function changed(picked: Picked, change: (key: Key) => Partial<Key>): Picked {
  const indices = new Set(picked.indices);
  const keys = picked.keys.map((key, index) => (indices.has(index) ? { ...key, ...change(key) } : key));
  return { ...picked, keys };
}

export function removed(picked: Picked): Picked {
  const indices = new Set(picked.indices);
  return { ...picked, keys: picked.keys.filter((_, index) => !indices.has(index)), indices: [] };
}

/** Adds keys, which are in the order of time. Those of `replacing` take the place of any that they land on. */
export function merged(target: KeyedTrack, added: readonly Key[], replacing = added): Picked {
  const isCovered = ({ at }: Key): boolean =>
    !holdsEvents(target.track) && isSameTime(replacing[indexAt(replacing, at + SAME_TIME)]?.at ?? -1, at);
  const keys = [...target.keys.filter((key) => !isCovered(key)), ...added].sort((a, b) => a.at - b.at);
  const fresh = new Set(added);
  return { ...target, keys, indices: [...keys.keys()].filter((index) => fresh.has(keys[index])) };
}

/** Moves or copies keys to other times. Keys that are turned round play their movement backwards. */
export function retimed(picked: Picked, timeOf: (time: number) => number, isCopy = false): Picked {
  const sources = picked.indices.map((index) => picked.keys[index]);
  const times = sources.map(({ at }) => tidy(timeOf(at)));
  if (times.every((time, index) => time === sources[index].at)) {
    return picked;
  }
  let moved = sources.map((key, index) => ({ key: { ...key, at: times[index] }, from: key.at }));
  if (times[times.length - 1] < times[0]) {
    moved = moved.toReversed().map(({ key, from }, index, all) => {
      // The last one leads on to what follows the range, as the last one did before.
      const { ease, segments } = (all[index + 1] ?? all[0]).key;
      const isKept = ease === "step" || index === all.length - 1;
      return { key: { ...key, ease: isKept ? ease : mirrored(ease), segments }, from };
    });
  }
  // Of keys that are squeezed into one moment, the last stays. Two that made a jump before still do.
  const kept = moved.filter(({ key, from }, index) => {
    const next = moved.at(index + 1);
    return !next || holdsEvents(picked.track) || !isSameTime(next.key.at, key.at) || next.from === from;
  });
  const keysOf = (some: typeof kept): Key[] => some.map(({ key }) => key);
  const travelled = kept.filter(({ key, from }) => isCopy || key.at !== from);
  return merged(isCopy ? picked : removed(picked), keysOf(kept), keysOf(travelled));
}
