// The events that clips and frames name.
import type { ClipSpec } from "../model/spec.js";
import { EventSeries } from "../playback/event-series.js";
import { EPSILON } from "../time/cursor.js";
import type { PlayerEvent } from "../time/events.js";
import type { Steps } from "../time/steps.js";
import { repeating, type Source } from "./layer-series.js";

export function clipEventSeries({ name: clip, events = [] }: ClipSpec): EventSeries[] {
  const sorted = events.toSorted((first, second) => first.at - second.at);
  const describe = (index: number, _: number, time: number): PlayerEvent => {
    const { name, userData = 0 } = sorted[index];
    return { type: "event", time, clip, name, userData };
  };
  const offsets = sorted.map((event) => event.at);
  return offsets.length === 0 ? [] : [new EventSeries({ type: "event", offsets, instant: true, describe })];
}

/** A frame's event is due when the frame is entered: at its start, or at its end when time runs backwards. */
export function frameEventSeries(source: Source): EventSeries[] {
  const { clip, layer, index, backward } = source;
  const { playlist, delay } = layer;
  const marked = [...(playlist?.items ?? [0])].flatMap((frame, step) => {
    const { event: name, userData = 0 } = layer.spec.frames[frame];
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
    return [new EventSeries({ type: "event", offsets: [delay], instant: true, describe })];
  }
  const offsets = marked.map(
    ({ step }) => playlist.starts.positions[backward ? step + 1 : step] ?? playlist.period,
  );
  const edge = backward ? EPSILON : -EPSILON;
  const series = repeating(layer, playlist, { type: "event", offsets, describe }, edge, edge);
  const cut = backward ? stepCutShort(source, playlist) : undefined;
  const number = marked.findIndex(({ step }) => step === cut?.step);
  if (cut !== undefined && number >= 0) {
    const describeCut: typeof describe = (_, clipTime, time) => describe(number, clipTime, time);
    series.unshift(new EventSeries({ type: "event", offsets: [delay + cut.time], describe: describeCut }));
  }
  return series;
}

/** The step that never reaches its own end because the layer or the clip stops first, and when that is. */
function stepCutShort(
  { layer, clipLength, cursor }: Source,
  steps: Steps,
): { step: number; time: number } | undefined {
  const { delay, freezeAt, hideAt } = layer;
  const shownUntil = Math.min(hideAt, clipLength - delay);
  const time = Math.min(shownUntil, freezeAt);
  if (time < EPSILON || time + EPSILON >= steps.end) {
    return undefined;
  }
  // A step that begins just then shows only if the layer freezes on it.
  const isOnBoundary = steps.nextBoundary(time - 2 * EPSILON) <= time + EPSILON;
  cursor.time = time;
  return isOnBoundary && time + EPSILON >= shownUntil ? undefined : { step: steps.stepAt(cursor), time };
}
