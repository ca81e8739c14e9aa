import type { DrawOptions } from "../draw/renderer.js";
import type { Palette } from "./coloring.js";

/** Each option is also a property of the player, and can be set later. */
export interface PlayerOptions<Skin extends string = string> {
  /** Where its anchor goes on the stage, in pixels. Default 0. */
  readonly x?: number;
  /** Pixels down. Default 0. */
  readonly y?: number;
  /** Degrees clockwise about the anchor. Default 0. */
  readonly rotation?: number;
  /** About the anchor; a negative scale flips. Default 1. */
  readonly scaleX?: number;
  /** Likewise. Default 1. */
  readonly scaleY?: number;
  /** Its opacity, 0..1. Default 1. */
  readonly alpha?: number;
  /** A hex colour that multiplies every layer. Default "#ffffff". */
  readonly tint?: string;
  /** Exact colours to swap, such as `{ "#ff0000": "#0000ff" }`. Default: none. */
  readonly palette?: Palette | undefined;
  /** The skin of its skeleton, or several to combine. Default: those that the data wears. */
  readonly skin?: Skin | readonly Skin[] | undefined;
  /** A higher player is drawn on top. Default 0. */
  readonly z?: number;
  /** 1 is the data's own pace, and a negative speed runs backwards. Default 1. */
  readonly speed?: number;
  /** What its `speed` and `pause()` apply to: "all" that runs below it too, or only its "clip". Default "all". */
  readonly paces?: "all" | "clip";
  /** Degrees, 0 being right and 90 down. It picks among the clips that share an alias. Default 0. */
  readonly heading?: number;
  /** A hidden player is neither drawn nor hit. Default true. */
  readonly visible?: boolean;
  /** False lets `pick` and pointers through to what is below. Default true. */
  readonly pickable?: boolean;
  /** The point of clip space that is put at `x, y`. Default: the data's own. */
  readonly anchor?: readonly [number, number];
}

/** @internal */
export const PLAYER_OPTIONS = [
  "x",
  "y",
  "rotation",
  "scaleX",
  "scaleY",
  "alpha",
  "tint",
  "palette",
  "skin",
  "z",
  "speed",
  "paces",
  "heading",
  "visible",
  "pickable",
  "anchor",
] satisfies (keyof PlayerOptions)[];

/** The canvas of a player that is drawn without a stage. */
export interface PlayerDrawOptions extends DrawOptions {
  /** In whole pixels. Default: the data's `size`, or else just enough to reach the player's far edges. */
  readonly width?: number;
  /** Likewise. */
  readonly height?: number;
  /** A hex colour. Default: transparent. */
  readonly background?: string;
}

/** How a player follows a `Path` or a `Mover`. */
export interface FollowOptions {
  /** When a path starts. Default: the time of the latest update, or else of the next one. */
  readonly startTime?: number;
  /** Whether `heading` turns to the direction of travel. Default true. */
  readonly heading?: boolean;
  /** Whether `rotation` does. Default false. */
  readonly orient?: boolean;
}
