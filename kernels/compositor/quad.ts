/**
 * Arithmetic on four premultiplied pixels at once. Red and blue are worked on as the even bytes of 16-bit
 * lanes, and green and alpha as the odd ones, which needs no shuffles.
 */
export class Quad {
  @inline static even(pixels: v128): v128 {
    return v128.and(pixels, i16x8.splat(0x00ff));
  }

  @inline static odd(pixels: v128): v128 {
    return i16x8.shr_u(pixels, 8);
  }

  /** Takes the high byte of each lane. */
  @inline static join(even: v128, odd: v128): v128 {
    return v128.or(i16x8.shr_u(even, 8), v128.and(odd, i16x8.splat(<i16>0xff00)));
  }

  /** Joins lanes that are 256 times too large, rounding to the nearest. */
  @inline static over256(even: v128, odd: v128): v128 {
    const half = i16x8.splat(128);
    return Quad.join(i16x8.add(even, half), i16x8.add(odd, half));
  }

  /** Joins lanes that are 255 times too large, rounding to the nearest. */
  @inline static over255(even: v128, odd: v128): v128 {
    const half = i16x8.splat(128);
    const roundedEven = i16x8.add(even, half);
    const roundedOdd = i16x8.add(odd, half);
    return Quad.join(
      i16x8.add(roundedEven, Quad.odd(roundedEven)),
      i16x8.add(roundedOdd, Quad.odd(roundedOdd)),
    );
  }

  /** Each pixel's alpha, in both of its lanes. */
  @inline static alphas(pixels: v128): v128 {
    return i8x16.swizzle(pixels, i8x16(3, -1, 3, -1, 7, -1, 7, -1, 11, -1, 11, -1, 15, -1, 15, -1));
  }

  /** The low 16 bits of each 32, in both of its lanes. */
  @inline static lowHalves(words: v128): v128 {
    return i8x16.swizzle(words, i8x16(0, 1, 0, 1, 4, 5, 4, 5, 8, 9, 8, 9, 12, 13, 12, 13));
  }

  /** The weights are 0..256. */
  @inline static weigh(pixels: v128, evenWeights: v128, oddWeights: v128): v128 {
    return Quad.over256(i16x8.mul(Quad.even(pixels), evenWeights), i16x8.mul(Quad.odd(pixels), oddWeights));
  }

  /** The factors are 0..255. */
  @inline static scale(pixels: v128, evenFactors: v128, oddFactors: v128): v128 {
    return Quad.over255(i16x8.mul(Quad.even(pixels), evenFactors), i16x8.mul(Quad.odd(pixels), oddFactors));
  }

  /** Ones in the first `count` pixels. */
  @inline static firstOf(count: i32): v128 {
    return i32x4.gt_s(i32x4.splat(count), i32x4(0, 1, 2, 3));
  }
}
