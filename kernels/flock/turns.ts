import { Pair } from "./pair";

class Series {
  @inline static terms(x2: v128, x4: v128, first: f64, second: f64, rest: v128): v128 {
    return f64x2.add(f64x2.sub(f64x2.splat(first), Pair.times(x2, second)), f64x2.mul(x4, rest));
  }
}

/** `solveTurn`, sum for sum: from angles in degrees to pairs of a cosine and a sine. */
export function solveTurns(angles: usize, count: i32, turns: usize): void {
  const end = angles + (count << 3);
  do {
    const angle = v128.load(angles);
    const quarters = f64x2.floor(f64x2.add(Pair.times(angle, 1 / 90.0), f64x2.splat(0.5)));
    const x = Pair.times(f64x2.sub(angle, Pair.times(quarters, 90)), Math.PI / 180);
    const x2 = f64x2.mul(x, x);
    const x4 = f64x2.mul(x2, x2);
    const sinTail = Series.terms(x2, x4, 1 / 362880.0, 1 / 39916800.0, f64x2.splat(1 / 6227020800.0));
    const cosTail = Series.terms(x2, x4, 1 / 40320.0, 1 / 3628800.0, f64x2.splat(1 / 479001600.0));
    const sin = f64x2.mul(
      x,
      Series.terms(x2, x4, 1, 1 / 6.0, Series.terms(x2, x4, 1 / 120.0, 1 / 5040.0, sinTail)),
    );
    const cos = Series.terms(x2, x4, 1, 0.5, Series.terms(x2, x4, 1 / 24.0, 1 / 720.0, cosTail));
    const bits = Pair.bits(quarters);
    const oddSign = i64x2.shl(bits, 63);
    const isOdd = i32x4.shr_s(i32x4.shuffle(oddSign, oddSign, 1, 1, 3, 3), 31);
    const sign = i64x2.shl(i64x2.shr_u(bits, 1), 63);
    const sines = v128.xor(v128.bitselect(cos, sin, isOdd), sign);
    const cosines = v128.xor(v128.bitselect(sin, cos, isOdd), v128.xor(sign, oddSign));
    v128.store(turns, f64x2.shuffle(cosines, sines, 0, 2));
    v128.store(turns, f64x2.shuffle(cosines, sines, 1, 3), 16);
    angles += 16;
    turns += 32;
  } while (angles < end);
}
