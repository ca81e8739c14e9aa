// Measures of a rig at rest, in the model's space.
import { mat3, vec3 } from "gl-matrix";
import { identity, inverseOf } from "../data/transforms.js";
import { best, type Hierarchy } from "../retarget/hierarchy.js";
import { across, meanOf, minus, rotate, unit, type Vector, Y_AXIS } from "../retarget/vectors.js";
import type { RigData } from "../rig-data.js";

function through(matrix: number[], vector: Vector): Vector {
  return vec3.transformMat3([], vector, mat3.fromMat4([], matrix)) as Vector;
}

/** A vector in a bone's space, or for -1 the model's own, in the model's space. */
function fromBone({ skeleton }: RigData, bone: number, vector: Vector): Vector {
  return through(bone < 0 ? identity() : [...skeleton.restWorlds[bone]], vector);
}

export function toBone({ skeleton }: RigData, bone: number, vector: Vector): Vector {
  return through(inverseOf(skeleton.restWorlds[bone]), vector);
}

/** How far some points reach along a unit direction, or 0 if none does. */
export function extentOf(points: readonly Vector[], direction: Vector): number {
  return points.reduce((most, point) => Math.max(most, vec3.dot(point, direction)), 0);
}

/**
 * From a bone's origin to its far end. Files give bones no length, so that is its farthest child. Without one, the bone
 * goes on as far as its `flesh` does, or else is as long as its parent.
 */
export function farEndOf(
  rig: RigData,
  tree: Hierarchy,
  bone: number,
  flesh: () => readonly Vector[],
): Vector {
  const ways = tree.childrenOf(bone).map((child) => minus(tree.positions[child], tree.positions[bone]));
  const farthest = best(ways, vec3.length);
  if (farthest !== undefined && vec3.length(farthest) > 0) {
    return farthest;
  }
  const { parent, translation } = rig.bones[bone];
  const parentLength = parent < 0 ? 0 : vec3.distance(tree.positions[bone], tree.positions[parent]);
  // Tools lay each bone along the same axis of its own space, so the parent shows which. The usual one is y.
  const direction = unit(fromBone(rig, bone, parentLength > 0 ? [...translation] : Y_AXIS));
  return vec3.scale([], direction, extentOf(flesh(), direction) || parentLength || 1) as Vector;
}

/**
 * The way in which a joint folds, on average over the rest pose and the clips. `before` leads to the joint, and `after` on
 * from it. The result is at right angles to `before`, and as long as the sine of the usual angle.
 */
export function usualFoldOf(rig: RigData, joint: number, before: Vector, after: Vector): Vector {
  const { parent, rotation, scale } = rig.bones[joint];
  const lever = vec3.multiply([], toBone(rig, joint, after), scale) as Vector;
  const played = rig.clips
    .flatMap(({ tracks }) => tracks.filter(({ slot, property }) => slot === joint && property === "rotation"))
    .flatMap((track) =>
      [0.1, 0.3, 0.5, 0.7, 0.9].map((share) => track.valueAt(share * (track.times.at(-1) ?? 0), [])),
    );
  const ways = [[...rotation], ...played].map((turn) => unit(fromBone(rig, parent, rotate(turn, lever))));
  return across(meanOf(ways), unit(before));
}
