import { LIMITS } from "../base/limits.js";

/** Past these, a job is refused before work starts. `docs/reference/limits.md` lists them. */
export const BAKE_LIMITS = {
  /** Pixels along one side of a frame. */
  side: 4096,
  directions: 360,
  frames: LIMITS.steps,
  /** In all the frames of a bake, before they are trimmed. */
  pixels: LIMITS.totalPixels,
  triangles: 2_000_000,
  /** One rasteriser's copy of the model, its textures and its buffers. */
  rasterBytes: 2 ** 30,
  /** In a palette. */
  colors: 256,
  /** Pieces of equipment. */
  equipment: 64,
  outline: 16,
  supersample: 8,
  workers: 64,
} as const;
