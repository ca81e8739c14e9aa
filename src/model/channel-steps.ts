// The timing of checked `playlist` and `cells` channels.
import { Steps } from "../time/steps.js";
import type { CellsSpec, PlaylistSpec } from "./channel-spec.js";
import type { FrameSpec } from "./spec.js";

export const DEFAULT_FRAME_DURATION = 100;

export interface Cells {
  readonly spec: CellsSpec;
  readonly first: number;
  /** Undefined if it stays on its first cell. */
  readonly steps: Steps | undefined;
}

export function playlistSteps(spec: PlaylistSpec, frames: readonly Pick<FrameSpec, "duration">[]): Steps {
  const order = spec.order ?? [...frames.keys()];
  const durations = order.map((frame) => frames[frame].duration ?? DEFAULT_FRAME_DURATION);
  return new Steps(order, durations, spec);
}

/** `count` is the number of cells to step through, if there is no `order`. */
export function cellSteps(spec: CellsSpec, count: number): Cells {
  const first = spec.order?.[0] ?? spec.first ?? 0;
  if (spec.duration === undefined) {
    return { spec, first, steps: undefined };
  }
  const order = spec.order ?? Array.from({ length: count }, (_, index) => first + index);
  const durations = new Array<number>(order.length).fill(spec.duration / order.length);
  return { spec, first, steps: new Steps(order, durations, spec) };
}
