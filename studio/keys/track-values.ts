import type { AnimationData, Clip } from "celwork";
import { clamp } from "../state/clamp.js";
import { startsBackward } from "../timeline/steps.js";
import { clipExtentOf, timedClip } from "./clip-end.js";
import { easingOf, isBezier } from "./easing.js";
import {
  combine,
  indexAt,
  isInterpolated,
  type Key,
  type SkeletonTrack,
  type Track,
  type Value,
} from "./key.js";
import { inFirstPass, type Passes, passesOf, readLayerKeys, restValue } from "./layer-keys.js";
import { placeOn } from "./path-keys.js";
import { keysFrom, readSkeletonKeys, setUpValue } from "./skeleton-keys.js";

/** The keys of its first pass, in the order of time. */
export function keysOf(data: AnimationData, clip: number, track: Track): readonly Key[] {
  const owner = data.clips.get(clip);
  if ("layer" in track) {
    return readLayerKeys(data, owner.layers.get(track.layer), track.field);
  }
  return track.field === "clipEvents"
    ? keysFrom("events", owner.get("events"))
    : readSkeletonKeys(owner.timeline, track as SkeletonTrack);
}

/** What the engine plays at a time of the clip. Past the clip's end, the last value holds. */
export function valueAt<Result extends Value = number>(
  data: AnimationData,
  clip: number,
  track: Track,
  time: number,
): Result {
  return samplerOf(data, clip, track)(time) as Result;
}

/** `valueAt`, for many times. */
export function samplerOf(data: AnimationData, clip: number, track: Track): (time: number) => Value {
  const owner = data.clips.get(clip);
  const [keys, passes, { end }] = [
    keysOf(data, clip, track),
    timingOf(owner, track),
    clipExtentOf(data, clip),
  ];
  if (!("layer" in track)) {
    const rest = track.field === "clipEvents" ? null : setUpValue(data, track as SkeletonTrack);
    return (time) => valueAmong(data, track, keys, inFirstPass(Math.min(time, end), passes), rest);
  }
  const layer = owner.layers.get(track.layer);
  const rest = restValue(layer, track.field);
  if (!layer.channel(track.field).enabled) {
    return () => rest;
  }
  const timed = layer.get("onStop") === "freeze" ? timedClip(data, clip)?.layers : undefined;
  const freezeAt = timed && track.layer < timed.count ? timed.get(track.layer).timing.freezeAt : Infinity;
  const route = track.field === "path" && layer.get("path");
  return (time) => {
    const shown = Math.min(time, end, passes.start + freezeAt);
    const at = inFirstPass(shown, passes);
    if (!route) {
      return valueAmong(data, track, keys, at, keys[0]?.value ?? rest);
    }
    const forward = startsBackward(passes.direction)
      ? passes.start + passes.duration - at
      : at - passes.start;
    return combine(rest, placeOn(route, route.jump ? shown - passes.start : forward, data), (a, b) => a + b);
  };
}

/** `before` holds until the first key. */
export function valueAmong(
  data: AnimationData,
  track: Track,
  keys: readonly Key[],
  time: number,
  before: Value,
): Value {
  const index = indexAt(keys, time);
  const [key, next]: (Key | undefined)[] = [keys[index], keys[index + 1]];
  if (key === undefined || next === undefined || !isInterpolated(track)) {
    return key === undefined ? before : key.value;
  }
  const shape = easingOf(key.ease, data);
  const progress = Math.max(time - key.at, 0) / (next.at - key.at);
  const pieces = isBezier(key.ease) ? key.segments : undefined;
  const piece = Math.floor(progress * (pieces ?? 0));
  const share = pieces
    ? mix(shape(piece / pieces), shape((piece + 1) / pieces), progress * pieces - piece)
    : shape(progress);
  const [low, high] = track.field === "fade" ? [0, 1] : [-Infinity, Infinity];
  return combine(key.value, next.value, (from, to) => clamp(mix(from, to, share), low, high));
}

function mix(from: number, to: number, share: number): number {
  return from + (to - from) * share;
}

export function timingOf(clip: Clip, track: Track): Passes {
  if ("layer" in track) {
    return passesOf(clip.layers.get(track.layer), track.field);
  }
  const timeline = track.field === "clipEvents" ? undefined : clip.timeline;
  return { start: 0, duration: timeline?.get("duration") ?? 0, repeat: timeline?.get("repeat") };
}
