import type { CompiledClip } from "./compile/compiled-clip.js";
import { type LayerChoice, NO_CHOICE } from "./compile/compiled-layer.js";
import type { Pose } from "./pose.js";

/** One layer of a player's picture. */
export interface ShownLayer {
  /** Its place in the clip, from 0 at the bottom. */
  readonly index: number;
  /** Null for a layer that has none. */
  readonly name: string | null;
  /** An index into the layer's frames. */
  readonly frame: number;
  /** The number of the cell; 0 for a layer without cells. */
  readonly cell: number;
  /** The layer's own opacity, 0..1. */
  readonly alpha: number;
  /** `[a, b, c, d, e, f]`, from the picture's pixels to clip space. */
  readonly matrix: readonly [number, number, number, number, number, number];
}

/** What a player shows at one moment. */
export interface Showing {
  /** The name of the clip. */
  readonly clip: string;
  /** Milliseconds since that clip began. */
  readonly time: number;
  /** Only the layers that show, bottom first. */
  readonly layers: readonly ShownLayer[];
}

/**
 * Describes a clip at `pose.clipTime`.
 * @internal
 */
export function describeShowing(
  clip: CompiledClip,
  pose: Pose,
  choices: readonly LayerChoice[] | undefined,
): Showing {
  const layers = clip.layers.flatMap((layer, index): ShownLayer[] => {
    if (!layer.sample(pose, choices?.[index] ?? NO_CHOICE)) {
      return [];
    }
    const { frame, cell, alpha } = pose;
    const { a, b, c, d, e, f } = pose.layer;
    // Adding 0 turns -0 into 0.
    const matrix = [a + 0, b + 0, c + 0, d + 0, e + 0, f + 0] as const;
    return [{ index, name: layer.source.spec.name ?? null, frame, cell, alpha, matrix }];
  });
  return { clip: clip.name, time: pose.clipTime, layers };
}
