import { Scene } from "./records";

/**
 * The samples of a band lie in strips of four rows, column after column, so that one vector holds a column of a strip.
 * Strips start at multiples of four on the canvas, so that a pixel does not depend on the band or the area that it is drawn in.
 */
export class Band {
  @inline static stripOf(row: i32): i32 {
    return row & ~3;
  }

  /** The index of a sample. `top` is the band's first row. All are in samples, from the canvas's corner. */
  @inline static sampleAt(scene: Scene, top: i32, column: i32, row: i32): i32 {
    const above = (Band.stripOf(row) - Band.stripOf(top)) * (scene.right - scene.left) * scene.samples;
    return above + ((column - scene.left * scene.samples) << 2) + (row & 3);
  }
}

/** Four columns of a strip. A set of its samples is a mask, with the bit `4 * column + row` for each. */
export class Block {
  /** The rows from `top` to `bottom` of the first `columns`, as far as the block has them. */
  @inline static maskOf(top: i32, bottom: i32, columns: i32): i32 {
    const rows = (1 << min(bottom, 4)) - (1 << max(top, 0));
    return (rows * 0x1111) & ((1 << (min(columns, 4) << 2)) - 1);
  }

  /** The samples whose opaque face is the one at an address, or none if that is 0. `first` is the block's first sample. */
  @inline static ownedBy(scene: Scene, first: i32, face: usize): i32 {
    const owners = scene.owners + (first << 2);
    const wanted = i32x4.splat(<i32>face);
    const left = i16x8.narrow_i32x4_s(
      i32x4.eq(v128.load(owners), wanted),
      i32x4.eq(v128.load(owners, 16), wanted),
    );
    const right = i16x8.narrow_i32x4_s(
      i32x4.eq(v128.load(owners, 32), wanted),
      i32x4.eq(v128.load(owners, 48), wanted),
    );
    return i8x16.bitmask(i8x16.narrow_i16x8_s(left, right));
  }

  /** The samples that have translucent layers. */
  @inline static layered(scene: Scene, first: i32): i32 {
    return scene.layers ? i8x16.bitmask(i8x16.ne(v128.load(scene.layerCounts + first), i8x16.splat(0))) : 0;
  }

  /** The sum of the columns of some samples. */
  @inline static columnSum(mask: i32): i32 {
    return popcnt(mask & 0xf0f0) + 2 * popcnt(mask & 0xff00);
  }

  @inline static rowSum(mask: i32): i32 {
    return popcnt(mask & 0xaaaa) + 2 * popcnt(mask & 0xcccc);
  }
}
