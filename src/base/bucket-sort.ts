/** More buckets take longer to clear and add up, and fewer leave more to the insertion sort. */
const BUCKETS_PER_ROW = 2;
/** A bucket with more rows than this is spread over buckets of its own. */
const MOST_IN_BUCKET = 16;

/**
 * A stable sort of rows by one of their numbers. It spreads them over even buckets between the least number and the
 * greatest, and an insertion sort does the little that is left. Its time grows only with their count, however they
 * have moved. Each pass is a short loop in a method of its own, which engines optimise best.
 */
export class BucketSort {
  /** Left by `sort`: the numbers, in their order. */
  keys = new Float64Array(0);
  private unsortedKeys = new Float64Array(0);
  private unsortedRows = new Int32Array(0);
  private buckets = new Int32Array(0);
  private starts = new Int32Array(0);
  /** The start and the end of each range that is still to be spread. */
  private readonly ranges: number[] = [];
  private least = 0;
  private greatest = 0;

  /** Sorts the first `count` of `rows` in place, by `numbers[row * stride + column]`, none of which is NaN. */
  sort(rows: Int32Array, count: number, numbers: Float64Array, stride: number, column: number): void {
    const { ranges } = this;
    if (this.keys.length < count) {
      const room = Math.min(Math.ceil(count * 1.25), rows.length);
      this.keys = new Float64Array(room);
      this.unsortedKeys = new Float64Array(room);
      this.unsortedRows = new Int32Array(room);
      this.buckets = new Int32Array(room);
      this.starts = new Int32Array(room * BUCKETS_PER_ROW + 1);
    }
    for (ranges.push(0, count); ranges.length > 0; ) {
      const end = ranges.pop() as number;
      const start = ranges.pop() as number;
      const size = end - start;
      this.read(rows, start, size, numbers, stride, column);
      if (this.least < this.greatest) {
        this.findBuckets(size);
        this.countRows(size);
        this.findStarts(start, size);
        this.findPlaces(size);
        this.scatter(rows, size);
      } else {
        this.keys.fill(this.least, start, end);
      }
    }
    this.insert(rows, count);
  }

  private read(
    rows: Int32Array,
    start: number,
    size: number,
    numbers: Float64Array,
    stride: number,
    column: number,
  ): void {
    const { unsortedKeys, unsortedRows } = this;
    let least = Infinity;
    let greatest = -Infinity;
    for (let index = 0; index < size; index++) {
      const row = rows[start + index];
      const key = numbers[row * stride + column];
      unsortedRows[index] = row;
      unsortedKeys[index] = key;
      least = key < least ? key : least;
      greatest = key > greatest ? key : greatest;
    }
    this.least = least;
    this.greatest = greatest;
  }

  /** The least and the greatest always get different buckets, so each range is smaller than the one that it came from. */
  private findBuckets(size: number): void {
    const { unsortedKeys, buckets, least, greatest } = this;
    const scale = (size * BUCKETS_PER_ROW) / (greatest - least);
    if (scale > 0 && scale < Infinity) {
      for (let index = 0; index < size; index++) {
        buckets[index] = (unsortedKeys[index] - least) * scale;
      }
    } else {
      // The numbers are too far apart, or too close, to be scaled. They are split in two, at the middle if there is one.
      const middle = least / 2 + greatest / 2;
      const pivot = middle > least && middle < greatest ? middle : least;
      for (let index = 0; index < size; index++) {
        buckets[index] = +(unsortedKeys[index] > pivot);
      }
    }
  }

  private countRows(size: number): void {
    const { buckets, starts } = this;
    starts.fill(0, 0, size * BUCKETS_PER_ROW + 1);
    for (let index = 0; index < size; index++) {
      starts[buckets[index]]++;
    }
  }

  private findStarts(start: number, size: number): void {
    const { starts, ranges } = this;
    const last = size * BUCKETS_PER_ROW;
    for (let bucket = 0, next = start; bucket <= last; bucket++) {
      const held = starts[bucket];
      if (held > MOST_IN_BUCKET) {
        ranges.push(next, next + held);
      }
      starts[bucket] = next;
      next += held;
    }
  }

  /** Replaces each row's bucket by its place. */
  private findPlaces(size: number): void {
    const { buckets, starts } = this;
    for (let index = 0; index < size; index++) {
      buckets[index] = starts[buckets[index]]++;
    }
  }

  private scatter(rows: Int32Array, size: number): void {
    const { keys, unsortedKeys, unsortedRows, buckets } = this;
    for (let index = 0; index < size; index++) {
      const to = buckets[index];
      keys[to] = unsortedKeys[index];
      rows[to] = unsortedRows[index];
    }
  }

  private insert(rows: Int32Array, count: number): void {
    const { keys } = this;
    let greatest = -Infinity;
    for (let index = 0; index < count; index++) {
      const key = keys[index];
      if (key >= greatest) {
        greatest = key;
      } else {
        const row = rows[index];
        let to = index;
        do {
          keys[to] = keys[to - 1];
          rows[to] = rows[to - 1];
        } while (--to > 0 && key < keys[to - 1]);
        keys[to] = key;
        rows[to] = row;
      }
    }
  }
}
