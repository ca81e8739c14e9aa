import { clamp } from "../../base/geometry.js";
import type { Schedule } from "../../time/schedule.js";
import type { Performance } from "./performance.js";

/**
 * What was playing when a crossfade began. It goes on in step with the new playhead, so that pausing and a
 * change of speed apply to both, and the pose does not depend on the step size.
 */
export interface Fade {
  readonly schedule: Schedule<Performance>;
  /** Where its playhead stood, and how far that moves for each millisecond that the new one does. */
  readonly position: number;
  readonly rate: number;
  /** Where the new playhead began, and how far it moves until the fade is over. */
  readonly entry: number;
  readonly duration: number;
  /** The fade that it was itself in the middle of. */
  readonly earlier: Fade | undefined;
}

/** Even with a new crossfade on every frame, older ones than this have next to no weight left. */
const DEEPEST = 16;

/** The fade, if it is not over at `position`, without those behind it that are over or too old. */
export function stillFading(fade: Fade | undefined, position: number, depth = 1): Fade | undefined {
  const elapsed = Math.abs(position - (fade?.entry ?? 0));
  if (fade === undefined || elapsed >= fade.duration || depth === DEEPEST) {
    return undefined;
  }
  return { ...fade, earlier: stillFading(fade.earlier, fade.position + elapsed * fade.rate, depth + 1) };
}

/** The fade, cut short if the playhead would come to rest before it is over, which would leave the pose half-way. */
export function fitted(fade: Fade, schedule: Schedule<Performance>, speed: number): Fade | undefined {
  const room = speed < 0 ? fade.entry - schedule.start : schedule.end - fade.entry;
  const duration = Math.min(fade.duration, room);
  return duration > 0 ? { ...fade, duration } : undefined;
}

/** For root motion, a fade's weight is taken as constant over each of this many slices, so any split of time sums alike. */
const SLICES = 32;

/** Visits the parts of a move that lie in a fade, each with the weight of what fades out. Times count from its start. */
export function forEachSlice(
  from: number,
  to: number,
  duration: number,
  visit: (start: number, end: number, outgoing: number) => void,
): void {
  const slice = duration / SLICES;
  for (let index = 0; index < SLICES; index++) {
    const start = clamp(from, index * slice, (index + 1) * slice);
    const end = clamp(to, index * slice, (index + 1) * slice);
    if (start !== end) {
      visit(start, end, 1 - (index + 0.5) / SLICES);
    }
  }
}
