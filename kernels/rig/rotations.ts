// Arithmetic on one quaternion, whose x, y, z and w lie in one vector.
import { Slerp } from "./slerp";
import { addScaled, dotOf, perpendicular, scaled, Vector } from "./vectors";

export function noRotation(): v128 {
  return f32x4(0, 0, 0, 1);
}

export function normalized(rotation: v128): v128 {
  const length = Vector.length(rotation);
  return f32x4.extract_lane(length, 0) > 1e-12 ? f32x4.div(rotation, length) : noRotation();
}

/** The rotation that turns by `second`, and then by `first`. */
export function multiply(first: v128, second: v128): v128 {
  const firstAxis = f32x4.replace_lane(first, 3, 0);
  const firstW = f32x4.extract_lane(first, 3);
  const secondW = f32x4.extract_lane(second, 3);
  const axis = addScaled(addScaled(Vector.cross(first, second), second, firstW), first, secondW);
  return f32x4.replace_lane(axis, 3, firstW * secondW - dotOf(firstAxis, second));
}

export function rotate(rotation: v128, vector: v128): v128 {
  const twice = scaled(Vector.cross(rotation, vector), 2);
  return f32x4.add(addScaled(vector, twice, f32x4.extract_lane(rotation, 3)), Vector.cross(rotation, twice));
}

/** The shortest turn from one unit vector to another, or none if either is 0. Opposites turn about `axis`. */
export function arc(from: v128, to: v128, axis: v128): v128 {
  const cosine = dotOf(from, to);
  if (cosine < -0.9999) {
    return multiply(arc(f32x4.neg(from), to, axis), perpendicular(from, axis));
  }
  return normalized(f32x4.replace_lane(Vector.cross(from, to), 3, 1 + cosine));
}

/** Scratch in which one rotation is spread out like four. */
const SPREAD = memory.data(128, 16);

export function slerpOne(from: v128, to: v128, t: f32): v128 {
  spread(SPREAD, from);
  spread(SPREAD + 64, to);
  Slerp.prepare(f32x4.splat(t));
  Slerp.turn(SPREAD, SPREAD, SPREAD + 64);
  return f32x4(load<f32>(SPREAD), load<f32>(SPREAD, 16), load<f32>(SPREAD, 32), load<f32>(SPREAD, 48));
}

function spread(at: usize, rotation: v128): void {
  v128.store(at, f32x4.splat(f32x4.extract_lane(rotation, 0)));
  v128.store(at, f32x4.splat(f32x4.extract_lane(rotation, 1)), 16);
  v128.store(at, f32x4.splat(f32x4.extract_lane(rotation, 2)), 32);
  v128.store(at, f32x4.splat(f32x4.extract_lane(rotation, 3)), 48);
}
