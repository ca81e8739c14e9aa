import { Bones } from "./bones";

/** Arithmetic on one vector, whose x, y and z lie in the first three lanes. The fourth holds 0. */
export class Vector {
  /** The dot product, in every lane. */
  @inline static dot(first: v128, second: v128): v128 {
    const products = f32x4.mul(first, second);
    const pairs = f32x4.add(products, f32x4.shuffle(products, products, 2, 3, 0, 1));
    return f32x4.add(pairs, f32x4.shuffle(pairs, pairs, 1, 0, 3, 2));
  }

  /** In every lane. */
  @inline static length(vector: v128): v128 {
    return f32x4.sqrt(Vector.dot(vector, vector));
  }

  @inline static cross(first: v128, second: v128): v128 {
    const turned = Bones.difference2(first, Vector.rolled(second), Vector.rolled(first), second);
    return Vector.rolled(turned);
  }

  @inline static rolled(vector: v128): v128 {
    return f32x4.shuffle(vector, vector, 1, 2, 0, 3);
  }

  @inline static store3(at: usize, vector: v128): void {
    v128.store64_lane(at, vector, 0);
    v128.store32_lane(at, vector, 2, 8);
  }

  /** Reads one bone's vector from a group of four, where its numbers lie 16 bytes apart. */
  @inline static gather(at: usize): v128 {
    return v128.load32_lane(at, v128.load32_lane(at, v128.load32_zero(at), 1, 16), 2, 32);
  }

  @inline static scatter(at: usize, vector: v128): void {
    v128.store32_lane(at, vector, 0);
    v128.store32_lane(at, vector, 1, 16);
    v128.store32_lane(at, vector, 2, 32);
  }
}

export function dotOf(first: v128, second: v128): f32 {
  return f32x4.extract_lane(Vector.dot(first, second), 0);
}

export function lengthOf(vector: v128): f32 {
  return sqrt(dotOf(vector, vector));
}

export function heightOf(vector: v128): f32 {
  return f32x4.extract_lane(vector, 1);
}

export function scaled(vector: v128, factor: f32): v128 {
  return f32x4.mul(vector, f32x4.splat(factor));
}

export function addScaled(vector: v128, other: v128, factor: f32): v128 {
  return f32x4.add(vector, scaled(other, factor));
}

/** Of length 1, or else 0 for a vector that has no direction or is not finite. */
export function unit(vector: v128): v128 {
  const length = Vector.length(vector);
  const isValid = v128.and(f32x4.gt(length, f32x4.splat(1e-18)), f32x4.lt(length, f32x4.splat(Infinity)));
  return v128.and(f32x4.div(vector, length), isValid);
}

/** The part of a vector that is at right angles to a unit axis. */
export function across(vector: v128, axis: v128): v128 {
  return f32x4.sub(vector, f32x4.mul(axis, Vector.dot(vector, axis)));
}

/** The unit vector at right angles to a unit axis that is nearest to `wish`, or any if that lies along it. */
export function perpendicular(axis: v128, wish: v128): v128 {
  const part = across(unit(wish), axis);
  if (lengthOf(part) > 1e-3) {
    return unit(part);
  }
  return unit(across(abs(f32x4.extract_lane(axis, 2)) < 0.9 ? f32x4(0, 0, 1, 0) : f32x4(0, 1, 0, 0), axis));
}

/** The unit vector at an angle from one unit vector, towards another that is at right angles to it. */
export function atAngle(from: v128, towards: v128, angle: f32): v128 {
  return addScaled(scaled(from, Mathf.cos(angle)), towards, Mathf.sin(angle));
}

/** In radians, between unit vectors. */
export function angleBetween(first: v128, second: v128): f32 {
  return Mathf.atan2(lengthOf(Vector.cross(first, second)), dotOf(first, second));
}

/** Goes from 0 to 1 as a value goes from `start` to `end`, and is 0 for NaN. */
export function ramp(value: f32, start: f32, end: f32): f32 {
  const share = (value - start) / (end - start);
  return share > 0 ? min<f32>(share, 1) : 0;
}
