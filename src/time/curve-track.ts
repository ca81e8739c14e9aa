import { Breakpoints } from "./breakpoints.js";
import type { Curve } from "./curve.js";
import { Track } from "./track.js";

/** `target` is the place of its first value in a pose, and `width` the number of its values. */
export function curveTrack(
  { passes, stretches, easing, closed }: Curve,
  target: number,
  width: number,
): Track {
  const easings = stretches.some((each) => each.easing) ? stretches.map((each) => each.easing) : undefined;
  const gaps = stretches.length - 1;
  const isEven =
    passes.duration >= 1e-3 && stretches.every(({ start }, key) => Math.abs(start * gaps - key) < 1e-14);
  // Exactly on a corner, a backward pass still has the direction of the stretch that it is leaving.
  if (isEven && passes.end === Infinity && !easing && !easings && (width < 3 || gaps === 1)) {
    const forth = stretches.slice(0, gaps);
    const back = forth.toReversed().map(({ from, change }) => ({
      from: from.map((value, axis) => value + change[axis] + (axis === 2 ? 180 : 0)),
      change: change.map((value) => -value),
    }));
    const ways = passes.firstWay ? [back, forth] : [forth, back];
    return new Track(
      target,
      width,
      ways.slice(0, 1 + passes.turns).flat(),
      passes.period,
      undefined,
      undefined,
      false,
    );
  }
  const starts = new Breakpoints(stretches.map(({ start }) => start));
  const shape = {
    passes,
    starts,
    rates: Float64Array.from(stretches, ({ rate }) => rate),
    easings,
    easing,
    closed,
  };
  return new Track(target, width, stretches, passes.period, undefined, shape, false);
}
