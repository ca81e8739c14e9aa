import { areasOf } from "../plan/triangle-areas.js";
import type { DecodedTexture, Part } from "../raster/scene.js";
import { packRgb, toLinear } from "./oklab.js";

/** A colour that is found on the model. */
export interface SurfaceColor {
  /** Packed, and opaque. */
  readonly base: number;
  /** Packed, or 0 for none. */
  readonly emission: number;
  readonly isUnlit: boolean;
  /** 0..1. */
  readonly alpha: number;
  /** Its share of the model's surface. */
  weight: number;
}

/** Spread over the surface by area. Each triangle gets at least one besides. */
const SAMPLES = 6000;
/** The weight that all triangles share alike, so that one which has no area at rest counts too. */
const EVEN_SHARE = 0.02;
/** The steps of a sequence that fills a square evenly. */
const STEPS = [0.7548776662466927, 0.5698402909980532];
/** Colours count as one within this many steps of the square root of each channel. */
const LEVELS = 40;
/** As in the kernel: the sum of the channels, in linear light. */
const LEAST_EMISSION = 0.01;
const BLACK = [0, 0, 0, 1];
const WHITE = [1, 1, 1, 1];

/**
 * Samples the colours of all the surfaces, whether or not they show at rest. So the palette is the same for any
 * clips, headings and size. `positions` are the vertices of the parts in turn.
 */
export function surveyColors(parts: readonly Part[], positions: Float32Array): SurfaceColor[] {
  let first = 0;
  const areas = parts.map((part) => {
    first += 3 * part.vertexCount;
    return areasOf(part.indices, positions.subarray(first - 3 * part.vertexCount));
  });
  const total = areas.reduce((sum, own) => own.reduce((more, area) => more + area, sum), 0) || 1;
  const evenShare = EVEN_SHARE / areas.reduce((sum, { length }) => sum + length, 0);
  const linear = Float32Array.from({ length: 256 }, (_, byte) => toLinear(byte / 255));
  const found = new Map<number, SurfaceColor>();
  const [base, emission, weights] = [new Float64Array(4), new Float64Array(4), new Float64Array(3)];
  let step = 0;

  function sample(part: Part, triangle: number, weight: number): void {
    const { indices, colors, alphaMode = "opaque", unlit: isUnlit = false } = part;
    const across = (++step * STEPS[0]) % 1;
    const down = (step * STEPS[1]) % 1;
    weights[1] = across + down > 1 ? 1 - across : across;
    weights[2] = across + down > 1 ? 1 - down : down;
    weights[0] = 1 - weights[1] - weights[2];
    const between = (values: Float32Array | undefined, size: number, field: number): number =>
      values === undefined
        ? 0
        : weights[0] * values[indices[3 * triangle] * size + field] +
          weights[1] * values[indices[3 * triangle + 1] * size + field] +
          weights[2] * values[indices[3 * triangle + 2] * size + field];
    const multiply = (color: Float64Array, texture?: DecodedTexture, uvs?: Float32Array): void => {
      const at = texture ? texelAt(texture, between(uvs, 2, 0), between(uvs, 2, 1)) : 0;
      for (let channel = 0; texture && channel < 4; channel++) {
        const byte = texture.image.data[at + channel];
        color[channel] *= channel < 3 ? linear[byte] : byte / 255;
      }
    };
    base.set(part.color ?? WHITE);
    emission.set((!isUnlit && part.emissive) || BLACK);
    for (let channel = 0; colors && channel < 4; channel++) {
      base[channel] *= between(colors, 4, channel);
    }
    multiply(base, part.texture, part.uvs);
    multiply(emission, part.emissiveTexture, part.emissiveUvs ?? part.uvs);
    const alpha = alphaMode === "blend" ? Math.min(base[3], 1) : 1;
    if (!(alpha > 0) || (alphaMode === "mask" && base[3] < (part.alphaCutoff ?? 0.5))) {
      return;
    }
    const key =
      ((cellOf(base) * 2 ** 18 + cellOf(emission)) * 16 + Math.round(alpha * 15)) * 2 + Number(isUnlit);
    let color = found.get(key);
    if (color === undefined) {
      const emits = emission[0] + emission[1] + emission[2] > LEAST_EMISSION;
      color = {
        base: packRgb([...base]),
        emission: emits ? packRgb([...emission]) : 0,
        isUnlit,
        alpha,
        weight: 0,
      };
      found.set(key, color);
    }
    color.weight += weight;
  }

  for (const [number, part] of parts.entries()) {
    const own = areas[number];
    if (!(part.colors ?? part.texture ?? part.emissiveTexture)) {
      sample(
        part,
        0,
        own.reduce((sum, area) => sum + area / total + evenShare, 0),
      );
      continue;
    }
    for (let triangle = 0; triangle < own.length; triangle++) {
      const share = own[triangle] / total + evenShare;
      const count = Math.ceil(share * SAMPLES);
      for (let left = count; left > 0; left--) {
        sample(part, triangle, share / count);
      }
    }
  }
  return [...found.values()];
}

function cellOf(color: Float64Array): number {
  const level = (value: number): number =>
    value > 0 ? Math.round(Math.sqrt(Math.min(value, 1)) * LEVELS) : 0;
  return level(color[0]) | (level(color[1]) << 6) | (level(color[2]) << 12);
}

/** The index of a texel's first byte. */
function texelAt({ image: { width, height }, wrap }: DecodedTexture, u: number, v: number): number {
  return 4 * (wrapped(v, height, wrap?.[1]) * width + wrapped(u, width, wrap?.[0]));
}

function wrapped(place: number, size: number, mode = "repeat"): number {
  const turn = place - 2 * Math.floor(place / 2);
  const within = mode === "clamp" ? place : mode === "mirror" ? Math.min(turn, 2 - turn) : turn % 1;
  return Math.min(Math.max(Math.floor(within * size), 0), size - 1) || 0;
}
