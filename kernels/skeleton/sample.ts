// Keys into poses, and poses into one another.
import { Plane } from "./plane";
import { Clip, SEGMENT_BYTES, Track } from "./records";
import { base, Current } from "./state";

/** A key this close, in milliseconds, counts as reached. The mixer gives the end of a pass as 2e-6 before it. */
const EPSILON: f64 = 4e-6;

class Segments {
  /** The value of the track whose bucket is at `bucket`. */
  @inline static valueAt(clip: usize, bucket: usize, time: f64): v128 {
    const reached = time + EPSILON;
    let at = clip + load<usize>(bucket);
    // The first step is as good as random, so it is taken without a branch.
    at += SEGMENT_BYTES * usize(load<f64>(at, SEGMENT_BYTES) <= reached);
    while (load<f64>(at, SEGMENT_BYTES) <= reached) {
      at += SEGMENT_BYTES;
    }
    return f32x4.add(v128.load(at, 8), Plane.scaled(v128.load(at, 24), f32(time - load<f64>(at))));
  }
}

/** Writes what a clip animates into a pose. With a `sign`, adds that many times its difference from the set-up pose. */
export function sampleClip(out: usize, address: usize, time: f64, sign: f32): void {
  const clip = changetype<Clip>(address);
  const setup = base + Current.skeleton.setup;
  const addsBelow: usize = sign === 0 ? 0 : Current.skeleton.discreteAt;
  const row = min(i32(time * clip.bucketsPerMillisecond), clip.lastBucket);
  let bucket = address + clip.buckets + usize(row) * clip.bucketBytes;
  let at = address + clip.tracks;
  for (const end = address + clip.deforms; at < end; at += offsetof<Track>(), bucket += 4) {
    const target = changetype<Track>(at).target;
    const old = v128.load(out + target);
    let value = Segments.valueAt(address, bucket, time);
    if (target < addsBelow) {
      value = f32x4.add(old, Plane.scaled(f32x4.sub(value, v128.load(setup + target)), sign));
    }
    v128.store(out + target, v128.bitselect(value, old, v128.load(at)));
  }
  for (; at < address + clip.tracksEnd; at += offsetof<Track>(), bucket += 4) {
    const track = changetype<Track>(at);
    const value = Segments.valueAt(address, bucket, time);
    const key = address + track.keys + usize(Plane.x(value)) * track.keyBytes;
    if (at < address + clip.orders) {
      sampleDeform(out + track.target, key, track.keyBytes, Plane.y(value), sign);
    } else {
      store<usize>(out + track.target, key);
    }
  }
}

function sampleDeform(out: usize, key: usize, bytes: usize, progress: f32, sign: f32): void {
  const next = progress === 0 ? key : key + bytes;
  for (let at: usize = 0; at < bytes; at += 16) {
    const from = v128.load(key + at);
    const value = f32x4.add(from, Plane.scaled(f32x4.sub(v128.load(next + at), from), progress));
    v128.store(out + at, sign === 0 ? value : f32x4.add(v128.load(out + at), Plane.scaled(value, sign)));
  }
}

/**
 * Moves one pose towards another. A rotation goes the way that is shorter between the two centres, so that it does not
 * change its mind during a fade. Discrete values change where `discrete` is a half or more.
 * `mask` is laid out like a pose and multiplies both amounts, or is 0.
 */
export function mixPoses(out: usize, to: usize, amount: f32, discrete: f32, mask: usize): void {
  const skeleton = Current.skeleton;
  const anglesAt = skeleton.anglesAt;
  const discreteAt = skeleton.discreteAt;
  const end = skeleton.poseBytes;
  const whole = f32x4.splat(1);
  let at: usize = 0;
  for (; at < discreteAt; at += 16) {
    const from = v128.load(out + at);
    let change = f32x4.sub(v128.load(to + at), from);
    if (at >= anglesAt) {
      const usual = f32x4.shuffle(Plane.wrapAll(change), f32x4.splat(0), 3, 4, 4, 4);
      change = f32x4.add(usual, Plane.wrapAll(f32x4.sub(change, usual)));
    }
    const share = Plane.scaled(mask === 0 ? whole : v128.load(mask + at), amount);
    v128.store(out + at, f32x4.add(from, f32x4.mul(change, share)));
  }
  for (; at < end; at += 16) {
    const takes = f32x4.ge(
      Plane.scaled(mask === 0 ? whole : v128.load(mask + at), discrete),
      f32x4.splat(0.5),
    );
    v128.store(out + at, v128.bitselect(v128.load(to + at), v128.load(out + at), takes));
  }
}
