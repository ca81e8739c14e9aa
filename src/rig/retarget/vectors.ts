import { quat, vec3 } from "gl-matrix";

// Each operation gives a new array. The hot ones are written out, since gl-matrix's see many kinds of array and are slow.

export type Vector = number[];
/** A unit quaternion. */
export type Rotation = number[];

export const ORIGIN: Vector = [0, 0, 0];
export const Y_AXIS: Vector = [0, 1, 0];
export const NO_TURN: Rotation = [0, 0, 0, 1];
export const DEGREE = Math.PI / 180;

export const minus = (a: Vector, b: Vector): Vector => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
export const plus = (a: Vector, b: Vector, times = 1): Vector => [
  a[0] + b[0] * times,
  a[1] + b[1] * times,
  a[2] + b[2] * times,
];
export const unit = (a: Vector): Vector => vec3.normalize([], a) as Vector;
export const cross = (a: Vector, b: Vector): Vector => vec3.cross([], a, b) as Vector;
export const inverse = (turn: Rotation): Rotation => [-turn[0], -turn[1], -turn[2], turn[3]];

export function rotate(q: Rotation, a: Vector): Vector {
  const x = 2 * (q[1] * a[2] - q[2] * a[1]);
  const y = 2 * (q[2] * a[0] - q[0] * a[2]);
  const z = 2 * (q[0] * a[1] - q[1] * a[0]);
  return [
    a[0] + q[3] * x + q[1] * z - q[2] * y,
    a[1] + q[3] * y + q[2] * x - q[0] * z,
    a[2] + q[3] * z + q[0] * y - q[1] * x,
  ];
}

/** `b`, and then `a`. */
export function times(a: Rotation, b: Rotation): Rotation {
  return [
    a[0] * b[3] + a[3] * b[0] + a[1] * b[2] - a[2] * b[1],
    a[1] * b[3] + a[3] * b[1] + a[2] * b[0] - a[0] * b[2],
    a[2] * b[3] + a[3] * b[2] + a[0] * b[1] - a[1] * b[0],
    a[3] * b[3] - a[0] * b[0] - a[1] * b[1] - a[2] * b[2],
  ];
}

/** The part of a vector that is at right angles to a unit axis. */
export const across = (a: Vector, axis: Vector): Vector => plus(a, axis, -vec3.dot(a, axis));

export const meanOf = (points: readonly Vector[]): Vector =>
  points.reduce((sum, point) => plus(sum, point, 1 / points.length), ORIGIN);

/** Adds to `turn` the least rotation that makes it take `from` along `to`. Nothing, if either has no length. */
export function aim(turn: Rotation, from: Vector, to: Vector): Rotation {
  return vec3.length(from) * vec3.length(to) > 0
    ? times(quat.rotationTo([], unit(rotate(turn, from)), unit(to)) as Rotation, turn)
    : turn;
}

/** The same, but only by rolling about a unit axis, and only if that takes less than `most` radians. */
export function roll(turn: Rotation, from: Vector, to: Vector, axis: Vector, most: number): Rotation {
  const now = across(rotate(turn, from), axis);
  return vec3.angle(now, to) < most ? aim(turn, rotate(inverse(turn), now), to) : turn;
}

/** Goes smoothly from 0 to 1 as `value` goes from `start` to `end`. */
export function smoothstep(start: number, end: number, value: number): number {
  const t = Math.min(Math.max((value - start) / (end - start), 0), 1);
  return t * t * (3 - 2 * t);
}
