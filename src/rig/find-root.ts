import { vec3 } from "gl-matrix";
import type { RigParts } from "./data/rig-parts.js";
import type { Track } from "./data/track.js";

/**
 * The highest bone that some clip carries over the ground, or else the highest that is moved at all. It must carry
 * the whole body: holding back one foot, or a trunk without its legs, would tear the character apart.
 */
export function findRoot(rig: RigParts): number {
  const moved = rig.clips.flatMap((clip) =>
    clip.tracks.filter((track) => track.property === "translation" && !track.isConstant),
  );
  const carried = moved.filter(
    (track) => vec3.distance(track.valueAt(0, []), track.valueAt(Infinity, [])) > 1e-4,
  );
  const trunk = trunkOf(rig);
  const highest = (tracks: readonly Track[]): number | undefined => {
    const slots = new Set(tracks.map((track) => track.slot));
    return trunk.find((bone) => slots.has(bone));
  };
  return highest(carried) ?? highest(moved) ?? trunk[0];
}

/** The bones, highest first, that the whole body hangs from; all of them if there are none such. */
function trunkOf({ meshes, skins, skeleton }: RigParts): readonly number[] {
  const { bones } = skeleton;
  const bearers = new Set<number>();
  for (const { skin, joints, weights } of meshes) {
    for (let at = 0; skin !== undefined && at < joints.length; at++) {
      if (weights[at] > 0) {
        bearers.add(skins[skin].joints[joints[at]]);
      }
    }
  }
  // Rigid parts count where they hang from a joint: scenery beside the character does not.
  const inSkeleton = new Set(skins.flatMap((skin) => skin.joints));
  for (const bone of skeleton.order) {
    if (inSkeleton.has(bones[bone].parent)) {
      inSkeleton.add(bone);
    }
  }
  for (const { skin, bone } of meshes) {
    if (skin === undefined && inSkeleton.has(bone)) {
      bearers.add(bone);
    }
  }
  const borne = bones.map((_, bone) => Number(bearers.has(bone)));
  for (const bone of skeleton.order.toReversed()) {
    if (bones[bone].parent >= 0) {
      borne[bones[bone].parent] += borne[bone];
    }
  }
  const trunk = skeleton.order.filter((bone) => borne[bone] === bearers.size);
  return trunk.length > 0 ? trunk : skeleton.order;
}
