// Tells which clip or layer of the edited data was which, since a spec does not say.

import { memoize } from "../../base/memoize.js";
import type { ClipSpec, LayerSpec } from "../../model/spec.js";
import { isSame, pictureKeyOf } from "./values.js";

/** For each of `wanted`, the one of `known` that it is. The best scores go first, and 0 is no match. */
export function matchUp<Wanted, Known>(
  wanted: readonly Wanted[],
  known: readonly Known[],
  score: (wanted: Wanted, known: Known) => number,
): (Known | undefined)[] {
  const pairs = wanted.flatMap((one, at) => known.map((other) => ({ at, other, score: score(one, other) })));
  const matches: (Known | undefined)[] = wanted.map(() => undefined);
  const taken = new Set<Known>();
  for (const { at, other } of pairs
    .filter((pair) => pair.score > 0)
    .sort((first, second) => second.score - first.score)) {
    if (matches[at] === undefined && taken.size < taken.add(other).size) matches[at] = other;
  }
  return matches;
}

const picturesIn = memoize((layer: LayerSpec) => new Set(layer.frames.map(pictureKeyOf)));

/** The share of their pictures that both layers have, from 0 to 1. */
export function overlapOf(first: LayerSpec, second: LayerSpec): number {
  const [some, others] = [picturesIn(first), picturesIn(second)];
  const shared = [...some].filter((picture) => others.has(picture)).length;
  return shared / (some.size + others.size - shared);
}

/** Whether two clips move a skeleton in the same way, whatever their events and passes. */
export function haveSameKeys(first: ClipSpec, second: ClipSpec): boolean {
  const keysOf = ({ timeline }: ClipSpec) =>
    timeline && { ...timeline, events: undefined, repeat: undefined };
  return isSame(keysOf(first), keysOf(second));
}

/** Above 0 if one may be the other under a new name. */
export function likenessOf(first: ClipSpec, second: ClipSpec): number {
  if (first.timeline || second.timeline) {
    return Number(haveSameKeys(first, second));
  }
  const overlaps = first.layers.flatMap((layer) => second.layers.map((other) => overlapOf(layer, other)));
  const best = overlaps.reduce((most, overlap) => Math.max(most, overlap), 0);
  return best >= 0.5 ? best : 0;
}
