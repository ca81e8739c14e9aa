import { type Point, rectContains } from "../../base/geometry.js";
import { makeFootprint } from "../../draw/footprint.js";
import { drawnAlpha, readHit } from "../../draw/hit-test.js";
import type { Affine } from "./affine.js";
import type { HostedPlayer } from "./hosted-player.js";

/** A point on a pixel's edge may come back from a host's inverse matrix just short of it. */
export const SLACK = 1e-3;

/** Whether a sprite draws the pixel of the screen that holds a point of its own space. `threshold` is 0..1. */
export function isHit<Frame>(
  hosted: HostedPlayer<Frame>,
  { x, y }: Point,
  toScreen: Affine,
  threshold: number,
): boolean {
  const { a, b, c, d, tx: e, ty: f } = toScreen;
  const column = Math.floor(a * x + c * y + e + SLACK);
  const row = Math.floor(b * x + d * y + f + SLACK);
  const { x: left, y: top, width, height } = hosted.extent(toScreen);
  if (!rectContains({ x: left - 1, y: top - 1, width: width + 2, height: height + 2 }, column, row)) {
    return false;
  }
  const onScreen = hosted.listItems().seenThrough({ a, b, c, d, e, f });
  return drawnAlpha(onScreen, makeFootprint(), column, row) > readHit(column, row, { threshold });
}
