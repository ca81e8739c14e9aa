import type { Direction } from "../time/passes.js";

/** The six channels of a layer, in the order of their numbers. Each has its own clock, which starts after the layer's `delay`. */
export interface ChannelSpecs {
  /** Steps through the frames, each for its `duration`. It is implied where a layer has two or more. */
  playlist?: PlaylistSpec;
  /** Changes the opacity. */
  fade?: FadeSpec;
  /** Cuts the frame's picture into cells, and steps through them. */
  cells?: CellsSpec;
  /** Moves the layer. */
  path?: PathSpec;
  /** Turns the layer. */
  rotate?: RotateSpec;
  /** Scales the layer. */
  scale?: ScaleSpec;
}

/** "playlist", "fade", "cells", "path", "rotate" or "scale". */
export type ChannelName = keyof ChannelSpecs;

/** The settings of a channel, as a file holds them: `ChannelSpec<"fade">`. */
export type ChannelSpec<Name extends ChannelName = ChannelName> = Required<ChannelSpecs>[Name];

/** What every channel has. */
export interface Switches {
  /** The number of passes, from 1 to 1e9. Default: for ever. */
  repeat?: number;
  /** Default "normal". */
  direction?: Direction;
  /** Off, the channel keeps its settings and has no effect. Default true. */
  enabled?: boolean;
}

/** The timing of a channel that goes smoothly from value to value. */
export interface Keyframes extends Switches {
  /** For each value, when it is reached: fractions of a pass, 0..1, that never fall. Default: evenly spread. */
  times?: number[];
  /** Milliseconds for one pass, above 0. A lone value is a constant, and needs none. */
  duration?: number;
  /** The easing of each stretch between two values: one name, or one for each. Default "linear". */
  ease?: string | string[];
}

/** The `playlist` channel. */
export interface PlaylistSpec extends Switches {
  /** Indices into the layer's frames. Default: all in turn. */
  order?: number[];
}

/** The `fade` channel. */
export interface FadeSpec extends Keyframes {
  /** Opacities, 0..1. */
  values: number[];
}

/** The `cells` channel. Sizes are whole pixels, and cells are numbered from 0. */
export interface CellsSpec extends Switches {
  /** Of one cell. */
  width: number;
  /** Of one cell. */
  height: number;
  /** The order in which cells are numbered. Default "rows". */
  along?: "rows" | "columns";
  /** Before the first cell: one number, or `[x, y]`. Default 0. */
  margin?: number | [number, number];
  /** Between cells: one number, or `[x, y]`. Default 0. */
  spacing?: number | [number, number];
  /** The cell that it starts on. Default 0. */
  first?: number;
  /** How many cells it steps through. Default: the rest. */
  count?: number;
  /** The cells to step through, in place of `first` and `count`. */
  order?: number[];
  /** Milliseconds for one pass, above 0. Default: it stays on its first cell. */
  duration?: number;
}

/** The `path` channel. It takes one of `points` and `svg`, and one of `duration`, `speed` and `durations`. */
export interface PathSpec extends Switches {
  /** Each is `[x, y, dwell?]`: pixels from the layer's origin, and milliseconds spent on reaching it. */
  points?: ([number, number] | [number, number, number])[];
  /** SVG path data, such as "M0 0 Q50 80 100 0". */
  svg?: string;
  /** Whether it returns to its start. Default false. */
  closed?: boolean;
  /** Shows only on the points, each for its dwell plus an equal share of the rest of the pass. Default false. */
  jump?: boolean;
  /** Adds the direction of travel to the layer's angle. Default false. */
  orient?: boolean;
  /** Milliseconds for a whole pass, dwells included. */
  duration?: number;
  /** Pixels a second. Dwells add to the time. */
  speed?: number;
  /** Milliseconds of travel for each segment. Dwells add to the time. */
  durations?: number[];
  /** The easing of a whole pass. Default "linear". */
  ease?: string;
}

/** The `rotate` channel. */
export interface RotateSpec extends Keyframes {
  /** Degrees clockwise. */
  values: number[];
  /** The point of the layer that it turns about, in pixels. Default `[0, 0]`. */
  center?: [number, number];
}

/** The `scale` channel. */
export interface ScaleSpec extends Keyframes {
  /** Each is a factor, or `[x, y]` factors; 1 is unscaled. */
  values: (number | [number, number])[];
  /** The point of the layer that stays in place, in pixels. Default `[0, 0]`. */
  center?: [number, number];
}
