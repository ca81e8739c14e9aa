import { finite, flag, knownOptions, oneOf, positive, refuse, whole } from "../../base/arguments.js";
import { CelworkError } from "../../base/errors.js";
import { DIRECTIONS, type Direction } from "../../time/passes.js";
import type { PlayOptions } from "../../time/playback.js";
import { RIG_LIMITS } from "../data/checks.js";
import type { RigData } from "../rig-data.js";

/** How a clip plays. */
export interface RigQueueOptions {
  /** The number of passes, 1 or more. Default: forever, or 1 if there is a `next`. */
  readonly repeat?: number;
  /** As in CSS; "alternate" is ping-pong. Default "normal". */
  readonly direction?: Direction;
  /** A clip that loops once this one has ended. */
  readonly next?: string;
  /** Milliseconds over which it takes over from what was playing, and `next` from it. Default 0. */
  readonly crossfade?: number;
}

/** How a clip plays, and from when. */
export interface RigPlayOptions extends RigQueueOptions, PlayOptions {}

/** How several clips play together. */
export interface RigBlendOptions extends RigPlayOptions {
  /** Stretches the clips to one length, their weighted mean, so that feet stay in step. Default true. */
  readonly sync?: boolean;
}

/** What to play and how. Its JSON is the name that a schedule knows it by. */
export interface Recipe extends RigQueueOptions {
  /** Names, with weights that add up to 1. None for the rest pose. */
  readonly clips: readonly (readonly [string, number])[];
  readonly sync?: boolean;
}

export const QUEUE_OPTIONS = ["repeat", "direction", "next", "crossfade"];
export const PLAY_OPTIONS = [...QUEUE_OPTIONS, "startTime"];
export const BLEND_OPTIONS = [...PLAY_OPTIONS, "sync"];
export const REST_RECIPE = JSON.stringify({ clips: [] });

/** Checks what the user asked for. `weights` may have any sum above 0. */
export function recipeOf(
  rig: RigData,
  weights: readonly [string, number][],
  options: RigBlendOptions,
  known: readonly string[],
): Recipe {
  checkOptions(options, known);
  if (whole(weights.length, "the number of clips", 1) > RIG_LIMITS.blendedClips) {
    throw new CelworkError("limit-exceeded", `a blend may have at most ${RIG_LIMITS.blendedClips} clips`);
  }
  const total = weights.reduce((sum, [, weight]) => sum + atLeastZero(weight, "a weight"), 0);
  positive(total, "the sum of the weights");
  const { next, repeat = next === undefined ? undefined : 1, direction, crossfade, sync } = options;
  return {
    clips: weights.map(([name, weight]) => [rig.clip(name).name, weight / total]),
    repeat,
    direction,
    next: next === undefined ? undefined : rig.clip(next).name,
    crossfade,
    sync,
  };
}

export function checkOptions(options: RigBlendOptions, known: readonly string[]): void {
  knownOptions(options, known);
  const { repeat, direction, crossfade, sync = true } = options;
  if (repeat !== undefined) {
    whole(repeat, "repeat", 1, 1e9);
  }
  oneOf(direction ?? "normal", DIRECTIONS, "the direction");
  atLeastZero(crossfade ?? 0, "crossfade");
  flag(sync, "sync");
}

export function atLeastZero(value: number, name: string): number {
  return finite(value, name) >= 0 ? value : refuse(name, "0 or more", value);
}

/** Whether the options ask for no other way of playing than the current one. */
export function keepsManner(asked: RigBlendOptions, current: Recipe): boolean {
  const { repeat, next, direction = "normal", sync = true } = current;
  return (
    (asked.repeat ?? repeat) === repeat &&
    (asked.next ?? next) === next &&
    (asked.direction ?? direction) === direction &&
    (asked.sync ?? sync) === sync
  );
}

export function hasSameClips(recipe: Recipe, current: Recipe): boolean {
  const names = new Set(current.clips.map(([name]) => name));
  return recipe.clips.length === names.size && recipe.clips.every(([name]) => names.has(name));
}

/**
 * Writes into `shares` the weights that `recipeOf` would give, with no allocation. False unless they are sound,
 * and name just the clips of `current`, in its order.
 */
export function readShares(
  weights: Readonly<Record<string, number>>,
  { clips }: Recipe,
  shares: Float64Array,
): boolean {
  let count = 0;
  let total = 0;
  for (const name in weights) {
    const weight = weights[name];
    if (count === clips.length || name !== clips[count][0] || typeof weight !== "number" || weight < 0) {
      return false;
    }
    shares[count++] = weight;
    total += weight;
  }
  for (let index = 0; index < count; index++) {
    shares[index] /= total;
  }
  return count === clips.length && total > 0 && total < Infinity;
}
