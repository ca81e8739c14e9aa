// Between a bone's pose, which is in its parent's space, and its matrix to clip space.
import { angleBetween, angleOf, inverse, Plane, rotation, rotationAlong, TINY } from "./plane";
import {
  INHERIT_ANGLE,
  INHERIT_ANGLE_NO_REFLECTION,
  INHERIT_NO_ROTATION,
  INHERIT_NO_ROTATION_OR_REFLECTION,
  INHERIT_NO_SCALE,
  INHERIT_NO_SCALE_OR_REFLECTION,
  INHERIT_POSITION,
} from "./records";
import { Current, pose } from "./state";

export class Bones {
  @inline static inherit(bone: i32): i32 {
    return i32(load<f32>(pose + Current.skeleton.discreteAt + (bone << 2)));
  }

  /** Works out a bone's matrix from its pose and its parent's matrix. */
  @inline static place(bone: i32): void {
    const linear = v128.load(Current.linear(bone));
    const angles = v128.load(Current.angles(bone));
    const parent = Current.world(Current.bone(bone).parent);
    const world = Current.world(bone);
    const axes = f32x4.add(
      f32x4.shuffle(angles, angles, 0, 0, 0, 0),
      f32x4.shuffle(angles, angles, 1, 1, 2, 2),
    );
    const local = f32x4.mul(
      Plane.sines(f32x4.add(axes, f32x4(90, 0, 180, 90))),
      f32x4.shuffle(linear, linear, 2, 2, 3, 3),
    );
    const outer = parent.axes;
    const inherits = load<i32>(pose + Current.skeleton.discreteAt + (bone << 2)) === 0;
    world.axes = Plane.product(inherits ? outer : inheritedAxes(bone), local);
    world.origin = f32x4.add(
      parent.origin,
      Plane.product(outer, f32x4.shuffle(linear, f32x4.splat(0), 0, 1, 4, 4)),
    );
  }
}

export function place(bone: i32): void {
  Bones.place(bone);
}

/** What stands for the parent's matrix, apart from the position. */
function inheritedAxes(bone: i32): v128 {
  const mode = Bones.inherit(bone);
  const own = load<f32>(Current.angles(bone));
  const frame = turningFrame(bone);
  const mirrors = Plane.determinant(frame) < 0;
  if (mode === INHERIT_NO_SCALE || mode === INHERIT_NO_SCALE_OR_REFLECTION) {
    const along = rotationAlong(Plane.product(frame, rotation(own)));
    return Plane.product(mirrors && mode === INHERIT_NO_SCALE ? mirrored(along) : along, rotation(-own));
  }
  if (mode === INHERIT_ANGLE && mirrors) {
    // As in DragonBones, its shear keeps its sense, so the mirror is given twice the opposite one.
    const shear = rotation(load<f32>(Current.angles(bone), 8));
    const slant: f32 = abs(Plane.x(shear)) > 1e-4 ? (2 * Plane.y(shear)) / Plane.x(shear) : 0;
    const slanted = Plane.product(Plane.product(rotation(own), f32x4(1, 0, slant, 1)), rotation(-own));
    return Plane.product(frame, slanted);
  }
  return mode === INHERIT_ANGLE_NO_REFLECTION && mirrors
    ? Plane.product(mirrored(frame), rotation(-2 * own))
    : frame;
}

/** The matrix through which a bone's `rotation` gives its direction in clip space. */
export function turningFrame(bone: i32): v128 {
  const mode = Bones.inherit(bone);
  const parent = Current.bone(bone).parent;
  const outer = Current.world(parent).axes;
  if (mode === 0 || mode === INHERIT_NO_SCALE || mode === INHERIT_NO_SCALE_OR_REFLECTION) {
    return outer;
  }
  if (mode === INHERIT_POSITION) {
    return f32x4(1, 0, 0, 1);
  }
  const turn = rotationAlong(outer);
  const back = f32x4.shuffle(turn, turn, 0, 2, 1, 3);
  if (mode === INHERIT_NO_ROTATION) {
    const isFlipped = parent >= 0 && load<f32>(Current.linear(parent), 8) < 0;
    return Plane.product(outer, isFlipped ? f32x4.neg(back) : back);
  }
  if (mode === INHERIT_NO_ROTATION_OR_REFLECTION) {
    const across = Plane.length(outer);
    const down = across > TINY ? abs(Plane.determinant(outer)) / across : Plane.length(Plane.down(outer));
    return Plane.product(f32x4.mul(turn, f32x4(across, across, down, down)), back);
  }
  return mode >= INHERIT_ANGLE && Plane.determinant(outer) < 0 ? mirrored(turn) : turn;
}

function mirrored(matrix: v128): v128 {
  return f32x4.mul(matrix, f32x4(1, 1, -1, -1));
}

/** Works out the pose that gives a bone its present matrix. Under a parent of no area, the pose stays. */
export function unplace(bone: i32): void {
  const parent = Current.world(Current.bone(bone).parent);
  const world = Current.world(bone);
  if (abs(Plane.determinant(parent.axes)) <= TINY) {
    return;
  }
  const angles = Current.angles(bone);
  store<f32>(angles, angleOf(Plane.product(inverse(turningFrame(bone)), world.axes)));
  const local = Plane.product(inverse(inheritedAxes(bone)), world.axes);
  const down = Plane.down(local);
  const side: f32 = Plane.determinant(local) < 0 ? -1 : 1;
  const position = Plane.product(inverse(parent.axes), f32x4.sub(world.origin, parent.origin));
  v128.store(
    Current.linear(bone),
    f32x4(Plane.x(position), Plane.y(position), Plane.length(local), side * Plane.length(down)),
  );
  store<f32>(angles, 0, 4);
  store<f32>(angles, angleBetween(Plane.point(-Plane.y(local), Plane.x(local)), Plane.scaled(down, side)), 8);
}

/** Turns a bone's matrix about its origin. */
export function turnInClipSpace(bone: i32, angle: f32): void {
  const world = Current.world(bone);
  world.axes = Plane.product(rotation(angle), world.axes);
}

/** Where a point of a bone is in clip space. */
export function pointOf(bone: i32, x: f32, y: f32): v128 {
  const world = Current.world(bone);
  return f32x4.add(world.origin, Plane.product(world.axes, Plane.point(x, y)));
}
