// Scenery is sprites that the game leaves alone. A draw list holds no items for them, but tables from which a vertex
// shader works those out. A table is texels of four floats, and an address counts texels.
import type { Affine } from "./polygon.js";

/** In one table: all that WebGL2 promises. */
export const MOST_TEXELS = 2048 ** 2;

// A record is one layer of one sprite.
/** The whole pixels of its `x, y`, and then the rest. */
export const RECORD_PLACE = 0;
/** `a b c d`, from its motion's coordinates to its space's. */
export const RECORD_AXES = 1;
/** The origin of those coordinates from its `x, y`; its opacity; its tint. */
export const RECORD_LOOK = 2;
/** The address of its motion, and its own number. */
export const RECORD_LINKS = 3;
/**
 * One texel for each track of its motion: the phase at time 0, in cycles; the cycles in a `TIME_UNIT`; and the fraction
 * of that again, as a multiple of `1 / EXACT_STEPS` and a remainder.
 */
export const RECORD_PHASES = 4;

// A motion is one layer of one clip. The values are those of the channels that no track animates.
/** Its number of tracks; the address of its pictures; how many of those a frame has; 0 if fixed, 1 if not, 2 if it orients. */
export const MOTION_HEAD = 0;
/** Its path's `x`, `y` and angle, and its rotation. */
export const MOTION_PATH = 1;
/** Its scale, and its origin. */
export const MOTION_SCALE = 2;
/** The centres of its scale and of its rotation. */
export const MOTION_CENTRES = 3;
/** Its opacity. */
export const MOTION_FADE = 4;
/**
 * One texel for each track: its channel, the address of its pieces, and how many those are. A piece is a straight line,
 * in two texels: its first phase and three values; its last phase and their changes. A picture is one texel: its id,
 * its corner, and 1 if it ignores the fade.
 */
export const MOTION_TRACKS = 5;

export const CHANNELS = { path: 0, scale: 1, rotation: 2, opacity: 3, frame: 4, cell: 5 } as const;

/** In milliseconds. */
export const TIME_UNIT = 1024;
/** A single float holds the product of two whole numbers below this exactly. */
export const EXACT_STEPS = 4096;
/** In milliseconds, about nine hours. Up to this time, the shader finds a phase to about a millionth of a cycle. */
export const LATEST_TIME = 2 ** 25;

/** It only ever grows, so what a renderer has uploaded stays right. */
export interface SceneryTable {
  /** Stands for this table without keeping it alive. */
  readonly key: object;
  readonly floats: Float32Array;
  readonly count: number;
}

/** The scenery of a stage, or of one group, at one moment. */
export interface SceneryPart {
  /** The addresses of the records in or near the view, bottom first. It never changes. */
  readonly order: Float32Array;
  readonly toScreen: Affine;
  readonly alpha: number;
  /** Milliseconds since the time 0 of its records. */
  readonly time: number;
  /** A whole point near the middle of the view, from which single floats can measure. */
  readonly middleX: number;
  readonly middleY: number;
}

// A run is scenery that is drawn between two items of the list.
/** How many of the list's items lie below it. */
export const RUN_ITEMS = 0;
export const RUN_PART = 1;
/** Where it starts and ends in that part's order. */
export const RUN_START = 2;
export const RUN_END = 3;
export const RUN = 4;

/** The scenery of one draw list. It does not change. */
export interface SceneryOf<List> {
  readonly records: SceneryTable;
  readonly motions: SceneryTable;
  /** Of all pictures that the motions show, in the list's table. */
  readonly pictureIds: readonly number[];
  readonly parts: readonly SceneryPart[];
  /** Bottom first. */
  readonly runs: Int32Array;
  /** Whether places are rounded to whole pixels. */
  readonly snaps: boolean;
  /** One of the pictures of a record. They all have the same blend. */
  pictureIdOf(record: number): number;
  /** A few of its items, and others for another `turn`. */
  sample(turn: number): List;
  /** Its list's items with its own among them, as the CPU works them out. */
  mergeWith(list: List): List;
  /** Whether a quick look finds damage between an earlier list and its own. False tells nothing. */
  showsDamage(before: List, after: List, differ: (first: List, second: List) => boolean): boolean;
}
