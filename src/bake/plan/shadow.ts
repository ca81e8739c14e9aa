import { oneOf } from "../../base/arguments.js";
import { colorArgument } from "../../base/color.js";
import type { ModelOptions, ShadowOptions } from "../options.js";
import { BLOB, type Part, type RasterPose, type Shadow, type Vector } from "../raster/scene.js";
import { type Axes, axesFor, pitchOf } from "./camera.js";
import type { PosedModel } from "./posed-model.js";
import { areasOf } from "./triangle-areas.js";

/** Degrees. Seen from the side, the ground would be a line, so a shadow is drawn as if from a little above. */
const LEAST_PITCH = 12;
/** The longest that a shadow gets, for each unit of height, however low the light is. */
const MOST_SLANT = 1.5;
const BLOB_CORNERS = 48;
/** The blob's radius, in standard deviations of the body's surface over the ground. */
const BLOB_RADIUS = 1.8;
/** The share of that spread which is added on all sides, so that the blob of a thin figure is no sliver. */
const BLOB_ROUNDING = 0.12;

export function readShadow({ shadow = false, shadowColor = "#1a1a2459" }: ShadowOptions): Shadow | undefined {
  const color = colorArgument(shadowColor, "the shadow's colour");
  const kind = typeof shadow === "boolean" ? "blob" : oneOf(shadow, ["blob", "cast"], "the shadow");
  return shadow === false ? undefined : { isBlob: kind === "blob", color };
}

/** Axes that take each point to where the key light puts its shadow. `light` is in view space. */
export function shadowAxesFor(heading: number, options: ModelOptions, light: Vector): Axes {
  const [x, y, z] = axesFor(heading, options).map((axis) =>
    axis.reduce((sum, value, at) => sum + value * light[at], 0),
  );
  const height = Math.max(y, Math.hypot(x, z) / MOST_SLANT) || 1;
  const pitch = pitchOf(options);
  const [alongX, , alongZ] = axesFor(heading, {
    ...options,
    pitch: Math.abs(pitch) < LEAST_PITCH ? LEAST_PITCH : pitch,
  });
  const slant = (axis: number): number => -(x * alongX[axis] + z * alongZ[axis]) / height;
  return [alongX, [slant(0), slant(1), slant(2)], alongZ];
}

/** An ellipse on the ground, which follows the body as it walks, lunges or lies down. It is drawn as one more mesh. */
export class Blob {
  readonly part: Part = {
    vertexCount: BLOB_CORNERS,
    indices: Uint32Array.from(
      { length: 3 * (BLOB_CORNERS - 2) },
      (_, at) => at % 3 && Math.floor(at / 3) + (at % 3),
    ),
    ...{
      uvs: undefined,
      emissiveUvs: undefined,
      colors: undefined,
      texture: undefined,
      emissiveTexture: undefined,
    },
    ...{ isFlat: true, unlit: true, node: -1, layer: BLOB },
  };
  /** The area around each vertex at rest. Props and equipment have none, so that a swung sword leaves the blob alone. */
  private readonly weights: Float64Array;

  constructor(model: PosedModel) {
    const rest = model.restPositions;
    this.weights = new Float64Array(rest.length / 3);
    let first = 0;
    for (const { mesh, isBody } of model.meshes) {
      const areas = isBody ? areasOf(mesh.indices, rest.subarray(3 * first)) : [];
      for (let at = 0; at < 3 * areas.length; at++) {
        this.weights[first + mesh.indices[at]] += areas[Math.floor(at / 3)];
      }
      first += mesh.positions.length / 3;
    }
  }

  /** The pose, with the blob's corners after the model's vertices. */
  addTo(pose: RasterPose): RasterPose {
    const { length } = pose.positions;
    const [positions, normals] = [pose.positions, pose.normals].map((values) => {
      const longer = new Float32Array(length + 3 * BLOB_CORNERS);
      longer.set(values);
      return longer;
    });
    const { x, z, xx, xz, zz } = this.spreadOf(pose.positions);
    const rounding = BLOB_ROUNDING * (xx + zz);
    // The Cholesky factor of the covariance takes a circle to its ellipse.
    const wide = Math.sqrt(xx + rounding);
    const skew = xz / wide || 0;
    const deep = Math.sqrt(Math.max(zz + rounding - skew ** 2, 0));
    for (let corner = 0; corner < BLOB_CORNERS; corner++) {
      const angle = (2 * Math.PI * corner) / BLOB_CORNERS;
      const [across, along] = [BLOB_RADIUS * Math.cos(angle), BLOB_RADIUS * Math.sin(angle)];
      positions.set([x + wide * across, 0, z + skew * across + deep * along], length + 3 * corner);
    }
    return { positions, normals, mirrored: [...pose.mirrored, false] };
  }

  /** The mean and the covariance of the surface, seen from above. */
  private spreadOf(positions: Float32Array): Record<"x" | "z" | "xx" | "xz" | "zz", number> {
    const { weights } = this;
    let [total, x, z, xx, xz, zz] = [Number.MIN_VALUE, 0, 0, 0, 0, 0];
    for (let vertex = 0; vertex < weights.length; vertex++) {
      const weight = weights[vertex];
      const across = positions[3 * vertex];
      const along = positions[3 * vertex + 2];
      total += weight;
      x += weight * across;
      z += weight * along;
      xx += weight * across * across;
      xz += weight * across * along;
      zz += weight * along * along;
    }
    [x, z] = [x / total, z / total];
    return {
      x,
      z,
      xx: Math.max(xx / total - x * x, 0),
      xz: xz / total - x * z,
      zz: Math.max(zz / total - z * z, 0),
    };
  }
}
