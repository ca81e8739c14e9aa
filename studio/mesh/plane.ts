// Plane geometry on plain arrays, which also runs outside a browser.
import { clamp } from "../state/clamp.js";
import type { Point } from "../viewport/camera.js";
import { add, cross, distance, subtract, times } from "../viewport/geometry.js";

export type { Point };
/** `[a, b, c, d, e, f]`, as in `player.showing`. */
export type Matrix = readonly [number, number, number, number, number, number];
/** From one vertex to another, by their indices. */
export type Edge = readonly [from: number, to: number];
export type Triangle = readonly [number, number, number];
/** A mix of vertices. The shares are positive, and add up to 1. */
export type Blend = readonly (readonly [vertex: number, share: number])[];

/** How far along a segment its nearest place to a point is, from 0 to 1. */
export function shareAlong([x, y]: Point, a: Point, b: Point): number {
  const [across, down] = subtract(b, a);
  return clamp(((x - a[0]) * across + (y - a[1]) * down) / (across ** 2 + down ** 2) || 0, 0, 1);
}

export function distanceToSegment(point: Point, a: Point, b: Point): number {
  const share = shareAlong(point, a, b);
  return Math.sqrt(
    (a[0] + (b[0] - a[0]) * share - point[0]) ** 2 + (a[1] + (b[1] - a[1]) * share - point[1]) ** 2,
  );
}

export function trianglesOf(indices: readonly number[]): Triangle[] {
  const corner = (at: number): Triangle => [indices[at], indices[at + 1], indices[at + 2]];
  return Array.from({ length: indices.length / 3 }, (_, at) => corner(3 * at));
}

export function edgesOf(loop: readonly number[]): Edge[] {
  return loop.map((vertex, at) => [vertex, loop[(at + 1) % loop.length]]);
}

export function mix(points: readonly Point[], blend: Blend): Point {
  return blend.reduce<Point>((sum, [vertex, share]) => add(sum, times(points[vertex], share)), [0, 0]);
}

export function meanOf(points: readonly Point[]): Point {
  return times(points.reduce(add, [0, 0]), 1 / points.length);
}

/** The index of the item with the least measure; -1 if none has a finite one. */
export function leastIndex<Item>(items: readonly Item[], measure: (item: Item) => number): number {
  let [found, least] = [-1, Infinity];
  items.forEach((item, index) => {
    const value = measure(item);
    if (value < least) {
      [found, least] = [index, value];
    }
  });
  return found;
}

/** Whether a point is in a triangle or on its edge. */
export function triangleContains(a: Point, b: Point, c: Point, point: Point): boolean {
  const area = cross(a, b, c);
  return (
    area !== 0 &&
    cross(point, b, c) * area >= 0 &&
    cross(a, point, c) * area >= 0 &&
    cross(a, b, point) * area >= 0
  );
}

/** The index of the topmost triangle that holds a point, or -1. */
export function triangleAt(points: readonly Point[], triangles: readonly Triangle[], point: Point): number {
  return triangles.findLastIndex((each) =>
    triangleContains(points[each[0]], points[each[1]], points[each[2]], point),
  );
}

/** The place on some triangles that is nearest to a point. */
export function locate(points: readonly Point[], triangles: readonly Triangle[], point: Point): Blend {
  const around = triangles[triangleAt(points, triangles, point)];
  if (around !== undefined) {
    const [a, b, c] = around.map((vertex) => points[vertex]);
    const areas = [cross(point, b, c), cross(a, point, c), cross(a, b, point)];
    return around.map((vertex, at) => [vertex, areas[at] / cross(a, b, c)]);
  }
  const edges = triangles.flatMap(edgesOf);
  const edge = edges[leastIndex(edges, ([a, b]) => distanceToSegment(point, points[a], points[b]))];
  return edge ? blendAlong(points, edge, point) : [[leastIndex(points, (each) => distance(each, point)), 1]];
}

export function blendAlong(points: readonly Point[], [from, to]: Edge, point: Point): Blend {
  const share = shareAlong(point, points[from], points[to]);
  return [
    [from, 1 - share],
    [to, share],
  ];
}

/** Applies a matrix to a direction, which it does not move. */
export function mapDirection([a, b, c, d]: Matrix, [x, y]: Point): Point {
  return [a * x + c * y, b * x + d * y];
}

export function mapPlace(matrix: Matrix, point: Point): Point {
  return add(mapDirection(matrix, point), [matrix[4], matrix[5]]);
}

/** The matrix that takes some points nearest to others, by least squares. */
export function fitMatrix(from: readonly Point[], to: readonly Point[]): Matrix {
  const [fromMean, toMean] = [meanOf(from), meanOf(to)];
  const sum = (one: number, others: readonly Point[], mean: Point, other: number): number =>
    from.reduce(
      (total, point, at) => total + (point[one] - fromMean[one]) * (others[at][other] - mean[other]),
      0,
    );
  const [xx, xy, yy] = [sum(0, from, fromMean, 0), sum(0, from, fromMean, 1), sum(1, from, fromMean, 1)];
  const size = xx * yy - xy * xy || Infinity;
  const [[a, c], [b, d]] = [0, 1].map((axis) => {
    const [byX, byY] = [sum(0, to, toMean, axis), sum(1, to, toMean, axis)];
    return [(byX * yy - byY * xy) / size, (byY * xx - byX * xy) / size];
  });
  return [a, b, c, d, ...subtract(toMean, mapDirection([a, b, c, d, 0, 0], fromMean))];
}

/** Takes a point from one layout of a mesh to another, such as from its texture to the stage, and also beyond its outline. */
export function mapping(
  from: readonly Point[],
  to: readonly Point[],
  triangles: readonly Triangle[],
): (point: Point, blend?: Blend) => { blend: Blend; point: Point } {
  const overall = fitMatrix(from, to);
  return (point, blend = locate(from, triangles, point)) => ({
    blend,
    point: add(mix(to, blend), mapDirection(overall, subtract(point, mix(from, blend)))),
  });
}
