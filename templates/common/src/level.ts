/** The level, in the art's pixels. */

export const WIDTH = 256;
export const HEIGHT = 144;
export const START = { x: 96, y: 104 };
export const SLIMES = [
  { x: 126, y: 104 },
  { x: 204, y: 128 },
  { x: 40, y: 84 },
];
/** Pixels a millisecond. */
const SPEED = 0.07;

type Point = { x: number; y: number };

/** Moves something for some milliseconds, and keeps it on the grass. */
export function walk(walker: Point, way: Point, delta: number): void {
  walker.x = Math.min(Math.max(walker.x + way.x * SPEED * delta, 8), WIDTH - 8);
  walker.y = Math.min(Math.max(walker.y + way.y * SPEED * delta, 72), HEIGHT - 4);
}
