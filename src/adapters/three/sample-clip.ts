import { REST, type RigClip } from "../../rig/data/rig-clip.js";
import type { RigData } from "../../rig/rig-data.js";
import { RigPlayer } from "../../rig/rig-player.js";
import type { ModelBounds } from "./model-bounds.js";

/** A pose in the model's space. */
export interface Sample {
  /** Milliseconds. Where the clip jumps, two samples have the same time. */
  readonly time: number;
  readonly skinMatrices: Float32Array;
  readonly morphWeights: Float32Array;
}

// The errors that are allowed at a quarter, a half and three quarters of the way between two samples.
/** Of a vertex, as a share of the model's size, and of a morph weight. */
const TOLERANCE = 1 / 4000;
/** Of a matrix's axes, as a share of their length. It keeps the normals of small parts right. */
const AXIS_TOLERANCE = 1 / 200;
/** Milliseconds. A change within this time is a jump. */
const INSTANT = 1e-3;

/**
 * Finds poses between which a clip's skin matrices can be mixed in straight lines: one at each key, and more wherever
 * bones turn quickly. It yields after each few poses, and gives up if it needs more than `most`.
 * `root` is the bone that is to play in place, or -1.
 */
export function* sampleClip(
  rig: RigData,
  clip: RigClip,
  root: number,
  bounds: ModelBounds,
  most: number,
): Generator<void, Sample[] | undefined> {
  const keys = keysOf(clip);
  if (keys.length >= most) {
    return undefined;
  }
  const player = new RigPlayer(rig, { rootMotion: root >= 0 && root });
  if (clip !== REST) {
    player.play(clip.name, { repeat: 1 });
  }
  const sampleAt = (time: number): Sample => {
    player.seek(time);
    const { skinMatrices, morphWeights } = player.pose();
    return { time, skinMatrices: skinMatrices.slice(), morphWeights: morphWeights.slice() };
  };
  const between = (from: Sample, to: Sample): Sample => sampleAt((from.time + to.time) / 2);
  const kept = [sampleAt(0)];

  function* divide(from: Sample, middle: Sample, to: Sample): Generator<void> {
    yield;
    const [early, late] = [between(from, middle), between(middle, to)];
    const isStraight = [middle, early, late].every((probe) =>
      isNear(from, to, (probe.time - from.time) / (to.time - from.time), probe, bounds),
    );
    if (isStraight || to.time - from.time < INSTANT) {
      kept.push(to);
    } else if (kept.length <= most) {
      yield* divide(from, early, middle);
      yield* divide(middle, late, to);
    }
  }

  for (let key = 0; key < keys.length && kept.length <= most; key++) {
    const from = kept[kept.length - 1];
    const time = keys[key];
    const [before, after] = [sampleAt(Math.max(time - INSTANT, from.time)), sampleAt(time)];
    const jumps = !isNear(after, after, 0, before, bounds);
    const to = jumps ? { ...before, time } : after;
    yield* divide(from, between(from, to), to);
    if (jumps) {
      kept.push(after);
    }
  }
  return kept.length <= most ? kept : undefined;
}

/** The times after 0 at which the clip may turn a corner or jump, and its end. */
function keysOf({ tracks, duration }: RigClip): number[] {
  const all = new Set([duration]);
  for (const { times } of tracks.filter((track) => !track.isConstant)) {
    for (const time of times) {
      all.add(time);
    }
  }
  return [...Float64Array.from(all).sort()]
    .filter((time) => time > 0 && time <= duration)
    .filter((time, key, times) => !(times[key + 1] - time < INSTANT / 2));
}

/** Whether the mix of two samples is within the tolerances of an exact pose. */
function isNear(from: Sample, to: Sample, share: number, exact: Sample, bounds: ModelBounds): boolean {
  const [start, end, wanted] = [from.skinMatrices, to.skinMatrices, exact.skinMatrices];
  for (const { matrix, center, radius, morphMargin } of bounds.spheres) {
    // These are sums of squares.
    let centerError = 0;
    let axisError = 0;
    let axes = 0;
    for (let row = matrix * 16; row < matrix * 16 + 3; row++) {
      let error = 0;
      for (let column = 0, at = row; column < 3; column++, at += 4) {
        const off = start[at] + (end[at] - start[at]) * share - wanted[at];
        error += off * (column === 0 ? center.x : column === 1 ? center.y : center.z);
        axisError += off * off;
        axes += Math.max(start[at] * start[at], end[at] * end[at]);
      }
      error += start[row + 12] + (end[row + 12] - start[row + 12]) * share - wanted[row + 12];
      centerError += error * error;
    }
    const distance = Math.sqrt(centerError) + Math.sqrt(axisError) * (radius + morphMargin);
    if (!(distance <= bounds.size * TOLERANCE && axisError <= axes * AXIS_TOLERANCE ** 2)) {
      return false;
    }
  }
  return exact.morphWeights.every(
    (weight, at) =>
      Math.abs(from.morphWeights[at] * (1 - share) + to.morphWeights[at] * share - weight) <= TOLERANCE,
  );
}
