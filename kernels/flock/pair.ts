/** Two doubles: a point, or one number for each of two members. */
export class Pair {
  @inline static x(pair: v128): f64 {
    return f64x2.extract_lane(pair, 0);
  }

  @inline static times(pair: v128, factor: f64): v128 {
    return f64x2.mul(pair, f64x2.splat(factor));
  }

  /** A quarter turn clockwise. */
  @inline static turned(pair: v128): v128 {
    return f64x2.mul(f64x2.shuffle(pair, pair, 1, 0), f64x2(-1, 1));
  }

  /** `across` times its x, plus `down` times its y. */
  @inline static mapped(pair: v128, across: v128, down: v128): v128 {
    const alongX = f64x2.mul(across, f64x2.shuffle(pair, pair, 0, 0));
    return f64x2.add(alongX, f64x2.mul(down, f64x2.shuffle(pair, pair, 1, 1)));
  }

  /** Within 0..1. */
  @inline static saturate(pair: v128): v128 {
    return f64x2.pmin(f64x2.splat(1), f64x2.pmax(f64x2.splat(0), pair));
  }

  /** Adding 1.5 × 2^52 to a whole number leaves it in the low bits. */
  @inline static bits(wholes: v128): v128 {
    return f64x2.add(wholes, f64x2.splat(6755399441055744));
  }
}
