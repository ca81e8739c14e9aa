// A path channel as a `Curve`, and back. It is stored as points while it is straight, and else as SVG data, in which a
// dwell is a segment of no length.

import svgpath from "svgpath";
import type { Route, RoutePoint } from "../inspector/channels/route.js";
import { LEAST_TRAVEL, pathOf } from "../keys/path-keys.js";
import { tidy } from "../ui/fields/numbers.js";
import type { Point } from "./camera.js";
import { type Curve, cubicOf, isStraight, type Knot, lengthOf, segmentsOf, withKnot } from "./curve.js";
import { between, distance, pointsOf, rounded, subtract } from "./geometry.js";

export function curveOf({ points = [], svg, closed = false, durations }: Route): Curve {
  if (svg === undefined) {
    return {
      closed,
      knots: points.map(([x, y, dwell], index) => ({ at: [x, y], dwell, time: durations?.[index] })),
    };
  }
  const knots: Knot[] = [];
  const times = [...(durations ?? [])];
  const changeLast = (changes: Partial<Knot>): void => {
    knots[knots.length - 1] = { ...knots[knots.length - 1], ...changes };
  };
  let start: Point = [0, 0];
  for (const [letter, ...numbers] of svgpath(svg).abs().unshort().segments) {
    const last = knots.at(-1);
    if (letter === "M" || last === undefined) {
      start = [numbers[0] ?? 0, numbers[1] ?? 0];
      knots.splice(-1, 1, ...(last ? [{ ...last, leaps: true }] : []), { at: start });
      continue;
    }
    const [pieces, time] = [piecesOf(letter, numbers, last.at, start), times.shift()];
    if (pieces.every((piece) => piece.every((point) => distance(point, last.at) === 0))) {
      changeLast({ dwell: time && time + (last.dwell ?? 0) });
      continue;
    }
    for (const piece of pieces) {
      const [from, at] = [knots[knots.length - 1].at, piece[piece.length - 1]];
      const handle = (control: Point, end: Point): Point | undefined =>
        piece.length > 1 && distance(control, end) > 0 ? subtract(control, end) : undefined;
      changeLast({ after: handle(piece[0], from), time: time && time / pieces.length });
      knots.push({ at, before: handle(piece[1], at) });
    }
  }
  const [first, last] = [knots[0], knots[knots.length - 1]];
  if (knots.length < 2 || distance(first.at, last.at) > 1e-9) {
    changeLast({ time: times.shift() });
    return { knots, closed };
  }
  return last.dwell || knots.length < 3
    ? { knots, closed: false }
    : { knots: [{ ...first, before: last.before }, ...knots.slice(1, -1)], closed: true };
}

/** One absolute command as lines, which are only their ends, and cubics, which have their two controls first. */
function piecesOf(letter: string, numbers: readonly number[], from: Point, start: Point): Point[][] {
  const points = pointsOf(numbers);
  switch (letter) {
    case "Z":
      return [[start]];
    case "H":
      return [[[numbers[0], from[1]]]];
    case "V":
      return [[[from[0], numbers[0]]]];
    case "Q":
      return [[between(from, points[0], 2 / 3), between(points[1], points[0], 2 / 3), points[1]]];
    case "A":
      return svgpath(`M${from}A${numbers}`)
        .unarc()
        .segments.slice(1)
        .map(([, ...rest]) => pointsOf(rest));
    default:
      return [points];
  }
}

/** The same path with a time for each segment: the one that it takes now. */
export function timed(route: Route): Curve {
  const curve = curveOf(route);
  if (route.durations !== undefined) {
    return curve;
  }
  const travel = pathOf(route).duration - curve.knots.reduce((sum, { dwell = 0 }) => sum + dwell, 0);
  const lengths = new Map(segmentsOf(curve).map((index) => [index, lengthOf(curve, index)]));
  const whole = [...lengths.values()].reduce((sum, length) => sum + length, 0);
  return [...lengths].reduce(
    (now, [index, length]) => withKnot(now, index, { time: (travel * length) / whole || 0 }),
    curve,
  );
}

/** A path after a change of its shape. Its dwells and its segments' times stay. */
export function reshape(route: Route, change: (curve: Curve) => Curve): Route {
  const curve = change(curveOf(route));
  const needsTimes = !isPolyline(curve) && curve.knots.some(({ dwell }) => dwell);
  return routeOf(route, needsTimes ? change(timed(route)) : curve);
}

export function routeOf(route: Route, curve: Curve): Route {
  const { knots } = curve;
  const segments = new Set(segmentsOf(curve));
  const isPoints = isPolyline(curve);
  const times = knots.flatMap(({ dwell, time }, index) => [
    ...(dwell && !isPoints ? [dwell] : []),
    ...(segments.has(index) ? [time] : []),
  ]);
  const timing =
    segments.size === 0
      ? { duration: pathOf(route).duration, speed: undefined, durations: undefined }
      : times.every((time) => time !== undefined) && {
          duration: undefined,
          speed: undefined,
          durations: times.map((time) => Math.max(tidy(time), LEAST_TRAVEL)),
        };
  const points = knots.map(({ at, dwell }): RoutePoint => (dwell ? [...rounded(at), dwell] : rounded(at)));
  const shape = isPoints ? { points, svg: undefined } : { points: undefined, svg: svgOf(curve) };
  return { ...route, ...shape, ...timing, closed: curve.closed || undefined };
}

export function svgOf(curve: Curve): string {
  const text = (...points: Point[]): string => points.flatMap((point) => rounded(point)).join(" ");
  const segments = new Set(segmentsOf(curve));
  return curve.knots
    .flatMap(({ at, dwell }, index) => {
      const [, first, second, to] = cubicOf(curve, index);
      const leaving = isStraight(curve, index) ? `L${text(to)}` : `C${text(first, second, to)}`;
      return [
        !segments.has(index - 1) && `M${text(at)}`,
        dwell && `L${text(at)}`,
        segments.has(index) && leaving,
      ];
    })
    .filter(Boolean)
    .join(" ");
}

function isPolyline(curve: Curve): boolean {
  return (
    curve.knots.slice(0, -1).every(({ leaps }) => !leaps) &&
    segmentsOf(curve).every((at) => isStraight(curve, at))
  );
}
