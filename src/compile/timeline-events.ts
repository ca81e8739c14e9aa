// What comes due in a skeleton's timeline.

import type { ClipSpec } from "../model/spec.js";
import { endOf } from "../model/timed-layer.js";
import type { EventSeries } from "../playback/event-series.js";
import { type PassEvent, seriesOfPasses } from "../playback/pass-events.js";
import { EPSILON } from "../time/cursor.js";
import { Passes } from "../time/passes.js";

/** In a clip that plays in its own time. */
export function seriesOfTimeline(spec: ClipSpec, backward: boolean): EventSeries[] {
  if (spec.timeline === undefined) {
    return [];
  }
  const { duration, repeat = Infinity } = spec.timeline;
  const passes = new Passes(duration || 1, { repeat: duration > 0 ? repeat : 1 });
  return seriesOfPasses(
    { period: duration, passEvents: () => passEventsOfTimeline(spec, duration) },
    passes,
    backward,
  );
}

/** In one pass of the clip, which takes `period`, and may hold several of the timeline's. */
export function passEventsOfTimeline({ name: clip, timeline }: ClipSpec, period: number): PassEvent[] {
  if (timeline === undefined) {
    return [];
  }
  const { duration, events = [] } = timeline;
  const loop: PassEvent["describe"] = (time) => ({
    type: "loop",
    time,
    clip,
    layer: -1,
    channel: "timeline",
    frame: 0,
    cell: 0,
  });
  const count = duration > 0 ? Math.ceil((Math.min(period, endOf(timeline)) - EPSILON) / duration) : 1;
  return Array.from({ length: count }, (_, pass): PassEvent[] => {
    const start = pass * duration;
    const moments = events.map(
      ({ at, name, userData = 0 }): PassEvent => ({
        type: "event",
        kind: "moment",
        at: start + at,
        describe: (time) => ({ type: "event", time, clip, name, userData }),
      }),
    );
    const seam: PassEvent = { type: "loop", kind: pass === 0 ? "seam" : "step", at: start, describe: loop };
    return [...moments.filter(({ at }) => at <= period + EPSILON), ...(duration > 0 ? [seam] : [])];
  }).flat();
}
