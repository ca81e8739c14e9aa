// The records of `kernels/raster/records.ts`: each field's place, in words.

import type { Workspace } from "../../base/wasm.js";

/** What `kernels/raster` exports. Addresses are bytes into its memory. */
export interface Kernel {
  draw(scene: number, scratch: number): void;
  project(scene: number): void;
  halve(scene: number, from: number, to: number, row: number): void;
}

export type RasterSpace = Workspace<Kernel>;

/** Each names the first of a run of fields. */
export const SCENE = { axisX: 0, light: 20, bands: 26, left: 47, words: 52 } as const;
export const PART = {
  color: 0,
  indices: 8,
  isMirrored: 15,
  role: 16,
  alphaCutoff: 17,
  firstVertex: 18,
  words: 32,
} as const;
export const VERTEX = { color: 8, uv: 12, emissiveUv: 14, words: 16 } as const;
export const SURFACE = { base: 0, facing: 1, depth: 2, marked: 3, node: 4, words: 5 } as const;
export const LEVEL_BYTES = 12;
export const FACE_BYTES = 80;
export const LAYER_BYTES = 64;
export const ENCODE_STEPS = 16_383;

export const ROLE = { absent: 0, drawn: 1, marked: 2, shadow: 3 } as const;
export const ALPHA_MODES = ["opaque", "mask", "blend"] as const;
export const WRAPS = ["repeat", "clamp", "mirror"] as const;
