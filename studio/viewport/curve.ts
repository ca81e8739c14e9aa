// A path as points with Bézier handles, and what can be done to its shape.

import type { Point } from "./camera.js";
import { add, angleOf, between, distance, nearestTurn, subtract, times } from "./geometry.js";

export interface Knot {
  readonly at: Point;
  /** The handles of the segments that arrive and leave, from `at`. A segment with neither is straight. */
  readonly before?: Point;
  readonly after?: Point;
  /** Milliseconds of waiting here. */
  readonly dwell?: number;
  /** Milliseconds of the segment that leaves, if the segments have their own times. */
  readonly time?: number;
  /** No segment leaves it: the path leaps to the next knot. */
  readonly leaps?: boolean;
}

export interface Curve {
  readonly knots: readonly Knot[];
  readonly closed: boolean;
}

/** A place on the segment that leaves a knot. `share` is its Bézier parameter, 0..1. */
export interface Spot {
  readonly index: number;
  readonly share: number;
}

export type Side = "before" | "after";
type Cubic = readonly [Point, Point, Point, Point];

const SAMPLES = 64;
/** Handles within so many degrees of one line count as smooth. */
const SMOOTH_SLACK = 2;
/** A segment that is pulled nearer to its end than this would fly off. */
const LEAST_SHARE = 0.1;

/** The knots that a segment leaves. */
export function segmentsOf({ knots, closed }: Curve): number[] {
  return [...knots.keys()].filter((at) => !knots[at].leaps && (at < knots.length - 1 || closed));
}

function nextOf({ knots }: Curve, index: number): number {
  return (index + 1) % knots.length;
}

export function isStraight(curve: Curve, index: number): boolean {
  return curve.knots[index].after === undefined && curve.knots[nextOf(curve, index)].before === undefined;
}

/** A straight segment has its controls at its thirds, so that its parameter runs evenly. */
export function cubicOf(curve: Curve, index: number): Cubic {
  const [from, to] = [curve.knots[index], curve.knots[nextOf(curve, index)]];
  return isStraight(curve, index)
    ? [from.at, between(from.at, to.at, 1 / 3), between(from.at, to.at, 2 / 3), to.at]
    : [from.at, add(from.at, from.after ?? [0, 0]), add(to.at, to.before ?? [0, 0]), to.at];
}

export function pointOn(curve: Curve, { index, share }: Spot): Point {
  return halves(cubicOf(curve, index), share)[1][0];
}

export function lengthOf(curve: Curve, index: number): number {
  const points = Array.from({ length: SAMPLES + 1 }, (_, at) =>
    pointOn(curve, { index, share: at / SAMPLES }),
  );
  return points.slice(1).reduce((sum, point, at) => sum + distance(point, points[at]), 0);
}

/** Undefined for a path without segments. */
export function nearestSpot(curve: Curve, point: Point): Spot | undefined {
  let best: Spot | undefined;
  let least = Infinity;
  const search = (index: number, from: number, to: number): void => {
    for (let step = 0; step <= SAMPLES; step++) {
      const spot = { index, share: Math.min(Math.max(from + ((to - from) * step) / SAMPLES, 0), 1) };
      const gap = distance(pointOn(curve, spot), point);
      [best, least] = gap < least ? [spot, gap] : [best, least];
    }
  };
  for (const index of segmentsOf(curve)) {
    search(index, 0, 1);
  }
  if (best !== undefined) {
    search(best.index, best.share - 1 / SAMPLES, best.share + 1 / SAMPLES);
  }
  return best;
}

export function withKnot(curve: Curve, index: number, changes: Partial<Knot>): Curve {
  return { ...curve, knots: curve.knots.with(index, { ...curve.knots[index], ...changes }) };
}

export function isSmooth({ before, after }: Knot): boolean {
  const bend = before && after && nearestTurn(angleOf(before) - angleOf(after) + 180, 0);
  return bend !== undefined && Math.abs(bend) < SMOOTH_SLACK;
}

/** At a smooth knot, the other handle keeps in line unless this one `breaks` away. */
export function withHandle(curve: Curve, index: number, side: Side, handle: Point, breaks = false): Curve {
  const knot = curve.knots[index];
  const other = side === "before" ? "after" : "before";
  const reach = Math.hypot(...handle);
  const opposite =
    isSmooth(knot) && !breaks && reach > 0
      ? times(handle, -Math.hypot(...(knot[other] ?? [])) / reach)
      : knot[other];
  return withKnot(curve, index, { [side]: reach > 0 ? handle : undefined, [other]: opposite });
}

/** Pulls a spot of a segment along, by the least change of its two handles. */
export function bent(curve: Curve, { index, share }: Spot, move: Point): Curve {
  const [from, first, second, to] = cubicOf(curve, index);
  const at = Math.min(Math.max(share, LEAST_SHARE), 1 - LEAST_SHARE);
  const [early, late] = [3 * at * (1 - at) ** 2, 3 * at ** 2 * (1 - at)];
  const pulled = (control: Point, weight: number): Point =>
    add(control, times(move, weight / (early ** 2 + late ** 2)));
  const half = withHandle(curve, index, "after", subtract(pulled(first, early), from));
  return withHandle(half, nextOf(curve, index), "before", subtract(pulled(second, late), to));
}

/** Makes a smooth knot a corner, and any other smooth. An end has only the one handle. */
export function withOtherKind(curve: Curve, index: number): Curve {
  const { knots } = curve;
  const knot = knots[index];
  const leaving = segmentsOf(curve);
  const earlier = (index + knots.length - 1) % knots.length;
  const from = leaving.includes(earlier) ? knots[earlier].at : undefined;
  const to = leaving.includes(index) ? knots[nextOf(curve, index)].at : undefined;
  const way = subtract(to ?? knot.at, from ?? knot.at);
  const length = Math.hypot(...way);
  if (length === 0 || (from && to ? isSmooth(knot) : (knot.before ?? knot.after))) {
    return withKnot(curve, index, { before: undefined, after: undefined });
  }
  const toward = (end: Point | undefined, sign: number): Point | undefined =>
    end && times(way, (sign * distance(knot.at, end)) / (3 * length));
  return withKnot(curve, index, { before: toward(from, -1), after: toward(to, 1) });
}

/** Adds a knot on a segment, and leaves its shape and its timing as they are. */
export function split(curve: Curve, { index, share }: Spot): Curve {
  const [[from, first, second, at], [, third, fourth, to]] = halves(cubicOf(curve, index), share);
  const isLine = isStraight(curve, index);
  const handle = (control: Point, end: Point): Point | undefined =>
    isLine || distance(control, end) === 0 ? undefined : subtract(control, end);
  const ends = withKnot(withKnot(curve, index, { after: handle(first, from) }), nextOf(curve, index), {
    before: handle(fourth, to),
  });
  const added = { at, before: handle(second, at), after: handle(third, at) };
  const longer = { ...curve, knots: ends.knots.toSpliced(index + 1, 0, added) };
  const { time } = curve.knots[index];
  if (time === undefined) {
    return longer;
  }
  const [early, late] = [lengthOf(longer, index), lengthOf(longer, index + 1)];
  const part = time * (early / (early + late) || share);
  return withKnot(withKnot(longer, index, { time: part }), index + 1, { time: time - part });
}

/** The segments on either side become one, which takes the time of both. */
export function withoutKnot(curve: Curve, index: number): Curve {
  const { knots } = curve;
  const earlier = (index + knots.length - 1) % knots.length;
  const [{ time, leaps }, gone] = [knots[earlier], knots[index]];
  const joined = withKnot(curve, earlier, {
    time: time && time + (gone.time ?? 0),
    leaps: leaps || gone.leaps,
  });
  return { closed: curve.closed && knots.length > 2, knots: joined.knots.toSpliced(index, 1) };
}

/** The new segment takes as long as the one before it. */
export function withLastKnot(curve: Curve, at: Point): Curve {
  const last = curve.knots.length - 1;
  const time = curve.knots.findLast((knot) => knot.time !== undefined)?.time;
  return {
    ...curve,
    knots: [...withKnot(curve, last, { time }).knots, { at, time: curve.closed ? time : undefined }],
  };
}

function halves([from, first, second, to]: Cubic, share: number): [Cubic, Cubic] {
  const [early, inner, late] = [
    between(from, first, share),
    between(first, second, share),
    between(second, to, share),
  ];
  const [left, right] = [between(early, inner, share), between(inner, late, share)];
  const middle = between(left, right, share);
  return [
    [from, early, left, middle],
    [middle, right, late, to],
  ];
}
