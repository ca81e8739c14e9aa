import { cross } from "../../viewport/geometry.js";
import { edgesOf, type Point } from "../plane.js";
import type { Contour } from "./contours.js";

/** Cells that stay between an outline and what is visible, for the fringe that filtering gives a picture. */
export const MARGIN = 1;
/** The most steps of a contour that one edge replaces, in spacings. */
const LONGEST = 2.2;
/** A hole that is smaller than this, in squared spacings, is covered. */
const LEAST_HOLE = 0.25;

/** An edge in place of the points of a contour from `first` to `last`. */
interface Chord {
  readonly a: Point;
  readonly b: Point;
  readonly first: number;
  readonly last: number;
  /** How far each point of the contour may be from its edge. */
  readonly limits: Float32Array;
}

/**
 * Polygons in place of contours, with edges near `spacing` long that stray by at most `tolerance`. They cut off nothing
 * that is visible, and do not touch one another.
 */
export function simplify(contours: readonly Contour[], spacing: number, tolerance: number): Point[][] {
  const limits = contours.map(({ points }) => new Float32Array(points.length).fill(tolerance));
  for (;;) {
    const loops = contours
      .map((contour, at) => chordsOf(contour, limits[at], spacing))
      .filter(
        (loop, at) => areaOf(contours[at].points) > 0 || areaOf(corners(loop)) < -LEAST_HOLE * spacing ** 2,
      );
    const chords = loops.flat();
    const tangled = chords.filter((one) => chords.some((other) => one !== other && touch(one, other)));
    if (tangled.length === 0) {
      return loops.map(corners);
    }
    // The contours themselves do not touch, so keeping ever closer to them ends this.
    for (const { limits: own, first, last } of tangled) {
      for (let at = first; at < last; at++) {
        own[at] *= 0.6;
      }
    }
  }
}

const corners = (loop: readonly Chord[]): Point[] => loop.map(({ a }) => a);

function areaOf(loop: readonly Point[]): number {
  return edgesOf([...loop.keys()]).reduce((sum, [a, b]) => sum + cross([0, 0], loop[a], loop[b]), 0) / 2;
}

/** The cheapest way round, by dynamic programming. An edge costs least for its length when it is one spacing long. */
function chordsOf({ points, clearances }: Contour, limits: Float32Array, spacing: number): Chord[] {
  const count = points.length;
  const costs = new Float64Array(count + 1).fill(Infinity, 1);
  const previous = new Int32Array(count + 1);
  const span = (first: number, last: number): number =>
    Math.sqrt(
      (points[first][0] - points[last % count][0]) ** 2 + (points[first][1] - points[last % count][1]) ** 2,
    );
  const fits = (first: number, last: number, length: number): boolean => {
    for (let at = first + 1; at < last; at++) {
      const outside = -cross(points[first], points[last % count], points[at]) / length;
      const isBeyondAnEnd = Math.max(span(first, at), span(at, last)) > length;
      if (isBeyondAnEnd || Math.abs(outside) > limits[at] || outside > Math.max(clearances[at] - MARGIN, 0)) {
        return false;
      }
    }
    return true;
  };
  // With at most a third of the way in one edge, a loop has three or more.
  const reach = Math.min(LONGEST * spacing, count / 3);
  for (let last = 1; last <= count; last++) {
    for (let first = Math.max(Math.ceil(last - reach), 0); first < last; first++) {
      const length = span(first, last);
      const cost = costs[first] + 1 + (length / spacing) ** 2;
      if (cost < costs[last] && fits(first, last, length)) {
        costs[last] = cost;
        previous[last] = first;
      }
    }
  }
  const chords: Chord[] = [];
  for (let last = count; last > 0; last = previous[last]) {
    const first = previous[last];
    chords.push({ a: points[first], b: points[last % count], first, last, limits });
  }
  return chords.reverse();
}

/** Whether two edges have more in common than an end. Their coordinates are whole, so this is exact. */
function touch(one: Chord, other: Chord): boolean {
  const straddles = ({ a, b }: Chord, line: Chord): boolean =>
    cross(line.a, line.b, a) * cross(line.a, line.b, b) < 0;
  const liesOn = (point: Point, { a, b }: Chord): boolean =>
    cross(a, b, point) === 0 &&
    (point[0] - a[0]) * (point[0] - b[0]) + (point[1] - a[1]) * (point[1] - b[1]) < 0;
  return (
    (straddles(one, other) && straddles(other, one)) ||
    liesOn(one.a, other) ||
    liesOn(one.b, other) ||
    liesOn(other.a, one) ||
    liesOn(other.b, one)
  );
}
