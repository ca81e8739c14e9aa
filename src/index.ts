/**
 * Players, stages, motion, state machines, and data that can be edited. It works on any platform.
 * @module
 */

export type { LoadedScene } from "./entities/loaded-scene.js";
export { AnimationData, type Checkpoint } from "./model/animation-data.js";
export type { ChannelName, ChannelSpec } from "./model/channel-spec.js";
export type { Channel } from "./model/edit/channel.js";
export type { Clip } from "./model/edit/clip.js";
export type { Frame } from "./model/edit/frame.js";
export type { Layer } from "./model/edit/layer.js";
export type { PartList } from "./model/edit/part-list.js";
export type { ChannelTiming, LayerTiming } from "./model/edit/timing.js";
export type {
  AnimationSpec,
  ClipSpec,
  EventSpec,
  FrameSpec,
  ImageSpec,
  LayerSpec,
  SpriteSpec,
} from "./model/spec.js";
export { type PlaylistOptions, SpriteSet, type SpriteSetOptions } from "./model/sprite-set.js";
export * from "./runtime/classes.js";
