import { Face, Level, Scene } from "./records";
import { Texel } from "./texture";
import { Vector } from "./vector";

export class Shade {
  /** The weights of a face's middle and last corners at a point, in the first two lanes. */
  @inline static weights(face: Face, x: f32, y: f32): v128 {
    const corner = face.first.position;
    const across = Vector.times(face.perX, x - Vector.x(corner));
    return Vector.saturate(f32x4.add(across, Vector.times(face.perY, y - Vector.y(corner))));
  }

  @inline static between(first: v128, middle: v128, last: v128, weights: v128): v128 {
    const toMiddle = f32x4.mul(f32x4.sub(middle, first), f32x4.shuffle(weights, weights, 0, 0, 0, 0));
    const toLast = f32x4.mul(f32x4.sub(last, first), f32x4.shuffle(weights, weights, 1, 1, 1, 1));
    return f32x4.add(first, f32x4.add(toMiddle, toLast));
  }

  /** The base colour: linear, with straight alpha. `level` is one of the base texture's, or 0. */
  @inline static base(scene: Scene, face: Face, weights: v128, level: usize): v128 {
    const part = face.part;
    let color = part.color;
    if (part.hasColors) {
      color = f32x4.mul(color, Shade.between(face.first.color, face.middle.color, face.last.color, weights));
    }
    if (level) {
      const uv = Shade.between(face.first.uv, face.middle.uv, face.last.uv, weights);
      color = f32x4.mul(color, Texel.sample(scene.decode, part.baseSampler, changetype<Level>(level), uv));
    }
    return color;
  }

  @inline static normal(face: Face, weights: v128): v128 {
    if (face.part.isFlat) {
      return face.normal;
    }
    const normal = Shade.between(face.first.normal, face.middle.normal, face.last.normal, weights);
    return Vector.unit(Vector.times(normal, Vector.w(face.normal)), face.normal);
  }

  @inline static emission(scene: Scene, face: Face, weights: v128): v128 {
    const part = face.part;
    if (!face.emissiveLevel) {
      return part.emissive;
    }
    const uvs = Shade.between(face.first.uv, face.middle.uv, face.last.uv, weights);
    const uv = f32x4.shuffle(uvs, uvs, 2, 3, 2, 3);
    const level = changetype<Level>(face.emissiveLevel);
    return f32x4.mul(part.emissive, Texel.sample(scene.decode, part.emissiveSampler, level, uv));
  }

  @inline static facing(scene: Scene, normal: v128): f32 {
    return f32.max(Vector.dot(normal, scene.light), 0);
  }

  /** A base colour under the light, with what the surface emits, as if opaque. */
  @inline static lit(scene: Scene, face: Face, base: v128, facing: f32, weights: v128): v128 {
    let color = base;
    if (!face.part.isUnlit) {
      if (scene.bands) {
        const steps = <f32>(scene.bands - 1);
        facing = f32.min(floor<f32>(facing * <f32>scene.bands), steps) / steps;
      }
      color = Vector.times(color, scene.ambient + scene.intensity * facing);
      color = f32x4.add(color, Shade.emission(scene, face, weights));
    }
    return f32x4.replace_lane(Vector.saturate(color), 3, 1);
  }
}
