import type { ResolvedClip } from "../../model/resolve-clip.js";
import type { ClipSpec } from "../../model/spec.js";
import { Beats, type BeatsOptions } from "../../time/beats.js";
import { EPSILON } from "../../time/cursor.js";
import type { PlayerEvent } from "../../time/events.js";
import type { Steps } from "../../time/steps.js";
import { Pose } from "../pose.js";
import type { CompiledLayer } from "./compiled-layer.js";

/** A layer whose events are being listed, for one direction of time. */
interface Source {
  readonly clip: string;
  readonly clipLength: number;
  readonly layer: CompiledLayer;
  readonly index: number;
  readonly backward: boolean;
  readonly pose: Pose;
}

/** All that can come due in a clip. At one instant the clip's events come first, then each layer's in turn. */
export function beatsOfClip(
  { spec, length }: ResolvedClip,
  layers: readonly CompiledLayer[],
  backward: boolean,
): Beats[] {
  const pose = new Pose();
  const ofLayers = layers.flatMap((layer, index) => {
    const source = { clip: spec.name, clipLength: length, layer, index, backward, pose };
    return [...stepBeats(source, "playlist"), ...stepBeats(source, "cells"), ...frameEventBeats(source)];
  });
  const all = [...clipEventBeats(spec), ...ofLayers];
  // Backwards, a moment is due on arriving at it and a step only on leaving, so moments come first.
  return backward ? all.sort((first, second) => Number(second.instant) - Number(first.instant)) : all;
}

function clipEventBeats({ name: clip, events = [] }: ClipSpec): Beats[] {
  const sorted = events.toSorted((first, second) => first.at - second.at);
  const describe = (index: number, _: number, time: number): PlayerEvent => {
    const { name, userData = 0 } = sorted[index];
    return { type: "event", time, clip, name, userData };
  };
  const offsets = sorted.map((event) => event.at);
  return offsets.length === 0 ? [] : [new Beats({ type: "event", offsets, instant: true, describe })];
}

function stepBeats(source: Source, channel: "playlist" | "cells"): Beats[] {
  const { clip, layer, index, backward, pose } = source;
  const steps = channel === "playlist" ? layer.source.playlist : layer.source.cells?.steps;
  if (steps === undefined) {
    return [];
  }
  const beatsOf = (type: "loop" | "frame", offsets: ArrayLike<number>, after: number): Beats[] => {
    const describe = (_: number, clipTime: number, time: number): PlayerEvent => {
      pose.clipTime = backward ? clipTime - 2 * EPSILON : clipTime;
      layer.enter(pose);
      layer.step(pose);
      return { type, time, clip, layer: index, channel, frame: pose.frame, cell: pose.cell };
    };
    return repeating(layer, steps, { type, offsets, describe }, after, -EPSILON);
  };
  const starts = steps.starts.positions;
  const passStarts = steps.passStarts.map((step) => starts[step]);
  return [...beatsOf("loop", passStarts, steps.firstPassEnd - EPSILON), ...beatsOf("frame", starts, EPSILON)];
}

/** A frame's event is due when the frame is entered: at its start, or at its end when time runs backwards. */
function frameEventBeats(source: Source): Beats[] {
  const { clip, layer, index, backward } = source;
  const { playlist, delay } = layer.source;
  const marked = [...(playlist?.items ?? [0])].flatMap((frame, step) => {
    const { event: name, userData = 0 } = layer.frames[frame].spec;
    return name === undefined ? [] : [{ step, frame, name, userData }];
  });
  const describe = (number: number, _: number, time: number): PlayerEvent => {
    const { frame, name, userData } = marked[number];
    return { type: "event", time, clip, name, userData, layer: index, frame };
  };
  if (marked.length === 0) {
    return [];
  }
  if (playlist === undefined) {
    return [new Beats({ type: "event", offsets: [delay], instant: true, describe })];
  }
  const offsets = marked.map(
    ({ step }) => playlist.starts.positions[backward ? step + 1 : step] ?? playlist.period,
  );
  const edge = backward ? EPSILON : -EPSILON;
  const beats = repeating(layer, playlist, { type: "event", offsets, describe }, edge, edge);
  const cut = backward ? stepCutShort(source, playlist) : undefined;
  const number = marked.findIndex(({ step }) => step === cut?.step);
  if (cut !== undefined && number >= 0) {
    const describeCut: typeof describe = (_, clipTime, time) => describe(number, clipTime, time);
    beats.unshift(new Beats({ type: "event", offsets: [delay + cut.time], describe: describeCut }));
  }
  return beats;
}

/** The step that never reaches its own end because the layer or the clip stops first, and when that is. */
function stepCutShort(
  { layer, clipLength, pose }: Source,
  steps: Steps,
): { step: number; time: number } | undefined {
  const { delay, freezeAt, hideAt } = layer.source;
  const shownUntil = Math.min(hideAt, clipLength - delay);
  const time = Math.min(shownUntil, freezeAt);
  if (time < EPSILON || time + EPSILON >= steps.end) {
    return undefined;
  }
  // A step that begins just then shows only if the layer freezes on it.
  const isOnBoundary = steps.nextBoundary(time - 2 * EPSILON) <= time + EPSILON;
  pose.time = time;
  return isOnBoundary && time + EPSILON >= shownUntil ? undefined : { step: steps.stepAt(pose), time };
}

/**
 * Beats that follow a channel's cycle for as long as the layer lives, from `after` on the channel's clock.
 * `atEnd` is above 0 if one that falls just where the channel stops, or the layer goes, still counts.
 */
function repeating(
  layer: CompiledLayer,
  { period, end }: Steps,
  options: Pick<BeatsOptions, "type" | "offsets" | "describe">,
  after: number,
  atEnd: number,
): Beats[] {
  const { delay, freezeAt, hideAt } = layer.source;
  const until = Math.min(end + atEnd, hideAt + atEnd, freezeAt + EPSILON);
  const beats = [
    new Beats({ ...options, period, origin: delay, after: delay + after, until: delay + until }),
  ];
  if (until === Infinity) {
    beats.unshift(new Beats({ ...options, period, until: Math.min(after, EPSILON), beforeStart: true }));
  }
  return beats;
}
