import { nowOf, positionAt } from "../playback/playhead.js";
import { Cursor } from "../time/cursor.js";
import type { Evaluator } from "./evaluator.js";
import type { ShownBone, ShownSlot } from "./shown-skeleton.js";
import { skeletonOf } from "./skeletal.js";
import type { Sprite } from "./sprite.js";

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
  /** With a skeleton: all its bones, parents first. */
  readonly bones?: readonly ShownBone[];
  /** With a skeleton: the slots that show a picture, bottom first. */
  readonly slots?: readonly ShownSlot[];
}

/** @internal */
export function describeShowing(sprite: Sprite, evaluator: Evaluator): Showing {
  const posed = sprite.extras?.visible === false ? [] : evaluator.layersOf(sprite);
  const layers = posed.map(
    ({ index, frame, cell, layer, alpha, matrix: { a, b, c, d, e, f } }): ShownLayer => {
      // Adding 0 turns -0 into 0.
      const matrix = [a + 0, b + 0, c + 0, d + 0, e + 0, f + 0] as const;
      return { index, name: layer.name ?? null, frame, cell, alpha, matrix };
    },
  );
  const cursor = new Cursor();
  cursor.time = positionAt(sprite, nowOf(sprite));
  const { name } = sprite.schedule.locate(cursor);
  return { clip: name, time: cursor.time, layers, ...skeletonOf(sprite)?.describe(sprite) };
}
