import type { Trajectory } from "../paths/trajectory.js";
import type { Curve } from "../time/curve.js";
import type { Cycle } from "../time/passes.js";
import type { Steps } from "../time/steps.js";
import type { ChannelName, Switches } from "./channel-spec.js";
import type { Cells } from "./channel-steps.js";
import type { Sprite } from "./resolve-images.js";
import type { LayerSpec } from "./spec.js";
import type { TimelineSpec } from "./timeline-spec.js";

/** A checked layer, with its pictures found. A disabled channel is undefined. */
interface LayerChannels {
  readonly spec: LayerSpec;
  /** What each frame shows. */
  readonly sprites: readonly Sprite[];
  readonly playlist: Steps | undefined;
  readonly fade: Curve | undefined;
  readonly cells: Cells | undefined;
  readonly path: Trajectory | undefined;
  readonly rotate: Curve | undefined;
  readonly scale: Curve | undefined;
}

/** A checked layer, with its timing worked out. */
export interface ResolvedLayer extends LayerChannels {
  /** The channels that change with time. */
  readonly timed: readonly (readonly [ChannelName, Cycle])[];
  readonly delay: number;
  /** When it stops changing, and when it disappears, in milliseconds after the delay; `Infinity` for never. */
  readonly freezeAt: number;
  readonly hideAt: number;
  /** When it ends, in clip time; `Infinity` for never. */
  readonly end: number;
}

export function timeLayer(layer: LayerChannels): ResolvedLayer {
  const { spec, playlist, fade, cells, path, rotate, scale } = layer;
  const cycles: [ChannelName, Cycle | undefined][] = [
    ["playlist", playlist],
    ["fade", fade?.passes],
    ["cells", cells?.steps],
    ["path", path],
    ["rotate", rotate?.passes],
    ["scale", scale?.passes],
  ];
  const timed = cycles.flatMap(([name, cycle]) => (cycle === undefined ? [] : [[name, cycle] as const]));
  const { delay = 0, duration = Infinity, onStop } = spec;
  const stops = timed.map(([, cycle]) => cycle.end);
  const firstStop = Math.min(...stops);
  const freezeAt = onStop === "freeze" ? firstStop : Infinity;
  const hideAt = Math.min(duration, onStop === "hide" ? firstStop : Infinity);
  const end = delay + (hideAt < Infinity ? hideAt : Math.min(freezeAt, Math.max(0, ...stops)));
  return { ...layer, timed, delay, freezeAt, hideAt, end };
}

/** A channel's settings, unless it is switched off. */
export function ifEnabled<Spec extends Switches>(spec: Spec | undefined): Spec | undefined {
  return spec?.enabled === false ? undefined : spec;
}

/** When a timeline stops, in clip time; `Infinity` for never. */
export function endOf(timeline: TimelineSpec | undefined): number {
  return timeline?.duration ? timeline.duration * (timeline.repeat ?? Infinity) : 0;
}
