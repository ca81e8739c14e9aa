// Writes the events that a clip has at times.
import type { MadeClip } from "../../importers/sidecar/clips.js";
import type { ResolvedClip } from "../../model/resolve-clip.js";
import type { ClipSpec, EventSpec } from "../../model/spec.js";
import { differingFields, type Entry, newEntry } from "./values.js";

/** An event as a sidecar has it. */
export type TimedEvent = EventSpec & { once?: boolean };

/** In a skeleton's clip, those outside the timeline come `once`. */
export function eventsOf({ timeline, events = [] }: ClipSpec): TimedEvent[] {
  return timeline
    ? [...(timeline.events ?? []), ...events.map((event) => ({ ...event, once: true }))]
    : events;
}

/** Those of `events` that have no partner among `others`. */
export function eventsNotIn(events: readonly TimedEvent[], others: readonly TimedEvent[]): TimedEvent[] {
  const left = [...others];
  return events.filter((event) => {
    const at = left.findIndex((other) => other.at === event.at && differingFields(event, other).length === 0);
    return at < 0 || left.splice(at, 1).length === 0;
  });
}

const isSameEvent = (first: object, second: object): boolean =>
  differingFields(first, second, ["at", "name", "userData"]).length === 0;

/** Takes the events that were removed out of an entry. */
export function clearEvents(entry: Entry, shown: ClipSpec, wanted: ClipSpec): void {
  const listed = Array.isArray(entry.events) ? (entry.events as TimedEvent[]) : [];
  for (const event of eventsNotIn(eventsOf(shown), eventsOf(wanted))) {
    const at = listed.findIndex(
      (other) => isSameEvent(event, other) && (!shown.timeline || !event.once === !other.once),
    );
    if (at >= 0 && listed.splice(at, 1) && listed.length === 0) delete entry.events;
  }
}

export function setEvents(entry: () => Entry, { spec, period }: ResolvedClip, wanted: ClipSpec): void {
  for (const event of eventsNotIn(eventsOf(wanted), eventsOf(spec))) {
    entry().events ??= [];
    const listed = entry().events as Entry[];
    const isLate = spec.timeline === undefined && event.at > period;
    // The clip may have become too short for one that it had.
    const known = isLate ? listed.find((other) => !other.once && isSameEvent(event, other)) : undefined;
    if (known) known.once = true;
    else listed.push(newEntry({ ...structuredClone(event), ...(isLate && { once: true }) }));
  }
}

/** The clip with the events of its entries that came after its end, and that it is now long enough for. */
export function withFittingEvents(
  wanted: ClipSpec,
  length: number,
  { entries }: MadeClip,
  earlierLength: number,
): ClipSpec {
  const fitting = entries
    .flatMap(({ additions }) => additions.events ?? [])
    .filter(({ at, once }) => !once && at > earlierLength + 0.001 && at <= length);
  const { timeline } = wanted;
  const added = eventsNotIn(fitting, (timeline ?? wanted).events ?? []);
  const events = [...((timeline ?? wanted).events ?? []), ...added];
  return added.length === 0
    ? wanted
    : timeline
      ? { ...wanted, timeline: { ...timeline, events } }
      : { ...wanted, events };
}
