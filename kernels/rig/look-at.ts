import { alignment } from "./align";
import { LookAt } from "./constraint-records";
import { directionIn, worldOf } from "./frame";
import { parentOf, turnBone } from "./local-pose";
import { Rig } from "./records";
import { arc, noRotation, rotate, slerpOne } from "./rotations";
import {
  across,
  addScaled,
  angleBetween,
  atAngle,
  dotOf,
  lengthOf,
  perpendicular,
  ramp,
  unit,
  Vector,
} from "./vectors";

/** Radians. From here to straight behind, a bone with a limit lets its target go, so that it never snaps from side to side. */
const BEHIND: f32 = Mathf.PI * 0.75;
/** The sine of the pitch above which a bone gives up staying upright, since straight up has no upright. */
const STEEP: f32 = 0.85;

export function lookAt(rig: Rig, look: LookAt): void {
  const near = look.near * lengthOf(v128.load(rig.placement));
  const frame = worldOf(rig, look.bone);
  const ahead = unit(frame.direction(look.axis));
  const up = unit(across(frame.direction(look.up), ahead));
  let origin = frame.origin;

  // From the top down. Each bone takes its share of what is left, from where those above have moved the eye.
  for (let left = look.count; left > 0; left--) {
    const goal = goalOf(look, ahead, up, f32x4.sub(look.target, origin), near);
    const steep = ramp(abs(dotOf(goal, up)), STEEP, 1);
    const goalUp = steep > 0 ? addScaled(across(up, goal), rotate(arc(ahead, goal, up), up), steep) : up;

    let bone = look.bone;
    for (let above = 1; above < left; above++) {
      bone = parentOf(rig, bone);
    }
    const axis = directionIn(rig, bone, look.bone, look.axis);
    const upright = directionIn(rig, bone, look.bone, look.up);
    const turn = alignment(rig, bone, worldOf(rig, parentOf(rig, bone)), axis, goal, upright, goalUp);
    turnBone(rig, bone, left > 1 ? slerpOne(noRotation(), turn, 1 / <f32>left) : turn);
    if (left > 1) {
      origin = worldOf(rig, look.bone).origin;
    }
  }
}

/** The direction in which the bone ends up looking, in the world. */
function goalOf(look: LookAt, ahead: v128, up: v128, toTarget: v128, near: f32): v128 {
  const direction = unit(toTarget);
  const share = look.weight * ramp(lengthOf(toTarget), near, 2 * near);
  const angle = angleBetween(ahead, direction);
  if (share === 1 && angle <= look.limit) {
    return direction;
  }
  const inFront: f32 = angle > look.limit ? ramp(angle, Mathf.PI, max(look.limit, BEHIND)) : 1;
  const aside = across(direction, ahead);
  const way = lengthOf(aside) > 1e-5 ? unit(aside) : perpendicular(ahead, Vector.cross(up, ahead));
  return atAngle(ahead, way, min(angle, look.limit) * share * inFront);
}
