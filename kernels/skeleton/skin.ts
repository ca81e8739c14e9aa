import { Attachment, Influence } from "./records";
import { base, pose, worlds } from "./state";

/** Writes `x, y` in clip space for each vertex of an attachment, and returns the address after the last. */
export function skinVertices(attachment: Attachment, start: usize): usize {
  const end = start + (attachment.vertexCount << 3);
  const matrices = worlds;
  const deforms = attachment.deformAt !== 0;
  let deform = pose + attachment.deformAt;
  let at = base + attachment.influences;
  let sum = f32x4.splat(0);
  for (let out = start; out < end; at += offsetof<Influence>(), deform += 8) {
    const bone = changetype<Influence>(at).bone;
    const world = matrices + (bone & ~1);
    let point = v128.load(at);
    if (deforms) {
      const offset = v128.load64_zero(deform);
      point = f32x4.add(point, f32x4.shuffle(offset, offset, 0, 0, 1, 1));
    }
    const moved = f32x4.mul(v128.load(world, 16), v128.load32_splat(at, 16));
    sum = f32x4.add(sum, f32x4.add(f32x4.mul(v128.load(world), point), moved));
    if (bone & 1) {
      v128.store64_lane(out, f32x4.add(sum, f32x4.shuffle(sum, sum, 2, 3, 2, 3)), 0);
      sum = f32x4.splat(0);
      out += 8;
    }
  }
  return end;
}
