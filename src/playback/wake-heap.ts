import { grown } from "../base/grown.js";

/**
 * A binary heap of rows, by their times and then by their numbers. It is in typed arrays, since an update may put
 * thousands through it.
 */
export class WakeHeap {
  length = 0;
  /** The first of each is the soonest's. */
  times = new Float64Array(4);
  rows = new Int32Array(4);

  push(row: number, time: number): void {
    if (this.length + 1 === this.rows.length) {
      this.times = grown(this.times, 2 * this.times.length);
      this.rows = grown(this.rows, 2 * this.rows.length);
    }
    this.siftUp(this.length++, row, time);
  }

  /** Drops the soonest. */
  pop(): void {
    const { times, rows } = this;
    const last = --this.length;
    let gap = 0;
    // The gap sinks all the way, with no branch to guess, and the last entry then seldom has to rise.
    for (let child = 1; child < last; child = 2 * gap + 1) {
      const left = times[child];
      const right = times[child + 1];
      child += left === right ? +(rows[child + 1] < rows[child]) : +(right < left);
      if (child === last) {
        break;
      }
      times[gap] = times[child];
      rows[gap] = rows[child];
      gap = child;
    }
    this.siftUp(gap, rows[last], times[last]);
  }

  private siftUp(from: number, row: number, time: number): void {
    const { times, rows } = this;
    let at = from;
    for (let parent = (at - 1) >> 1; at > 0; at = parent, parent = (at - 1) >> 1) {
      if (times[parent] < time || (times[parent] === time && rows[parent] <= row)) {
        break;
      }
      times[at] = times[parent];
      rows[at] = rows[parent];
    }
    times[at] = time;
    rows[at] = row;
  }
}
