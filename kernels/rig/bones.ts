/** Arithmetic on four bones at once. Addresses are those of the first of three or four vectors. */
export class Bones {
  @inline static mix(from: v128, to: v128, amount: v128): v128 {
    return f32x4.add(from, f32x4.mul(f32x4.sub(to, from), amount));
  }

  @inline static mix3(out: usize, from: usize, to: usize, amount: v128): void {
    v128.store(out, Bones.mix(v128.load(from), v128.load(to), amount));
    v128.store(out, Bones.mix(v128.load(from, 16), v128.load(to, 16), amount), 16);
    v128.store(out, Bones.mix(v128.load(from, 32), v128.load(to, 32), amount), 32);
  }

  @inline static weigh4(out: usize, from: usize, fromWeight: v128, to: usize, toWeight: v128): void {
    v128.store(out, Bones.sum2(v128.load(from), fromWeight, v128.load(to), toWeight));
    v128.store(out, Bones.sum2(v128.load(from, 16), fromWeight, v128.load(to, 16), toWeight), 16);
    v128.store(out, Bones.sum2(v128.load(from, 32), fromWeight, v128.load(to, 32), toWeight), 32);
    v128.store(out, Bones.sum2(v128.load(from, 48), fromWeight, v128.load(to, 48), toWeight), 48);
  }

  @inline static sum2(a: v128, b: v128, c: v128, d: v128): v128 {
    return f32x4.add(f32x4.mul(a, b), f32x4.mul(c, d));
  }

  @inline static difference2(a: v128, b: v128, c: v128, d: v128): v128 {
    return f32x4.sub(f32x4.mul(a, b), f32x4.mul(c, d));
  }

  /** The product of two rotations. A `sign` of -1 inverts the first. */
  @inline static turn(out: usize, first: usize, sign: f32, second: usize): void {
    const ax = f32x4.mul(v128.load(first), f32x4.splat(sign));
    const ay = f32x4.mul(v128.load(first, 16), f32x4.splat(sign));
    const az = f32x4.mul(v128.load(first, 32), f32x4.splat(sign));
    const aw = v128.load(first, 48);
    const bx = v128.load(second);
    const by = v128.load(second, 16);
    const bz = v128.load(second, 32);
    const bw = v128.load(second, 48);
    v128.store(out, f32x4.add(Bones.sum2(aw, bx, ax, bw), Bones.difference2(ay, bz, az, by)));
    v128.store(out, f32x4.add(Bones.sum2(aw, by, ay, bw), Bones.difference2(az, bx, ax, bz)), 16);
    v128.store(out, f32x4.add(Bones.sum2(aw, bz, az, bw), Bones.difference2(ax, by, ay, bx)), 32);
    v128.store(out, f32x4.sub(Bones.difference2(aw, bw, ax, bx), Bones.sum2(ay, by, az, bz)), 48);
  }
}
