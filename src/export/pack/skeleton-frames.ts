// A skeleton's clip in Celwork's own format: whole pictures in turn, with all of its timing and events.

import type { EventSpec } from "../../model/spec.js";
import { endOf } from "../../model/timed-layer.js";
import type { PlanClip } from "../flatten/draw-inputs.js";
import type { FlatFrame } from "../flatten/flat-animation.js";
import { planFlatClip } from "../flatten/flatten-clip.js";
import { eventsUntil } from "../flatten/skeleton-parts.js";
import type { CopiedFrame, CopiedLayer, LayeredClip } from "./copy-layers.js";
import { hasOwnValues } from "./losses.js";
import { tidyTime } from "./playing.js";
import { asLayered } from "./write-celwork.js";

/** Milliseconds between events that share an instant, since a frame has one event. */
const EVENT_GAP = 0.001;

export const planSkeletonClip: PlanClip<LayeredClip> = (source, data, fps, skin) => {
  const plan = planFlatClip(source, data, fps, skin);
  const { timeline } = source.spec;
  return {
    frameCount: plan.frameCount,
    async draw(job) {
      const { after, sourceLayers = [], hasKeyedEvents: _, ...clip } = await plan.draw(job);
      if (sourceLayers.some((layer) => hasOwnValues(layer) || layer.frames.some(hasOwnData))) {
        job.warn("its layers are merged with the skeleton, and lose their events, userData and extensions");
      }
      const layerOf = (frames: readonly FlatFrame[], repeat: number | undefined): CopiedLayer =>
        asLayered({ ...clip, frames, repeat }).layers[0];
      const length = clip.isStill ? 0 : durationOf(clip.frames);
      const layered = asLayered(clip);
      let [first] = layered.layers;
      let second = after?.frames.length ? layerOf(after.frames, after.loops ? undefined : 1) : undefined;

      // A clip's own events come once, so those of a loop go on its frames.
      const repeats = endOf(timeline) === Infinity && source.length === Infinity;
      const inLoop = (layer: CopiedLayer): CopiedLayer =>
        repeats ? withEvents(layer, eventsUntil(timeline, durationOf(layer.frames))) : layer;
      first = inLoop(first);
      second &&= after?.loops ? inLoop(second) : { ...second, playlist: undefined };
      const once = repeats ? [] : eventsUntil(timeline, length).filter(({ at }) => at <= source.length);
      const events = [...(clip.events ?? []), ...once];
      return {
        ...layered,
        duration: source.length < Infinity && length > 0 ? source.length : undefined,
        events: events.length > 0 ? events : undefined,
        layers: [
          { ...first, duration: after && tidyTime(length) },
          ...(second ? [{ ...second, delay: tidyTime(length) }] : []),
        ],
      };
    },
  };
};

function hasOwnData(frame: { event?: string; userData?: unknown; extensions?: unknown }): unknown {
  return frame.event || hasOwnValues(frame);
}

function durationOf(frames: readonly { readonly duration?: number }[]): number {
  return frames.reduce((sum, { duration = 0 }) => sum + duration, 0);
}

/** Cuts the frames of a loop so that each event starts one. An event at the loop's end comes just before it. */
function withEvents(layer: CopiedLayer, events: readonly EventSpec[]): CopiedLayer {
  const length = durationOf(layer.frames);
  const timeOf = (index: number): number =>
    Math.min(events[index].at, length - (events.length - index) * EVENT_GAP);
  const frames: CopiedFrame[] = [];
  let [start, next] = [0, 0];
  for (const frame of layer.frames) {
    const end = start + (frame.duration ?? 0);
    let piece = frame;
    for (; next < events.length && timeOf(next) < end - EVENT_GAP / 2; next++) {
      const cut = Math.max(timeOf(next), start + (piece.event === undefined ? 0 : EVENT_GAP));
      if (cut - start > EVENT_GAP / 2) {
        frames.push({ ...piece, duration: tidyTime(cut - start) });
        start = cut;
      }
      piece = { ...frame, event: events[next].name, userData: events[next].userData };
    }
    frames.push({ ...piece, duration: tidyTime(Math.max(end - start, EVENT_GAP)) });
    start = end;
  }
  return { ...layer, frames };
}
