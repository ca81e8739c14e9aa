import { throwIfAborted } from "../../base/errors.js";
import { nextTask } from "../../base/next-task.js";
import type { Axes } from "./camera.js";
import type { ClipTime } from "./posed-model.js";

/** The least and the greatest x and y on the screen, in units of the model, from the pivot. */
export interface ScreenBounds {
  readonly low: number[];
  readonly high: number[];
}

/** Measures every pose that will be drawn. Gives the bounds of each clip. */
export async function measureClips(
  clipTimes: readonly ClipTime[],
  measure: (bounds: ScreenBounds, clipTime: ClipTime) => void,
  signal: AbortSignal | undefined,
): Promise<Map<ClipTime["clip"], ScreenBounds>> {
  const boundsByClip = new Map<ClipTime["clip"], ScreenBounds>();
  for (const clipTime of clipTimes) {
    const bounds = boundsByClip.get(clipTime.clip) ?? { low: [0, 0], high: [0, 0] };
    boundsByClip.set(clipTime.clip, bounds);
    measure(bounds, clipTime);
    await nextTask();
    throwIfAborted(signal);
  }
  return boundsByClip;
}

export function unionOf(boundsByClip: readonly ScreenBounds[]): ScreenBounds {
  return {
    low: [0, 1].map((axis) => Math.min(...boundsByClip.map(({ low }) => low[axis]))),
    high: [0, 1].map((axis) => Math.max(...boundsByClip.map(({ high }) => high[axis]))),
  };
}

export function spansOf({ low, high }: ScreenBounds): [width: number, height: number] {
  return [high[0] - low[0], high[1] - low[1]];
}

export function extend({ low, high }: ScreenBounds, positions: Float32Array, axes: Axes): void {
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
