import type { BoxTracer } from "./box-tracer.js";
import { STRAY } from "./box-tracer.js";
import { SPLIT, timeBetween } from "./instant.js";
import { DEPTH, length, MEETING_DEPTH, ROUGH_GAP, Separation, Shape } from "./shape.js";

/** Pixels. Boxes that move less than this between two samples are not looked at in between. */
const FINEST = 0.05;

/** Two boxes at one time. */
class Sample {
  time = 0;
  gap = 0;
  readonly first = new Shape();
  readonly second = new Shape();

  /** It may depend on whether they `did` just before. */
  overlaps(did: boolean): boolean {
    return this.gap < (did && (this.first.isRough || this.second.isRough) ? ROUGH_GAP : -MEETING_DEPTH);
  }

  /** The most that a corner of one box moves towards or away from the other, in a straight line to a later sample. */
  travelTo({ first, second }: Sample): number {
    const x = second.x - first.x - (this.second.x - this.first.x);
    const y = second.y - first.y - (this.second.y - this.first.y);
    return length(x, y) + first.changeFrom(this.first) + second.changeFrom(this.second);
  }
}

/** One of the two boxes. */
export class Side {
  slot = 0;
  form = 0;

  constructor(readonly tracer: BoxTracer) {}
}

/**
 * Finds when two boxes meet and part if one turns, grows or goes along a curve. It splits a span until the boxes are
 * too far apart, or too deep in each other, for the way that they travel in it.
 */
export class CurveSearch {
  /** Whether they overlap at the start, and then the times at which that changes. */
  overlapsAtFirst = false;
  readonly crossings: number[] = [];
  /** As far as the search has come. */
  private overlaps = false;
  private readonly samples: Sample[] = [];
  private readonly separation = new Separation();

  constructor(
    private readonly first: Side,
    private readonly second: Side,
  ) {}

  /** Boxes that `overlap` already stay so more easily than others meet, so that rounding cannot part them. */
  search(from: number, to: number, overlap: boolean): void {
    const start = this.sample(0, from);
    start.gap -= overlap ? MEETING_DEPTH - DEPTH : 0;
    this.overlapsAtFirst = this.overlaps = start.overlaps(overlap);
    this.crossings.length = 0;
    // A span without an end is one in which nothing moves.
    if (to < Infinity) {
      this.split(start, this.sample(1, to), 2);
    }
  }

  private split(start: Sample, end: Sample, depth: number): void {
    const { overlaps } = this;
    const differs = end.overlaps(overlaps) !== overlaps;
    const time = timeBetween(start.time, end.time, SPLIT);
    if (!(time > start.time && time < end.time)) {
      if (differs) {
        this.crossings.push(end.time);
        this.overlaps = !overlaps;
      }
      return;
    }
    const middle = this.sample(depth, time);
    if (!differs && middle.overlaps(overlaps) === overlaps) {
      const missing = +(start.gap === Infinity) + +(middle.gap === Infinity) + +(end.gap === Infinity);
      const travel = start.travelTo(middle) + middle.travelTo(end);
      const isClear = travel < FINEST || Math.abs(start.gap) + Math.abs(end.gap) > STRAY * travel;
      if (missing === 3 || (missing === 0 && isClear)) {
        return;
      }
    }
    this.split(start, middle, depth + 1);
    this.split(middle, end, depth + 1);
  }

  private sample(depth: number, time: number): Sample {
    const { first, second, separation } = this;
    this.samples[depth] ??= new Sample();
    const sample = this.samples[depth];
    first.tracer.sample(first.slot, first.form, time, sample.first);
    second.tracer.sample(second.slot, second.form, time, sample.second);
    separation.measure(sample.first, sample.second);
    sample.time = time;
    sample.gap = separation.gap;
    return sample;
  }
}
