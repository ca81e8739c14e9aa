import { Breakpoints } from "./breakpoints.js";
import { type Cursor, EPSILON } from "./cursor.js";
import type { Easing } from "./easing.js";
import type { Passes } from "./passes.js";

/** A part of a pass over which up to three values change in a straight line. */
export interface Stretch {
  /** As a fraction of the pass. Starts never fall, the first is 0, and the last stretch holds the final values. */
  readonly start: number;
  /** 1 over its share of the pass. */
  readonly rate: number;
  readonly from: readonly number[];
  readonly change: readonly number[];
  readonly easing?: Easing;
}

/** Values that change smoothly, pass after pass: a fade, a turn, a scale or a path. */
export interface Curve {
  readonly passes: Passes;
  readonly stretches: readonly Stretch[];
  /** Shapes the whole pass. Where it overshoots, the first and last stretches go on, unless the curve is `closed`. */
  readonly easing?: Easing;
  readonly closed?: boolean;
  /** Whether the third value is a direction, in degrees. It never overshoots, and turns round on a backward pass. */
  readonly hasDirection?: boolean;
}

/** Each curve has this many places in the results. */
export const CURVE_VALUES = 3;

/** A row of a table has each value, and then its change. */
const ROW = 2 * CURVE_VALUES;

export function easePass({ easing, closed }: Curve, cursor: Cursor): void {
  easing?.(cursor);
  if (closed && (cursor.progress < 0 || cursor.progress > 1)) {
    cursor.progress -= Math.floor(cursor.progress);
  }
}

/** One curve, as a table. Sampling keeps no state and allocates nothing. */
export class CurveSampler {
  private readonly passes: Passes;
  private readonly table: Float64Array;
  readonly starts: Breakpoints;
  private readonly rates: Float64Array;
  private readonly easings: readonly (Easing | undefined)[] | undefined;
  private readonly hasDirection: boolean;
  /** For an endless curve whose stretches are equally long and not eased: their number. Else 0. */
  readonly evenStretches: number;

  /** The values go to `results`, from `target` on. */
  constructor(
    readonly curve: Curve,
    private readonly results: Float64Array,
    readonly target: number,
  ) {
    const { passes, stretches } = curve;
    const rowOf = ({ from, change }: Stretch): number[] =>
      [0, 1, 2].flatMap((axis) => [from[axis] ?? 0, change[axis] ?? 0]);
    this.passes = passes;
    this.table = Float64Array.from(stretches.flatMap(rowOf));
    this.starts = new Breakpoints(stretches.map((stretch) => stretch.start));
    this.rates = Float64Array.from(stretches, (stretch) => stretch.rate);
    this.easings = stretches.some((stretch) => stretch.easing)
      ? stretches.map((stretch) => stretch.easing)
      : undefined;
    this.hasDirection = curve.hasDirection === true;
    const count = stretches.length - 1;
    const isEven =
      passes.duration >= 1e-3 &&
      stretches.every(({ start }, index) => Math.abs(start * count - index) < 1e-14);
    this.evenStretches = isEven && passes.end === Infinity && !curve.easing && !this.easings ? count : 0;
  }

  /** Fills its places in the results for `cursor.time`. */
  sample(cursor: Cursor): void {
    const { passes, table, results, target, evenStretches } = this;
    if (evenStretches === 0) {
      this.sampleAny(cursor);
      return;
    }
    // The inner loop of a large stage. A crowd's phases would make any branch random, so this is all arithmetic.
    const pass = Math.floor((cursor.time + EPSILON) * passes.rate);
    const backward = (pass & passes.turns) ^ passes.firstWay;
    const progress = (cursor.time - pass * passes.duration) * passes.rate;
    const place = (backward + Math.min(Math.max(progress, 0), 1) * (1 - 2 * backward)) * evenStretches;
    const stretch = (place + EPSILON * passes.rate * evenStretches) | 0;
    const row = Math.min(stretch, evenStretches) * ROW;
    const along = place - stretch;
    results[target] = table[row] + table[row + 1] * along;
    results[target + 1] = table[row + 2] + table[row + 3] * along;
    if (this.hasDirection) {
      results[target + 2] = table[row + 4] + table[row + 5] * along + 180 * backward;
    }
  }

  private sampleAny(cursor: Cursor): void {
    const { curve, table, results, target, starts, rates } = this;
    this.passes.locate(cursor);
    if (curve.easing !== undefined) {
      easePass(curve, cursor);
    }
    cursor.probe = cursor.progress + cursor.slack;
    const stretch = starts.find(cursor);
    const row = stretch * ROW;
    cursor.progress = (cursor.progress - starts.positions[stretch]) * rates[stretch];
    if (this.hasDirection) {
      const turn = table[row + 5] * Math.min(Math.max(cursor.progress, 0), 1);
      results[target + 2] = table[row + 4] + turn + (cursor.backward ? 180 : 0);
    } else if (cursor.progress < 0) {
      cursor.progress = 0;
    }
    if (this.easings !== undefined) {
      cursor.slack *= rates[stretch];
      this.easings[stretch]?.(cursor);
    }
    results[target] = table[row] + table[row + 1] * cursor.progress;
    results[target + 1] = table[row + 2] + table[row + 3] * cursor.progress;
  }
}
