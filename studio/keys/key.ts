import type { Json } from "celwork";
import type { BoneKeysSpec, ConstraintKeysSpec, SlotKeysSpec } from "celwork/skeleton";
import type { Ease } from "./easing.js";

export const LAYER_FIELDS = ["path", "rotate", "scale", "fade"] as const;
export type LayerField = (typeof LAYER_FIELDS)[number];

/** A channel of a layer. The values of "scale" are `[x, y]`, and so are those of "path": the origin plus the path. */
export interface LayerTrack {
  readonly layer: number;
  readonly field: LayerField;
}

/** Values are as in the file, but that a deform's offsets always start at the first vertex, and a "reset" is `true`. */
export type SkeletonTrack =
  | { readonly bone: string; readonly field: keyof BoneKeysSpec }
  | { readonly slot: string; readonly field: keyof SlotKeysSpec }
  | { readonly constraint: string; readonly field: keyof ConstraintKeysSpec }
  | {
      readonly slot: string;
      readonly skin: string;
      readonly attachment: string;
      readonly field: "deform" | "frame";
    }
  | { readonly field: "order" | "events" };

/** Names one thing of a clip that can take keys, whether or not it has any. "events" are the skeleton timeline's. */
export type Track = LayerTrack | SkeletonTrack | { readonly field: "clipEvents" };

export type Value = Json | readonly number[];

/** `at` is in milliseconds of the clip, and `ease` shapes the way to the next key. */
export interface Key {
  readonly at: number;
  readonly value: Value;
  readonly ease?: Ease;
  /** The straight pieces that a skeleton plays the curve as. */
  readonly segments?: number;
}

const EVENTS: readonly string[] = ["events", "clipEvents"];
const STEPPED = new Set([
  ...["inherit", "attachment", "blend", "play", "frame", "order", "bend", "stretch", "compress", "reset"],
  ...EVENTS,
]);
export const COLOR_FIELDS = ["red", "green", "blue", "alpha", "darkRed", "darkGreen", "darkBlue"] as const;
const FRACTIONS = new Set<string>([...COLOR_FIELDS, "fade"]);

/** Milliseconds. Imported keys lie on rounded frames, so times this close count as one. */
export const SAME_TIME = 0.1;

export function isSameTime(first: number, second: number): boolean {
  return Math.abs(first - second) < SAME_TIME;
}

/** Whether a track's value is interpolated between its keys. Otherwise it steps. */
export function isInterpolated({ field }: Track): boolean {
  return !STEPPED.has(field);
}

/** Whether each of its keys has an easing. A path has one for its whole pass. */
export function takesEasing(track: Track): boolean {
  return isInterpolated(track) && track.field !== "path";
}

/** Whether several of its keys may share a moment. */
export function holdsEvents({ field }: Track): boolean {
  return EVENTS.includes(field);
}

export function isFraction({ field }: Track): boolean {
  return FRACTIONS.has(field);
}

/** Equal for equal tracks. */
export function trackId(track: Track): string {
  const owner =
    "attachment" in track
      ? JSON.stringify([track.skin, track.slot, track.attachment])
      : "bone" in track
        ? `bone ${track.bone}`
        : "slot" in track
          ? `slot ${track.slot}`
          : "constraint" in track
            ? `constraint ${track.constraint}`
            : "layer" in track
              ? track.layer
              : "";
  return `${track.field} ${owner}`;
}

/** The numbers of an interpolated track's value. */
export function numbersOf(value: Value): readonly number[] {
  return Array.isArray(value) ? (value as readonly number[]) : [Number(value)];
}

/** Joins two values of an interpolated track, number by number. What one list lacks counts as 0. */
export function combine(first: Value, second: Value, join: (a: number, b: number) => number): Value {
  if (typeof first === "number" && typeof second === "number") {
    return join(first, second);
  }
  const [a, b] = [numbersOf(first), numbersOf(second)];
  return Array.from({ length: Math.max(a.length, b.length) }, (_, at) => join(a[at] ?? 0, b[at] ?? 0));
}

/** The index of the last key at or before a time, or -1. */
export function indexAt(keys: readonly Key[], time: number): number {
  let [low, high] = [0, keys.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (keys[middle].at <= time + 1e-6) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low - 1;
}
