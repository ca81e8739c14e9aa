import { grown } from "../../base/grown.js";
import type { Box } from "../../draw/dirty-rects.js";
import type { Space } from "../space.js";
import type { Sprite } from "../sprite.js";

// An entry is a record, with its sprite's place in the draw order and a circle that it stays within.
const Z = 0;
const Y = 1;
const ROW = 2;
const X = 3;
/** NaN once its sprite has left. */
const RADIUS = 4;
const RECORD = 5;
const ENTRY = 6;

export type Entry = readonly [z: number, y: number, row: number, x: number, radius: number, record: number];

/** Of the size of the space's own culling rectangle, on each side. */
const MARGIN = 1 / 8;
/** Each costs a little in every frame, and a new order costs a look at all entries. */
const MOST_GAPS = 512;

/** The scenery of one space in drawing order, and the part of it that is in or near the view. */
export class SpaceOrder {
  /** The records in view. It is replaced, and never changed. */
  shown = new Float32Array(0);
  /** Rising places in `shown` of those that have left since. */
  gaps: number[] = [];
  /** Whether any of those shown has a track. */
  moves = false;
  /** The records that have not left. */
  liveCount = 0;
  /** The draw order of the sprite that `rank` and `remove` look for. */
  z = 0;
  y = 0;
  row = 0;
  private entries = new Float64Array(0);
  private count = 0;
  private sortsByY: boolean;
  /** By entry: how many of those before it are shown. */
  private places = new Int32Array(1);
  /** By place in `shown`: its entry, and its order among those of one `z`. `rank` reads less memory in these. */
  private indices = new Int32Array(0);
  private ys = new Float64Array(0);
  private rows = new Int32Array(0);
  /** The places in `shown` that have the `z` that was last looked for. */
  private readonly level = { z: NaN, start: 0, end: 0 };
  /** What `shown` was culled to; undefined if it is out of date. */
  private view: Box | undefined = undefined;

  /** `epoch` is the space's time that its records take as 0. */
  constructor(
    readonly space: Space<Sprite>,
    readonly epoch: number,
    private readonly hasTracks: (record: number) => boolean,
  ) {
    this.sortsByY = space.sortsByY;
  }

  add(added: Entry[]): void {
    const { sortsByY } = this;
    added.sort(
      (first, second) =>
        first[Z] - second[Z] || (sortsByY ? first[Y] - second[Y] : 0) || first[ROW] - second[ROW],
    );
    this.closeGaps();
    const count = this.count + added.length;
    if (count * ENTRY > this.entries.length) {
      this.entries = grown(this.entries, Math.ceil(1.25 * count) * ENTRY);
    }
    // The two are merged from their ends.
    for (let index = added.length - 1, end = this.count; index >= 0; index--) {
      const entry = added[index];
      this.z = entry[Z];
      this.y = entry[Y];
      this.row = entry[ROW];
      const start = this.search(0, end);
      this.entries.copyWithin((start + index + 1) * ENTRY, start * ENTRY, end * ENTRY);
      this.entries.set(entry, (start + index) * ENTRY);
      end = start;
    }
    this.liveCount = this.count = count;
    this.view = undefined;
  }

  /** Takes out the `count` records of a sprite. */
  remove(count: number): void {
    const { entries, places, gaps } = this;
    const first = this.search(0, this.count);
    this.liveCount -= count;
    for (let index = first; index < first + count; index++) {
      entries[index * ENTRY + RADIUS] = NaN;
      if (this.view !== undefined && places[index + 1] > places[index]) {
        gaps.splice(gaps.findLastIndex((gap) => gap < places[index]) + 1, 0, places[index]);
        this.view = gaps.length > MOST_GAPS ? undefined : this.view;
      }
    }
  }

  /** For sprites that have other rows, in the same order. */
  renumber(rowOf: (record: number) => number): void {
    this.closeGaps();
    this.view = undefined;
    for (let at = 0; at < this.count * ENTRY; at += ENTRY) {
      this.entries[at + ROW] = rowOf(this.entries[at + RECORD]);
    }
  }

  /** Brings `shown` up to date with a space of which some part is in view. */
  update(): void {
    const { left, top, right, bottom, sortsByY } = this.space;
    if (sortsByY !== this.sortsByY) {
      this.closeGaps();
      const all = Array.from({ length: this.count }, (_, index) => this.entryAt(index));
      this.sortsByY = sortsByY;
      this.liveCount = this.count = 0;
      this.add(all);
    }
    const { view } = this;
    const holds =
      view && view.left <= left && view.top <= top && view.right >= right && view.bottom >= bottom;
    if (!holds || view.right - view.left > 2 * (right - left)) {
      const [across, down] = [(right - left) * MARGIN, (bottom - top) * MARGIN];
      this.cull({ left: left - across, top: top - down, right: right + across, bottom: bottom + down });
    }
  }

  /** The first place in `shown`, from `from` on, that is not drawn before the sprite. It is likely to lie about `step` further. */
  rank(from: number, step: number): number {
    if (this.z !== this.level.z) {
      this.findLevel();
    }
    const { ys, rows, row, level } = this;
    const y = this.sortsByY ? this.y : 0;
    let low = Math.max(from, level.start);
    let high = level.end;
    // It strides ahead until it has gone too far, and then halves.
    for (let stride = step; low < high; stride *= 2) {
      const probe = Math.min(low + stride - 1, (low + high) >> 1);
      if (ys[probe] < y || (ys[probe] === y && rows[probe] < row)) {
        low = probe + 1;
      } else {
        high = probe;
      }
    }
    return low;
  }

  /** The last place in `shown` from `start` and before `end` whose circle comes this near to a point; else `start - 1`. */
  findNear(start: number, end: number, x: number, y: number, distance: number): number {
    const { entries, indices } = this;
    let place = end - 1;
    for (; place >= start; place--) {
      const at = indices[place] * ENTRY;
      const across = entries[at + X] - x;
      const down = entries[at + Y] - y;
      const radius = entries[at + RADIUS] + distance;
      if (across * across + down * down <= radius * radius) {
        break;
      }
    }
    return place;
  }

  private findLevel(): void {
    const { level, y, row } = this;
    this.y = this.row = -Infinity;
    level.start = this.places[this.search(0, this.count)];
    this.y = this.row = Infinity;
    level.end = this.places[this.search(0, this.count)];
    level.z = this.z;
    this.y = y;
    this.row = row;
  }

  private isBelow(index: number): boolean {
    const { entries } = this;
    const at = index * ENTRY;
    if (entries[at + Z] !== this.z) {
      return entries[at + Z] < this.z;
    }
    return this.sortsByY && entries[at + Y] !== this.y
      ? entries[at + Y] < this.y
      : entries[at + ROW] < this.row;
  }

  private search(from: number, end: number): number {
    let low = from;
    let high = end;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.isBelow(middle)) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  private entryAt(index: number): Entry {
    const [z, y, row, x, radius, record] = this.entries.subarray(index * ENTRY, (index + 1) * ENTRY);
    return [z, y, row, x, radius, record];
  }

  private closeGaps(): void {
    const { entries, count } = this;
    if (this.liveCount < count) {
      let end = 0;
      for (let at = 0; at < count * ENTRY; at++) {
        if (at % ENTRY === 0 && Number.isNaN(entries[at + RADIUS])) {
          at += ENTRY - 1;
        } else {
          entries[end++] = entries[at];
        }
      }
      this.count = this.liveCount;
      this.view = undefined;
    }
  }

  private cull(view: Box): void {
    const { entries, count, shown: before } = this;
    const { left, top, right, bottom } = view;
    if (this.indices.length <= count) {
      this.places = new Int32Array(entries.length / ENTRY + 1);
      this.indices = new Int32Array(this.places.length);
      this.ys = new Float64Array(this.places.length);
      this.rows = new Int32Array(this.places.length);
    }
    const { places, indices, ys, rows, sortsByY } = this;
    let end = 0;
    for (let index = 0; index < count; index++) {
      const x = entries[index * ENTRY + X];
      const y = entries[index * ENTRY + Y];
      const radius = entries[index * ENTRY + RADIUS];
      places[index] = end;
      indices[end] = index;
      end += +(x + radius >= left) & +(x - radius <= right) & +(y + radius >= top) & +(y - radius <= bottom);
    }
    places[count] = end;
    const shown = new Float32Array(end);
    let differs = end !== before.length;
    for (let place = 0; place < end; place++) {
      const at = indices[place] * ENTRY;
      ys[place] = sortsByY ? entries[at + Y] : 0;
      rows[place] = entries[at + ROW];
      shown[place] = entries[at + RECORD];
      differs ||= shown[place] !== before[place];
    }
    // Keeping an equal one spares its upload.
    if (differs) {
      this.shown = shown;
      this.moves = shown.some(this.hasTracks);
    }
    this.gaps = [];
    this.level.z = NaN;
    this.view = view;
  }
}
