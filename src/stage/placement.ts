// Changes to where a sprite is and which way it faces.
import { finite } from "../base/arguments.js";

import { ROW_LENGTH } from "../playback/playhead.js";
import { X, Y } from "../pose/place-layers.js";
import type { Sprite } from "./sprite.js";

const NAMES = ["x", "y", "rotation", "scaleX", "scaleY", "alpha"];

/**
 * Sets one number of its row, and returns whether that changed. A game calls this for every sprite on every frame,
 * so it is kept small enough to be inlined.
 */
export function setColumn(sprite: Sprite, column: number, value: number): boolean {
  if (sprite.extras?.follower !== undefined || !Number.isFinite(value)) {
    prepare(sprite, column, value);
  }
  const { numbers } = sprite;
  const at = sprite.row * ROW_LENGTH + column;
  const old = numbers[at];
  numbers[at] = value;
  return old !== value;
}

function prepare(sprite: Sprite, column: number, value: number): void {
  finite(value, NAMES[column - X]);
  sprite.catchUp();
  if (sprite.clock?.isUpdating && column <= Y) {
    // Its chasers see it at the old place up to now.
    sprite.extras?.follower?.course.notify();
  }
}
