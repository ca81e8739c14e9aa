import type { Space } from "./space.js";
import type { Sprite } from "./sprite.js";

export const RECORD = 4;
// For a sprite in view: where its items start in the list, how many it has, and its item's corner from its own place.
// The corner is NaN for one that a move alone cannot bring up to date. Only such a one can have shapes.
export const FIRST = 0;
export const COUNT = 1;
export const CORNER_X = 2;
export const CORNER_Y = 3;
// For a culled one: the middle and the radius of a circle that it stays within, in its space. Its COUNT is 0.
export const RADIUS = 0;
export const CENTRE_X = 2;
export const CENTRE_Y = 3;

/** While more than one row in so many is in view, their records share lines of the processor's cache. */
export const DENSE = 4;

/** What the composer remembers of each row, so that most frames need not look at the sprite itself. */
export class Records {
  /** `RECORD` words for each row, and the same memory as floats. */
  readonly words: Int32Array;
  readonly floats: Float32Array;
  /** The step of each row in the flipbooks, or 0. */
  readonly steps: Uint16Array;
  /** The space of each row. Undefined in a scene that has only one. */
  readonly spaces: Space<Sprite>[] | undefined;

  /** `root` is given if the scene has groups. */
  constructor(
    readonly capacity: number,
    root: Space<Sprite> | undefined,
  ) {
    this.words = new Int32Array(capacity * RECORD);
    this.floats = new Float32Array(this.words.buffer);
    this.steps = new Uint16Array(capacity);
    this.spaces = root && new Array(capacity).fill(root);
  }
}
