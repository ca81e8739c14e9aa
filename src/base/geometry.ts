/** A rectangle in pixels. `x` and `y` are its top-left corner. */
export interface Rect {
  /** Its left edge. */
  readonly x: number;
  /** Its top edge. */
  readonly y: number;
  /** In pixels, 0 or more. */
  readonly width: number;
  /** In pixels, 0 or more. */
  readonly height: number;
}

/** A place in pixels. y points down. */
export interface Point {
  /** Pixels to the right. */
  readonly x: number;
  /** Pixels down. */
  readonly y: number;
}

/** The smallest rectangle that holds both. */
export function unite(first: Rect, second: Rect): Rect {
  const x = Math.min(first.x, second.x);
  const y = Math.min(first.y, second.y);
  const right = Math.max(first.x + first.width, second.x + second.width);
  const bottom = Math.max(first.y + first.height, second.y + second.height);
  return { x, y, width: right - x, height: bottom - y };
}

export function rectContains(rect: Rect, x: number, y: number): boolean {
  return x >= rect.x && y >= rect.y && x < rect.x + rect.width && y < rect.y + rect.height;
}

export function clamp(value: number, min: number, max: number): number {
  return Math.min(Math.max(value, min), max);
}

/** Undefined for `[0, 0]`, which is every point's default in a file and is left out. */
export function unlessZero([x, y]: readonly [number, number]): [number, number] | undefined {
  return x === 0 && y === 0 ? undefined : [x, y];
}

/** One number stands for both. */
export function asPair(value: number | readonly [number, number]): readonly [number, number] {
  return typeof value === "number" ? [value, value] : value;
}
