// The transform constraint. Its values are the mixes, and its settings the offsets, each in the order of these
// constants, and then `local, relative`.
import { pointOf, turnInClipSpace } from "./bones";
import { angleBetween, angleOf, Plane, rotation, TINY } from "./plane";
import { Constraint } from "./records";
import { Current } from "./state";

const X = 0;
const Y = 1;
const SCALE_X = 2;
const SCALE_Y = 3;
const ROTATION = 4;
const SHEAR_Y = 5;
const LOCAL = 6;
const RELATIVE = 7;

export function applyTransform(constraint: Constraint): bool {
  let hasEffect = false;
  for (let channel = X; channel <= SHEAR_Y; channel++) {
    hasEffect = hasEffect || Current.value(constraint, channel) !== 0;
  }
  const isRelative = Current.setting(constraint, RELATIVE) !== 0;
  for (let index = 0; hasEffect && index < constraint.boneCount; index++) {
    if (Current.setting(constraint, LOCAL) !== 0) {
      copyLocal(constraint, Current.constrained(constraint, index), isRelative);
    } else {
      copyWorld(constraint, Current.constrained(constraint, index), isRelative);
    }
  }
  return hasEffect;
}

function addressOf(bone: i32, channel: i32): usize {
  return channel < ROTATION
    ? Current.linear(bone) + (channel << 2)
    : Current.angles(bone) + ((channel - ROTATION) << 3);
}

function copyLocal(constraint: Constraint, bone: i32, isRelative: bool): void {
  for (let channel = X; channel <= SHEAR_Y; channel++) {
    const own = load<f32>(addressOf(bone, channel));
    const given = load<f32>(addressOf(constraint.target, channel)) + Current.setting(constraint, channel);
    const isScale = channel === SCALE_X || channel === SCALE_Y;
    let change = isScale ? own * (given - 1) : given;
    if (!isRelative) {
      change = channel >= ROTATION ? Plane.wrap(given - own) : given - own;
    }
    store<f32>(addressOf(bone, channel), own + change * Current.value(constraint, channel));
  }
}

/** The factor that takes an axis some of the way to the length of the target's. */
function scaleOf(constraint: Constraint, channel: i32, own: v128, target: v128, isRelative: bool): f32 {
  const length = isRelative ? f32(1) : Plane.length(own);
  const wanted = Plane.length(target) + Current.setting(constraint, channel);
  return length > TINY ? 1 + (wanted / length - 1) * Current.value(constraint, channel) : 1;
}

function copyWorld(constraint: Constraint, bone: i32, isRelative: bool): void {
  const world = Current.world(bone);
  const target = Current.world(constraint.target).axes;
  // Offsets of angles mirror with the target.
  const side: f32 = Plane.determinant(target) < 0 ? -1 : 1;
  const mixRotation = Current.value(constraint, ROTATION);
  if (mixRotation !== 0) {
    const angle = isRelative ? angleOf(target) : angleBetween(world.axes, target);
    turnInClipSpace(bone, Plane.wrap(angle + side * Current.setting(constraint, ROTATION)) * mixRotation);
  }

  const point = pointOf(constraint.target, Current.setting(constraint, X), Current.setting(constraint, Y));
  const mixes = Plane.point(Current.value(constraint, X), Current.value(constraint, Y));
  world.origin = f32x4.add(
    world.origin,
    f32x4.mul(isRelative ? point : f32x4.sub(point, world.origin), mixes),
  );

  const own = world.axes;
  let down = Plane.down(own);
  const mixShear = Current.value(constraint, SHEAR_Y);
  if (mixShear !== 0) {
    const gap = angleBetween(target, Plane.down(target)) - (isRelative ? f32(90) : angleBetween(own, down));
    down = Plane.product(
      rotation((Plane.wrap(gap) + side * Current.setting(constraint, SHEAR_Y)) * mixShear),
      down,
    );
  }
  world.axes = Plane.matrix(
    Plane.scaled(own, scaleOf(constraint, SCALE_X, own, target, isRelative)),
    Plane.scaled(down, scaleOf(constraint, SCALE_Y, down, Plane.down(target), isRelative)),
  );
}
