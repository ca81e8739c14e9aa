// A clip's own events and then those of its skeleton timeline, as one list. A selection's `event` counts along it.
import type { Clip, ClipSpec, EventSpec } from "celwork";
import { unlessEmpty } from "./unless-empty.js";

type Events = Pick<ClipSpec, "events" | "timeline">;

export function eventsOf(clip: Events | undefined): EventSpec[] {
  return [...(clip?.events ?? []), ...(clip?.timeline?.events ?? [])];
}

/** The same, from a live clip. */
export function eventsIn(clip: Clip): readonly EventSpec[] {
  return [...clip.get("events"), ...(clip.get("timeline")?.events ?? [])];
}

/** The latest time that an event can have: a timeline's must lie within its pass. */
export function latestTimeOf(clip: Events | undefined, index: number): number {
  return index < (clip?.events?.length ?? 0) ? Infinity : (clip?.timeline?.duration ?? Infinity);
}

/** It goes to the timeline, and so comes in every pass, if it lies within that. Gives its index. */
export function addEvent(clip: Clip, event: EventSpec): number {
  const { timeline } = clip;
  const duration = timeline?.get("duration") ?? 0;
  if (timeline !== undefined && duration > 0 && event.at <= duration) {
    timeline.set("events", [...timeline.get("events"), event]);
    return eventsIn(clip).length - 1;
  }
  clip.set("events", [...clip.get("events"), event]);
  return clip.get("events").length - 1;
}

/** With no changes, it is removed. */
export function changeEvent(clip: Clip, index: number, changes: Partial<EventSpec> | undefined): void {
  const changed = (events: readonly EventSpec[], place: number): EventSpec[] | undefined =>
    unlessEmpty(events.toSpliced(place, 1, ...(changes ? [{ ...events[place], ...changes }] : [])));
  const own = clip.get("events");
  if (index < own.length) {
    clip.set("events", changed(own, index));
  } else {
    clip.timeline?.set("events", changed(clip.timeline.get("events"), index - own.length));
  }
}
