import { CelworkError, grouped } from "../base/errors.js";
import { TOTAL_STEPS } from "../base/limits.js";
import type { ResolvedClip } from "../model/resolve-clip.js";
import type { EventSeries } from "../playback/event-series.js";
import type { PassEvent } from "../playback/pass-events.js";
import { Cursor, EPSILON } from "../time/cursor.js";
import type { PlayerEvent } from "../time/events.js";
import type { Steps } from "../time/steps.js";
import { features } from "./features.js";
import { repeating, type Source } from "./layer-series.js";

/** All that can come due in a clip. At one instant the clip's events come first, then each layer's in turn. */
export function seriesOfClip({ spec, length, layers }: ResolvedClip, backward: boolean): EventSeries[] {
  const cursor = new Cursor();
  const ofLayers = layers.flatMap((layer, index) => {
    const source = { clip: spec.name, clipLength: length, layer, index, backward, cursor };
    return [
      ...stepSeries(source, "playlist"),
      ...stepSeries(source, "cells"),
      ...(features.frameEvents?.(source) ?? []),
    ];
  });
  const all = [...(features.clipEvents?.(spec) ?? []), ...ofLayers];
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
    if (passEvents.length + end - first > TOTAL_STEPS) {
      const reason = `one pass of the clip ${JSON.stringify(spec.name)} has more than the limit of ${grouped(TOTAL_STEPS)} steps`;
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
