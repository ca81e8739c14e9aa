// Keys and their curves as straight pieces, which are all that the kernel plays.
import type { KeySpec } from "../../model/timeline-spec.js";
import { Cursor } from "../../time/cursor.js";
import { cubicBezier } from "../../time/easing.js";

/** Points in the order of time, from time 0. Two at one time make a jump, and the last value holds. */
export interface Polyline {
  readonly times: number[];
  readonly values: number[];
}

/** How closely pieces follow a curve: within `tolerance`, unless that takes more than `halvings` of it. */
export interface Precision {
  readonly tolerance: number;
  readonly halvings: number;
}

/** `before` is the value until the first key. */
export function polylineOf(keys: readonly KeySpec[], before: number, precision: Precision): Polyline {
  const line: Polyline = { times: [0, keys[0].at], values: [before, before] };
  keys.forEach((key, index) => {
    const next = keys[index + 1] ?? key;
    addPoint(line, key.at, key.value);
    addCurve(line, key, next.at, next.value, precision);
  });
  return line;
}

export function addPoint({ times, values }: Polyline, time: number, value: number): void {
  if (time !== times.at(-1) || value !== values.at(-1)) {
    times.push(time);
    values.push(value);
  }
}

/** Adds the way from a key to a later time and value. */
export function addCurve(
  line: Polyline,
  { at, value, ease, segments }: KeySpec,
  end: number,
  target: number,
  { tolerance, halvings }: Precision,
): void {
  const add = (x: number, y: number): void =>
    addPoint(
      line,
      Math.min(Math.max(at + (end - at) * x, line.times.at(-1) ?? 0), end),
      value + (target - value) * y,
    );
  if (Array.isArray(ease) && target !== value && end > at) {
    if (segments === undefined) {
      subdivide(ease, 0, 1, tolerance / Math.abs(target - value), halvings, add);
    } else {
      const [easing, cursor] = [cubicBezier(...ease), new Cursor()];
      for (let piece = 1; piece < segments; piece++) {
        cursor.progress = piece / segments;
        easing(cursor);
        add(piece / segments, cursor.progress);
      }
    }
  }
  addPoint(line, end, ease === "step" ? value : target);
}

function bezier(first: number, second: number, t: number): number {
  return 3 * (1 - t) * t * ((1 - t) * first + t * second) + t * t * t;
}

/** Adds the points of a curve that lie strictly between two values of its parameter. */
function subdivide(
  ease: readonly number[],
  from: number,
  to: number,
  tolerance: number,
  halvings: number,
  add: (x: number, y: number) => void,
): void {
  const xAt = (share: number): number => bezier(ease[0], ease[2], from + (to - from) * share);
  const yAt = (share: number): number => bezier(ease[1], ease[3], from + (to - from) * share);
  const slope = (yAt(1) - yAt(0)) / (xAt(1) - xAt(0));
  const strays = (share: number): boolean =>
    Math.abs(yAt(0) + (xAt(share) - xAt(0)) * slope - yAt(share)) > tolerance;
  if (halvings > 0 && (strays(0.25) || strays(0.5) || strays(0.75))) {
    subdivide(ease, from, (from + to) / 2, tolerance, halvings - 1, add);
    add(xAt(0.5), yAt(0.5));
    subdivide(ease, (from + to) / 2, to, tolerance, halvings - 1, add);
  }
}
