import { Bones } from "./bones";
import { BonePose } from "./constraint-records";
import { rotationOf, setRotation, setTranslation, slotOf, translationOf } from "./local-pose";
import { Rig, SCALE } from "./records";
import { multiply, normalized, slerpOne } from "./rotations";
import { Vector } from "./vectors";

/** Sets or offsets one bone, by the same rules as a layer. */
export function poseBone(rig: Rig, pose: BonePose): void {
  const bone = pose.bone;
  const scaleAt = slotOf(rig, bone) + SCALE;
  const translation = translationOf(rig, bone);
  const rotation = rotationOf(rig, bone);
  const scale = Vector.gather(scaleAt);
  const moved = pose.isAdditive ? f32x4.add(translation, pose.translation) : pose.translation;
  const turned = pose.isAdditive ? multiply(rotation, normalized(pose.rotation)) : normalized(pose.rotation);
  const sized = pose.isAdditive ? f32x4.mul(scale, pose.scale) : pose.scale;
  setTranslation(rig, bone, Bones.mix(translation, moved, f32x4.splat(pose.translationWeight)));
  Vector.scatter(scaleAt, Bones.mix(scale, sized, f32x4.splat(pose.scaleWeight)));
  setRotation(rig, bone, slerpOne(rotation, turned, pose.rotationWeight));
}
