import { finite, positive, refuse, whole } from "../../base/arguments.js";
import { CelworkError } from "../../base/errors.js";
import { LIMITS } from "../../base/limits.js";
import { DEFAULT_FRAME_DURATION } from "../../model/channel-steps.js";
import type { PlaybackTiming } from "../../stage/playback-timing.js";
import { DEFAULT_FPS, evenTimes, stepTimes } from "../frame-times.js";
import { isAnimatedImage, type OutputFormat } from "./output-format.js";

/** Which frames of an animation are rendered. Times are milliseconds. */
export interface FrameRange {
  /** Where the output starts, in milliseconds. Default 0. */
  readonly from?: number;
  /**
   * Where it ends, in milliseconds; that instant is left out. Default: the end of one seamless loop, or of a clip that
   * ends and of those that follow it by `next`. A stage needs it.
   */
  readonly to?: number;
  /** Frames a second. Default: a sprite clip's own frame times, or 60 for a video of one; else 30. */
  readonly fps?: number;
  /** For a single `.png`: its instant. Default 0. */
  readonly at?: number;
  /**
   * How many times a GIF, an APNG or a WebP plays, up to 65,535; 0 is for ever.
   * Default: as often as the source does.
   */
  readonly loops?: number;
}

export const RANGE_OPTIONS = ["from", "to", "fps", "at", "loops"];

/** All three formats hold this many plays. */
export const MOST_LOOPS = 0xffff;

/** The checked `loops`, if it is given. */
export function loopsOf(format: OutputFormat, { loops }: FrameRange): number | undefined {
  if (loops !== undefined && !isAnimatedImage(format)) {
    const reason = '"loops" is for .gif, .apng and .webp; for a longer video or more frames give "to"';
    throw new CelworkError("invalid-argument", reason);
  }
  return loops === undefined ? undefined : whole(loops, "loops", 0, MOST_LOOPS);
}

/** The start of each frame of an output, and then the end of the last. */
export function frameBoundaries(
  format: OutputFormat,
  timing: PlaybackTiming | undefined,
  range: FrameRange,
): number[] {
  if (format === "png" && range.to !== undefined) {
    throw new CelworkError(
      "invalid-argument",
      'a .png holds one instant, so it takes "at", not "to"; for an animation write .apng or numbered files',
    );
  }
  if (format !== "png" && range.at !== undefined) {
    throw new CelworkError(
      "invalid-argument",
      '"at" is for a single .png; for an animation give "from" and "to"',
    );
  }
  const name = range.at === undefined ? "from" : "at";
  const from = finite(range[name] ?? 0, name);
  if (Math.abs(from) > LIMITS.duration) {
    refuse(name, `within ${LIMITS.duration} ms of 0`, from);
  }
  if (format === "png") {
    return [from, from + 1];
  }
  const to = finite(range.to ?? timing?.endFrom(from) ?? refuse("to", "given for a stage", undefined), "to");
  if (range.to !== undefined && to <= from) {
    refuse('"to"', `later than "from" (${from})`, to);
  }
  if (to - from > LIMITS.outputDuration) {
    const hours = LIMITS.outputDuration / 3_600_000;
    throw new CelworkError(
      "limit-exceeded",
      `the output would last more than the limit of ${hours} hours; shorten it`,
    );
  }
  const times =
    range.fps === undefined && timing?.isStepped
      ? stepTimes(timing, from, to)
      : evenTimes(from, to, positive(range.fps ?? DEFAULT_FPS, "fps"));
  return [...times, to > from ? to : from + DEFAULT_FRAME_DURATION];
}
