// The geometry of two boxes. A box that is turned, scaled and skewed is a parallelogram.
import type { Point } from "../../base/geometry.js";
import type { Matrix } from "../../base/matrix.js";
import { gapBetween, type Polygon } from "./polygons.js";

/** Pixels. Boxes that overlap by less only touch, so that rounding does not join two that lie side by side. */
export const DEPTH = 1e-8;
/** Boxes meet at this depth, and part only at `DEPTH`, so that a stop just as they meet does not part them. */
export const MEETING_DEPTH = 3 * DEPTH;
/** A skeleton is posed in single floats. Its boxes part only at this gap, so that their rounding cannot part them. */
export const ROUGH_GAP = 2e-3;
/** Pixels a millisecond. Anything slower is rounding. */
const SLOWEST = 1e-12;

/** A box in the world: its centre, half of each of its two sides, and its velocity in pixels a millisecond. */
export class Shape {
  x = 0;
  y = 0;
  acrossX = 0;
  acrossY = 0;
  downX = 0;
  downY = 0;
  vx = 0;
  vy = 0;
  /** For a slot's box, its corners from the centre. They lie within the parallelogram. */
  polygon: Polygon | undefined = undefined;
  /** Whether a skeleton places it. */
  isRough = false;

  /** False for a box that does not show, or has no area. */
  get exists(): boolean {
    return this.acrossX * this.downY !== this.acrossY * this.downX;
  }

  /** Half the size of the upright rectangle around it. */
  get reachX(): number {
    return Math.abs(this.acrossX) + Math.abs(this.downX);
  }

  get reachY(): number {
    return Math.abs(this.acrossY) + Math.abs(this.downY);
  }

  /** `box` is `[x, y, width, height]` in the space that the matrix maps to the world, as is any `polygon`. */
  set({ a, b, c, d, e, f }: Matrix, box: readonly number[], polygon?: Polygon): void {
    const across = box[2] / 2;
    const down = box[3] / 2;
    this.x = a * (box[0] + across) + c * (box[1] + down) + e;
    this.y = b * (box[0] + across) + d * (box[1] + down) + f;
    this.acrossX = a * across;
    this.acrossY = b * across;
    this.downX = c * down;
    this.downY = d * down;
    this.polygon = polygon?.map(({ x, y }) => ({
      x: a * x + c * y + e - this.x,
      y: b * x + d * y + f - this.y,
    }));
  }

  clear(): void {
    this.x = this.y = this.acrossX = this.acrossY = this.downX = this.downY = 0;
    this.polygon = undefined;
  }

  /** From the centre. */
  get corners(): Polygon {
    const { acrossX, acrossY, downX, downY } = this;
    const corner = (across: number, down: number): Point => ({
      x: across * acrossX + down * downX,
      y: across * acrossY + down * downY,
    });
    return this.polygon ?? [corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)];
  }

  /** The most that a corner moves on the way to another shape. */
  travelTo(other: Shape): number {
    return length(other.x - this.x, other.y - this.y) + this.changeFrom(other);
  }

  /** The most that a corner has moved from where it is in another shape, apart from the move of the centre. */
  changeFrom(other: Shape): number {
    const { polygon } = this;
    let most =
      length(this.acrossX - other.acrossX, this.acrossY - other.acrossY) +
      length(this.downX - other.downX, this.downY - other.downY);
    for (let index = 0; polygon !== undefined && index < polygon.length; index++) {
      const { x, y } = other.polygon?.[index] ?? polygon[index];
      most = Math.max(most, length(polygon[index].x - x, polygon[index].y - y));
    }
    return most;
  }
}

export function length(x: number, y: number): number {
  return Math.sqrt(x * x + y * y);
}

/**
 * Compares two shapes that keep their form and their velocity, by the separating axis theorem: they overlap just
 * when their shadows do on the normal of each side.
 */
export class Separation {
  /** By how many pixels they must overlap to count. */
  depth = DEPTH;
  /** Pixels between them now, or less; below 0, how deeply they overlap. `Infinity` if one does not exist. */
  gap = 0;
  /** Milliseconds from now between which they overlap. `enter` is not below `exit` if they never do. Not for polygons. */
  enter = 0;
  exit = 0;

  measure(first: Shape, second: Shape): void {
    if (!(first.exists && second.exists)) {
      this.gap = this.enter = Infinity;
      this.exit = -Infinity;
      return;
    }
    let gap = -Infinity;
    let enter = -Infinity;
    let exit = Infinity;
    const isUpright = first.acrossY === 0 && first.downX === 0 && second.acrossY === 0 && second.downX === 0;
    for (let side = isUpright ? 2 : 0; side < 4; side++) {
      const shape = side < 2 ? first : second;
      const sideX = side & 1 ? shape.downX : shape.acrossX;
      const sideY = side & 1 ? shape.downY : shape.acrossY;
      const size = length(sideX, sideY);
      const x = sideY / size;
      const y = -sideX / size;
      const reach =
        Math.abs(x * first.acrossX + y * first.acrossY) +
        Math.abs(x * first.downX + y * first.downY) +
        Math.abs(x * second.acrossX + y * second.acrossY) +
        Math.abs(x * second.downX + y * second.downY);
      const offset = x * (second.x - first.x) + y * (second.y - first.y);
      const speed = x * (second.vx - first.vx) + y * (second.vy - first.vy);
      gap = Math.max(gap, Math.abs(offset) - reach);
      if (Math.abs(speed) > SLOWEST) {
        const half = (reach - this.depth) / Math.abs(speed);
        enter = Math.max(enter, -offset / speed - half);
        exit = Math.min(exit, -offset / speed + half);
      } else if (Math.abs(offset) >= reach - this.depth) {
        exit = -Infinity;
      }
    }
    if (gap < ROUGH_GAP && (first.polygon ?? second.polygon) !== undefined) {
      gap = Math.max(gap, gapBetween(first.corners, second.corners, second.x - first.x, second.y - first.y));
    }
    this.gap = gap;
    this.enter = enter;
    this.exit = exit;
  }
}
