import type { Clip } from "celwork";

/** What the timeline shows of a clip that takes no time, in milliseconds. */
const STILL_SPAN = 1000;
/** Just before a clip's end, where the next one would take over. */
export const BEFORE_END = 1e-3;

/** A clip's length, or for an endless one whole loops: its opening, its events and one clean loop. */
export function spanOf(clip: Clip | undefined): number {
  if (clip === undefined || clip.length < Infinity) {
    return clip?.length || STILL_SPAN;
  }
  const { settled, period } = clip;
  const lastEvent = clip.get("events").reduce((latest, { at }) => Math.max(latest, at), 0);
  return period * Math.max(Math.ceil((Math.max(settled + period, lastEvent) - BEFORE_END) / period), 1);
}
