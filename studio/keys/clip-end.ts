import { AnimationData, type Clip } from "celwork";
import { hasEnd, USUAL_DURATION } from "../state/first-settings.js";
import { isSameTime, LAYER_FIELDS, SAME_TIME } from "./key.js";
import { passesOf, readLayerKeys, writeLayerKeys } from "./layer-keys.js";
import { whyNoKeys } from "./path-keys.js";

/** How long a clip is, in milliseconds. */
export interface Extent {
  /** Its length, or for an endless one its opening and one loop. A still clip gets the usual duration. */
  readonly end: number;
  /** One loop, if it is endless. */
  readonly period?: number;
  /** The `repeat` for a new track, so that the clip ends or loops as before. */
  readonly repeat?: 1;
}

const copies = new WeakMap<AnimationData, AnimationData>();

/** The clip as it was before the batch that is under way, since a changed one cannot tell its timing. */
export function timedClip(data: AnimationData, clip: number): Clip | undefined {
  const copy = copies.get(data) ?? new AnimationData();
  copies.set(data, copy);
  if (copy.checkpoint() !== data.checkpoint()) {
    copy.restore(data.checkpoint());
  }
  return clip < copy.clips.count ? copy.clips.get(clip) : undefined;
}

export function clipExtentOf(data: AnimationData, index: number): Extent {
  const clip = timedClip(data, index);
  if (clip === undefined || clip.length < Infinity) {
    return { end: clip?.length || USUAL_DURATION, repeat: hasEnd(clip) ? 1 : undefined };
  }
  const { period, settled } = clip;
  return { end: period * Math.ceil((settled + period - 1e-3) / period), period };
}

/**
 * Moves the end of a clip, and with it the end of each pass and layer that reached it. Keys keep their times, so none
 * may lie after `to`. Tells whether anything followed.
 */
export function moveEnd(data: AnimationData, index: number, from: number, to: number): boolean {
  const clip = data.clips.get(index);
  let hasMoved = false;
  const follows = (end: number | undefined): boolean => {
    const isAtEnd = end !== undefined && (isSameTime(end, from) || (end > from && end < to - SAME_TIME));
    hasMoved ||= isAtEnd;
    return isAtEnd;
  };
  if (follows(clip.get("duration"))) {
    clip.set("duration", to);
  }
  if (follows(clip.timeline?.get("duration"))) {
    clip.timeline?.set("duration", to);
  }
  for (const layer of [...clip.layers].filter((each) => each.get("delay") < to)) {
    const [start, shown] = [layer.get("delay"), layer.get("duration")];
    if (follows(shown && start + shown)) {
      layer.set("duration", to - start);
    }
    for (const field of LAYER_FIELDS) {
      const passes = passesOf(layer, field);
      const isFixed = field === "path" && whyNoKeys(layer.get(field) ?? {}) !== undefined;
      if (passes.duration > 0 && !isFixed && follows(start + passes.duration)) {
        const keys = readLayerKeys(data, layer, field);
        writeLayerKeys(data, layer, field, keys, { ...passes, duration: to - start });
      }
    }
  }
  return hasMoved;
}
