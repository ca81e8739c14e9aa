import { Bones } from "./bones";
import { INTERPOLATION_CUBIC, INTERPOLATION_STEP, KEY_ROTATION_BYTES, Step, Track } from "./records";
import { normalized, slerpOne } from "./rotations";
import { Slerp } from "./slerp";

/** A key this close, in milliseconds, counts as reached. */
const EPSILON: f64 = 1e-6;

/**
 * Slerps the rotations of a key towards those `stride` further on, for the list of offsets from `at` to `end`. Keys
 * are so close that four terms of the series for sin(tθ)/sin θ come within 1e-6.
 */
function turnKeys(out: usize, at: usize, end: usize, key: usize, stride: usize, t: f32): void {
  const t0 = f32x4(1 - t, t, 0, 0);
  const square = f32x4.mul(t0, t0);
  const t1 = f32x4.mul(t0, Slerp.ratio(square, 1, 3));
  const t2 = f32x4.mul(t1, Slerp.ratio(square, 2, 10));
  const t3 = f32x4.mul(t2, Slerp.ratio(square, 3, 21));
  do {
    const gap = v128.load(key, 64);
    const from = Series.cubic(gap, Series.from(t0), Series.from(t1), Series.from(t2), Series.from(t3));
    const to = Series.cubic(gap, Series.to(t0), Series.to(t1), Series.to(t2), Series.to(t3));
    Bones.weigh4(out + load<usize>(at), key, from, key + stride, to);
    at += 4;
    key += KEY_ROTATION_BYTES;
  } while (at < end);
}

/** A coefficient for the earlier key lies in a vector's first lane, and that for the later one in its second. */
class Series {
  @inline static from(pair: v128): v128 {
    return f32x4.shuffle(pair, pair, 0, 0, 0, 0);
  }

  @inline static to(pair: v128): v128 {
    return f32x4.shuffle(pair, pair, 1, 1, 1, 1);
  }

  @inline static cubic(x: v128, a: v128, b: v128, c: v128, d: v128): v128 {
    const high = f32x4.mul(f32x4.add(c, f32x4.mul(d, x)), f32x4.mul(x, x));
    return f32x4.add(f32x4.add(a, f32x4.mul(b, x)), high);
  }
}

/** Fills a pose with a clip at a step's time. */
export function sampleClip(out: usize, step: Step, bytes: usize): void {
  const clip = step.clip;
  memory.copy(out, clip.start, bytes);
  const stride = step.to - step.from;
  const vectors = clip.vectors;
  const rotations = clip.rotations;
  const amount = f32x4.splat(step.fraction);
  let key = step.from;
  for (let at = vectors; at < rotations; at += 4, key += 48) {
    Bones.mix3(out + load<usize>(at), key, key + stride, amount);
  }
  if (rotations < clip.rotationsEnd) {
    turnKeys(out, rotations, clip.rotationsEnd, key, stride, step.fraction);
  }
  for (let at = clip.tracks; at < clip.tracksEnd; at += offsetof<Track>()) {
    const track = changetype<Track>(at);
    const value = sampleTrack(track, step.time);
    store<f32>(out + track.target, f32x4.extract_lane(value, 0));
    store<f32>(out + track.target, f32x4.extract_lane(value, 1), 16);
    store<f32>(out + track.target, f32x4.extract_lane(value, 2), 32);
    if (track.isRotation) {
      store<f32>(out + track.target, f32x4.extract_lane(value, 3), 48);
    }
  }
}

function sampleTrack(track: Track, time: f64): v128 {
  let key = 0;
  let last = track.keyCount - 1;
  while (key < last) {
    const middle = (key + last + 1) >> 1;
    if (load<f64>(track.times + (middle << 3)) <= time + EPSILON) {
      key = middle;
    } else {
      last = middle - 1;
    }
  }
  const isCubic = track.interpolation === INTERPOLATION_CUBIC;
  const at = isCubic ? track.values + key * 48 + 16 : track.values + key * 16;
  const start = load<f64>(track.times + (key << 3));
  if (key === track.keyCount - 1 || time <= start || track.interpolation === INTERPOLATION_STEP) {
    return track.isRotation ? normalized(v128.load(at)) : v128.load(at);
  }
  const span = load<f64>(track.times + (key << 3), 8) - start;
  const t = <f32>((time - start) / span);
  if (isCubic) {
    const value = hermite(at, t, <f32>(span / 1000));
    return track.isRotation ? normalized(value) : value;
  }
  return track.isRotation
    ? slerpOne(v128.load(at), v128.load(at, 16), t)
    : Bones.mix(v128.load(at), v128.load(at, 16), f32x4.splat(t));
}

/** `at` is a key's value. Tangents are in units a second. */
function hermite(at: usize, t: f32, seconds: f32): v128 {
  const arrival = t * t * (3 - 2 * t);
  const values = Bones.mix(v128.load(at), v128.load(at, 48), f32x4.splat(arrival));
  const leaving = f32x4.splat(seconds * t * (t - 1) * (t - 1));
  const entering = f32x4.splat(seconds * t * t * (t - 1));
  return f32x4.add(values, Bones.sum2(v128.load(at, 16), leaving, v128.load(at, 32), entering));
}
