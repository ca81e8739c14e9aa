import { Quad } from "./quad";
import { BLEND_ADD, BLEND_MULTIPLY, BLEND_OVER, BLEND_SCREEN, Command, RUN_BYTES, Run } from "./records";

/** Its methods are inlined with a constant `mode` and `weighted`, which gives each pair a loop of its own. */
class Blender {
  /** A clear source leaves the target as it is, in every mode. */
  @inline static blend(mode: i32, source: v128, target: v128): v128 {
    if (mode === BLEND_ADD) {
      return i8x16.add_sat_u(source, target);
    }
    const inverse = v128.not(source);
    if (mode === BLEND_SCREEN) {
      return i8x16.add(source, Quad.scale(target, Quad.even(inverse), Quad.odd(inverse)));
    }
    const sourceClear = Quad.alphas(inverse);
    if (mode === BLEND_OVER) {
      return i8x16.add(source, Quad.scale(target, sourceClear, sourceClear));
    }
    const targetClear = Quad.alphas(v128.not(target));
    return Quad.over255(
      Blender.multiply(Quad.even(source), Quad.even(target), sourceClear, targetClear),
      Blender.multiply(Quad.odd(source), Quad.odd(target), sourceClear, targetClear),
    );
  }

  @inline static multiply(source: v128, target: v128, sourceClear: v128, targetClear: v128): v128 {
    return i16x8.add(i16x8.mul(source, i16x8.add(target, targetClear)), i16x8.mul(target, sourceClear));
  }

  @inline static runs(
    mode: i32,
    weighted: bool,
    color: u32,
    first: usize,
    last: usize,
    canvas: usize,
    stride: i32,
    left: i32,
    right: i32,
  ): void {
    // 0..256, so that full opacity and a white tint change nothing.
    const opacity = (color >>> 24) + (color >>> 31);
    const red = ((color & 255) * opacity + 127) / 255;
    const green = (((color >>> 8) & 255) * opacity + 127) / 255;
    const blue = (((color >>> 16) & 255) * opacity + 127) / 255;
    const evenWeights = i32x4.splat(red | (blue << 16));
    const oddWeights = i32x4.splat(green | (opacity << 16));

    for (let at = first; at < last; at += RUN_BYTES) {
      const run = changetype<Run>(at);
      const start = max<i32>(run.start, left);
      let count = min<i32>(run.end, right) - start;
      let from = run.pixels + ((start - <i32>run.start) << 2);
      let to = canvas + <i32>run.y * stride + (start << 2);
      if (mode === BLEND_OVER && !weighted && run.solid !== 0) {
        for (; count >= 4; count -= 4, from += 16, to += 16) {
          v128.store(to, v128.load(from));
        }
      }
      for (; count >= 4; count -= 4, from += 16, to += 16) {
        const source = weighted ? Quad.weigh(v128.load(from), evenWeights, oddWeights) : v128.load(from);
        v128.store(to, Blender.blend(mode, source, v128.load(to)));
      }
      if (count > 0) {
        const rest = v128.and(v128.load(from), Quad.firstOf(count));
        const source = weighted ? Quad.weigh(rest, evenWeights, oddWeights) : rest;
        v128.store(to, Blender.blend(mode, source, v128.load(to)));
      }
    }
  }

  @inline static either(
    mode: i32,
    color: u32,
    first: usize,
    last: usize,
    canvas: usize,
    stride: i32,
    left: i32,
    right: i32,
  ): void {
    if (color === 0xffffffff) {
      Blender.runs(mode, false, color, first, last, canvas, stride, left, right);
    } else {
      Blender.runs(mode, true, color, first, last, canvas, stride, left, right);
    }
  }
}

/**
 * Blends the runs from `first` up to `last`, between the columns `left` and `right`. `canvas` is the address
 * at which the runs' own (0, 0) lands.
 */
export function blendRuns(
  command: Command,
  first: usize,
  last: usize,
  canvas: usize,
  stride: i32,
  left: i32,
  right: i32,
): void {
  const mode = command.blend;
  if (mode === BLEND_OVER) {
    Blender.either(BLEND_OVER, command.color, first, last, canvas, stride, left, right);
  } else if (mode === BLEND_ADD) {
    Blender.either(BLEND_ADD, command.color, first, last, canvas, stride, left, right);
  } else if (mode === BLEND_MULTIPLY) {
    Blender.either(BLEND_MULTIPLY, command.color, first, last, canvas, stride, left, right);
  } else {
    Blender.either(BLEND_SCREEN, command.color, first, last, canvas, stride, left, right);
  }
}
