// For rotations that are φ to either side of their middle, and s = 2t - 1, slerp's weights are
// (cos(sφ)/cos φ ∓ sin(sφ)/sin φ) / 2. Both cos(sφ) and sin(sφ)/sin φ are power series in cos φ - 1, which is never
// below -0.3. So six terms come within 1e-6 for any turn, without a branch, and their coefficients depend only on t.
import { Bones } from "./bones";

/** The coefficients of each series, halved: a vector for each term. They start as those for t = 1/2. */
const COSINE = memory.data<f32>(
  [0.5, 0.5, 0.5, 0.5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0],
  16,
);
const SINE = memory.data(96, 16);
/** A dot product this near to 0 is half a turn. Rounding must not choose the way round, or a skin could part from its bone. */
const HALF_TURN: f32 = 1e-5;

/** Turns four bones at once the shorter way, at an even rate. */
export class Slerp {
  /** Sets how far each of the four turns, for all calls of `turn` until the next of this. */
  @inline static prepare(amount: v128): void {
    const offset = f32x4.sub(amount, v128.load(COSINE));
    if (v128.any_true(v128.xor(offset, v128.load(SINE)))) {
      Slerp.expand(offset);
    }
  }

  /** Each address is that of the first of four vectors. */
  @inline static turn(out: usize, from: usize, to: usize): void {
    const dot = f32x4.add(
      Bones.sum2(v128.load(from), v128.load(to), v128.load(from, 16), v128.load(to, 16)),
      Bones.sum2(v128.load(from, 32), v128.load(to, 32), v128.load(from, 48), v128.load(to, 48)),
    );
    const sign = v128.and(f32x4.lt(dot, f32x4.splat(-HALF_TURN)), f32x4.splat(-0.0));
    const size = v128.xor(dot, sign);
    const half = v128.load(COSINE);
    const cosine = f32x4.sqrt(f32x4.add(f32x4.mul(size, half), half));
    const gap = f32x4.sub(cosine, f32x4.add(half, half));
    const even = f32x4.div(Slerp.sum(COSINE, gap), cosine);
    const odd = Slerp.sum(SINE, gap);
    // The second weight takes the sign of the dot product.
    Bones.weigh4(out, from, f32x4.sub(even, odd), to, v128.xor(f32x4.add(even, odd), sign));
  }

  private static expand(offset: v128): void {
    const square = f32x4.mul(f32x4.add(offset, offset), f32x4.add(offset, offset));
    v128.store(SINE, offset);
    Slerp.addTerm(square, 1);
    Slerp.addTerm(square, 2);
    Slerp.addTerm(square, 3);
    Slerp.addTerm(square, 4);
    Slerp.addTerm(square, 5);
  }

  @inline private static addTerm(square: v128, n: i32): void {
    const cosine = Slerp.ratio(square, n - 1, n * (2 * n - 1));
    const sine = Slerp.ratio(square, n, n * (2 * n + 1));
    v128.store(COSINE + n * 16, f32x4.mul(v128.load(COSINE + (n - 1) * 16), cosine));
    v128.store(SINE + n * 16, f32x4.mul(v128.load(SINE + (n - 1) * 16), sine));
  }

  /** A coefficient over the one before. */
  @inline static ratio(square: v128, root: i32, divisor: i32): v128 {
    return f32x4.mul(f32x4.sub(square, f32x4.splat(<f32>(root * root))), f32x4.splat(1 / <f32>divisor));
  }

  @inline private static sum(at: usize, gap: v128): v128 {
    const square = f32x4.mul(gap, gap);
    const low = f32x4.add(v128.load(at), f32x4.mul(v128.load(at, 16), gap));
    const middle = f32x4.add(v128.load(at, 32), f32x4.mul(v128.load(at, 48), gap));
    const high = f32x4.add(v128.load(at, 64), f32x4.mul(v128.load(at, 80), gap));
    return f32x4.add(low, Bones.sum2(middle, square, high, f32x4.mul(square, square)));
  }
}
