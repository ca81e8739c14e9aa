import { positive, refuse, whole } from "../../base/arguments.js";
import { CelworkError, throwIfAborted } from "../../base/errors.js";
import { nextTask } from "../../base/next-task.js";
import { BAKE_LIMITS } from "../limits.js";
import type { Axes } from "./camera.js";
import type { Moment, Puppet } from "./puppet.js";

export interface FramingOptions {
  readonly size?: readonly [number, number];
  readonly pixelsPerUnit?: number;
}

/** One canvas, one scale and one place for the pivot, which all frames share. */
export interface Framing {
  /** A frame's width and height, in pixels. */
  readonly size: readonly [number, number];
  /** Pixels for each unit of the model. */
  readonly pixelsPerUnit: number;
  /** The pixel of the pivot. */
  readonly anchor: readonly [number, number];
}

/** The least and the greatest x and y on the screen, in units of the model, from the pivot. */
export interface Reach {
  readonly low: number[];
  readonly high: number[];
}

export function checkFraming({ size, pixelsPerUnit }: FramingOptions): void {
  positive(pixelsPerUnit ?? 1, "pixelsPerUnit");
  if (size !== undefined) {
    const sides = Array.isArray(size) && size.length === 2 ? size : refuse("size", "[width, height]", size);
    checkSides(sides.map((side) => whole(side, "each side of size", 1)));
  }
}

function checkSides([width, height]: readonly number[]): void {
  if (Math.max(width, height) > BAKE_LIMITS.side) {
    const reason = `a frame would be ${width}×${height}, and the limit is ${BAKE_LIMITS.side} pixels a side`;
    throw new CelworkError("limit-exceeded", `${reason}; lower the size or the pixels per unit`);
  }
}

/** Measures every pose that will be drawn, from every side. */
export async function measureReach(
  puppet: Puppet,
  moments: readonly Moment[],
  views: readonly Axes[],
  signal: AbortSignal | undefined,
): Promise<Reach> {
  const reach = { low: [0, 0], high: [0, 0] };
  for (const moment of moments) {
    const { positions } = puppet.pose(moment);
    for (const axes of views) {
      extend(reach, positions, axes);
    }
    await nextTask();
    throwIfAborted(signal);
  }
  return reach;
}

function extend({ low, high }: Reach, positions: Float32Array, axes: Axes): void {
  const [[xRight, xUp], [yRight, yUp], [zRight, zUp]] = axes;
  let [left, top] = low;
  let [right, bottom] = high;
  for (let at = 0; at < positions.length; at += 3) {
    const across = xRight * positions[at] + yRight * positions[at + 1] + zRight * positions[at + 2];
    const down = -(xUp * positions[at] + yUp * positions[at + 1] + zUp * positions[at + 2]);
    if (across < left) left = across;
    if (across > right) right = across;
    if (down < top) top = down;
    if (down > bottom) bottom = down;
  }
  [low[0], low[1], high[0], high[1]] = [left, top, right, bottom];
}

/** `usualSide` is the canvas when neither a size nor a scale is asked for. */
export function frame(
  { low, high }: Reach,
  options: FramingOptions,
  outline: number,
  usualSide: number,
): Framing {
  const spans = [high[0] - low[0], high[1] - low[1]];
  if (!(Math.max(...spans) > 0 && Math.max(...spans) < Infinity)) {
    throw new CelworkError(
      "invalid-data",
      "the model has nothing to draw: its vertices all lie at one point",
    );
  }
  // The outline and a clear pixel on each side, and room to move the pivot to a whole pixel.
  const border = 2 * (Math.ceil(outline) + 1) + 1;
  const needed = (scale: number): [number, number] => [
    Math.ceil(spans[0] * scale + border),
    Math.ceil(spans[1] * scale + border),
  ];
  const size =
    options.size ??
    (options.pixelsPerUnit === undefined ? [usualSide, usualSide] : needed(options.pixelsPerUnit));
  checkSides(size);
  if (Math.min(...size) <= border) {
    refuse("each side of size", `more than ${border}, to leave room for the border`, Math.min(...size));
  }
  const largest = roundedDown(Math.min(...spans.map((span, axis) => (size[axis] - border) / span)));
  const scale = options.pixelsPerUnit ?? largest;
  if (needed(scale).some((side, axis) => side > size[axis])) {
    const reason = `at ${scale} pixels a unit the frames need ${needed(scale).join("×")} pixels, and would be cropped`;
    throw new CelworkError(
      "invalid-argument",
      `${reason}; raise the size, or use at most ${largest} pixels a unit`,
    );
  }
  const [x, y] = size.map((side, axis) => Math.round((side - (low[axis] + high[axis]) * scale) / 2));
  return { size: [size[0], size[1]], pixelsPerUnit: scale, anchor: [x, y] };
}

/** To four digits, so that it can be typed in again for another model. */
function roundedDown(scale: number): number {
  const step = 10 ** (Math.floor(Math.log10(scale)) - 3);
  return Number((Math.floor(scale / step - 1e-6) * step).toPrecision(4));
}
