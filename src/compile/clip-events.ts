import { CelworkError, grouped } from "../base/errors.js";
import { LIMITS } from "../base/limits.js";
import type { ResolvedClip } from "../model/resolve-clip.js";
import type { ClipSpec } from "../model/spec.js";
import type { ResolvedLayer } from "../model/timed-layer.js";
import { EventSeries, type SeriesOptions } from "../playback/event-series.js";
import type { PassEvent } from "../playback/pass-events.js";
import { Cursor, EPSILON } from "../time/cursor.js";
import type { PlayerEvent } from "../time/events.js";
import type { Steps } from "../time/steps.js";

/** A layer whose events are being listed, for one direction of time. */
interface Source {
  readonly clip: string;
  readonly clipLength: number;
  readonly layer: ResolvedLayer;
  readonly index: number;
  readonly backward: boolean;
  readonly cursor: Cursor;
}

/** All that can come due in a clip. At one instant the clip's events come first, then each layer's in turn. */
export function seriesOfClip({ spec, length, layers }: ResolvedClip, backward: boolean): EventSeries[] {
  const cursor = new Cursor();
  const ofLayers = layers.flatMap((layer, index) => {
    const source = { clip: spec.name, clipLength: length, layer, index, backward, cursor };
    return [...stepSeries(source, "playlist"), ...stepSeries(source, "cells"), ...frameEventSeries(source)];
  });
  const all = [...clipEventSeries(spec), ...ofLayers];
  // Backwards, a moment is due on arriving at it and a step only on leaving, so moments come first.
  return backward ? all.sort((first, second) => Number(second.instant) - Number(first.instant)) : all;
}

/** What comes due in one pass, for a clip that is repeated, reversed or blended. `all` is what `seriesOfClip` gave. */
export function passEventsOfClip(
  { period, spec }: ResolvedClip,
  all: readonly EventSeries[],
  backward: boolean,
): PassEvent[] {
  const passEvents: PassEvent[] = [];
  for (const series of all.filter(({ beforeStart }) => !beforeStart)) {
    const { type, instant } = series;
    // A frame's event at the end that is entered counts. The steps of a pass's first frame lie on the seam.
    const hasEdge = (isEntered: boolean): boolean => instant || (type === "event" && isEntered);
    const first = series.rank(hasEdge(!backward) ? -EPSILON : EPSILON);
    const end = series.rank(period + (hasEdge(backward) ? EPSILON : -EPSILON));
    if (passEvents.length + end - first > LIMITS.totalSteps) {
      const reason = `one pass of the clip ${JSON.stringify(spec.name)} has more than the limit of ${grouped(LIMITS.totalSteps)} steps`;
      throw new CelworkError("limit-exceeded", reason);
    }
    for (let number = first; number < end; number++) {
      const describe = (time: number): PlayerEvent => series.eventOf(number, time);
      passEvents.push({ type, at: series.timeOf(number), kind: instant ? "moment" : "step", describe });
    }
    if (type !== "event") {
      const at = backward ? period : 0;
      passEvents.push({ type, at, kind: "seam", describe: (time) => series.describe(0, at, time) });
    }
  }
  return passEvents;
}

function clipEventSeries({ name: clip, events = [] }: ClipSpec): EventSeries[] {
  const sorted = events.toSorted((first, second) => first.at - second.at);
  const describe = (index: number, _: number, time: number): PlayerEvent => {
    const { name, userData = 0 } = sorted[index];
    return { type: "event", time, clip, name, userData };
  };
  const offsets = sorted.map((event) => event.at);
  return offsets.length === 0 ? [] : [new EventSeries({ type: "event", offsets, instant: true, describe })];
}

function stepSeries(source: Source, channel: "playlist" | "cells"): EventSeries[] {
  const { clip, layer, index, backward, cursor } = source;
  const steps = channel === "playlist" ? layer.playlist : layer.cells?.steps;
  if (steps === undefined) {
    return [];
  }
  const seriesOf = (type: "loop" | "frame", offsets: ArrayLike<number>, after: number): EventSeries[] => {
    const describe = (_: number, clipTime: number, time: number): PlayerEvent => {
      const shown = backward ? clipTime - 2 * EPSILON : clipTime;
      // Before the clip's start, a layer that loops goes on with no delay.
      cursor.time =
        shown + EPSILON >= 0
          ? Math.min(shown - layer.delay, layer.freezeAt)
          : layer.end === Infinity
            ? shown
            : 0;
      const itemOf = (cycle: Steps | undefined): number | undefined => cycle?.items[cycle.stepAt(cursor)];
      const [frame, cell] = [
        itemOf(layer.playlist) ?? 0,
        itemOf(layer.cells?.steps) ?? layer.cells?.first ?? 0,
      ];
      return { type, time, clip, layer: index, channel, frame, cell };
    };
    return repeating(layer, steps, { type, offsets, describe }, after, -EPSILON);
  };
  const starts = steps.starts.positions;
  const passStarts = steps.passStarts.map((step) => starts[step]);
  return [
    ...seriesOf("loop", passStarts, steps.firstPassEnd - EPSILON),
    ...seriesOf("frame", starts, EPSILON),
  ];
}

/** A frame's event is due when the frame is entered: at its start, or at its end when time runs backwards. */
function frameEventSeries(source: Source): EventSeries[] {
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

/**
 * Events that follow a channel's cycle for as long as the layer lives, from `after` on the channel's clock.
 * `atEnd` is above 0 if one that falls just where the channel stops, or the layer goes, still counts.
 */
function repeating(
  layer: ResolvedLayer,
  { period, end }: Steps,
  options: Pick<SeriesOptions, "type" | "offsets" | "describe">,
  after: number,
  atEnd: number,
): EventSeries[] {
  const { delay, freezeAt, hideAt } = layer;
  const until = Math.min(end + atEnd, hideAt + atEnd, freezeAt + EPSILON);
  const series = [
    new EventSeries({ ...options, period, origin: delay, after: delay + after, until: delay + until }),
  ];
  if (until === Infinity) {
    series.unshift(
      new EventSeries({ ...options, period, until: Math.min(after, EPSILON), beforeStart: true }),
    );
  }
  return series;
}
