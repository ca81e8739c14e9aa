import { quat, vec3 } from "gl-matrix";

// gl-matrix's operations, each giving a new array of doubles.

export type Vector = number[];
/** A unit quaternion. */
export type Rotation = number[];

export const ORIGIN: Vector = [0, 0, 0];
export const Y_AXIS: Vector = [0, 1, 0];
export const NO_TURN: Rotation = [0, 0, 0, 1];
export const DEGREE = Math.PI / 180;

export const minus = (a: Vector, b: Vector): Vector => vec3.subtract([], a, b) as Vector;
export const plus = (a: Vector, b: Vector, times = 1): Vector => vec3.scaleAndAdd([], a, b, times) as Vector;
export const unit = (a: Vector): Vector => vec3.normalize([], a) as Vector;
export const cross = (a: Vector, b: Vector): Vector => vec3.cross([], a, b) as Vector;
export const rotate = (turn: Rotation, a: Vector): Vector => vec3.transformQuat([], a, turn) as Vector;
export const inverse = (turn: Rotation): Rotation => quat.conjugate([], turn) as Rotation;

/** `inner`, and then `outer`. */
export const times = (outer: Rotation, inner: Rotation): Rotation =>
  quat.multiply([], outer, inner) as Rotation;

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
