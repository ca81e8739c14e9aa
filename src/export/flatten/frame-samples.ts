import type { AnimationData } from "../../model/animation-data.js";
import { DEFAULT_FRAME_DURATION } from "../../model/channel-steps.js";
import type { ResolvedClip } from "../../model/resolve-clip.js";
import type { ResolvedLayer } from "../../model/timed-layer.js";
import { playerInClipSpace } from "../../stage/clip-bounds.js";
import { movesInSteps, PlaybackTiming } from "../../stage/playback-timing.js";
import { EPSILON } from "../../time/cursor.js";
import { commonPeriod, startsBackward } from "../../time/passes.js";
import { evenTimes, stepTimes } from "../frame-times.js";
import type { FlatClip } from "./flat-animation.js";

/** A frame that is still to be drawn: its time in the clip, and how long it shows. */
export interface FrameSample {
  readonly time: number;
  readonly duration: number;
}

export type SampledClip = Pick<
  FlatClip<FrameSample>,
  "frames" | "direction" | "repeat" | "isStill" | "after"
>;

/** The moments at which to draw a clip, without the clips that follow it. `fps` is for smooth movement. */
export function sampleClip(data: AnimationData, clip: ResolvedClip, fps: number): SampledClip {
  const { length, settled, layers, spec } = clip;
  const [layer] = layers;
  const isOneSequence =
    layers.length === 1 &&
    movesInSteps(clip) &&
    layer.path === undefined &&
    layer.timed.length === 1 &&
    layer.delay === 0 &&
    layer.end === length &&
    (layer.spec.duration ?? spec.duration) === undefined;
  if (isOneSequence && data.tick === 0) {
    return onePassOf(layer);
  }
  if (length < EPSILON) {
    return { frames: [{ time: 0, duration: DEFAULT_FRAME_DURATION }], repeat: 1, isStill: true };
  }
  const samplesIn = (from: number, to: number): FrameSample[] => {
    const times =
      data.tick > 0 || movesInSteps(clip)
        ? stepTimes(new PlaybackTiming([playerInClipSpace(data, { clip: spec.name })]), from, to)
        : evenTimes(from, to, fps);
    return times.map((time, index) => ({ time, duration: (times[index + 1] ?? to) - time }));
  };
  if (length < Infinity) {
    // Time is rounded down to a tick, so the end may show up to a tick late.
    const held = { frames: [{ time: length + data.tick, duration: DEFAULT_FRAME_DURATION }], loops: false };
    return { frames: samplesIn(0, length), repeat: 1, after: spec.next === undefined ? held : undefined };
  }
  const period = (data.tick > 0 && commonPeriod([clip.period, data.tick])) || clip.period;
  // In whole loops, so that the opening also loops well in a format that has nothing to follow it with.
  const opening = period * Math.ceil((settled - EPSILON) / period);
  if (opening <= 0) {
    return { frames: samplesIn(0, period) };
  }
  const after = { frames: samplesIn(opening, opening + period), loops: true };
  return { frames: samplesIn(0, opening), repeat: 1, after };
}

function onePassOf({ spec, playlist, cells, hideAt }: ResolvedLayer): SampledClip {
  const { direction, repeat } = (playlist ? spec.playlist : spec.cells) ?? {};
  const steps = playlist ?? cells?.steps;
  const starts = [...(steps?.starts.positions ?? [])].filter((time) => time < (steps?.firstPassEnd ?? 0));
  const frames = starts.map((time, step) => ({
    time,
    duration: playlist
      ? (spec.frames[playlist.items[step]].duration ?? DEFAULT_FRAME_DURATION)
      : (spec.cells?.duration ?? 0) / starts.length,
  }));
  return {
    frames: startsBackward(direction) ? frames.reverse() : frames,
    direction,
    repeat,
    after: hideAt < Infinity ? { frames: [], loops: false } : undefined,
  };
}
