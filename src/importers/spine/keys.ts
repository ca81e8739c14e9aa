// Spine's keys and curves as ours. A curve of 3.8 is in fractions of the way to the next key, as ours is. One of 4.x has
// its handles in seconds and in the key's own unit, with four numbers for each value of the key.
import { clamp } from "../../base/geometry.js";
import { LIMITS } from "../../base/limits.js";
import type { KeySpec, StepKeySpec } from "../../model/timeline-spec.js";
import type { Entry } from "./entry.js";

type Four = [number, number, number, number];

/** Handles this near to two equal values are only rounding. */
const FLAT = 1e-3;
/** A curve whose handles lie more than this many times its rise away is split in two. */
const STEEPEST = 100;

export interface Key {
  readonly entry: Entry;
  /** Milliseconds. */
  readonly at: number;
}

/** Reads the lists of keys of one animation, which lasts until the last of them. */
export class KeyReader {
  duration = 0;

  constructor(private readonly version: number) {}

  list(owner: Entry, name: string): Key[] {
    let previous = 0;
    return owner.list(name).map((entry) => {
      const at = millisecondsOf(entry.within("time", 0, LIMITS.magnitude, 0));
      if (at < previous) {
        entry.fail("is before that of the previous key", "time");
      }
      previous = at;
      this.duration = Math.max(this.duration, at);
      return { entry, at };
    });
  }

  /**
   * The keys of the value at `index` among those that each key holds. `rows` has those values as the file does, and
   * `sign` turns them over.
   */
  channel(keys: readonly Key[], rows: readonly (readonly number[])[], index: number, sign = 1): KeySpec[] {
    return keys.flatMap((key, at) => {
      const made = this.leave(key, keys[at + 1], rows[at][index], rows[at + 1]?.[index], index);
      return made.map((each) => ({ ...each, value: 0 + sign * each.value }));
    });
  }

  /** The key, with its way to the next. A curve that no ease describes takes a second key. */
  leave({ entry, at }: Key, next: Key | undefined, value: number, target: number, index = 0): KeySpec[] {
    const curve = entry.raw("curve");
    entry.ignore("c2", "c3", "c4");
    if (curve === undefined || curve === "linear" || next === undefined || next.at === at) {
      return [{ at, value }];
    }
    if (curve === "stepped") {
      return [{ at, value, ease: "step" }];
    }
    if (this.version < 4) {
      const [x1, y1, x2, y2] = Array.isArray(curve)
        ? handlesOf(entry, 0)
        : [entry.number("curve"), entry.number("c2", 0), entry.number("c3", 1), entry.number("c4", 1)];
      return [{ at, value, ease: [clamp(x1, 0, 1), y1, clamp(x2, 0, 1), y2] }];
    }
    const [time1, value1, time2, value2] = handlesOf(entry, index);
    const [first, second] = [time1, time2].map((time) => Math.min(Math.max(1000 * time, at), next.at));
    return keysOfCurve([at, first, second, next.at], [value, value1, value2, target]);
  }
}

/** Keys that change nothing are left out. */
export function steps<Value>(keys: readonly Key[], read: (entry: Entry) => Value): StepKeySpec<Value>[] {
  const all = keys.map(({ entry, at }) => ({ at, value: read(entry) }));
  return all.filter(({ value }, index) => value !== all[index - 1]?.value);
}

/** To a microsecond, which drops the noise of single precision. */
export function millisecondsOf(seconds: number): number {
  return Math.round(seconds * 1e6) / 1e3;
}

function handlesOf(entry: Entry, index: number): number[] {
  const handles = entry.numbers("curve").slice(4 * index, 4 * index + 4);
  return handles.length === 4
    ? handles
    : entry.fail("must have four numbers for each value of its key", "curve");
}

function keysOfCurve(times: Four, values: Four): KeySpec[] {
  const [start, first, second, end] = values;
  const bulge = Math.max(Math.abs(first - start), Math.abs(second - end));
  if (bulge <= STEEPEST * Math.abs(end - start) || bulge <= FLAT) {
    return [keyOfCurve(times, values)];
  }
  // A curve that swings to both sides passes its starting value halfway, so it is cut where it is farthest from that.
  const [share] = [0.5, 0.25, 0.75].sort(
    (a, b) => Math.abs(split(values, b)[1][0] - start) - Math.abs(split(values, a)[1][0] - start),
  );
  const halves = split(values, share);
  return split(times, share).map((half, index) => keyOfCurve(half, halves[index]));
}

function keyOfCurve([at, time1, time2, end]: Four, [value, value1, value2, target]: Four): KeySpec {
  const round = (fraction: number): number => 0 + Math.round(fraction * 1e5) / 1e5;
  const x = (time: number): number => round(clamp((time - at) / (end - at), 0, 1));
  const y = (handle: number): number => round((handle - value) / (target - value));
  const ease: Four = [x(time1), y(value1), x(time2), y(value2)];
  return ease.every((number) => Math.abs(number) <= 2 * STEEPEST) ? { at, value, ease } : { at, value };
}

/** De Casteljau's two halves of a cubic Bézier curve. */
function split([a, b, c, d]: Four, share: number): [Four, Four] {
  const mix = (from: number, to: number): number => from + (to - from) * share;
  const [ab, bc, cd] = [mix(a, b), mix(b, c), mix(c, d)];
  const [abc, bcd] = [mix(ab, bc), mix(bc, cd)];
  const middle = mix(abc, bcd);
  return [
    [a, ab, abc, middle],
    [middle, bcd, cd, d],
  ];
}
