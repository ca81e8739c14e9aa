import { ENCODE_STEPS, Level, Sampler, Scene, WRAP_CLAMP, WRAP_REPEAT } from "./records";
import { Vector } from "./vector";

/** Texels whose bytes differ by no more than this show no detail. */
const EVEN_RANGE: i8 = 8;

export class Texel {
  @inline static bytes(level: Level, x: i32, y: i32): i32 {
    return load<i32>(level.pixels + ((y * level.width + x) << 2));
  }

  /**
   * Whether the four texels of `level` around a point are nearly alike, and like the one of `finer` that is there. Without
   * that one, a line that lies evenly in all four would be missed.
   */
  @inline static isEven(sampler: Sampler, level: Level, finer: Level, uv: v128): bool {
    const x = Texel.wrap(<i32>floor<f32>(Vector.x(uv) * <f32>finer.width), finer.width, sampler.wrapU);
    const y = Texel.wrap(<i32>floor<f32>(Vector.y(uv) * <f32>finer.height), finer.height, sampler.wrapV);
    const centre = i32x4.splat(Texel.bytes(finer, x, y));
    const column = <i32>floor<f32>(Vector.x(uv) * <f32>level.width - 0.5);
    const row = <i32>floor<f32>(Vector.y(uv) * <f32>level.height - 0.5);
    const left = Texel.wrap(column, level.width, sampler.wrapU);
    const right = Texel.wrap(column + 1, level.width, sampler.wrapU);
    const top = Texel.wrap(row, level.height, sampler.wrapV);
    const bottom = Texel.wrap(row + 1, level.height, sampler.wrapV);
    const texels = i32x4(
      Texel.bytes(level, left, top),
      Texel.bytes(level, right, top),
      Texel.bytes(level, left, bottom),
      Texel.bytes(level, right, bottom),
    );
    const pairs = i8x16.min_u(texels, i32x4.shuffle(texels, texels, 2, 3, 0, 1));
    const least = i8x16.min_u(i8x16.min_u(pairs, Vector.rotate(pairs)), centre);
    return !v128.any_true(
      i8x16.sub_sat_u(i8x16.sub(i8x16.max_u(texels, centre), least), i8x16.splat(EVEN_RANGE)),
    );
  }

  /** As linear light. */
  @inline static read(decode: usize, level: Level, x: i32, y: i32): v128 {
    const address = level.pixels + ((y * level.width + x) << 2);
    let color = f32x4.splat(<f32>load<u8>(address, 3) * <f32>(1 / 255.0));
    color = v128.load32_lane(decode + ((<usize>load<u8>(address)) << 2), color, 0);
    color = v128.load32_lane(decode + ((<usize>load<u8>(address, 1)) << 2), color, 1);
    return v128.load32_lane(decode + ((<usize>load<u8>(address, 2)) << 2), color, 2);
  }

  /** From linear light to the bytes of an sRGB pixel. */
  @inline static pack(encode: usize, color: v128): u32 {
    const scaled = f32x4.mul(Vector.saturate(color), f32x4(ENCODE_STEPS, ENCODE_STEPS, ENCODE_STEPS, 255));
    const steps = i32x4.trunc_sat_f32x4_s(f32x4.nearest(scaled));
    const red = <u32>load<u8>(encode + i32x4.extract_lane(steps, 0));
    const green = <u32>load<u8>(encode + i32x4.extract_lane(steps, 1));
    const blue = <u32>load<u8>(encode + i32x4.extract_lane(steps, 2));
    return red | (green << 8) | (blue << 16) | (i32x4.extract_lane(steps, 3) << 24);
  }

  @inline static wrap(index: i32, size: i32, mode: i32): i32 {
    return <u32>index < <u32>size ? index : wrapOutside(index, size, mode);
  }

  @inline static sample(decode: usize, sampler: Sampler, level: Level, uv: v128): v128 {
    const u = Vector.x(uv) * <f32>level.width;
    const v = Vector.y(uv) * <f32>level.height;
    if (sampler.isNearest) {
      const x = Texel.wrap(<i32>floor<f32>(u), level.width, sampler.wrapU);
      return Texel.read(decode, level, x, Texel.wrap(<i32>floor<f32>(v), level.height, sampler.wrapV));
    }
    const column = floor<f32>(u - 0.5);
    const row = floor<f32>(v - 0.5);
    const left = Texel.wrap(<i32>column, level.width, sampler.wrapU);
    const right = Texel.wrap(<i32>column + 1, level.width, sampler.wrapU);
    const top = Texel.wrap(<i32>row, level.height, sampler.wrapV);
    const bottom = Texel.wrap(<i32>row + 1, level.height, sampler.wrapV);
    const across = u - 0.5 - column;
    return Vector.mix(
      Vector.mix(Texel.read(decode, level, left, top), Texel.read(decode, level, right, top), across),
      Vector.mix(Texel.read(decode, level, left, bottom), Texel.read(decode, level, right, bottom), across),
      v - 0.5 - row,
    );
  }
}

function wrapOutside(index: i32, size: i32, mode: i32): i32 {
  if (mode === WRAP_CLAMP) {
    return index < 0 ? 0 : size - 1;
  }
  const period = mode === WRAP_REPEAT ? size : 2 * size;
  const within = ((index % period) + period) % period;
  return within < size ? within : period - 1 - within;
}

/**
 * Fills a row of a level with the means of the level before it. An engine optimises a function only between calls, so
 * one call for a whole level would be slow.
 */
export function halve(scene: Scene, from: Level, to: Level, y: i32): void {
  const decode = scene.decode;
  const below = min(2 * y + 1, from.height - 1);
  for (let x = 0; x < to.width; x++) {
    const right = min(2 * x + 1, from.width - 1);
    const upper = f32x4.add(Texel.read(decode, from, 2 * x, 2 * y), Texel.read(decode, from, right, 2 * y));
    const lower = f32x4.add(Texel.read(decode, from, 2 * x, below), Texel.read(decode, from, right, below));
    const mean = Vector.times(f32x4.add(upper, lower), 0.25);
    store<u32>(to.pixels + ((y * to.width + x) << 2), Texel.pack(scene.encode, mean));
  }
}
