// One view of all that a clip can key. Each function takes the data and the index of the clip, and works within a batch.
import type { AnimationData } from "celwork";
import type { Timeline } from "celwork/skeleton";
import { clamp } from "../state/clamp.js";
import { tidy } from "../ui/fields/numbers.js";
import { clipExtentOf, moveEnd } from "./clip-end.js";
import { isBezier, splitCurve } from "./easing.js";
import {
  combine,
  holdsEvents,
  indexAt,
  isFraction,
  isInterpolated,
  isSameTime,
  type Key,
  numbersOf,
  SAME_TIME,
  type SkeletonTrack,
  type Track,
  type Value,
} from "./key.js";
import { inFirstPass, writeLayerKeys } from "./layer-keys.js";
import { eventsFrom, writeSkeletonKeys } from "./skeleton-keys.js";
import { keysOf, samplerOf, timingOf, valueAt } from "./track-values.js";

export type { Key, Track, Value } from "./key.js";
export { keysOf, valueAt };

/** Where a key goes that is set at a time: into the first pass, unless it is to lengthen that. */
export function keyTime(data: AnimationData, clip: number, track: Track, time: number): number {
  const passes = timingOf(data.clips.get(clip), track);
  const { start, duration, repeat } = passes;
  const { end } = clipExtentOf(data, clip);
  const isRepeated = duration > 0 && repeat !== 1 && start + duration < end - SAME_TIME;
  const moves = !("layer" in track) || track.field === "path" || keysOf(data, clip, track).length > 1;
  return tidy(isRepeated && moves ? inFirstPass(Math.min(time, end), passes) : Math.max(time, start));
}

/**
 * Replaces a track's keys, which must be in the order of time. It makes the channel or the timeline if need be, and
 * lengthens the pass and the clip for a key past their end.
 */
export function setKeys(data: AnimationData, clip: number, track: Track, keys: readonly Key[]): void {
  const owner = data.clips.get(clip);
  const [before, last] = [keysOf(data, clip, track), keys.at(-1)?.at ?? 0];
  if (keys.length === 0 && before.length === 0) {
    return;
  }
  const extent = clipExtentOf(data, clip);
  let passes = timingOf(owner, track);
  const { start, duration } = passes;
  const isConstant = keys.length === 1 && last <= start && track.field !== "path";
  // A lone value never plays the pass that it may have.
  const isTimed = duration > 0 && (before.length > 1 || track.field === "path");
  const isNew = "layer" in track ? !isTimed && !isConstant : !owner.timeline || (duration === 0 && last > 0);
  if (isNew && track.field !== "clipEvents") {
    const pass = extent.period ?? (extent.end > start ? extent.end - start : extent.end);
    passes = { ...passes, duration: pass, repeat: passes.repeat ?? extent.repeat };
  }
  // Imported keys may lie past the end already.
  const latest = "layer" in track ? 0 : (before.at(-1)?.at ?? 0);
  if (last > Math.max(start + passes.duration, latest)) {
    passes = { ...passes, duration: tidy(last - start) };
    if (last > extent.end) {
      moveEnd(data, clip, extent.end, last);
    }
  }
  data.batch(() => {
    if ("layer" in track) {
      writeLayerKeys(data, owner.layers.get(track.layer), track.field, keys, passes);
    } else if (track.field === "clipEvents") {
      owner.set("events", eventsFrom(keys));
    } else {
      const timing = { duration: passes.duration, repeat: passes.repeat };
      if (owner.timeline === undefined) {
        owner.set("timeline", timing);
      } else if (passes.duration > owner.timeline.get("duration")) {
        owner.timeline.update(timing);
      }
      writeSkeletonKeys(owner.timeline as Timeline, track as SkeletonTrack, keys);
    }
  });
}

/**
 * Gives a track a value at a time, in place of any key there. Default: the value that it has. The first key of an
 * interpolated track brings one at the start, with the earlier value. A key that lies on a curve leaves that as it
 * is, and any other takes the easing of the stretch that it parts. A channel that is off is switched on.
 */
export function setKey(data: AnimationData, clip: number, track: Track, time: number, value?: Value): void {
  data.batch(() => {
    const current = valueAt<Value>(data, clip, track, time);
    const [keys, at] = [keysOf(data, clip, track), keyTime(data, clip, track, time)];
    const { start } = timingOf(data.clips.get(clip), track);
    const added = { at, value: fitted(track, value === undefined ? current : value) };
    const index = indexAt(keys, at + SAME_TIME - 2e-6);
    const [key, next]: (Key | undefined)[] = [keys[index], keys[index + 1]];
    const isOnCurve = isInterpolated(track) && isAlike(added.value, current);
    let changed: Key[];
    if (key !== undefined && isSameTime(key.at, at) && !holdsEvents(track)) {
      const moved = Math.max(Math.min(key.at, at), keys[index - 1]?.at ?? 0);
      changed = keys.with(index, { ...key, ...added, at: moved });
    } else if (keys.length === 0 && isInterpolated(track) && at > start) {
      changed = [{ at: start, value: fitted(track, current) }, added];
    } else if (key !== undefined && next !== undefined && isBezier(key.ease) && isOnCurve) {
      const [first, second] = splitCurve(key.ease, (at - key.at) / (next.at - key.at));
      changed = keys.toSpliced(index, 1, { ...key, ease: first }, { ...added, ease: second });
    } else {
      changed = keys.toSpliced(index + 1, 0, { ...added, at: Math.max(at, key?.at ?? 0), ease: key?.ease });
    }
    setKeys(data, clip, track, changed);
    switchOn(data, clip, track);
  });
}

/**
 * Gives a track a value at a time by changing all its keys alike: scales by one factor, and other numbers by one amount.
 * A path stays as it is, and its layer's origin moves. A track that steps gets the one value throughout.
 */
export function shiftTrack(
  data: AnimationData,
  clip: number,
  track: Track,
  time: number,
  value: Value,
): void {
  data.batch(() => {
    const owner = data.clips.get(clip);
    const { start } = timingOf(owner, track);
    if (!isInterpolated(track)) {
      setKeys(data, clip, track, [{ at: start, value }]);
      return;
    }
    switchOn(data, clip, track);
    const sample = samplerOf(data, clip, track);
    const [from, to] = [numbersOf(sample(time)), numbersOf(fitted(track, value))];
    const shifted = (old: Value): Value => {
      const own = numbersOf(old);
      const numbers = Array.from({ length: Math.max(own.length, from.length, to.length) }, (_, axis) => {
        const [each, was, wanted] = [own[axis] ?? 0, from[axis] ?? 0, to[axis] ?? 0];
        return track.field.startsWith("scale") && was !== 0 ? (each * wanted) / was : each + wanted - was;
      });
      return fitted(track, typeof old === "number" ? numbers[0] : numbers);
    };
    if (track.field === "path") {
      const layer = owner.layers.get(track.layer);
      layer.set("origin", shifted(layer.get("origin")) as [number, number]);
      return;
    }
    const keys = keysOf(data, clip, track);
    // Before its first key, a skeleton has its set-up value, which must shift too.
    const isLate = keys.length === 0 || (!("layer" in track) && keys[0].at > 0);
    const lead: Key[] = isLate ? [{ at: start, value: sample(start), ease: keys[0] && "step" }] : [];
    const all = [...lead, ...keys].map((key) => ({ ...key, value: shifted(key.value) }));
    setKeys(data, clip, track, all);
  });
}

/** A value as the track holds it: without noise, and within its range. One number stands for both axes of a scale. */
export function fitted(track: Track, value: Value): Value {
  if (!isInterpolated(track)) {
    return value;
  }
  const whole = track.field === "scale" && typeof value === "number" ? [value, value] : value;
  return combine(whole, whole, (each) => tidy(isFraction(track) ? clamp(each, 0, 1) : each) + 0);
}

function isAlike(first: Value, second: Value): boolean {
  return numbersOf(combine(first, second, (a, b) => a - b)).every((gap) => Math.abs(gap) < 1e-5);
}

function switchOn(data: AnimationData, clip: number, track: Track): void {
  const channel = "layer" in track && data.clips.get(clip).layers.get(track.layer).channel(track.field);
  if (channel && channel.get() !== undefined) {
    channel.enabled = true;
  }
}
