import { runningTotals } from "../time/breakpoints.js";
import type { Curve, Stretch } from "../time/curve.js";
import { curveTrack } from "../time/curve-track.js";
import { type Easing, linear } from "../time/easing.js";
import { Passes, type Repetition } from "../time/passes.js";
import type { Track } from "../time/track.js";
import { lengthOf, type Outline } from "./outline.js";
import { fillAngles, type Trajectory } from "./trajectory.js";

/** A stretch of even movement or of standing still. */
interface Leg {
  readonly from: { readonly x: number; readonly y: number };
  readonly to: { readonly x: number; readonly y: number };
  readonly duration: number;
  readonly startAngle: number;
  readonly endAngle: number;
}

/** Moves along an outline, at an even speed between two stops. */
export class Glide implements Trajectory {
  readonly end: number;
  readonly period: number;
  readonly duration: number;
  readonly size: number;
  readonly curve: Curve;
  private madeTrack: Track | undefined = undefined;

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
    const stretches = legs.map(({ from, to, duration: time }, index): Stretch => {
      const [angle, endAngle] = [angles[2 * index], angles[2 * index + 1]];
      const turn = endAngle - angle - 360 * Math.round((endAngle - angle) / 360);
      return {
        start: Math.min(totals[index] / duration, 1),
        rate: time > 0 ? duration / time : 0,
        from: [from.x, from.y, angle],
        change: [to.x - from.x, to.y - from.y, turn],
      };
    });
    // The last stretch again, from its end: rounding would leave a finished path a hair off its last point.
    const { rate, from, change } = stretches[legs.length - 1];
    const { x, y } = legs[legs.length - 1].to;
    stretches.push({ start: 1, rate, from: [x, y, from[2] + change[2]], change: [change[0], change[1], 0] });
    const passes = new Passes(duration, repetition);
    this.curve = {
      passes,
      stretches,
      easing: easing === linear ? undefined : easing,
      closed: outline.closed,
    };
    this.duration = duration;
    this.size = legs.length;
    this.end = passes.end;
    this.period = passes.period;
  }

  get track(): Track {
    this.madeTrack ??= curveTrack(this.curve, 0, 3);
    return this.madeTrack;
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
