import { Breakpoints, runningTotals } from "../time/breakpoints.js";
import { type Easing, linear } from "../time/easing.js";
import { Passes, type Repetition } from "../time/passes.js";
import { lengthOf, type Outline } from "./outline.js";
import { fillAngles, type PathCursor, type Track } from "./track.js";

/** A stretch of even movement or of standing still. */
interface Leg {
  readonly from: { readonly x: number; readonly y: number };
  readonly to: { readonly x: number; readonly y: number };
  readonly duration: number;
  readonly startAngle: number;
  readonly endAngle: number;
}

// One row of the table for each leg.
const X = 0;
const Y = 1;
const DX = 2;
const DY = 3;
const ANGLE = 4;
const TURN = 5;
/** 1 over the leg's share of the pass; 0 for a leg that takes no time. */
const RATE = 6;
const ROW = 7;

/** Moves along an outline, at an even speed between two stops. */
export class GlideTrack implements Track {
  readonly end: number;
  readonly period: number;
  readonly duration: number;
  readonly size: number;
  private readonly passes: Passes;
  private readonly starts: Breakpoints;
  private readonly table: Float64Array;
  private readonly easing: Easing | undefined;
  private readonly closed: boolean;
  private readonly endX: number;
  private readonly endY: number;

  /** `travelTimes` has the milliseconds that it takes to reach each stop, and `duration` is the whole pass. */
  constructor(
    outline: Outline,
    travelTimes: readonly number[],
    duration: number,
    easing: Easing,
    repetition: Repetition,
  ) {
    const legs = legsOf(outline, travelTimes);
    const totals = runningTotals(legs.map((leg) => leg.duration));
    const angles = fillAngles(legs.flatMap((leg) => [leg.startAngle, leg.endAngle]));
    this.table = new Float64Array(legs.length * ROW);
    legs.forEach(({ from, to, duration: time }, index) => {
      const [angle, endAngle] = [angles[2 * index], angles[2 * index + 1]];
      const turn = endAngle - angle - 360 * Math.round((endAngle - angle) / 360);
      const rate = time > 0 ? duration / time : 0;
      this.table.set([from.x, from.y, to.x - from.x, to.y - from.y, angle, turn, rate], index * ROW);
    });
    this.starts = new Breakpoints(totals.slice(0, -1).map((start) => start / duration));
    this.passes = new Passes(duration, repetition);
    this.duration = duration;
    this.size = legs.length;
    this.end = this.passes.end;
    this.period = this.passes.period;
    this.easing = easing === linear ? undefined : easing;
    this.closed = outline.closed;
    this.endX = legs[legs.length - 1].to.x;
    this.endY = legs[legs.length - 1].to.y;
  }

  /** An easing that overshoots goes on round a closed path, and straight on past the ends of an open one. */
  sample(cursor: PathCursor): void {
    const { table, starts } = this;
    this.passes.locate(cursor);
    if (this.easing !== undefined) {
      this.easing(cursor);
      if (this.closed && (cursor.progress < 0 || cursor.progress > 1)) {
        cursor.progress -= Math.floor(cursor.progress);
      }
    }
    cursor.probe = cursor.progress + cursor.slack;
    const leg = starts.find(cursor);
    const row = leg * ROW;
    const along = (cursor.progress - starts.positions[leg]) * table[row + RATE];
    // Rounding would leave a finished path a hair off its last point.
    const isAtEnd = cursor.progress === 1;
    cursor.pathX = isAtEnd ? this.endX : table[row + X] + table[row + DX] * along;
    cursor.pathY = isAtEnd ? this.endY : table[row + Y] + table[row + DY] * along;
    const angle = table[row + ANGLE] + table[row + TURN] * Math.min(Math.max(along, 0), 1);
    cursor.pathAngle = cursor.backward ? angle + 180 : angle;
  }
}

function legsOf({ stops }: Outline, travelTimes: readonly number[]): Leg[] {
  const legs: Leg[] = [];
  const stand = (at: Leg["from"], duration: number): void => {
    legs.push({ from: at, to: at, duration, startAngle: NaN, endAngle: NaN });
  };
  stops.forEach((stop, index) => {
    const length = lengthOf(stop.pieces);
    const travels = length > 0 && travelTimes[index] > 0;
    let from: Leg["from"] = stops[index - 1];
    for (const piece of travels ? stop.pieces : []) {
      if (piece.length > 0) {
        const duration = (travelTimes[index] * piece.length) / length;
        legs.push({ from, to: piece, duration, startAngle: piece.startAngle, endAngle: piece.endAngle });
      }
      from = piece;
    }
    const standing = stop.dwell + (travels ? 0 : travelTimes[index]);
    // A last stop that is reached by a leap still has to show once the path has stopped.
    if (standing > 0 || (!travels && index === stops.length - 1)) {
      stand(stop, standing);
    }
  });
  return legs;
}
