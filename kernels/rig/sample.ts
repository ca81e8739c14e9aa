import { Bones } from "./bones";
import {
  GROUP_BYTES,
  INTERPOLATION_CUBIC,
  INTERPOLATION_STEP,
  ROTATION,
  SCALE,
  Step,
  TRANSLATION,
  Track,
} from "./records";
import { normalized, slerpOne } from "./rotations";

/** A key this close, in milliseconds, counts as reached. */
const EPSILON: f64 = 1e-6;

/** Mixes two poses. `mask` has a weight for each bone, or is 0. */
export function mixPoses(out: usize, from: usize, to: usize, bytes: usize, amount: f32, mask: usize): void {
  let at: usize = 0;
  let weights = mask;
  do {
    const share = mask === 0 ? f32x4.splat(amount) : f32x4.mul(f32x4.splat(amount), v128.load(weights));
    Bones.mix3(out + at + TRANSLATION, from + at + TRANSLATION, to + at + TRANSLATION, share);
    Bones.mix3(out + at + SCALE, from + at + SCALE, to + at + SCALE, share);
    Bones.slerp(out + at + ROTATION, from + at + ROTATION, to + at + ROTATION, share);
    at += GROUP_BYTES;
    weights += 16;
  } while (at < bytes);
}

export function sampleClip(out: usize, step: Step, bytes: usize): void {
  mixPoses(out, step.from, step.to, bytes, step.fraction, 0);
  for (let at = step.clip.tracks; at < step.clip.tracksEnd; at += offsetof<Track>()) {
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
