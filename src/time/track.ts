import type { Breakpoints } from "./breakpoints.js";
import { type Cursor, EPSILON } from "./cursor.js";
import { type Curve, easePass, type Stretch } from "./curve.js";
import type { Easing } from "./easing.js";
import type { Passes } from "./passes.js";
import type { Steps } from "./steps.js";

/** A key holds up to three values, each followed by its change up to the next key. */
export const KEY = 6;

type Key = Pick<Stretch, "from" | "change">;

/** The clock of a track that moves smoothly, and the shape of its movement. */
interface Shape extends Pick<Curve, "easing" | "closed"> {
  readonly passes: Passes;
  /** Where each key lies in a pass, and 1 over the gap to the next. */
  readonly starts: Breakpoints;
  readonly rates: Float64Array;
  readonly easings: readonly (Easing | undefined)[] | undefined;
}

/**
 * Keys that animate one to three neighbouring values of a pose, on a clock of their own. A third value is a direction
 * in degrees; the others may mean anything. It never changes, and sampling it allocates nothing.
 */
export class Track {
  readonly keys: Float64Array;
  /** If it is endless, and its keys are evenly spread and not eased: how many it has, and passes in a millisecond. */
  readonly evenKeys: number;
  readonly keyRate: number;
  readonly cycleRate: number;
  /** The milliseconds for which each of those keeps its values; 0 if they change smoothly. */
  readonly hold: number;

  /** `target` is the place of its first value in a pose. An even track needs no clock but its `period`. */
  constructor(
    readonly target: number,
    readonly width: number,
    keys: readonly Key[],
    readonly period: number,
    readonly steps: Steps | undefined,
    readonly shape: Shape | undefined,
    isStepped: boolean,
  ) {
    this.keys = new Float64Array(keys.length * KEY);
    for (const [key, { from, change }] of keys.entries()) {
      this.keys.set(
        from.flatMap((value, axis) => [value, change[axis] ?? 0]),
        key * KEY,
      );
    }
    this.evenKeys = steps === undefined && shape === undefined ? keys.length : 0;
    this.keyRate = keys.length / period;
    this.cycleRate = 1 / period;
    this.hold = isStepped ? period / keys.length : 0;
  }

  /** `values` has those of each step of the cycle. `opening` stands in for the first of them in the first pass. */
  static ofSteps(steps: Steps, values: readonly number[][], target: number, opening?: number[]): Track {
    const isEven = steps.stepsPerUnit > 0 && steps.end === Infinity && opening === undefined;
    const keys = (isEven ? values : [...values, opening ?? values[0]]).map((from) => ({ from, change: [] }));
    return new Track(
      target,
      values[0].length,
      keys,
      steps.period,
      isEven ? undefined : steps,
      undefined,
      true,
    );
  }
}

/** Writes the values of each track at `cursor.time` into a pose, and lowers `cursor.still` to when they next change. */
export function sampleTracks(tracks: readonly Track[], cursor: Cursor, pose: Float64Array): void {
  const { time } = cursor;
  const ahead = time + EPSILON;
  for (let index = 0; index < tracks.length; index++) {
    const track = tracks[index];
    const { target, width, keys, evenKeys } = track;
    if (evenKeys === 0) {
      sampleUneven(track, cursor, pose);
      continue;
    }
    const { period, keyRate, cycleRate, hold } = track;
    const start = Math.floor(ahead * cycleRate) * period;
    let key = ((ahead - start) * keyRate) | 0;
    if (key >>> 0 >= evenKeys) {
      key = key < 0 ? 0 : evenKeys - 1;
    }
    const along = (time - start) * keyRate - key;
    const at = key * KEY;
    if (hold === 0) {
      cursor.still = 0;
    } else {
      cursor.still = Math.min(cursor.still, (1 - along) * hold);
      cursor.key = key;
    }
    pose[target] = keys[at] + keys[at + 1] * along;
    if (width > 1) {
      pose[target + 1] = keys[at + 2] + keys[at + 3] * along;
      if (width > 2) {
        pose[target + 2] = keys[at + 4] + keys[at + 5] * along;
      }
    }
  }
}

function sampleUneven(
  { target, width, keys, steps, shape }: Track,
  cursor: Cursor,
  pose: Float64Array,
): void {
  let key = 0;
  let turn = 0;
  cursor.progress = 0;
  cursor.backward = false;
  if (steps !== undefined) {
    key = steps.stepAt(cursor);
    cursor.key = key;
    key = key === 0 && cursor.time + EPSILON < steps.firstPassEnd ? steps.items.length : key;
  } else if (shape !== undefined) {
    const { passes, starts, rates, easings } = shape;
    cursor.still = cursor.time >= passes.end ? cursor.still : 0;
    passes.locate(cursor);
    if (shape.easing !== undefined) {
      easePass(shape, cursor);
    }
    cursor.probe = cursor.progress + cursor.slack;
    key = starts.find(cursor);
    const progress = (cursor.progress - starts.positions[key]) * rates[key];
    // A path may overshoot its ends, but its direction does not.
    turn = Math.min(Math.max(progress, 0), 1);
    cursor.progress = width < 3 && progress < 0 ? 0 : progress;
    if (easings !== undefined) {
      cursor.slack *= rates[key];
      easings[key]?.(cursor);
    }
  }
  const at = key * KEY;
  pose[target] = keys[at] + keys[at + 1] * cursor.progress;
  if (width > 1) {
    pose[target + 1] = keys[at + 2] + keys[at + 3] * cursor.progress;
  }
  if (width > 2) {
    pose[target + 2] = keys[at + 4] + keys[at + 5] * turn + (cursor.backward ? 180 : 0);
  }
}
