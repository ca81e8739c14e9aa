// Reads and writes single bones of the pose. A write keeps the bone's local matrix up to date.
import { makeLocals } from "./matrices";
import { AFFINE_GROUP_BYTES, GROUP_BYTES, Rig, ROTATION, TRANSLATION } from "./records";
import { multiply, normalized } from "./rotations";
import { lengthOf, Vector } from "./vectors";

export function parentOf(rig: Rig, bone: i32): i32 {
  return load<i32>(rig.parents + (bone << 2));
}

/** The address of a bone in the pose. */
export function slotOf(rig: Rig, bone: i32): usize {
  return rig.pose + <usize>(bone >> 2) * GROUP_BYTES + ((bone & 3) << 2);
}

/** The address of a bone's local matrix. */
export function localOf(rig: Rig, bone: i32): usize {
  return rig.locals + <usize>(bone >> 2) * AFFINE_GROUP_BYTES + ((bone & 3) << 2);
}

export function translationOf(rig: Rig, bone: i32): v128 {
  return Vector.gather(slotOf(rig, bone) + TRANSLATION);
}

export function rotationOf(rig: Rig, bone: i32): v128 {
  const at = slotOf(rig, bone) + ROTATION;
  return v128.load32_lane(at, Vector.gather(at), 3, 48);
}

/** Does nothing for one that is not finite, as comes of a parent that is scaled to nothing. */
export function setTranslation(rig: Rig, bone: i32, translation: v128): void {
  if (lengthOf(translation) < Infinity) {
    Vector.scatter(slotOf(rig, bone) + TRANSLATION, translation);
    Vector.scatter(localOf(rig, bone) + 144, translation);
  }
}

export function setRotation(rig: Rig, bone: i32, rotation: v128): void {
  const at = slotOf(rig, bone) + ROTATION;
  Vector.scatter(at, rotation);
  v128.store32_lane(at, rotation, 3, 48);
  const group = slotOf(rig, bone & ~3);
  makeLocals(group, group + GROUP_BYTES, localOf(rig, bone & ~3));
}

/** Turns a bone about its origin, by a rotation in its parent's space. */
export function turnBone(rig: Rig, bone: i32, turn: v128): void {
  setRotation(rig, bone, normalized(multiply(turn, rotationOf(rig, bone))));
}
