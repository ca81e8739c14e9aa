import { Quad } from "./quad";

/** Adding this to a single float from 0 up to it leaves the value, in 256ths, in the low bits. */
export const FIXED_POINT: f32 = 32768;

export class Filter {
  /** Mixes four neighbours. `right` and `below` say how far towards them, 0..255, in both lanes of a pixel. */
  @inline static mix(
    topLeft: v128,
    topRight: v128,
    bottomLeft: v128,
    bottomRight: v128,
    right: v128,
    below: v128,
  ): v128 {
    // The four weights add up to exactly 256, so a flat colour stays as it is.
    const diagonal = Quad.odd(i16x8.add(i16x8.mul(right, below), i16x8.splat(128)));
    const across = i16x8.sub(right, diagonal);
    const down = i16x8.sub(below, diagonal);
    const own = i16x8.sub(i16x8.sub(i16x8.splat(256), right), down);
    const evenTop = i16x8.add(i16x8.mul(Quad.even(topLeft), own), i16x8.mul(Quad.even(topRight), across));
    const oddTop = i16x8.add(i16x8.mul(Quad.odd(topLeft), own), i16x8.mul(Quad.odd(topRight), across));
    const evenBottom = i16x8.add(
      i16x8.mul(Quad.even(bottomLeft), down),
      i16x8.mul(Quad.even(bottomRight), diagonal),
    );
    const oddBottom = i16x8.add(
      i16x8.mul(Quad.odd(bottomLeft), down),
      i16x8.mul(Quad.odd(bottomRight), diagonal),
    );
    return Quad.over256(i16x8.add(evenTop, evenBottom), i16x8.add(oddTop, oddBottom));
  }

  /** For each pixel, the fraction of `fixedU` in the low byte and that of `fixedV` above it, in both lanes. */
  @inline static packFractions(fixedU: v128, fixedV: v128): v128 {
    return Quad.lowHalves(v128.or(Quad.even(fixedU), i16x8.shl(fixedV, 8)));
  }

  /** Filters at the four addresses that are stored at `at`. */
  @inline static gather(at: usize, stride: i32, fractions: v128): v128 {
    const first = load<usize>(at);
    const second = load<usize>(at, 4);
    const third = load<usize>(at, 8);
    const fourth = load<usize>(at, 12);
    const topA = Filter.pairs(first, second);
    const topB = Filter.pairs(third, fourth);
    const bottomA = Filter.pairs(first + stride, second + stride);
    const bottomB = Filter.pairs(third + stride, fourth + stride);
    return Filter.mix(
      i32x4.shuffle(topA, topB, 0, 2, 4, 6),
      i32x4.shuffle(topA, topB, 1, 3, 5, 7),
      i32x4.shuffle(bottomA, bottomB, 0, 2, 4, 6),
      i32x4.shuffle(bottomA, bottomB, 1, 3, 5, 7),
      Quad.even(fractions),
      Quad.odd(fractions),
    );
  }

  @inline static pairs(first: usize, second: usize): v128 {
    return v128.load64_lane(second, v128.load64_zero(first), 1);
  }

  /** Clamps each lane. */
  @inline static within(values: v128, low: v128, high: v128): v128 {
    return f32x4.pmin(high, f32x4.pmax(low, values));
  }
}
