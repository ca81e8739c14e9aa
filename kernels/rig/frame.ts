import { localOf, parentOf } from "./local-pose";
import { Columns } from "./matrices";
import { Rig } from "./records";
import { dotOf, scaled, Vector } from "./vectors";

/** An affine matrix, from a bone's space to an outer one. It may scale, shear and mirror. */
@unmanaged
export class Frame {
  x: v128;
  y: v128;
  z: v128;
  origin: v128;

  setIdentity(): void {
    this.x = f32x4(1, 0, 0, 0);
    this.y = f32x4(0, 1, 0, 0);
    this.z = f32x4(0, 0, 1, 0);
    this.origin = f32x4.splat(0);
  }

  /**
   * Becomes a bone's matrix in the world, or for -1 the model's. Constraints count places from the character's
   * origin, so that they are as precise far from the world's.
   */
  setWorld(rig: Rig, bone: i32): void {
    this.x = v128.load(rig.placement);
    this.y = v128.load(rig.placement, 16);
    this.z = v128.load(rig.placement, 32);
    this.origin = f32x4.splat(0);
    this.descend(rig, -1, bone);
  }

  /** Goes from being the matrix of the bone `above` to being that of `bone`, which is the same or below it. */
  descend(rig: Rig, above: i32, bone: i32): void {
    if (bone === above) {
      return;
    }
    let at = localOf(rig, bone);
    let x = Vector.gather(at);
    let y = Vector.gather(at + 48);
    let z = Vector.gather(at + 96);
    let origin = Vector.gather(at + 144);
    for (let outer = parentOf(rig, bone); outer !== above; outer = parentOf(rig, outer)) {
      at = localOf(rig, outer);
      const outerX = Vector.gather(at);
      const outerY = Vector.gather(at + 48);
      const outerZ = Vector.gather(at + 96);
      x = Columns.times(outerX, outerY, outerZ, x);
      y = Columns.times(outerX, outerY, outerZ, y);
      z = Columns.times(outerX, outerY, outerZ, z);
      origin = f32x4.add(Columns.times(outerX, outerY, outerZ, origin), Vector.gather(at + 144));
    }
    this.origin = this.point(origin);
    x = this.direction(x);
    y = this.direction(y);
    this.z = this.direction(z);
    this.x = x;
    this.y = y;
  }

  @inline direction(inner: v128): v128 {
    return Columns.times(this.x, this.y, this.z, inner);
  }

  @inline point(inner: v128): v128 {
    return f32x4.add(this.direction(inner), this.origin);
  }

  /** The inverse of `direction`. It is not finite if the frame is flat. */
  innerDirection(outer: v128): v128 {
    const yz = Vector.cross(this.y, this.z);
    const zx = Vector.cross(this.z, this.x);
    const xy = Vector.cross(this.x, this.y);
    return scaled(f32x4(dotOf(yz, outer), dotOf(zx, outer), dotOf(xy, outer), 0), 1 / dotOf(yz, this.x));
  }

  @inline innerPoint(outer: v128): v128 {
    return this.innerDirection(f32x4.sub(outer, this.origin));
  }
}

/** Scratch, which no function keeps over a call of another that places bones. */
const FRAME = memory.data(64, 16);

/** A direction in a bone's space, in that of its parent. */
export function toParent(rig: Rig, bone: i32, direction: v128): v128 {
  const at = localOf(rig, bone);
  return Columns.times(Vector.gather(at), Vector.gather(at + 48), Vector.gather(at + 96), direction);
}

/** A direction in a bone's space, in that of a bone above it. */
export function directionIn(rig: Rig, above: i32, bone: i32, direction: v128): v128 {
  for (; bone !== above; bone = parentOf(rig, bone)) {
    direction = toParent(rig, bone, direction);
  }
  return direction;
}

/** The same for a point. */
export function pointIn(rig: Rig, above: i32, bone: i32, point: v128): v128 {
  for (; bone !== above; bone = parentOf(rig, bone)) {
    point = f32x4.add(toParent(rig, bone, point), Vector.gather(localOf(rig, bone) + 144));
  }
  return point;
}

/** Gives the scratch frame, as a bone's in the world. */
export function worldOf(rig: Rig, bone: i32): Frame {
  const frame = changetype<Frame>(FRAME);
  frame.setWorld(rig, bone);
  return frame;
}

/** Gives the scratch frame, as a bone's in the space of one above it. */
export function relativeTo(rig: Rig, above: i32, bone: i32): Frame {
  const frame = changetype<Frame>(FRAME);
  frame.setIdentity();
  frame.descend(rig, above, bone);
  return frame;
}
