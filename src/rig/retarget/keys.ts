import { vec4 } from "gl-matrix";
import type { RigClip } from "../data/rig-clip.js";
import { type Property, Track } from "../data/track.js";

/** Milliseconds. Keys are added to longer gaps, since a chain of bones does not move in a straight line. */
const LONGEST_GAP = 42;
const MOST_PIECES = 64;
/** Tracks that are keyed at unrelated times would otherwise multiply the keys. */
const SHORTEST_GAP = 4;
/** A step becomes a ramp of this length. */
const JUMP = 0.25;

/** The times at which a retargeted clip gets keys. `bones` is the number of slots that are bones. */
export function keyTimesOf({ tracks, duration }: RigClip, bones: number): Float64Array {
  const exact = new Set([0, duration]);
  const all = new Set<number>();
  for (const { times, interpolation } of tracks.filter((track) => track.slot < bones && !track.isConstant)) {
    times.forEach((time, key) => {
      all.add(time);
      if (key > 0 && (interpolation === "step" || time - times[key - 1] < JUMP))
        exact.add(time - JUMP).add(time);
    });
  }
  const keys = [0];
  for (const time of Float64Array.from(new Set([...all, ...exact])).sort()) {
    const last = keys[keys.length - 1];
    if (time <= duration && time - last > (exact.has(time) ? 0.01 : SHORTEST_GAP)) {
      const pieces = all.size > 0 ? Math.min(Math.ceil((time - last) / LONGEST_GAP), MOST_PIECES) : 1;
      for (let piece = 1; piece <= pieces; piece++) keys.push(last + ((time - last) * piece) / pieces);
    }
  }
  return Float64Array.from(keys);
}

/** A linear track, of one key if it never changes. It takes over `values`, four for each key. */
export function trackOf(bone: number, property: Property, times: Float64Array, values: Float32Array): Track {
  const tolerance = 1e-6 * vec4.length(values);
  let changes = false;
  for (let at = 4; at < values.length; at += 4) {
    // Some engines do not take the shorter way between two rotations by themselves.
    let dot = 0;
    for (let axis = 0; axis < 4; axis++) dot += values[at + axis] * values[at - 4 + axis];
    for (let axis = 0; axis < 4; axis++) {
      values[at + axis] *= property === "rotation" && dot < 0 ? -1 : 1;
      changes ||= Math.abs(values[at + axis] - values[axis]) > tolerance;
    }
  }
  return changes
    ? new Track(bone, property, "linear", times, values)
    : new Track(bone, property, "linear", times.slice(0, 1), values.slice(0, 4));
}

/** The tracks of both lists, less those of `under` for which `over` has one. */
export function overlay(under: readonly Track[], over: readonly Track[]): Track[] {
  return [
    ...new Map([...under, ...over].map((track) => [`${track.slot} ${track.property}`, track])).values(),
  ];
}
