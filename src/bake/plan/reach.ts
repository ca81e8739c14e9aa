import { throwIfAborted } from "../../base/errors.js";
import { nextTask } from "../../base/next-task.js";
import type { Axes } from "./camera.js";
import type { Moment, Puppet } from "./puppet.js";

/** The least and the greatest x and y on the screen, in units of the model, from the pivot. */
export interface Reach {
  readonly low: number[];
  readonly high: number[];
}

/** Measures every pose that will be drawn, from every side. Gives the reach of each clip. */
export async function measureReaches(
  puppet: Puppet,
  moments: readonly Moment[],
  views: readonly Axes[],
  signal: AbortSignal | undefined,
): Promise<Map<Moment["clip"], Reach>> {
  const reaches = new Map<Moment["clip"], Reach>();
  for (const moment of moments) {
    const reach = reaches.get(moment.clip) ?? { low: [0, 0], high: [0, 0] };
    reaches.set(moment.clip, reach);
    const { positions } = puppet.pose(moment);
    for (const axes of views) {
      extend(reach, positions, axes);
    }
    await nextTask();
    throwIfAborted(signal);
  }
  return reaches;
}

export function reachOfAll(reaches: readonly Reach[]): Reach {
  return {
    low: [0, 1].map((axis) => Math.min(...reaches.map(({ low }) => low[axis]))),
    high: [0, 1].map((axis) => Math.max(...reaches.map(({ high }) => high[axis]))),
  };
}

export function spansOf({ low, high }: Reach): [width: number, height: number] {
  return [high[0] - low[0], high[1] - low[1]];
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
