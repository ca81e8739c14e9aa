// Geometry in the plane. A matrix is the vector `a, b, c, d`, a point is the first two lanes, and angles are degrees.

const DEGREES: f32 = 57.29577951308232;
/** A length or an area below this counts as none. */
export const TINY: f32 = 1e-12;

export class Plane {
  @inline static point(x: f32, y: f32): v128 {
    return f32x4(x, y, 0, 0);
  }

  @inline static x(point: v128): f32 {
    return f32x4.extract_lane(point, 0);
  }

  @inline static y(point: v128): f32 {
    return f32x4.extract_lane(point, 1);
  }

  /** The y axis of a matrix. The matrix itself serves as its x axis. */
  @inline static down(matrix: v128): v128 {
    return f32x4.shuffle(matrix, matrix, 2, 3, 2, 3);
  }

  @inline static matrix(across: v128, down: v128): v128 {
    return f32x4.shuffle(across, down, 0, 1, 4, 5);
  }

  @inline static scaled(vector: v128, factor: f32): v128 {
    return f32x4.mul(vector, f32x4.splat(factor));
  }

  /** `inner` may also be a point. */
  @inline static product(outer: v128, inner: v128): v128 {
    return f32x4.add(
      f32x4.mul(f32x4.shuffle(outer, outer, 0, 1, 0, 1), f32x4.shuffle(inner, inner, 0, 0, 2, 2)),
      f32x4.mul(f32x4.shuffle(outer, outer, 2, 3, 2, 3), f32x4.shuffle(inner, inner, 1, 1, 3, 3)),
    );
  }

  @inline static cross(first: v128, second: v128): f32 {
    return Plane.x(first) * Plane.y(second) - Plane.y(first) * Plane.x(second);
  }

  @inline static dot(first: v128, second: v128): f32 {
    return Plane.x(first) * Plane.x(second) + Plane.y(first) * Plane.y(second);
  }

  @inline static length(vector: v128): f32 {
    return sqrt(Plane.dot(vector, vector));
  }

  @inline static determinant(matrix: v128): f32 {
    return Plane.cross(matrix, Plane.down(matrix));
  }

  /** -180..180. */
  @inline static wrap(angle: f32): f32 {
    return angle - 360 * nearest(angle / 360);
  }

  @inline static wrapAll(angles: v128): v128 {
    return f32x4.sub(angles, Plane.scaled(f32x4.nearest(Plane.scaled(angles, 1 / f32(360))), 360));
  }

  /** Within 4e-7, and exact at right angles. */
  @inline static sines(angles: v128): v128 {
    const halfTurns = f32x4.nearest(f32x4.mul(angles, f32x4.splat(1 / f32(180))));
    const x = f32x4.mul(f32x4.sub(angles, f32x4.mul(halfTurns, f32x4.splat(180))), f32x4.splat(1 / DEGREES));
    const square = f32x4.mul(x, x);
    let sum = f32x4.add(f32x4.mul(square, f32x4.splat(-2.3889859e-8)), f32x4.splat(2.7525562e-6));
    sum = f32x4.add(f32x4.mul(square, sum), f32x4.splat(-1.9840874e-4));
    sum = f32x4.add(f32x4.mul(square, sum), f32x4.splat(8.333331e-3));
    sum = f32x4.add(f32x4.mul(square, sum), f32x4.splat(-1.6666667e-1));
    // Erring just above 1 lets the bounds make a right angle exact.
    sum = f32x4.mul(x, f32x4.add(f32x4.mul(square, sum), f32x4.splat(1.0000001)));
    sum = f32x4.pmax(f32x4.pmin(sum, f32x4.splat(1)), f32x4.splat(-1));
    // Adding 1.5 × 2²³ puts a whole number in the low bits, and an odd one flips the sign.
    return v128.xor(sum, i32x4.shl(f32x4.add(halfTurns, f32x4.splat(12582912)), 31));
  }
}

export function rotation(angle: f32): v128 {
  return Plane.sines(f32x4.add(f32x4.splat(angle), f32x4(90, 0, 180, 90)));
}

/** The rotation that takes the x axis along a vector; none for a vector of no length. */
export function rotationAlong(vector: v128): v128 {
  const length = Plane.length(vector);
  const x = Plane.x(vector) / length;
  const y = Plane.y(vector) / length;
  return length > TINY ? f32x4(x, y, -y, x) : f32x4(1, 0, 0, 1);
}

/** All zeros for a matrix that flattens. */
export function inverse(matrix: v128): v128 {
  const determinant = Plane.determinant(matrix);
  const adjugate = f32x4.mul(f32x4.shuffle(matrix, matrix, 3, 1, 2, 0), f32x4(1, -1, -1, 1));
  return Plane.scaled(adjugate, abs(determinant) > TINY ? 1 / determinant : 0);
}

export function angleOf(vector: v128): f32 {
  return Mathf.atan2(Plane.y(vector), Plane.x(vector)) * DEGREES;
}

/** The turn from one direction to another, -180..180. It is 0 if either has no length. */
export function angleBetween(from: v128, to: v128): f32 {
  // Adding 0 turns -0 into 0.
  return angleOf(Plane.point(Plane.dot(from, to) + f32(0), Plane.cross(from, to)));
}
