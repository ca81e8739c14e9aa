import { Frame, toParent } from "./frame";
import { Rig } from "./records";
import { arc, multiply, rotate } from "./rotations";
import { across, unit } from "./vectors";

/**
 * The turn, in the space of a bone's parent, that points one of the bone's own directions along one of the world's, and
 * then rolls a second as near as it can to another. `parent` is the parent's frame in the world.
 */
export function alignment(
  rig: Rig,
  bone: i32,
  parent: Frame,
  first: v128,
  firstGoal: v128,
  second: v128,
  secondGoal: v128,
): v128 {
  const axis = unit(parent.innerDirection(firstGoal));
  const rolling = toParent(rig, bone, second);
  const swing = arc(unit(toParent(rig, bone, first)), axis, rolling);
  const from = unit(across(rotate(swing, rolling), axis));
  return multiply(arc(from, unit(across(parent.innerDirection(secondGoal), axis)), axis), swing);
}
