import type { Cursor } from "./cursor.js";

/** Positions that never fall, with a bucket index: a look-up takes constant time and keeps no state. */
export class Breakpoints {
  readonly positions: Float64Array;
  readonly bucketsPerUnit: number;
  /** For each bucket, the last position that lies in an earlier one. */
  readonly lastBefore: Int32Array;

  /** `positions` has at least one entry, and none is negative. */
  constructor(positions: ArrayLike<number>) {
    this.positions = Float64Array.from(positions);
    const count = positions.length;
    const span = positions[count - 1];
    // With many more buckets than positions, a look-up seldom has to choose, so its branches are predictable.
    const buckets = Math.min(count * 16, count * 2 + 256);
    this.bucketsPerUnit = span > 1e-12 ? buckets / span : 0;
    this.lastBefore = new Int32Array(buckets + 2);
    let last = 0;
    for (let bucket = 0; bucket < buckets + 2; bucket++) {
      while (last + 1 < count && Math.floor(positions[last + 1] * this.bucketsPerUnit) < bucket) {
        last++;
      }
      this.lastBefore[bucket] = last;
    }
  }

  /** The index of the last position at or before `cursor.probe`; 0 if there is none. */
  find(cursor: Cursor): number {
    const { positions, lastBefore } = this;
    const probe = cursor.probe;
    const bucket = Math.min(Math.max(probe * this.bucketsPerUnit, 0), lastBefore.length - 2) | 0;
    let low = lastBefore[bucket];
    let high = lastBefore[bucket + 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (positions[middle] <= probe) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return low;
  }
}

/** The running totals of `lengths` from 0: one more entry than there are lengths. */
export function runningTotals(lengths: readonly number[]): number[] {
  const totals = [0];
  // Compensated summation: an hour of 1/60 s frames still meets its boundaries.
  let sum = 0;
  let lost = 0;
  for (const length of lengths) {
    const corrected = length - lost;
    const next = sum + corrected;
    lost = next - sum - corrected;
    sum = next;
    totals.push(Math.max(sum, totals[totals.length - 1]));
  }
  return totals;
}
