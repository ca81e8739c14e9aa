import { CelworkError, grouped } from "../base/errors.js";
import { LIMITS } from "../base/limits.js";
import type { PlaybackTiming } from "../stage/playback-timing.js";
import { EPSILON } from "../time/cursor.js";

export const DEFAULT_FPS = 30;
/** Milliseconds. Editors round a clip's length, as 20 frames to 666.7, and that is not to leave a sliver of a frame. */
const ROUNDING = 0.51;

/** The start of each frame, at an even rate. There is always one, even if `to` is `from`. */
export function evenTimes(from: number, to: number, fps: number): number[] {
  const length = to - from;
  const nearest = Math.round((length * fps) / 1000);
  const excess = Math.abs(length - (nearest * 1000) / fps);
  if (nearest > 0 && excess > EPSILON && excess < Math.min(ROUNDING, 50 / fps)) {
    checkFrameCount(nearest);
    return Array.from({ length: nearest }, (_, index) => from + (index * length) / nearest);
  }
  const count = Math.max(Math.ceil(((length - EPSILON) * fps) / 1000), 1);
  checkFrameCount(count);
  return Array.from({ length: count }, (_, index) => from + (index * 1000) / fps);
}

/** The start of each frame that a stepped timing has of its own. */
export function stepTimes(timing: PlaybackTiming, from: number, to: number): number[] {
  const times = [from];
  for (let time = timing.nextStep(from); time + EPSILON < to; time = timing.nextStep(time)) {
    checkFrameCount(times.push(time));
  }
  return times;
}

function checkFrameCount(count: number): void {
  if (count > LIMITS.outputFrames) {
    const limit = grouped(LIMITS.outputFrames);
    throw new CelworkError(
      "limit-exceeded",
      `the output would have more than the limit of ${limit} frames; shorten it, or lower its rate`,
    );
  }
}
