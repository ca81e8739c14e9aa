// A fragment is the samples of a block that lie in one pixel and see one opaque face. Each sample has its own light,
// but they share one base colour unless the texture has detail there.

import { Face, LEVEL_BYTES, Level, Scene } from "./records";
import { Shade } from "./shade";
import { Texel } from "./texture";
import { Vector } from "./vector";

export class Fragment {
  /** The level of the base texture for one colour to be read from, around a point. 0 if one would not do. */
  @inline static levelAt(scene: Scene, face: Face, weights: v128): usize {
    const sampler = face.part.baseSampler;
    const toMiddle = f32x4.sub(face.middle.uv, face.first.uv);
    const toLast = f32x4.sub(face.last.uv, face.first.uv);
    // The texels that u and v move by over a pixel: across, and then down.
    const change = f32x4.add(
      f32x4.mul(
        f32x4.shuffle(toMiddle, toMiddle, 0, 1, 0, 1),
        f32x4.shuffle(face.perX, face.perY, 0, 0, 4, 4),
      ),
      f32x4.mul(f32x4.shuffle(toLast, toLast, 0, 1, 0, 1), f32x4.shuffle(face.perX, face.perY, 1, 1, 5, 5)),
    );
    const sides = f32x4.convert_i32x4_s(v128.load64_splat(sampler.levels, offsetof<Level>("width")));
    const texels = Vector.times(f32x4.mul(change, sides), <f32>scene.samples);
    const squares = f32x4.mul(texels, texels);
    const longest = Vector.greatest(f32x4.add(squares, f32x4.shuffle(squares, squares, 1, 0, 3, 2)));
    // The first level whose texels are longer than the pixel, so that four of them hold all of it.
    const coarse = max((Vector.doublings(longest) >> 1) + 1, 0);
    const level = sampler.levels + coarse * LEVEL_BYTES;
    const forPixels = face.level + (31 - clz(scene.samples)) * LEVEL_BYTES;
    // Where the texture is squeezed one way, that level would hide the detail that runs the other way.
    if (coarse >= sampler.levelCount || level > forPixels + LEVEL_BYTES) {
      return 0;
    }
    const uv = Shade.between(face.first.uv, face.middle.uv, face.last.uv, weights);
    return Texel.isEven(sampler, changetype<Level>(level), changetype<Level>(face.level), uv)
      ? max(face.level, level - LEVEL_BYTES)
      : 0;
  }

  /** The sum of `Shade.facing` over the samples of `mask`. `x, y` leads from the point of `weights` to the block's first. */
  @inline static facing(scene: Scene, face: Face, mask: i32, weights: v128, x: f32, y: f32): f32 {
    const flat = Shade.facing(scene, face.normal);
    if (face.part.isFlat) {
      return flat * <f32>popcnt(mask);
    }
    const toMiddle = f32x4.sub(face.middle.normal, face.first.normal);
    const toLast = f32x4.sub(face.last.normal, face.first.normal);
    const perX = f32x4.add(
      Vector.times(toMiddle, Vector.x(face.perX)),
      Vector.times(toLast, Vector.y(face.perX)),
    );
    const perY = f32x4.add(
      Vector.times(toMiddle, Vector.x(face.perY)),
      Vector.times(toLast, Vector.y(face.perY)),
    );
    const centre = Shade.between(face.first.normal, face.middle.normal, face.last.normal, weights);
    const corner = f32x4.add(centre, f32x4.add(Vector.times(perX, x), Vector.times(perY, y)));
    const light = Vector.times(scene.light, Vector.w(face.normal));
    // From here on, each lane is a row.
    const rows = f32x4(0, 1, 2, 3);
    let normalX = f32x4.add(f32x4.splat(Vector.x(corner)), Vector.times(rows, Vector.x(perY)));
    let normalY = f32x4.add(f32x4.splat(Vector.y(corner)), Vector.times(rows, Vector.y(perY)));
    let normalZ = f32x4.add(f32x4.splat(Vector.z(corner)), Vector.times(rows, Vector.z(perY)));
    let bits = i32x4(1, 2, 4, 8);
    let sum = f32x4.splat(0);
    for (let column = 0; column < 4; column++) {
      const squared = f32x4.add(
        f32x4.add(f32x4.mul(normalX, normalX), f32x4.mul(normalY, normalY)),
        f32x4.mul(normalZ, normalZ),
      );
      const along = f32x4.add(
        f32x4.add(Vector.times(normalX, Vector.x(light)), Vector.times(normalY, Vector.y(light))),
        Vector.times(normalZ, Vector.z(light)),
      );
      const facing = v128.bitselect(
        f32x4.pmax(f32x4.splat(0), f32x4.div(along, f32x4.sqrt(squared))),
        f32x4.splat(flat),
        f32x4.gt(squared, f32x4.splat(1e-30)),
      );
      sum = f32x4.add(sum, v128.and(facing, i32x4.eq(v128.and(i32x4.splat(mask), bits), bits)));
      normalX = f32x4.add(normalX, f32x4.splat(Vector.x(perX)));
      normalY = f32x4.add(normalY, f32x4.splat(Vector.y(perX)));
      normalZ = f32x4.add(normalZ, f32x4.splat(Vector.z(perX)));
      bits = i32x4.shl(bits, 4);
    }
    return Vector.x(sum) + Vector.y(sum) + Vector.z(sum) + Vector.w(sum);
  }
}
