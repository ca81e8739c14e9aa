import { groupBy } from "../../base/group-by.js";
import type { BoneSpec, RigClipSpec, TrackSpec } from "../../rig/data/spec.js";
import { TrackBuilder } from "../model/track-builder.js";
import type { Budget } from "./document.js";
import { type FbxNode, IGNORES_SCALE } from "./read-nodes.js";

/** The `InheritType` of a node that takes its parent's scale along its own axes, and so is never sheared. */
const SCALES_OWN_AXES = 0;

/** A scale over time. */
interface Scaling {
  readonly times: ArrayLike<number>;
  readonly values: ArrayLike<number>;
}

/**
 * A rig's bone inherits its parent's whole matrix, and an FBX node may not. Where that makes a difference, a bone is
 * put between the two. It takes over the node's translation, and undoes the parent's scale.
 */
export function inheritScales(
  nodes: readonly FbxNode[],
  bones: BoneSpec[],
  clips: readonly RigClipSpec[],
  budget: Budget,
): RigClipSpec[] {
  const tracks = clips.map((clip) => groupBy(clip.tracks, ({ bone }) => bone));
  const scaleTracks = groupBy(
    tracks.flatMap((byBone, clip) =>
      [...byBone.values()]
        .flat()
        .filter(isScale)
        .map((track) => ({ clip, track })),
    ),
    ({ track }) => track.bone,
  );
  /** For each bone: whether its scale is ever other than 1, and ever uneven. */
  const kinds = nodes.map(({ index, rest }) => {
    const all = [
      rest.scale,
      ...(scaleTracks.get(index) ?? []).map(({ track }) => track.values as Float32Array),
    ];
    const ever = (test: (value: number, at: number, values: ArrayLike<number>) => boolean): boolean =>
      all.some((values) => values.some(test));
    return {
      isScaled: ever((value) => Math.abs(value - 1) > 1e-4),
      isUneven: ever((value, at, values) => Math.abs(value - values[at - (at % 3)]) > 1e-4 * Math.abs(value)),
    };
  });
  for (const { index, parent, name, transform } of nodes) {
    const passesOn = transform.inheritType === SCALES_OWN_AXES;
    const ignores = transform.inheritType === IGNORES_SCALE;
    if (
      !parent ||
      !((passesOn && kinds[parent.index].isUneven) || (ignores && kinds[parent.index].isScaled))
    ) {
      continue;
    }
    if (passesOn) {
      kinds[index] = kinds[parent.index];
    }
    const [outer, own] = [parent.index, index].map((bone) => Array.from(bones[bone].scale as number[]));
    const added = bones.length;
    bones.push({
      name: `${name} (scale)`,
      parent: parent.index,
      translation: bones[index].translation,
      scale: outer.map(inverse),
    });
    const scale = passesOn ? own.map((value, axis) => value * outer[axis]) : own;
    bones[index] = { ...bones[index], parent: added, translation: undefined, scale };
    for (const byBone of tracks) {
      const [above, mine] = [byBone.get(parent.index)?.find(isScale), byBone.get(index) ?? []];
      const changed = mine.map((track) =>
        track.property === "translation" ? { ...track, bone: added } : track,
      );
      const outerScaling = (above as Scaling) ?? { times: [0], values: outer };
      const ownScaling = (mine.find(isScale) as Scaling) ?? { times: [0], values: own };
      budget.spend("keys", 3 * (outerScaling.times.length + ownScaling.times.length));
      const undone = above
        ? [{ ...above, bone: added, values: (above.values as Float32Array).map(inverse) }]
        : [];
      const isMultiplied = passesOn && (above !== undefined || mine.some(isScale));
      const kept = isMultiplied
        ? [...changed.filter((track) => !isScale(track)), multiplied(index, outerScaling, ownScaling)]
        : changed;
      byBone.set(index, kept).set(added, undone);
    }
  }
  return clips.map((clip, at) => ({ ...clip, tracks: [...tracks[at].values()].flat() }));
}

function isScale({ property }: TrackSpec): boolean {
  return property === "scale";
}

/** Nothing can undo a scale of 0, so what lies below it vanishes too. */
function inverse(size: number): number {
  return Math.abs(size) < 1e-6 ? 1 : 1 / size;
}

function multiplied(bone: number, first: Scaling, second: Scaling): TrackSpec {
  const builder = new TrackBuilder(bone, "scale");
  const readers = [first, second].map(readerOf);
  for (const time of new Set(
    Float64Array.from([first, second].flatMap(({ times }) => Array.from(times))).sort(),
  )) {
    builder.add(
      time,
      [0, 1, 2].map((axis) => readers[0](time, axis) * readers[1](time, axis)),
    );
  }
  return builder.finish();
}

/** For times that never fall. */
function readerOf({ times, values }: Scaling): (time: number, axis: number) => number {
  let key = 0;
  return (time, axis) => {
    while (times[key + 1] <= time) key++;
    const [from, to] = [values[key * 3 + axis], values[key * 3 + 3 + axis]];
    return to === undefined
      ? from
      : from + ((to - from) * (time - times[key])) / (times[key + 1] - times[key]);
  };
}
