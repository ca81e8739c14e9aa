// Inverse kinematics. Each solver turns bones so that one point of the last bone comes as near to a target as it can.
import { place, pointOf, turnInClipSpace, turningFrame } from "./bones";
import { angleBetween, angleOf, inverse, Plane, rotation, TINY } from "./plane";
import { Constraint } from "./records";
import { Current } from "./state";

/** A bone of no length still has a direction. */
const SHORTEST: f32 = 0.001;
/** Under a squashed bone, its child's reach changes as it turns. It settles within this many tries. */
const TRIES = 12;

/** The change of its `rotation` that points a bone's `direction`, which is in clip space, at a target. */
export function turnToward(bone: i32, direction: v128, target: v128): f32 {
  const back = inverse(turningFrame(bone));
  const wanted = f32x4.sub(target, Current.world(bone).origin);
  return angleBetween(Plane.product(back, direction), Plane.product(back, wanted));
}

export function turn(bone: i32, angle: f32): void {
  store<f32>(Current.angles(bone), load<f32>(Current.angles(bone)) + angle);
  place(bone);
}

/** Keeps only `mix` of a bone's turn since its rotation was `before`. */
export function keepShare(bone: i32, before: f32, mix: f32): void {
  store<f32>(Current.angles(bone), before + Plane.wrap(load<f32>(Current.angles(bone)) - before) * mix);
  place(bone);
}

/** The turn about the origin that puts a knee where a shin of that length reaches the target. */
function turnOfThigh(knee: v128, shin: f32, target: v128, bend: f32): f32 {
  const thigh = Plane.length(knee);
  const distance = Plane.length(target);
  const cosine = (thigh * thigh + distance * distance - shin * shin) / max(thigh * distance * 2, TINY);
  const along = max(min(cosine, 1), -1);
  return Plane.wrap(
    angleBetween(knee, target) - bend * angleOf(Plane.point(along, sqrt<f32>(1 - along * along))),
  );
}

/** Turns a bone and its child, whose point `tip` is to reach the target. */
export function bendToward(first: i32, second: i32, tip: v128, target: v128, bend: f32): void {
  const back = inverse(turningFrame(first));
  const origin = Current.world(first).origin;
  const child = Current.world(second);
  const goal = Plane.product(back, f32x4.sub(target, origin));
  let shin = Plane.length(Plane.product(back, Plane.product(child.axes, tip)));
  for (let tries = 0; tries < TRIES; tries++) {
    turn(first, turnOfThigh(Plane.product(back, f32x4.sub(child.origin, origin)), shin, goal, bend));
    place(second);
    turn(second, turnToward(second, Plane.product(child.axes, tip), target));
    const reached = Plane.length(Plane.product(back, Plane.product(child.axes, tip)));
    if (abs(reached - shin) <= shin * 1e-4) {
      break;
    }
    // Half steps, since whole ones can swing to and fro.
    shin = tries < 2 ? reached : (shin + reached) / 2;
  }
}

/** Gives a bone the pose `linear`, but `factor` times as long. */
function lengthen(constraint: Constraint, bone: i32, linear: v128, factor: f32): void {
  const uniform = Current.setting(constraint, 0) !== 0;
  v128.store(Current.linear(bone), f32x4.mul(linear, f32x4(1, 1, factor, uniform ? factor : 1)));
}

function scaleToReach(constraint: Constraint, bone: i32, ratio: f32): void {
  lengthen(constraint, bone, v128.load(Current.linear(bone)), (ratio - 1) * Current.value(constraint, 0) + 1);
}

/**
 * The factor by which the first of two straight bones must grow for the second to reach the target. That is `ratio`,
 * unless the second lies off the first's axis or keeps its own size. The angles are left as they must then be.
 */
function stretchOf(
  constraint: Constraint,
  first: i32,
  second: i32,
  tip: v128,
  target: v128,
  ratio: f32,
): f32 {
  const linear = v128.load(Current.linear(first));
  const origin = Current.world(first).origin;
  const distance = Plane.length(f32x4.sub(target, origin));
  let factor = ratio;
  for (let tries = 0; tries < TRIES; tries++) {
    lengthen(constraint, first, linear, factor);
    place(first);
    place(second);
    if (Plane.length(f32x4.sub(pointOf(second, Plane.x(tip), 0), target)) <= distance * 1e-5) {
      break;
    }
    bendToward(first, second, tip, target, bendOf(constraint));
    const reached = Plane.length(f32x4.sub(pointOf(second, Plane.x(tip), 0), origin));
    factor *= reached > TINY ? min<f32>(distance / reached, 2) : f32(1);
  }
  v128.store(Current.linear(first), linear);
  return factor;
}

/** Between clips that bend opposite ways, the joint swings through straight. */
function bendOf(constraint: Constraint): f32 {
  return max(min(Current.value(constraint, 2), 1), -1);
}

/** Its values are `mix, softness, bend`, its flags `stretch, compress`, and its settings `uniform, rigid`. */
export function applyIk(constraint: Constraint): bool {
  const mix = Current.value(constraint, 0);
  if (mix === 0) {
    return false;
  }
  const first = Current.constrained(constraint, 0);
  const last = Current.constrained(constraint, constraint.boneCount - 1);
  const target = Current.world(constraint.target).origin;
  const tip = Plane.point(max(Current.bone(last).length, SHORTEST), 0);
  if (Current.setting(constraint, 1) !== 0) {
    turnRigidly(first, last, tip, target, bendOf(constraint), mix);
  } else if (first === last) {
    aimOne(constraint, first, tip, target);
  } else {
    bendTwo(constraint, first, last, tip, target);
  }
  return true;
}

function aimOne(constraint: Constraint, bone: i32, tip: v128, target: v128): void {
  const world = Current.world(bone);
  const angle = turnToward(bone, world.axes, target);
  const stretches = Current.flag(constraint, 0) !== 0;
  const compresses = Current.flag(constraint, 1) !== 0;
  const before = load<f32>(Current.angles(bone));
  turn(bone, angle);
  const reach = Plane.length(Plane.product(world.axes, tip));
  const ratio = Plane.length(f32x4.sub(target, world.origin)) / reach;
  if (Current.bone(bone).length > 0 && reach > TINY && (ratio > 1 ? stretches : compresses)) {
    scaleToReach(constraint, bone, ratio);
  }
  keepShare(bone, before, Current.value(constraint, 0));
}

function bendTwo(constraint: Constraint, first: i32, second: i32, tip: v128, target: v128): void {
  const mix = Current.value(constraint, 0);
  const softness = Current.value(constraint, 1);
  const stretches = Current.flag(constraint, 0) !== 0;
  const origin = Current.world(first).origin;
  let ratio: f32 = 0;
  let goal = target;
  if (softness > 0 || stretches) {
    const back = inverse(turningFrame(first));
    const child = Current.world(second);
    const way = f32x4.sub(target, origin);
    const distance = Plane.length(Plane.product(back, way));
    const reach =
      Plane.length(Plane.product(back, f32x4.sub(child.origin, origin))) +
      Plane.length(Plane.product(back, Plane.product(child.axes, tip)));
    // Through twice the softness, the reach follows a parabola that ends level at the full length.
    const into = distance - reach + softness;
    const eased = softness > 0 && into > 0 ? min(into, 2 * softness) : 0;
    if (eased > 0 && distance > TINY) {
      const softened = reach - softness + eased - (eased * eased) / (4 * softness);
      goal = f32x4.add(origin, Plane.scaled(way, max(softened, 0) / distance));
    } else if (reach > TINY) {
      ratio = distance / reach;
    }
  }
  const firstBefore = load<f32>(Current.angles(first));
  const secondBefore = load<f32>(Current.angles(second));
  bendToward(first, second, tip, goal, bendOf(constraint));
  const isScaled = stretches && ratio > 1;
  if (isScaled) {
    scaleToReach(constraint, first, stretchOf(constraint, first, second, tip, target, ratio));
  }
  if (mix !== 1 || isScaled) {
    keepShare(first, firstBefore, mix);
    keepShare(second, secondBefore, mix);
  }
}

function turnRigidly(first: i32, last: i32, tip: v128, target: v128, bend: f32, mix: f32): void {
  const origin = Current.world(first).origin;
  const end = Current.world(last);
  let thigh: f32 = 0;
  if (first !== last) {
    const knee = f32x4.sub(end.origin, origin);
    const shin = Plane.length(f32x4.sub(pointOf(last, Plane.x(tip), 0), end.origin));
    const mirrors = Plane.determinant(Current.world(Current.bone(first).parent).axes) < 0;
    thigh = turnOfThigh(knee, shin, f32x4.sub(target, origin), mirrors ? -bend : bend);
    turnInClipSpace(first, thigh * mix);
    end.origin = f32x4.add(origin, Plane.product(rotation(thigh * mix), knee));
  }
  const rest = Plane.wrap(angleBetween(end.axes, f32x4.sub(target, end.origin)) - thigh);
  turnInClipSpace(last, (thigh + rest) * mix);
}
