import type { Scope } from "../../model/scope.js";
import type { KeySpec } from "../../model/timeline-spec.js";
import { clamp01, refuseAt, tidy } from "./context.js";
import type { Tweened } from "./schema.js";

/** The `tweenEasing` that stands for no tween. */
const NO_TWEEN = -2;
/** The x of the first handle of the Bézier curve that is nearest to half a cosine. It is within 0.0002. */
const COSINE_HANDLE = 0.364212;
/** So many straight pieces cannot be told from the curve. */
const MOST_SEGMENTS = 256;

export interface Easing extends Pick<KeySpec, "ease" | "segments"> {
  /** For a curve of several parts: the progress at the end of each of its equal straight pieces but the last. */
  readonly samples?: readonly number[];
}

/** The way from a frame that lasts for `length` frames to the next. */
export function easingOf(
  { curve, tweenEasing: bend = NO_TWEEN }: Tweened,
  length: number,
  place: Scope,
): Easing {
  if (length === 0 || (curve.length === 0 && bend === NO_TWEEN)) {
    return { ease: "step" };
  }
  // The runtime plays a curve as this many straight pieces.
  const segments = length + 2;
  if (curve.length === 4) {
    const ease: Easing["ease"] = [clamp01(curve[0]), curve[1], clamp01(curve[2]), curve[3]];
    return segments > MOST_SEGMENTS ? { ease } : { ease, segments };
  }
  if (curve.length > 0) {
    return { samples: sampleCurve(curve, Math.min(segments, MOST_SEGMENTS), place) };
  }
  // Below 0 it is a share of a parabola that starts slowly, up to 1 of one that ends slowly, and above that of a cosine.
  const share = Math.round(100 * (bend > 1 ? bend - 1 : bend)) / 100;
  const slowed = COSINE_HANDLE * (1 - share);
  const handles =
    bend > 1
      ? [COSINE_HANDLE, slowed, 1 - COSINE_HANDLE, 1 - slowed]
      : [1 / 3, (1 + share) / 3, 2 / 3, (2 + share) / 3];
  return share === 0 ? {} : { ease: handles.map(tidy) as Easing["ease"] };
}

/** A curve lists its handles and inner knots, and perhaps its two ends as well. */
function sampleCurve(curve: readonly number[], pieces: number, place: Scope): number[] {
  const hasEnds = curve.length % 6 === 2 && curve.length > 2;
  if (!hasEnds && curve.length % 6 !== 4) {
    refuseAt(place.at("curve"), `must hold 4 numbers, and 6 more for each further part, not ${curve.length}`);
  }
  const points = hasEnds ? curve : [0, 0, ...curve, 1, 1];
  let start = 0;
  return Array.from({ length: pieces - 1 }, (_, index) => {
    const x = (index + 1) / pieces;
    while (start + 8 < points.length && points[start + 6] < x) start += 6;
    const part = points.slice(start, start + 8);
    // The runtime stretches the first and the last part over the whole frame, and games were made to look right in it.
    const isOuter = !hasEnds && (start === 0 || start + 8 === points.length);
    return heightAt(isOuter ? [0, 0, ...part.slice(2, 6), 1, 1] : part, x);
  });
}

function heightAt(part: readonly number[], x: number): number {
  const along = (axis: number, t: number): number =>
    (1 - t) ** 3 * part[axis] +
    3 * t * (1 - t) * ((1 - t) * part[axis + 2] + t * part[axis + 4]) +
    t ** 3 * part[axis + 6];
  let t = 0.5;
  for (let step = 0.25; step > 1e-7; step /= 2) {
    t += along(0, t) < x ? step : -step;
  }
  return along(1, t);
}
