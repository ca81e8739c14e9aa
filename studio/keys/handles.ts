// A key's two Bézier handles, in milliseconds and in the track's values. `axis` picks a number of a pair.
import { type Bezier, NAMED_CURVES, STRAIGHT, tidyCurve } from "./easing.js";
import { type Key, numbersOf } from "./key.js";
import { changed } from "./key-edits.js";
import type { Picked } from "./key-selection.js";

/** -1 is the handle that arrives at a key, and 1 the one that leaves it. */
export type Side = -1 | 1;
export const SIDES: readonly Side[] = [-1, 1];

export interface CurvePoint {
  readonly at: number;
  readonly value: number;
}

export function curvePointOf({ at, value }: Key, axis: number): CurvePoint {
  return { at, value: numbersOf(value)[axis] };
}

interface Stretch {
  readonly index: number;
  readonly from: CurvePoint;
  readonly time: number;
  readonly change: number;
  readonly curve: Bezier;
}

/** Undefined where there is none, or no curve shapes it. */
function stretchOf(keys: readonly Key[], key: number, side: Side, axis: number): Stretch | undefined {
  const index = side > 0 ? key : key - 1;
  const ease = keys[index]?.ease ?? STRAIGHT;
  if (!(keys[index + 1]?.at > keys[index]?.at) || typeof ease === "string") {
    return undefined;
  }
  const [from, to] = [curvePointOf(keys[index], axis), curvePointOf(keys[index + 1], axis)];
  return { index, from, time: to.at - from.at, change: to.value - from.value, curve: ease };
}

export function handleOf(
  keys: readonly Key[],
  key: number,
  side: Side,
  axis: number,
): CurvePoint | undefined {
  const stretch = stretchOf(keys, key, side, axis);
  return (
    stretch && {
      at: stretch.from.at + stretch.time * stretch.curve[1 - side],
      value: stretch.from.value + stretch.change * stretch.curve[2 - side],
    }
  );
}

/** Between two equal values a curve stays flat, so there only the handle's time counts. */
export function withHandle(
  keys: readonly Key[],
  key: number,
  side: Side,
  axis: number,
  place: CurvePoint,
): readonly Key[] {
  const stretch = stretchOf(keys, key, side, axis);
  if (stretch === undefined) {
    return keys;
  }
  const { index, from, time, change, curve } = stretch;
  const height = change === 0 ? Number(side < 0) : (place.value - from.value) / change;
  const ease = tidyCurve(curve.toSpliced(1 - side, 2, (place.at - from.at) / time, height));
  return keys.with(index, { ...keys[index], ease, segments: undefined });
}

/** Value for each millisecond. It is not finite for a handle that is missing or has no length. */
export function slopeOf(keys: readonly Key[], key: number, side: Side, axis: number): number {
  const [own, handle] = [curvePointOf(keys[key], axis), handleOf(keys, key, side, axis)];
  return handle ? (handle.value - own.value) / (handle.at - own.at) : Number.NaN;
}

/** Turns a handle about its key. It keeps its time, unless `share` gives it that much of its stretch. */
export function withSlope(
  keys: readonly Key[],
  key: number,
  side: Side,
  axis: number,
  slope: number,
  share?: number,
): readonly Key[] {
  const [own, handle] = [curvePointOf(keys[key], axis), handleOf(keys, key, side, axis)];
  if (handle === undefined || !Number.isFinite(slope)) {
    return keys;
  }
  const reach = share === undefined ? handle.at - own.at : share * (keys[key + side].at - own.at);
  return withHandle(keys, key, side, axis, { at: own.at + reach, value: own.value + slope * reach });
}

/** Handles are linked while they lie in one line, so that the curve has no corner at their key. */
export function isLinked(keys: readonly Key[], key: number, axis: number): boolean {
  const [before, after] = SIDES.map((side) => slopeOf(keys, key, side, axis));
  const steepness = SIDES.map((side) => stretchOf(keys, key, side, axis)).reduce(
    (sum, stretch) => sum + (stretch ? Math.abs(stretch.change / stretch.time) : 0),
    0,
  );
  return Math.abs(before - after) <= 0.06 * steepness;
}

/** After keys have moved without passing one another, gives each curved key that was linked its slope again. */
export function keptLinked(before: Picked, after: Picked, axis: number): Picked {
  if (before.keys.length !== after.keys.length || String(before.indices) !== String(after.indices)) {
    return after;
  }
  let { keys } = after;
  for (const key of new Set(before.indices.flatMap((index) => [index - 1, index, index + 1]))) {
    if (before.keys[key]?.ease && before.keys[key - 1]?.ease && isLinked(before.keys, key, axis)) {
      for (const side of SIDES) {
        keys = withSlope(keys, key, side, axis, slopeOf(before.keys, key, side, axis));
      }
    }
  }
  return { ...after, keys };
}

/**
 * Links the handles of the selected keys, so that the curve flows through them and never passes a neighbour's value.
 * It comes to rest at a peak and at either end, unless the ends have one value, as those of a loop do.
 */
export function smoothed(picked: Picked): Picked {
  if (picked.track.field === "deform") {
    // Its vertices share one curve, and have no slope in common.
    return changed(picked, () => ({ ease: NAMED_CURVES["ease-in-out"], segments: undefined }));
  }
  const values = picked.keys.map((key) => curvePointOf(key, 0));
  const last = values.length - 1;
  const isLoop = last > 1 && values[0].value === values[last].value;
  const slopeAfter = (index: number): number => {
    const from = isLoop ? (index + last) % last : index;
    return (values[from + 1]?.value - values[from]?.value) / (values[from + 1]?.at - values[from]?.at) || 0;
  };
  const curved = new Set(picked.indices.flatMap((index) => [index - 1, index]));
  let keys: readonly Key[] = picked.keys.map((key, index) =>
    curved.has(index) && typeof key.ease === "string" ? { ...key, ease: undefined } : key,
  );
  for (const key of picked.indices) {
    const [before, after] = [slopeAfter(key - 1), slopeAfter(key)];
    const slope = before * after > 0 ? 2 / (1 / before + 1 / after) : 0;
    for (const side of SIDES) {
      keys = withSlope(keys, key, side, 0, slope, 1 / 3);
    }
  }
  return { ...picked, keys };
}
