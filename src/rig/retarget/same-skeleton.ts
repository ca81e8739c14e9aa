import { quat, vec3 } from "gl-matrix";
import type { RigClip } from "../data/rig-clip.js";
import { Track } from "../data/track.js";
import { decompose, identity } from "../data/transforms.js";
import type { Hierarchy } from "./hierarchy.js";
import { BoneSpace, tracksOf } from "./pose.js";
import {
  inverse,
  minus,
  NO_TURN,
  ORIGIN,
  plus,
  type Rotation,
  rotate,
  times,
  type Vector,
} from "./vectors.js";

/** A bone of the source, and the target's that it goes with. */
export type Pair = readonly [from: number, to: number];

/** A turn and a scale that take the source's space to the target's. */
export interface Similarity {
  readonly turn: Rotation;
  readonly scale: number;
}

const largest = (numbers: readonly number[]): number => numbers.reduce((a, b) => Math.max(a, b), 0);

function isClose(a: readonly number[] = [], b: readonly number[] = []): boolean {
  const tolerance = 1e-3 * largest(a.map(Math.abs));
  return a.length === b.length && a.every((value, at) => Math.abs(value - b[at]) <= tolerance);
}

/** Whether the bones above all that are paired put both skeletons in the same space. */
function hasSameSpace(source: Hierarchy, target: Hierarchy, pairs: readonly Pair[]): boolean {
  const [ours, theirs] = [source, target].map(
    ({ rig: { skeleton } }, side) => skeleton.restWorlds[skeleton.bones[pairs[0][side]].parent] ?? identity(),
  );
  return isClose(ours, theirs);
}

/**
 * Whether each pair's bones are as far from their parents, in the same units and along the same axes. A clip file
 * with no skin may rest in its first frame, so there the `carriers` of the whole body may be anywhere.
 */
export function hasSameOffsets(
  source: Hierarchy,
  target: Hierarchy,
  pairs: readonly Pair[],
  carriers: readonly number[],
): boolean {
  const [ours, theirs] = [source.rig.skeleton.bones, target.rig.skeleton.bones];
  const size = largest(pairs.map(([from]) => Math.hypot(...ours[from].translation)));
  const mayBePosed = source.joints.size === 0 && pairs.length > 1 && hasSameSpace(source, target, pairs);
  return pairs.every(([from, to]) => {
    const isInPlace = vec3.distance([...ours[from].translation], [...theirs[to].translation]) <= size * 2e-3;
    return (
      (isInPlace || (mayBePosed && carriers.includes(from))) && isClose(ours[from].scale, theirs[to].scale)
    );
  });
}

/** Whether binding by name would move a bone to where it is on the source. A source with no offsets is only a list of names. */
export function wouldStretch(source: Hierarchy, target: Hierarchy, pairs: readonly Pair[]): boolean {
  const [ours, theirs] = [source.rig.skeleton.bones, target.rig.skeleton.bones];
  const moved = source.rig.clips.map((clip) => tracksOf(clip, "translation"));
  return (
    pairs.some(([from]) => ours[from].translation.some(Boolean)) &&
    pairs.some(
      ([from, to]) =>
        moved.some((tracks) => tracks[from]) && !isClose(ours[from].translation, theirs[to].translation),
    )
  );
}

/**
 * Whether keys mean the same on both. Rest rotations may differ only as two poses of one skeleton do, and only
 * where every clip overrides them.
 */
export function hasSameAxes(source: Hierarchy, target: Hierarchy, pairs: readonly Pair[]): boolean {
  const differing = pairs.filter(([from, to]) => {
    const [a, b] = [source.rig.skeleton.bones[from].rotation, target.rig.skeleton.bones[to].rotation];
    return Math.abs(quat.dot([...a], [...b])) < 0.99999;
  });
  const bindOf = ({ rig: { palette } }: Hierarchy, bone: number): readonly number[] | undefined =>
    palette.inverseBinds[palette.bones.indexOf(bone)];
  const keyed = source.rig.clips
    .filter(({ tracks }) => tracks.length > 0)
    .map((clip) => tracksOf(clip, "rotation"));
  const isPosed =
    differing.length > 0 &&
    hasSameSpace(source, target, pairs) &&
    similarityOf(source, target, pairs) === undefined;
  return differing.every(
    ([from, to]) =>
      keyed.every((tracks) => tracks[from]) &&
      (source.joints.has(from) && target.joints.has(to)
        ? isClose(bindOf(source, from), bindOf(target, to))
        : isPosed),
  );
}

/** Undefined unless the two have the same shape at rest, to within `tolerance` of their size. */
export function similarityOf(
  source: Hierarchy,
  target: Hierarchy,
  pairs: readonly Pair[],
  tolerance = 0.01,
): Similarity | undefined {
  const [ours, theirs] = [source, target].map(({ positions }, side) =>
    pairs.map((pair) => minus(positions[pair[side]], positions[pairs[0][side]])),
  );
  const [size, otherSize] = [ours, theirs].map((ways) => largest(ways.map((way) => vec3.length(way))));
  const [from, to] = [source, target].map(
    ({ rig }, side) => decompose(rig.skeleton.restWorlds[pairs[0][side]]).rotation,
  );
  const scale = otherSize / size;
  const turn = [NO_TURN, times(to, inverse(from))].find((each) =>
    ours.every((way, at) => vec3.length(plus(theirs[at], rotate(each, way), -scale)) < otherSize * tolerance),
  );
  return size > 0 ? turn && { turn, scale } : undefined;
}

/** Gives the tracks of paired bones, so that each moves from its own rest pose as the source's does from its. */
export function convertTracks(
  clip: RigClip,
  [source, target]: readonly Hierarchy[],
  pairs: ReadonlyMap<number, number>,
  similarity: (to: number) => Similarity,
): Track[] {
  return clip.tracks.flatMap(({ slot, property, interpolation, times: keyTimes, values }) => {
    const bone = pairs.get(slot);
    if (bone === undefined) {
      return [];
    }
    const { turn, scale } = similarity(bone);
    const [from, to] = [new BoneSpace(source.rig.skeleton, slot), new BoneSpace(target.rig.skeleton, bone)];
    const [ours, theirs] = [source.rig.skeleton.bones[slot], target.rig.skeleton.bones[bone]];
    const convert = (value: number[], isTangent: boolean): number[] => {
      if (property === "rotation") {
        return to.rotationFor(times(times(turn, from.turnOf(value)), inverse(turn)));
      }
      if (property === "scale") {
        return theirs.scale.map((size, axis) => (value[axis] * size) / (ours.scale[axis] || 1));
      }
      const [start, end] = [ours, theirs].map(
        ({ translation }): Vector => (isTangent ? ORIGIN : [...translation]),
      );
      return plus(end, to.translationFor(rotate(turn, from.offsetOf(minus(value, start)))), scale);
    };
    const converted = new Float32Array(values.length);
    for (let at = 0; at < values.length; at += 4) {
      converted.set(
        convert([...values.subarray(at, at + 4)], interpolation === "cubic" && at % 12 !== 4),
        at,
      );
    }
    return [new Track(bone, property, interpolation, keyTimes, converted)];
  });
}
