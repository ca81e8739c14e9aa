import type { Point } from "./camera.js";

/** The least and the greatest `x, y` of some points. */
export type Bounds = readonly [low: Point, high: Point];

export const DEGREES = 180 / Math.PI;
/** In degrees: the steps that an angle keeps to while Shift is held. */
export const COARSE_TURN = 15;

export function add(one: Point, other: Point): Point {
  return [one[0] + other[0], one[1] + other[1]];
}

export function subtract(one: Point, other: Point): Point {
  return [one[0] - other[0], one[1] - other[1]];
}

export function times([x, y]: Point, factor: number): Point {
  return [x * factor, y * factor];
}

export function dot(one: Point, other: Point): number {
  return one[0] * other[0] + one[1] * other[1];
}

export function distance(one: Point, other: Point): number {
  return Math.hypot(...subtract(one, other));
}

export function between(from: Point, to: Point, share = 0.5): Point {
  return add(from, times(subtract(to, from), share));
}

/** Degrees clockwise from the x axis. */
export function angleOf([x, y]: Point): number {
  return Math.atan2(y, x) * DEGREES;
}

export function turned([x, y]: Point, degrees: number): Point {
  const [cos, sin] = [Math.cos(degrees / DEGREES), Math.sin(degrees / DEGREES)];
  return [x * cos - y * sin, x * sin + y * cos];
}

/** The same direction as an angle, by as many whole turns as bring it nearest to another. */
export function nearestTurn(degrees: number, near: number): number {
  return degrees + 360 * Math.round((near - degrees) / 360);
}

/** To the nearest multiple of a step, without the noise of fractions or a negative zero. */
export function roundTo(value: number, step: number): number {
  return Number((Math.round(value / step) * step).toFixed(6)) + 0;
}

export function rounded([x, y]: Point, step = 0.01): [number, number] {
  return [roundTo(x, step), roundTo(y, step)];
}

export function mapPoint({ a, b, c, d, e, f }: DOMMatrixReadOnly, [x, y]: Point): Point {
  return [a * x + c * y + e, b * x + d * y + f];
}

/** A movement of clip space, in the space that a matrix leads from. It is none if that space is flat. */
export function moveWithin({ a, b, c, d }: DOMMatrixReadOnly, [across, down]: Point): Point {
  const area = a * d - b * c;
  return area === 0 ? [0, 0] : [(d * across - c * down) / area, (a * down - b * across) / area];
}

export function pointWithin(space: DOMMatrixReadOnly, point: Point): Point {
  return moveWithin(space, subtract(point, [space.e, space.f]));
}

/**
 * The degrees by which something must turn within its parent's space, so that its x axis turns by so many in clip space.
 * The parent may be mirrored or stretched, and whole turns are kept.
 */
export function turnWithin(parent: DOMMatrixReadOnly, own: DOMMatrixReadOnly, degrees: number): number {
  const axis: Point = Math.hypot(own.a, own.b) > 0 ? [own.a, own.b] : [1, 0];
  const turn = angleOf(moveWithin(parent, turned(axis, degrees))) - angleOf(moveWithin(parent, axis));
  return nearestTurn(turn, degrees * Math.sign(parent.a * parent.d - parent.b * parent.c));
}

export function boundsOf(points: readonly Point[]): Bounds {
  const extreme = (choose: (one: number, other: number) => number): Point =>
    points.reduce((most, [x, y]) => [choose(most[0], x), choose(most[1], y)]);
  return [extreme(Math.min), extreme(Math.max)];
}

/** Clockwise from the top left. */
export function cornersOf([x, y, width, height]: readonly number[]): Point[] {
  return [
    [x, y],
    [x + width, y],
    [x + width, y + height],
    [x, y + height],
  ];
}

/** From a list of `x, y`. */
export function pointsOf(coordinates: readonly number[]): Point[] {
  return Array.from({ length: coordinates.length / 2 }, (_, at) => [
    coordinates[2 * at],
    coordinates[2 * at + 1],
  ]);
}

/** The convex outline of a list of `x, y`. */
export function hullOf(coordinates: readonly number[]): Point[] {
  const points = pointsOf(coordinates).sort((one, other) => one[0] - other[0] || one[1] - other[1]);
  const half = (sorted: readonly Point[]): Point[] => {
    const kept: Point[] = [];
    for (const point of sorted) {
      while (kept.length > 1 && cross(kept[kept.length - 2], kept[kept.length - 1], point) <= 0) {
        kept.pop();
      }
      kept.push(point);
    }
    return kept.slice(0, -1);
  };
  return [...half(points), ...half(points.toReversed())];
}

/** Whether any part of a closed outline's edge is within some bounds. Bounds that lie wholly inside it touch none. */
export function touches([low, high]: Bounds, outline: readonly Point[]): boolean {
  const corners = cornersOf([...low, ...subtract(high, low)]);
  return outline.some((from, index) => {
    const to = outline[(index + 1) % outline.length];
    const [least, most] = boundsOf([from, to]);
    const sides = corners.map((corner) => cross(from, to, corner));
    const overlaps = [0, 1].every((axis) => least[axis] <= high[axis] && most[axis] >= low[axis]);
    return overlaps && Math.min(...sides) <= 0 && Math.max(...sides) >= 0;
  });
}

/** Twice a triangle's area. It is positive if the corners run clockwise on the screen. */
export function cross(from: Point, to: Point, point: Point): number {
  return (to[0] - from[0]) * (point[1] - from[1]) - (to[1] - from[1]) * (point[0] - from[0]);
}
