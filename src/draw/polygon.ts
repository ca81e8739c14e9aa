import type { Matrix } from "../base/matrix.js";

export type Affine = Readonly<Pick<Matrix, "a" | "b" | "c" | "d" | "e" | "f">>;

/** `x, y` pairs. The last point joins the first. */
export type Polygon = readonly number[];

export function transformPoints(points: ArrayLike<number>, { a, b, c, d, e, f }: Affine): number[] {
  const result: number[] = [];
  for (let at = 0; at < points.length; at += 2) {
    result.push(a * points[at] + c * points[at + 1] + e, b * points[at] + d * points[at + 1] + f);
  }
  return result;
}

/**
 * The first pixel of row `y` to the right of the edge between the points at `from` and `to`, or NaN if the edge does
 * not cross that row's centres. So of two polygons that share an edge, just one gets each pixel on it.
 */
export function crossing(points: ArrayLike<number>, from: number, to: number, y: number): number {
  const isAbove = points[from + 1] <= y + 0.5;
  if (isAbove === points[to + 1] <= y + 0.5) {
    return NaN;
  }
  // Always from the upper end, so that an edge is rounded alike in both directions.
  const upper = isAbove ? from : to;
  const lower = isAbove ? to : from;
  const share = (y + 0.5 - points[upper + 1]) / (points[lower + 1] - points[upper + 1]);
  return Math.ceil(points[upper] + share * (points[lower] - points[upper]) - 0.5);
}
