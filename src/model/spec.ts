// What a `.cel.json` file holds. The compiler holds the validator in `schema/` to exactly these types.
import type { Blend } from "../base/color.js";
import type { Json } from "../time/events.js";
import type { ChannelSpecs } from "./channel-spec.js";
import type { MachineSpec } from "./machine-spec.js";
import type { SkeletonSpec } from "./skeleton-spec.js";
import type { NestedSkeletonSpec, TimelineSpec } from "./timeline-spec.js";

/** The newest version of the file format. */
export const FORMAT_VERSION = 2;
/** The version of data that uses nothing newer. */
export const PLAIN_VERSION = 1;

/** The contents of a `.cel.json` file. Times are milliseconds, angles are degrees clockwise, and y points down. */
export interface AnimationSpec {
  /** Where an editor finds the JSON Schema. */
  $schema?: string;
  /** The version of the format: 1, or 2 for skeletons, state machines and layers with parents. */
  celwork: number;
  /** The canvas that it was made for, as `[width, height]` in whole pixels. Default: none. */
  size?: [number, number];
  /** The point of clip space that a player puts at its `x, y`. Default `[0, 0]`. */
  anchor?: [number, number];
  /** Milliseconds, to a multiple of which the time since `play` is rounded down. Default 0, for none. */
  tick?: number;
  /** By their names. A string is short for `{ src }`. */
  images?: Record<string, string | ImageSpec>;
  /** By their names. */
  sprites?: Record<string, SpriteSpec>;
  /** The bones and the slots that all clips show, below their layers. */
  skeleton?: SkeletonSpec;
  /** Skeletons that its slots can show, by their names. */
  nested?: Record<string, NestedSkeletonSpec>;
  /** The default one is named or aliased "default", or else is the first. */
  clips: ClipSpec[];
  /** Graphs for `StateMachine`, by their names. */
  machines?: Record<string, MachineSpec>;
  /** Add-ins' own values, by their names. Saving keeps them. */
  extensions?: Record<string, Json>;
}

/** An image, and how it is drawn. */
export interface ImageSpec {
  /** A path relative to the animation's file, or a `data:` URI. */
  src: string;
  /** The colour that `keyed` removes: a hex colour, or "corner" for that of the top-left pixel. Default: none. */
  colorKey?: string;
  /** How it is scaled and turned. Default "linear". */
  filter?: "linear" | "nearest";
}

/** A named part of an image. It behaves as its upright, untrimmed picture would. All but `pivot` is in whole pixels. */
export interface SpriteSpec {
  /** A name in `images`. */
  image: string;
  /** The stored area, as `[x, y, width, height]`. Default: the whole image. */
  rect?: [number, number, number, number];
  /** The quarter turn with which it is stored. Default: none. */
  rotated?: "cw" | "ccw";
  /** The untrimmed `[width, height]`. Default: just enough for the stored pixels. */
  size?: [number, number];
  /** The `[x, y]` of the stored pixels within `size`. Default `[0, 0]`. */
  trim?: [number, number];
  /** The point of the untrimmed picture that is put at a frame's `offset`. Default `[0, 0]`. */
  pivot?: [number, number];
}

/** Layers that play together. */
export interface ClipSpec {
  /** No two clips have the same. */
  name: string;
  /** Other names to play it by. Clips may share one if each has its own `heading`. */
  aliases?: string[];
  /** The way that it faces, in degrees: 0 is right and 90 is down. Default: none. */
  heading?: number;
  /** The name or alias of the clip that starts when this one ends. Default: the player finishes. */
  next?: string;
  /** Its length in milliseconds, above 0. Default: until its timeline and its last layer end. */
  duration?: number;
  /** In any order. */
  events?: EventSpec[];
  /** How it moves the skeleton. Default: that stays in its set-up pose. */
  timeline?: TimelineSpec;
  /** Bottom first. */
  layers: LayerSpec[];
  /** Add-ins' own values, by their names. */
  extensions?: Record<string, Json>;
}

/** A moment of a clip that listeners to "event" hear of. */
export interface EventSpec {
  /** Milliseconds from the clip's start, 0 or more. */
  at: number;
  /** What listeners hear. Several events may have one name. */
  name: string;
  /** Any value of your own. Default 0. */
  userData?: Json;
}

/** Frames, and up to six channels that animate them. */
export interface LayerSpec extends ChannelSpecs {
  /** Unique in its clip, and without "/". Default: none. */
  name?: string;
  /** Another layer of the clip, or else a bone, that it moves and fades with. Default: none. */
  parent?: string;
  /** Where it lies in clip space, or in its parent's, in pixels. Default `[0, 0]`. */
  origin?: [number, number];
  /** Default "normal". */
  blend?: Blend;
  /** Whether the image's colour key, or else #ff00ff, is removed. Default: whether the image has a `colorKey`. */
  keyed?: boolean;
  /** Milliseconds before it shows and its channels start. Default 0. */
  delay?: number;
  /** Milliseconds for which it shows, above 0. Default: no limit. */
  duration?: number;
  /** When the first of its channels stops, the others go on, the whole layer stands still, or it disappears. Default "hold". */
  onStop?: "hold" | "freeze" | "hide";
  /** At least one. */
  frames: FrameSpec[];
  /** Any value of your own, by which `find` can find it. Default 0. */
  userData?: Json;
  /** Add-ins' own values, by their names. */
  extensions?: Record<string, Json>;
}

/** One picture of a layer: an `image` with an optional `rect`, or else a `sprite`. */
export interface FrameSpec {
  /** A name in `images`. */
  image?: string;
  /** The part of `image` to show, as `[x, y, width, height]` in whole pixels. Default: all. */
  rect?: [number, number, number, number];
  /** A name in `sprites`. */
  sprite?: string;
  /** Where the picture's corner, or its sprite's pivot, lies in the layer, in pixels. Default `[0, 0]`. */
  offset?: [number, number];
  /** Milliseconds for which the play list shows it, above 0. Default 100. */
  duration?: number;
  /** Default: the layer's. */
  blend?: Blend;
  /** Default: the layer's. */
  keyed?: boolean;
  /** The name of an event that comes each time the frame is entered. */
  event?: string;
  /** Named places, as `[x, y, degrees?]` in the pixels of the untrimmed picture, or of its cell. */
  sockets?: Record<string, [number, number] | [number, number, number]>;
  /** Named areas, as `[x, y, width, height]` in the same pixels. */
  boxes?: Record<string, [number, number, number, number]>;
  /** Any value of your own, which its event carries and by which `find` can find it. Default 0. */
  userData?: Json;
  /** Add-ins' own values, by their names. */
  extensions?: Record<string, Json>;
}
