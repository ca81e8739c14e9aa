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

  /** The lowest byte of each 32 bits, in both of its lanes. */
  @inline static fractions(fixed: v128): v128 {
    return i8x16.swizzle(fixed, i8x16(0, -1, 0, -1, 4, -1, 4, -1, 8, -1, 8, -1, 12, -1, 12, -1));
  }

  /** Filters at four addresses, each that of a top-left neighbour. */
  @inline static gather(addresses: v128, stride: i32, right: v128, below: v128): v128 {
    const first = <usize>i32x4.extract_lane(addresses, 0);
    const second = <usize>i32x4.extract_lane(addresses, 1);
    const third = <usize>i32x4.extract_lane(addresses, 2);
    const fourth = <usize>i32x4.extract_lane(addresses, 3);
    const topA = Filter.pairs(first, second);
    const topB = Filter.pairs(third, fourth);
    const bottomA = Filter.pairs(first + stride, second + stride);
    const bottomB = Filter.pairs(third + stride, fourth + stride);
    return Filter.mix(
      i32x4.shuffle(topA, topB, 0, 2, 4, 6),
      i32x4.shuffle(topA, topB, 1, 3, 5, 7),
      i32x4.shuffle(bottomA, bottomB, 0, 2, 4, 6),
      i32x4.shuffle(bottomA, bottomB, 1, 3, 5, 7),
      right,
      below,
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
