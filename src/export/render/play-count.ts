import { AnimationData } from "../../model/animation-data.js";
import type { ResolvedClip } from "../../model/resolve-clip.js";
import { endOf } from "../../model/timed-layer.js";
import { type ClipChoice, playerInClipSpace } from "../../stage/clip-bounds.js";
import type { PlaybackTiming } from "../../stage/playback-timing.js";
import { EPSILON } from "../../time/cursor.js";
import { commonPeriod } from "../../time/passes.js";
import { type FrameRange, frameBoundaries, loopsOf, MOST_LOOPS } from "./frame-range.js";
import type { FrameSource } from "./frame-source.js";
import { isAnimatedImage, type OutputFormat } from "./output-format.js";

/** Milliseconds. Loose enough for durations that were saved with a few decimals. */
const SLACK = 0.01;
/** Milliseconds: the shortest that every viewer shows as it is. */
const CLOSING_FRAME = 20;

/** The frames of an output, and how often it plays. A clip that repeats one pass is stored once, with its count. */
export function framesAndLoops(
  source: object,
  format: OutputFormat,
  timing: PlaybackTiming | undefined,
  options: FrameRange & ClipChoice,
): Pick<FrameSource, "boundaries" | "loops"> {
  const given = loopsOf(format, options);
  const stops = timing?.period === 0;
  if (!(stops && source instanceof AnimationData && isAnimatedImage(format) && options.to === undefined)) {
    return { boundaries: frameBoundaries(format, timing, options), loops: given ?? (stops ? 1 : 0) };
  }
  const end = timing.settled;
  const passes = options.from ? 1 : passCountOf(source, options);
  const pass = frameBoundaries(format, timing, passes > 1 ? { ...options, to: end / passes } : options);
  // Time is rounded down to a tick, so the end shows on the next one.
  const rest = source.tick > 0 ? Math.ceil((end - EPSILON) / source.tick) * source.tick : end;
  if (given !== undefined || !changesAfter(source, options, pass[pass.length - 2], rest)) {
    return { boundaries: pass, loops: given ?? passes };
  }
  // A viewer keeps the last frame, so the picture that the clip comes to rest on gets one, though it may be empty.
  const whole = frameBoundaries(format, timing, options).slice(0, -1);
  return { boundaries: [...whole, rest, rest + CLOSING_FRAME], loops: 1 };
}

/** How many times the chosen clip shows the same thing before it stops; 1 unless it is all one repeated pass. */
function passCountOf(data: AnimationData, choice: ClipChoice): number {
  const player = playerInClipSpace(data, choice);
  const { clip: name } = player.showing;
  player.dispose();
  const { spec, layers, length } = data.resolved.clips.find(
    (clip) => clip.spec.name === name,
  ) as ResolvedClip;
  const { timeline } = spec;
  const cycles = [
    ...layers.flatMap(({ timed }) => timed.map(([, cycle]) => cycle)),
    ...(timeline?.duration ? [{ period: timeline.duration, end: endOf(timeline) }] : []),
  ];
  const lasts = (time: number): boolean => time + EPSILON >= length;
  const isUniform =
    spec.next === undefined &&
    cycles.length > 0 &&
    cycles.every(({ end }) => lasts(end)) &&
    layers.every(({ delay, hideAt }) => delay === 0 && lasts(hideAt));
  const periods = [...cycles.map(({ period }) => period), ...(data.tick > 0 ? [data.tick] : [])];
  const period = (isUniform && commonPeriod(periods)) || length;
  const count = Math.round(length / period);
  return count > 1 && count <= MOST_LOOPS && Math.abs(count * period - length) < SLACK ? count : 1;
}

/** Whether the chosen clip comes to rest on another picture than it shows at `time`. */
function changesAfter(data: AnimationData, choice: ClipChoice, time: number, end: number): boolean {
  const player = playerInClipSpace(data, choice);
  const [before, after] = [time, end].map((moment) => {
    player.update(moment);
    return player.ownScene("draw").picture().hold();
  });
  player.dispose();
  return !before.equals(after);
}
