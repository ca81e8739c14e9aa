import type { Schedule } from "../../time/schedule.js";
import type { Performance } from "./performance.js";

/**
 * What was playing when a crossfade began. It goes on in step with the new playhead, so that pausing and seeking
 * apply to both, and the pose stays a function of the time since `play`.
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

/** Older fades than this have next to no weight left. */
const DEEPEST = 4;

/** The fade, if it is not over at `position`, without those behind it that are over or too old. */
export function stillFading(fade: Fade | undefined, position: number, depth = 1): Fade | undefined {
  const elapsed = Math.abs(position - (fade?.entry ?? 0));
  if (fade === undefined || elapsed >= fade.duration || depth === DEEPEST) {
    return undefined;
  }
  return { ...fade, earlier: stillFading(fade.earlier, fade.position + elapsed * fade.rate, depth + 1) };
}
