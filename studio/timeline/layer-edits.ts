import type { ChannelName, FrameSpec, Layer, LayerSpec } from "celwork";
import { clamp } from "../state/clamp.js";
import { playedFrames, startsBackward } from "./steps.js";

/** Milliseconds. */
export const USUAL_FRAME_TIME = 100;

/** Adds a frame so that it plays after another, or else last. Gives its index. */
export function insertFrame(layer: Layer, frame: FrameSpec, after?: number): number {
  const playlist = layer.get("playlist");
  const isBackward = startsBackward(playlist?.direction);
  const beside = (place: number, count: number): number =>
    place < 0 ? (isBackward ? 0 : count) : place + Number(!isBackward);
  const index = beside(after ?? -1, layer.frames.count);
  const place = playlist?.order?.indexOf(after ?? -1) ?? -1;
  layer.frames.add(frame, index);
  const order = layer.get("playlist")?.order;
  if (order !== undefined) {
    layer.channel("playlist").update({ order: order.toSpliced(beside(place, order.length), 0, index) });
  }
  return index;
}

/** Moves steps of the first pass, together, so that the first is at `to`. Gives the indices that their frames then have. */
export function moveSteps(layer: Layer, spec: LayerSpec, steps: readonly number[], to: number): number[] {
  const played = playedFrames(spec);
  const { order, direction } = spec.playlist ?? {};
  const frames = steps.map((step) => played[step]);
  const rest = played.filter((_, step) => !steps.includes(step));
  const inTurn = rest.toSpliced(clamp(to, 0, rest.length), 0, ...frames);
  const stored = startsBackward(direction) ? inTurn.toReversed() : inTurn;
  if (inTurn.every((frame, step) => frame === played[step])) {
    return frames;
  }
  if (order !== undefined) {
    layer.channel("playlist").update({ order: stored });
    return frames;
  }
  const places = frames.map((frame) => stored.indexOf(frame));
  moveTogether(layer.frames, frames, places);
  return places;
}

/** Moves several parts of a list so that each ends at its place. */
export function moveTogether<Item>(
  list: { readonly count: number; get(index: number): Item; move(item: NoInfer<Item>, to: number): void },
  indices: readonly number[],
  places: readonly number[],
): void {
  const moved = indices.map((index, rank) => ({ item: list.get(index), place: places[rank] }));
  // All go to the end first, so that placing one does not shift another.
  for (const { item } of moved) {
    list.move(item, list.count - 1);
  }
  for (const { item, place } of moved.sort((one, other) => one.place - other.place)) {
    list.move(item, place);
  }
}

/** Stretches a channel, so that a pass that took `before` milliseconds takes `after`. */
export function retimeChannel(layer: Layer, name: ChannelName, before: number, after: number): void {
  const factor = after / before;
  const stretch = (time: number): number => Number((time * factor).toPrecision(6));
  if (after === before) {
    return;
  }
  if (name === "playlist") {
    layer.set("frames", stretchFrames(layer.get("frames"), factor));
  } else if (name === "path") {
    const { points, duration, speed, durations } = layer.get("path") ?? {};
    layer.channel("path").update({
      points: points?.map(([x, y, dwell]) => (dwell ? [x, y, stretch(dwell)] : [x, y])),
      duration: duration && after,
      speed: speed && Number((speed / factor).toPrecision(6)),
      durations: durations?.map(stretch),
    });
  } else {
    layer.channel(name).update({ duration: after });
  }
}

/** Rounds each frame's end, not its length, to a millisecond, so that the total comes out right. */
function stretchFrames(frames: readonly FrameSpec[], factor: number): FrameSpec[] {
  let [exact, rounded] = [0, 0];
  return frames.map((frame) => {
    exact += (frame.duration ?? USUAL_FRAME_TIME) * factor;
    const duration = Math.max(Math.round(exact) - rounded, 1);
    rounded += duration;
    return { ...frame, duration };
  });
}
