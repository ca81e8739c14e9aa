import type { Picture } from "../draw/picture.js";
import type { Track } from "../time/track.js";

// The values of a layer's pose. A picture is placed at its frame's corner, scaled about one centre, rotated about
// another, and then moved by the origin plus the path. Lengths are pixels, and angles are degrees clockwise.
export const PATH_X = 0;
export const PATH_Y = 1;
export const PATH_ANGLE = 2;
export const ORIGIN_X = 3;
export const ORIGIN_Y = 4;
export const SCALE_X = 5;
export const SCALE_Y = 6;
export const SCALE_CENTER_X = 7;
export const SCALE_CENTER_Y = 8;
export const ROTATION_CENTER_X = 9;
export const ROTATION_CENTER_Y = 10;
export const ROTATION = 11;
export const OPACITY = 12;
export const FRAME = 13;
export const CELL = 14;

export type MarkKind = "sockets" | "boxes";

/** One frame of a layer. */
export interface FrameTable {
  /** Where the picture's top-left corner goes, before the layer's own movement. */
  readonly x: number;
  readonly y: number;
  /** 1 for a layer without cells. */
  readonly cellCount: number;
  readonly ignoresFade: boolean;
  /** Its sockets and boxes, each also under its layer's name: "hand" and "arm/hand". */
  readonly marks: Readonly<Record<MarkKind, ReadonlyMap<string, readonly number[]> | undefined>>;
  pictureOf(cell: number): Picture;
}

/** One layer of a clip, ready to sample. Times are milliseconds. */
export class LayerTable {
  name: string | undefined = undefined;
  /** The name of the layer, or else of the bone, that it moves with. */
  parent: string | undefined = undefined;
  frames: readonly FrameTable[] = [];
  tracks: readonly Track[] = [];
  /** Its latest pose. What no track animates keeps its value here, so sampling copies nothing. */
  readonly values = new Float64Array(CELL + 1);
  /** True if it shows only for a player that switches it on. */
  isHidden = false;
  /** True if it has no origin, path, turn, scale or fade, so that only its frame and its cell count. */
  isFixed = false;
  /** True if it is fixed and untimed, and its one track steps through frames or cells for ever. */
  onlyFlips = false;
  /** Whether `PATH_ANGLE` adds to its rotation. */
  orients = false;
  /** When its tracks start, and how long after that it stops changing and disappears. */
  delay = 0;
  freezeAt = Infinity;
  hideAt = Infinity;
  /** True if it has no delay, and never freezes or disappears. */
  isUntimed = true;
  isEndless = false;
}

/** One clip, ready to sample. */
export interface ClipTable {
  /** Bottom first. */
  readonly layers: readonly LayerTable[];
}
