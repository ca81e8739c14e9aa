import type { Point, Rect } from "../base/geometry.js";
import type { Matrix } from "../base/matrix.js";

/** A socket on the stage. */
export interface Socket extends Point {
  /** The way that it points, in degrees clockwise from the x axis: -180..180. */
  readonly angle: number;
}

/** A box on the stage: the upright rectangle around it, and its own corners, which differ once it is turned. */
export interface StageBox extends Rect {
  /** Top-left, top-right, bottom-right and bottom-left, as they are in the picture; for a slot's box, its polygon. */
  readonly corners: readonly Point[];
}

/** @internal */
export function describeSocket({ a, b, e, f }: Matrix): Socket {
  // Adding 0 turns -0 into 0.
  return { x: e + 0, y: f + 0, angle: (Math.atan2(b + 0, a) * 180) / Math.PI };
}

/**
 * `box` is `[x, y, width, height]` in the space that the matrix maps to the stage, as is any `polygon`.
 * @internal
 */
export function describeBox(
  { a, b, c, d, e, f }: Matrix,
  [left, top, width, height]: readonly number[],
  polygon?: readonly Point[],
): StageBox {
  const onStage = (x: number, y: number): Point => ({ x: a * x + c * y + e + 0, y: b * x + d * y + f + 0 });
  const [right, bottom] = [left + width, top + height];
  const corners = polygon?.map(({ x, y }) => onStage(x, y)) ?? [
    onStage(left, top),
    onStage(right, top),
    onStage(right, bottom),
    onStage(left, bottom),
  ];
  const [xs, ys] = [corners.map((corner) => corner.x), corners.map((corner) => corner.y)];
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  return { x, y, width: Math.max(...xs) - x, height: Math.max(...ys) - y, corners };
}
