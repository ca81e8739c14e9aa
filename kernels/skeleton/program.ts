// Takes a pose to clip space, with its constraints in their order.
import { Bones, place, unplace } from "./bones";
import { applyIk } from "./ik";
import { applyPath } from "./path";
import { applyPhysics } from "./physics";
import { CONSTRAIN, Constraint, IK, PATH, PLACE, TRANSFORM } from "./records";
import { base, Current, pose } from "./state";
import { applyTransform } from "./transform";

export function runProgram(): void {
  const skeleton = Current.skeleton;
  const end = base + skeleton.programEnd;
  let hasMoved = false;
  for (let at = base + skeleton.program; at < end; at += 8) {
    const operation = load<i32>(at);
    const index = load<i32>(at, 4);
    if (operation === PLACE) {
      Bones.place(index);
    } else if (operation === CONSTRAIN) {
      hasMoved = Current.isOn(index) && constrain(index);
    } else if (hasMoved) {
      unplace(index);
    }
  }
}

/** Returns whether it had any effect. */
function constrain(index: i32): bool {
  const skeleton = Current.skeleton;
  const constraint = changetype<Constraint>(base + skeleton.constraints + index * offsetof<Constraint>());
  const type = constraint.type;
  const hasMoved =
    type === IK
      ? applyIk(constraint)
      : type === TRANSFORM
        ? applyTransform(constraint)
        : type === PATH
          ? applyPath(constraint)
          : applyPhysics(constraint, index);
  for (let member = 0; hasMoved && skeleton.hasPins && member < constraint.boneCount; member++) {
    const bone = Current.constrained(constraint, member);
    if (load<bool>(base + skeleton.pins + bone)) {
      copyBone(pose, base + skeleton.saved, bone);
      place(bone);
    }
  }
  return hasMoved;
}

export function copyBone(to: usize, from: usize, bone: i32): void {
  const linear = bone << 4;
  const angles = Current.skeleton.anglesAt + linear;
  v128.store(to + linear, v128.load(from + linear));
  v128.store(to + angles, v128.load(from + angles));
}
