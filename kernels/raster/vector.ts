/** Vectors of three or four floats. */
export class Vector {
  @inline static x(vector: v128): f32 {
    return f32x4.extract_lane(vector, 0);
  }

  @inline static y(vector: v128): f32 {
    return f32x4.extract_lane(vector, 1);
  }

  @inline static z(vector: v128): f32 {
    return f32x4.extract_lane(vector, 2);
  }

  @inline static w(vector: v128): f32 {
    return f32x4.extract_lane(vector, 3);
  }

  @inline static times(vector: v128, factor: f32): v128 {
    return f32x4.mul(vector, f32x4.splat(factor));
  }

  @inline static mix(from: v128, to: v128, share: f32): v128 {
    return f32x4.add(from, Vector.times(f32x4.sub(to, from), share));
  }

  /** Of the first three lanes. */
  @inline static dot(first: v128, second: v128): f32 {
    const products = f32x4.mul(first, second);
    return Vector.x(products) + Vector.y(products) + Vector.z(products);
  }

  @inline static cross(first: v128, second: v128): v128 {
    return f32x4.sub(
      f32x4.mul(f32x4.shuffle(first, first, 1, 2, 0, 3), f32x4.shuffle(second, second, 2, 0, 1, 3)),
      f32x4.mul(f32x4.shuffle(first, first, 2, 0, 1, 3), f32x4.shuffle(second, second, 1, 2, 0, 3)),
    );
  }

  /** `otherwise` stands in for a vector that has no length. */
  @inline static unit(vector: v128, otherwise: v128): v128 {
    const squared = Vector.dot(vector, vector);
    return squared > 1e-30 ? Vector.times(vector, 1 / sqrt<f32>(squared)) : otherwise;
  }

  @inline static least(vector: v128): f32 {
    const pairs = f32x4.pmin(vector, f32x4.shuffle(vector, vector, 2, 3, 0, 1));
    return Vector.x(f32x4.pmin(pairs, f32x4.shuffle(pairs, pairs, 1, 0, 3, 2)));
  }

  @inline static greatest(vector: v128): f32 {
    const pairs = f32x4.pmax(vector, f32x4.shuffle(vector, vector, 2, 3, 0, 1));
    return Vector.x(f32x4.pmax(pairs, f32x4.shuffle(pairs, pairs, 1, 0, 3, 2)));
  }

  /** Each lane moves down by one. */
  @inline static rotate(vector: v128): v128 {
    return f32x4.shuffle(vector, vector, 1, 2, 3, 0);
  }

  /** The logarithm to base 2 of a number's size, rounded down. */
  @inline static doublings(value: f32): i32 {
    return ((reinterpret<i32>(value) >> 23) & 255) - 127;
  }

  /** Each lane within 0..1. NaN becomes 0. */
  @inline static saturate(vector: v128): v128 {
    return f32x4.pmin(f32x4.splat(1), f32x4.pmax(f32x4.splat(0), vector));
  }
}

/** The first sample whose centre is at or past a coordinate. */
export function sampleFrom(coordinate: f32): i32 {
  return <i32>ceil<f32>(coordinate - 0.5);
}
