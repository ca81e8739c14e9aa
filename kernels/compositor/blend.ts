import { Quad } from "./quad";
import { BLEND_ADD, BLEND_MULTIPLY, BLEND_OVER, Canvas, Command, RUN_BYTES, RUNS, Run } from "./records";

// Type arguments are known when the kernel is compiled, so each mode gets loops of its own, with no branches.
class Over {}
class Add {}
class Multiply {}
class Screen {}
class Plain {}
class Weighted {}

class Blender {
  /** A clear source leaves the target as it is, in every mode. */
  @inline static blend<Mode>(source: v128, target: v128): v128 {
    if (idof<Mode>() === idof<Add>()) {
      return i8x16.add_sat_u(source, target);
    }
    const inverse = v128.not(source);
    if (idof<Mode>() === idof<Screen>()) {
      return i8x16.add(source, Quad.scale(target, Quad.even(inverse), Quad.odd(inverse)));
    }
    const sourceClear = Quad.alphas(inverse);
    if (idof<Mode>() === idof<Over>()) {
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

  @inline static paint<Mode, Weight>(pixels: v128, target: v128, evenWeights: v128, oddWeights: v128): v128 {
    const source = idof<Weight>() === idof<Weighted>() ? Quad.weigh(pixels, evenWeights, oddWeights) : pixels;
    return Blender.blend<Mode>(source, target);
  }
}

function blendAll<Mode, Weight>(
  color: u32,
  first: usize,
  end: usize,
  origin: usize,
  left: i32,
  right: i32,
): void {
  // 0..256, so that full opacity and a white tint change nothing.
  const opacity = (color >>> 24) + (color >>> 31);
  const red = ((color & 255) * opacity + 127) / 255;
  const green = (((color >>> 8) & 255) * opacity + 127) / 255;
  const blue = (((color >>> 16) & 255) * opacity + 127) / 255;
  const even = i32x4.splat(red | (blue << 16));
  const odd = i32x4.splat(green | (opacity << 16));
  const stride = Canvas.stride;

  for (let at = first; at < end; at += RUN_BYTES) {
    const run = changetype<Run>(at);
    const start = max<i32>(run.start, left);
    let count = min<i32>(run.end, right) - start;
    let from = run.pixels + ((start - <i32>run.start) << 2);
    let to = origin + <i32>run.y * stride + (start << 2);
    if (idof<Mode>() === idof<Over>() && idof<Weight>() === idof<Plain>() && run.solid !== 0) {
      for (; count >= 8; count -= 8, from += 32, to += 32) {
        v128.store(to, v128.load(from));
        v128.store(to, v128.load(from, 16), 16);
      }
    }
    for (; count >= 16; count -= 16, from += 64, to += 64) {
      v128.store(to, Blender.paint<Mode, Weight>(v128.load(from), v128.load(to), even, odd));
      v128.store(to, Blender.paint<Mode, Weight>(v128.load(from, 16), v128.load(to, 16), even, odd), 16);
      v128.store(to, Blender.paint<Mode, Weight>(v128.load(from, 32), v128.load(to, 32), even, odd), 32);
      v128.store(to, Blender.paint<Mode, Weight>(v128.load(from, 48), v128.load(to, 48), even, odd), 48);
    }
    for (; count >= 4; count -= 4, from += 16, to += 16) {
      v128.store(to, Blender.paint<Mode, Weight>(v128.load(from), v128.load(to), even, odd));
    }
    if (count > 0) {
      const rest = v128.and(v128.load(from), Quad.firstOf(count));
      v128.store(to, Blender.paint<Mode, Weight>(rest, v128.load(to), even, odd));
    }
  }
}

function blendIn<Mode>(color: u32, first: usize, end: usize, origin: usize, left: i32, right: i32): void {
  if (color === 0xffffffff) {
    blendAll<Mode, Plain>(color, first, end, origin, left, right);
  } else {
    blendAll<Mode, Weighted>(color, first, end, origin, left, right);
  }
}

/**
 * Blends the runs from `first` up to `end`, between the columns `left` and `right`. `origin` is the address
 * at which the runs' own (0, 0) lands.
 */
export function blendRuns(
  command: Command,
  first: usize,
  end: usize,
  origin: usize,
  left: i32,
  right: i32,
): void {
  const mode = command.blend;
  // With a dark colour, `tintRuns` has applied the tint.
  const color = command.dark === 0 ? command.color : command.color | 0xffffff;
  if (mode === BLEND_OVER) {
    blendIn<Over>(color, first, end, origin, left, right);
  } else if (mode === BLEND_ADD) {
    blendIn<Add>(color, first, end, origin, left, right);
  } else if (mode === BLEND_MULTIPLY) {
    blendIn<Multiply>(color, first, end, origin, left, right);
  } else {
    blendIn<Screen>(color, first, end, origin, left, right);
  }
}

/** Gives the sampled runs up to `last` a two-colour tint: a texel `t` becomes `t * tint + (1 - t) * dark`. */
export function tintRuns(command: Command, last: usize): void {
  const tint = i32x4.splat(command.color | 0xff000000);
  const dark = i32x4.splat(command.dark);
  for (let at = RUNS; at < last; at += RUN_BYTES) {
    const run = changetype<Run>(at);
    const end = run.pixels + ((<i32>run.end - <i32>run.start) << 2);
    for (let pixels = run.pixels; pixels < end; pixels += 16) {
      const texels = v128.load(pixels);
      const even = Quad.even(texels);
      const odd = Quad.odd(texels);
      const alphas = Quad.alphas(texels);
      const tinted = Quad.over255(
        i16x8.add(i16x8.mul(even, Quad.even(tint)), i16x8.mul(i16x8.sub(alphas, even), Quad.even(dark))),
        i16x8.add(i16x8.mul(odd, Quad.odd(tint)), i16x8.mul(i16x8.sub(alphas, odd), Quad.odd(dark))),
      );
      v128.store(pixels, tinted);
    }
  }
}
