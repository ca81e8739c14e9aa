// Which bones a shape is bound to. `pose` is the set-up pose, in which none of this moves anything.
import type { AnimationData } from "celwork";
import { skeletonOf } from "../../setup/parts.js";
import { mapPlace } from "../plane.js";
import { rewrite } from "../rewrite.js";
import {
  type Address,
  linksTo,
  matrixOf,
  type Pose,
  positionsOf,
  type Shape,
  type Weights,
  weightsOf,
} from "../shape.js";
import { heatWeights, type Segment } from "./heat.js";
import { tidyWeights } from "./tidy.js";

/** Weights that are this near to the automatic ones have not been corrected. */
const SAME_WEIGHT = 0.002;

export function segmentOf(data: AnimationData, pose: Pose, name: string): Segment {
  const [matrix, length] = [matrixOf(pose, name), skeletonOf(data).bones.get(name).get("length")];
  return { name, joint: mapPlace(matrix, [0, 0]), tip: mapPlace(matrix, [length, 0]) };
}

export function automaticWeights(
  data: AnimationData,
  shape: Shape,
  pose: Pose,
  bones: readonly string[],
): Weights[] {
  const segments = (bones.length > 0 ? bones : [shape.slotBone]).map((name) => segmentOf(data, pose, name));
  return heatWeights(positionsOf(shape, pose), shape.triangles, segments);
}

function bind(
  data: AnimationData,
  shape: Shape,
  pose: Pose,
  bones: readonly string[],
  all: readonly Weights[],
): void {
  const boneOf = ({ slot }: Address): string => skeletonOf(data).slots.get(slot).get("bone");
  const isShared = new Set([shape.address, ...linksTo(data, shape.address)].map(boneOf)).size > 1;
  if (isShared && bones.length > 0 !== shape.bones.length > 0) {
    throw new Error(
      "Slots on different bones share this mesh, and one of them would jump. Put them on one bone first.",
    );
  }
  rewrite(data, shape, pose, {
    bones,
    vertices: all.map((weights, vertex) => ({ from: [[vertex, 1]], weights })),
  });
}

export function isAutomatic(data: AnimationData, shape: Shape, pose: Pose): boolean {
  const automatic = automaticWeights(data, shape, pose, shape.bones);
  return weightsOf(shape).every((weights, vertex) =>
    shape.bones.every(
      (bone) => Math.abs((weights.get(bone) ?? 0) - (automatic[vertex].get(bone) ?? 0)) < SAME_WEIGHT,
    ),
  );
}

/** With no bones, it goes back to its slot's bone. */
export function bindAutomatically(
  data: AnimationData,
  shape: Shape,
  pose: Pose,
  bones: readonly string[],
): void {
  bind(data, shape, pose, bones, automaticWeights(data, shape, pose, bones));
}

/** Binds one more bone, or lets go of one. Weights that were corrected keep their proportions. */
export function toggleBone(data: AnimationData, shape: Shape, pose: Pose, bone: string): void {
  const isAdded = !shape.bones.includes(bone);
  const bones = isAdded ? [...shape.bones, bone] : shape.bones.filter((each) => each !== bone);
  const automatic = automaticWeights(data, shape, pose, bones);
  const merged = (weights: Weights, vertex: number): Weights => {
    const others = [...weights].filter(([each, weight]) => each !== bone && weight > 0);
    const own = automatic[vertex].get(bone) ?? 0;
    return others.length > 0 ? tidyWeights(new Map([...others, [bone, own]]), bone) : automatic[vertex];
  };
  const isFresh = bones.length === 0 || isAutomatic(data, shape, pose);
  bind(data, shape, pose, bones, isFresh ? automatic : weightsOf(shape).map(merged));
}
