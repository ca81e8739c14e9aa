// The tables of compiled art, as JSON. Only the version of Celwork that wrote them reads them, and it checks nothing.
import type { AnimationSpec } from "./spec.js";

/** The package's version, and a number that goes up with each change to these types or to what they mean. */
export const TABLES_VERSION = "0.1.0/1";

/** A built-in easing's name, or else evenly spread samples of an add-in's. */
export type StoredEasing = string | readonly number[];

/** Each stop's place and dwell, and then five numbers for each piece that leads to it. Null is an angle that is not known. */
export interface StoredOutline {
  readonly stops: readonly (readonly (number | null)[])[];
  readonly closed: boolean;
}

/** `picture` is the index of its stored pixels, which lie at `left, top` within it. */
export type StoredSprite = readonly [
  picture: number,
  style: number,
  width: number,
  height: number,
  left: number,
  top: number,
  right: number,
  bottom: number,
  pivotX: number,
  pivotY: number,
];

/** The channels that have easings, if they change with time. */
export type EasedChannel = "fade" | "rotate" | "scale" | "path";

export interface StoredLayer {
  /** For each frame, an index into `sprites`. */
  readonly sprites: readonly number[];
  /** How many cells it steps through. */
  readonly cells?: number;
  readonly easings?: Partial<Record<EasedChannel, readonly StoredEasing[]>>;
  readonly outline?: StoredOutline;
}

/** Null stands for `Infinity`. */
export interface StoredClip {
  readonly layers: readonly StoredLayer[];
  readonly length: number | null;
  readonly period: number;
  readonly isSeamless: boolean;
  readonly settled: number;
}

/** How far a skeleton can reach. A number is `Infinity`, or in JSON null, where there is no bound. */
export interface Extent<Bound = number> {
  /** Pixels from the origin to anything that it shows. */
  readonly radius: Bound;
  /** The most by which a bone magnifies. */
  readonly scale: Bound;
  /** It holds with aims too, unless they turn one of these bones: an aim keeps what a constraint has made of it. */
  readonly reshaped: readonly number[];
}

export interface StoredTables {
  /** Without its images and sprites, what its frames say of them, and the shapes of its paths. */
  readonly spec: AnimationSpec;
  /** How an image is drawn. */
  readonly styles: readonly { readonly smooth: boolean; readonly colorKey?: number }[];
  readonly sprites: readonly StoredSprite[];
  /** The sprites and the whole images that a skeleton can name, with their indexes into `sprites`. */
  readonly named: Readonly<Record<"sprites" | "images", readonly (readonly [string, number])[]>>;
  readonly clips: readonly StoredClip[];
  /** Of its skeleton, for each number of additive layers. */
  readonly extents: readonly Extent<number | null>[];
  readonly index: readonly (readonly [string, readonly number[]])[];
}
