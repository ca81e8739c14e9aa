import { Bones } from "./bones";
import { GROUP_BYTES, MATRIX_BYTES, Rig, ROTATION, SCALE, TRANSLATION } from "./records";

export class Columns {
  /** Three columns times the three numbers at `at`, which lie `step` bytes apart. */
  @inline static times(x: v128, y: v128, z: v128, at: usize, step: usize): v128 {
    const firstTwo = Bones.sum2(x, v128.load32_splat(at), y, v128.load32_splat(at + step));
    return f32x4.add(firstTwo, f32x4.mul(z, v128.load32_splat(at + 2 * step)));
  }

  /** The matrix at `outer` times an affine one, whose numbers lie `step` bytes apart in columns `column` apart. */
  @inline static product(out: usize, outer: usize, inner: usize, step: usize, column: usize): void {
    const x = v128.load(outer);
    const y = v128.load(outer, 16);
    const z = v128.load(outer, 32);
    const origin = v128.load(outer, 48);
    v128.store(out, Columns.times(x, y, z, inner, step));
    v128.store(out, Columns.times(x, y, z, inner + column, step), 16);
    v128.store(out, Columns.times(x, y, z, inner + 2 * column, step), 32);
    v128.store(out, f32x4.add(Columns.times(x, y, z, inner + 3 * column, step), origin), 48);
  }
}

/** From translation, rotation and scale to matrices, four bones at a time. */
export function makeLocals(rig: Rig): void {
  const end = rig.pose + rig.poseBytes;
  const one = f32x4.splat(1);
  let at = rig.pose;
  let out = rig.locals;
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
    out += 192;
  } while (at < end);
}

export function makeWorlds(rig: Rig): void {
  const end = rig.linksEnd;
  for (let link = rig.links; link < end; link += 12) {
    Columns.product(load<usize>(link, 8), load<usize>(link, 4), load<usize>(link), 16, 48);
  }
}

export function makeSkinMatrices(rig: Rig, out: usize): void {
  const end = rig.joints + (rig.jointCount << 2);
  let inverseBind = rig.inverseBinds;
  for (let joint = rig.joints; joint < end; joint += 4, out += MATRIX_BYTES, inverseBind += MATRIX_BYTES) {
    Columns.product(out, load<usize>(joint), inverseBind, 4, 16);
  }
}
