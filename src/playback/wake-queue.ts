import { BucketSort } from "../base/bucket-sort.js";
import { grown } from "../base/grown.js";
import { DELIVERED, type Playhead, ROW_LENGTH, SINCE } from "./playhead.js";
import type { Rows } from "./rows.js";
import { WakeHeap } from "./wake-heap.js";

/** Rows that are read ahead together: enough for the reads to overlap, and few enough to stay in the cache. */
const BATCH = 64;

/**
 * Rows that are to be woken, soonest first. Of two at one time the lower row is first, so that ties fall the same way
 * at any step size. Most are known when an update begins, and are sorted once. Those that come later go into a heap.
 */
export class WakeQueue {
  /** The soonest's. The row is -1 if there is none. */
  row = -1;
  time = Infinity;
  /** Only there so that reading ahead is not optimised away. */
  sum = 0;
  private readonly heap = new WakeHeap();
  private readonly sorter = new BucketSort();
  /** Those from `next` up to `count` are still to be woken. */
  private due = new Int32Array(4);
  private next = 0;
  private count = 0;
  private isInHeap = false;

  constructor(private readonly rows: Rows<Playhead>) {}

  /** How many it has room for. */
  get capacity(): number {
    return this.due.length + this.heap.rows.length;
  }

  /** Call it before `addDue`. Some are left only if an error has ended an update early. */
  beginDue(): void {
    for (; this.next < this.count; this.next++) {
      this.heap.push(this.due[this.next], this.sorter.keys[this.next]);
    }
    this.next = this.count = 0;
  }

  /** Adds a row for the time of its wake. Rows must rise, and `sortDue` must follow the last. */
  addDue(row: number): void {
    if (this.count === this.due.length) {
      this.due = grown(this.due, 2 * this.count);
    }
    this.due[this.count++] = row;
  }

  sortDue(): void {
    this.sorter.sort(this.due, this.count, this.rows.wakes, 1, 0);
    this.readAhead();
    this.findSoonest();
  }

  push(row: number, time: number): void {
    this.heap.push(row, time);
    this.findSoonest();
  }

  /** Drops the soonest. */
  pop(): void {
    if (this.isInHeap) {
      this.heap.pop();
    } else if (++this.next % BATCH === 0) {
      this.readAhead();
    }
    this.findSoonest();
  }

  private findSoonest(): void {
    const { heap, next } = this;
    const hasDue = next < this.count;
    const row = hasDue ? this.due[next] : -1;
    const time = hasDue ? this.sorter.keys[next] : Infinity;
    this.isInHeap =
      heap.length > 0 && (!hasDue || heap.times[0] < time || (heap.times[0] === time && heap.rows[0] < row));
    this.row = this.isInHeap ? heap.rows[0] : row;
    this.time = this.isInHeap ? heap.times[0] : time;
  }

  /** Scattered reads in a short loop overlap. Among the real work, each would wait for memory in turn. */
  private readAhead(): void {
    const { due, next } = this;
    const { members, numbers, wakes } = this.rows;
    const end = Math.min(next + BATCH, this.count);
    let sum = 0;
    for (let index = next; index < end; index++) {
      const row = due[index];
      sum += numbers[row * ROW_LENGTH + SINCE] + numbers[row * ROW_LENGTH + DELIVERED] + wakes[row];
      const head = members[row];
      sum += head === undefined ? 0 : head.flags + +(typeof head.listeners === "function");
    }
    this.sum = sum;
  }
}
