import type { ChannelName, FrameSpec, Layer, LayerSpec } from "celwork";
import { playedFrames, startsBackward } from "./steps.js";

/** Milliseconds. */
export const USUAL_FRAME_TIME = 100;

/** Adds a frame so that it plays after another, or else last. Gives its index. */
export function insertFrame(layer: Layer, spec: LayerSpec, frame: FrameSpec, after?: number): number {
  const isBackward = startsBackward(spec.playlist?.direction);
  const beside = (place: number, count: number): number =>
    place < 0 ? (isBackward ? 0 : count) : place + Number(!isBackward);
  const index = beside(after ?? -1, spec.frames.length);
  const place = spec.playlist?.order?.indexOf(after ?? -1) ?? -1;
  layer.frames.add(frame, index);
  const order = layer.get("playlist")?.order;
  if (order !== undefined) {
    layer.channel("playlist").update({ order: order.toSpliced(beside(place, order.length), 0, index) });
  }
  return index;
}

/** Moves a step of the first pass to another place in it. Gives the index that its frame then has. */
export function moveStep(layer: Layer, spec: LayerSpec, from: number, to: number): number {
  const played = playedFrames(spec);
  const { order, direction } = spec.playlist ?? {};
  if (from === to) {
    return played[from];
  }
  if (order === undefined) {
    layer.frames.move(played[from], played[to]);
    return played[to];
  }
  const moved = played.toSpliced(from, 1).toSpliced(to, 0, played[from]);
  layer.channel("playlist").update({ order: startsBackward(direction) ? moved.toReversed() : moved });
  return played[from];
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
