// Aims that the game gives. Each starts from the finished pose, pins the bones that it turns, and has the constraints
// run again around them, so that whatever depends on those bones follows.
import { place, pointOf, unplace } from "./bones";
import { bendToward, keepShare, turn, turnToward } from "./ik";
import { inverse, Plane, rotation } from "./plane";
import { copyBone, runProgram } from "./program";
import { base, Current, enter, pose } from "./state";

/** Rounds of turning each joint in turn, for a chain of more than two bones. */
const ROUNDS = 24;
/** Pixels. */
const CLOSE_ENOUGH: f32 = 0.01;

/** The bone at a place in the chain, and then its rotation before the aim. */
function linkAt(index: i32): usize {
  return base + Current.skeleton.work + (index << 3);
}

/** Lists `count` bones, from the topmost down to `last`. */
function openChain(last: i32, count: i32): void {
  for (let index = count - 1, bone = last; index >= 0; index--, bone = Current.bone(bone).parent) {
    unplace(bone);
    store<i32>(linkAt(index), bone);
    store<f32>(linkAt(index), load<f32>(Current.angles(bone)), 4);
  }
}

function closeChain(count: i32, weight: f32): void {
  const skeleton = Current.skeleton;
  for (let index = 0; index < count; index++) {
    const bone = load<i32>(linkAt(index));
    keepShare(bone, load<f32>(linkAt(index), 4), weight);
    copyBone(base + skeleton.saved, pose, bone);
    store<bool>(base + skeleton.pins + bone, true);
  }
  skeleton.hasPins = true;
  memory.copy(pose, base + skeleton.saved, skeleton.poseBytes);
  runProgram();
}

/** Brings the origin of `bone`, or with `isTip` its far end, to a point of clip space, by turning `count` bones. */
export function reach(
  skeleton: usize,
  bone: i32,
  isTip: bool,
  count: i32,
  x: f32,
  y: f32,
  bend: f32,
  weight: f32,
): void {
  enter(skeleton);
  const last = isTip ? bone : Current.bone(bone).parent;
  const end = Current.world(last);
  const target = Plane.point(x, y);
  const tip = isTip
    ? Plane.point(Current.bone(bone).length, 0)
    : Plane.product(inverse(end.axes), f32x4.sub(Current.world(bone).origin, end.origin));
  openChain(last, count);
  if (count === 2) {
    bendToward(load<i32>(linkAt(0)), last, tip, target, bend);
  }
  for (let round = 0; count !== 2 && round < ROUNDS; round++) {
    for (let index = count - 1; index >= 0; index--) {
      const joint = load<i32>(linkAt(index));
      const reached = pointOf(last, Plane.x(tip), Plane.y(tip));
      turn(joint, turnToward(joint, f32x4.sub(reached, Current.world(joint).origin), target));
      for (let below = index + 1; below < count; below++) {
        place(load<i32>(linkAt(below)));
      }
    }
    if (
      count === 1 ||
      Plane.length(f32x4.sub(pointOf(last, Plane.x(tip), Plane.y(tip)), target)) < CLOSE_ENOUGH
    ) {
      break;
    }
  }
  closeChain(count, weight);
}

/** Points the direction `angle` of a bone at a point of clip space, by a turn of at most `limit`. */
export function look(skeleton: usize, bone: i32, angle: f32, x: f32, y: f32, limit: f32, weight: f32): void {
  enter(skeleton);
  openChain(bone, 1);
  const wanted = turnToward(
    bone,
    Plane.product(Current.world(bone).axes, rotation(angle)),
    Plane.point(x, y),
  );
  turn(bone, max(min(wanted, limit), -limit));
  closeChain(1, weight);
}
