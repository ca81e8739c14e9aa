import type { Point } from "../viewport/camera.js";

/** The direction of each arrow key, with y pointing down. */
export const ARROWS: Readonly<Record<string, Point>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** The `keys` of a shortcut for all four arrows, each after a prefix such as "Shift+". */
export function arrowKeys(prefix: string): string {
  return Object.keys(ARROWS)
    .map((key) => prefix + key)
    .join(" or ");
}
