import { Bones } from "./bones";
import { AFFINE_GROUP_BYTES, GROUP_BYTES, Joint, Rig, ROTATION, SCALE, TRANSLATION } from "./records";

// V8 keeps a register for each different offset of a load that fills all lanes, so these use only a few.
export class Columns {
  /** Three columns, each times its own factor. */
  @inline static sum(x: v128, byX: v128, y: v128, byY: v128, z: v128, byZ: v128): v128 {
    return f32x4.add(Bones.sum2(x, byX, y, byY), f32x4.mul(z, byZ));
  }

  @inline static times(x: v128, y: v128, z: v128, vector: v128): v128 {
    return Columns.sum(
      x,
      f32x4.shuffle(vector, vector, 0, 0, 0, 0),
      y,
      f32x4.shuffle(vector, vector, 1, 1, 1, 1),
      z,
      f32x4.shuffle(vector, vector, 2, 2, 2, 2),
    );
  }

  /** Three columns times three numbers in a row. */
  @inline static timesPacked(x: v128, y: v128, z: v128, at: usize): v128 {
    return Columns.sum(x, v128.load32_splat(at), y, v128.load32_splat(at, 4), z, v128.load32_splat(at, 8));
  }

  /** Three columns times one of a matrix that shares its vectors with three others. */
  @inline static timesLane(x: v128, y: v128, z: v128, at: usize): v128 {
    return Columns.sum(x, v128.load32_splat(at), y, v128.load32_splat(at, 16), z, v128.load32_splat(at, 32));
  }
}

/** From translation, rotation and scale to matrices, four bones at a time, for the groups from `at` up to `end`. */
export function makeLocals(at: usize, end: usize, out: usize): void {
  const one = f32x4.splat(1);
  do {
    const x = v128.load(at, ROTATION);
    const y = v128.load(at, ROTATION + 16);
    const z = v128.load(at, ROTATION + 32);
    const w = v128.load(at, ROTATION + 48);
    const x2 = f32x4.add(x, x);
    const y2 = f32x4.add(y, y);
    const z2 = f32x4.add(z, z);
    const scaleX = v128.load(at, SCALE);
    v128.store(out, f32x4.mul(f32x4.sub(one, Bones.sum2(y, y2, z, z2)), scaleX));
    v128.store(out, f32x4.mul(Bones.sum2(x, y2, w, z2), scaleX), 16);
    v128.store(out, f32x4.mul(Bones.difference2(x, z2, w, y2), scaleX), 32);
    const scaleY = v128.load(at, SCALE + 16);
    v128.store(out, f32x4.mul(Bones.difference2(x, y2, w, z2), scaleY), 48);
    v128.store(out, f32x4.mul(f32x4.sub(one, Bones.sum2(x, x2, z, z2)), scaleY), 64);
    v128.store(out, f32x4.mul(Bones.sum2(y, z2, w, x2), scaleY), 80);
    const scaleZ = v128.load(at, SCALE + 32);
    v128.store(out, f32x4.mul(Bones.sum2(x, z2, w, y2), scaleZ), 96);
    v128.store(out, f32x4.mul(Bones.difference2(y, z2, w, x2), scaleZ), 112);
    v128.store(out, f32x4.mul(f32x4.sub(one, Bones.sum2(x, x2, y, y2)), scaleZ), 128);
    v128.store(out, v128.load(at, TRANSLATION), 144);
    v128.store(out, v128.load(at, TRANSLATION + 16), 160);
    v128.store(out, v128.load(at, TRANSLATION + 32), 176);
    at += GROUP_BYTES;
    out += AFFINE_GROUP_BYTES;
  } while (at < end);
}

/** Makes the local matrices from `at` up to `end` turn about their pivots, and not about the origin. */
export function applyPivots(at: usize, end: usize, pivots: usize): void {
  do {
    const x = v128.load(pivots);
    const y = v128.load(pivots, 16);
    const z = v128.load(pivots, 32);
    const turnedX = Columns.sum(v128.load(at), x, v128.load(at, 48), y, v128.load(at, 96), z);
    v128.store(at, f32x4.sub(v128.load(at, 144), turnedX), 144);
    const turnedY = Columns.sum(v128.load(at, 16), x, v128.load(at, 64), y, v128.load(at, 112), z);
    v128.store(at, f32x4.sub(v128.load(at, 160), turnedY), 160);
    const turnedZ = Columns.sum(v128.load(at, 32), x, v128.load(at, 80), y, v128.load(at, 128), z);
    v128.store(at, f32x4.sub(v128.load(at, 176), turnedZ), 176);
    at += AFFINE_GROUP_BYTES;
    pivots += 48;
  } while (at < end);
}

/** Works out the world matrices and the skin matrices. A world matrix stays in registers for all that follows from it. */
export function multiplyMatrices(rig: Rig): void {
  const end = rig.jointsEnd;
  let x = f32x4.splat(0);
  let y = x;
  let z = x;
  let origin = x;
  for (let at = rig.joints; at < end; at += offsetof<Joint>()) {
    const joint = changetype<Joint>(at);
    const parent = joint.parent;
    if (parent !== 0) {
      x = v128.load(parent);
      y = v128.load(parent, 16);
      z = v128.load(parent, 32);
      origin = v128.load(parent, 48);
    }
    const local = joint.local;
    if (local !== 0) {
      const world = joint.world;
      // Each column is stored at once. Otherwise V8 does all the loads first, and runs out of registers.
      origin = f32x4.add(Columns.timesLane(x, y, z, local + 144), origin);
      v128.store(world, origin, 48);
      const worldX = Columns.timesLane(x, y, z, local);
      v128.store(world, worldX);
      const worldY = Columns.timesLane(x, y, z, local + 48);
      v128.store(world, worldY, 16);
      z = Columns.timesLane(x, y, z, local + 96);
      v128.store(world, z, 32);
      x = worldX;
      y = worldY;
    }
    const inverseBind = joint.inverseBind;
    if (inverseBind !== 0) {
      const skin = joint.skin;
      v128.store(skin, Columns.timesLane(x, y, z, inverseBind));
      v128.store(skin, Columns.timesLane(x, y, z, inverseBind + 48), 16);
      v128.store(skin, Columns.timesLane(x, y, z, inverseBind + 96), 32);
      v128.store(skin, f32x4.add(Columns.timesLane(x, y, z, inverseBind + 144), origin), 48);
    }
  }
}
