import { atLeastZero, flag, knownOptions, oneOf, positive, refuse, whole } from "../base/arguments.js";
import { CelworkError } from "../base/errors.js";
import { DIRECTIONS, type Direction } from "../time/passes.js";

/** How a clip plays. */
export interface QueueOptions<Clip extends string = string> {
  /**
   * The number of passes: 1 or more, or `Infinity`. A pass of an endless clip is one loop. Default: a clip that loops
   * goes on, as a rig's all do, and one that ends or is given `next` plays once.
   */
  readonly repeat?: number;
  /** As in CSS; "alternate" is ping-pong. Default "normal". */
  readonly direction?: Direction;
  /** The clip that follows this one. Default: the clip's own `next`, if it has one. */
  readonly next?: Clip;
  /** Milliseconds over which it takes over from what was playing, and `next` from it. Default 0. */
  readonly crossfade?: number;
}

/** How a clip plays, and from when. */
export interface PlayOptions<Clip extends string = string> extends QueueOptions<Clip> {
  /**
   * When the clip starts, on the clock that `update` is given; until then it waits on its first picture.
   * Default: now, which is the time of the event in a listener, else of the latest update, else of the next one.
   */
  readonly startTime?: number;
}

/** How several clips play together. */
export interface BlendOptions<Clip extends string = string> extends PlayOptions<Clip> {
  /** Stretches the clips to one length, their weighted mean, so that feet stay in step. Default true. */
  readonly sync?: boolean;
}

/**
 * What `play`, `queue` or `blend` asked for. Its `crossfade` is in the playhead's milliseconds, not the clock's.
 * @internal
 */
export interface Cue extends Omit<BlendOptions, "startTime"> {
  /** Names or aliases. "" stands for no clip. */
  readonly clips: readonly string[];
  /** One for each clip. They add up to 1. */
  readonly weights: number[];
  /** How many loops an endless mix plays before the next cue. Default 1. */
  readonly loops?: number;
  /** On a schedule's first cue: the one that `play` began with, which outlasts the spans that are forgotten. */
  readonly played?: Cue;
}

const NO_OPTIONS: BlendOptions = {};
const MOST_BLENDED_CLIPS = 16;
export const QUEUE_OPTIONS = ["repeat", "direction", "next", "crossfade"];
export const PLAY_OPTIONS = [...QUEUE_OPTIONS, "startTime"];
export const BLEND_OPTIONS = [...PLAY_OPTIONS, "sync"];

/** @internal */
export function cueOf(name: string, options?: QueueOptions): Cue {
  return blendCue([name], [1], options);
}

/** @internal */
export function blendCue(clips: readonly string[], weights: number[], options = NO_OPTIONS): Cue {
  const { repeat, direction, next, crossfade, sync } = options;
  return { clips, weights, repeat, direction, next, crossfade, sync };
}

/**
 * Whether it is one clip, to be played just as its data says.
 * @internal
 */
export function isPlain({ clips, repeat, direction, next, crossfade }: Cue): boolean {
  return clips.length === 1 && (repeat ?? direction ?? next) === undefined && !crossfade;
}

export function checkOptions(options: BlendOptions, known: readonly string[]): void {
  knownOptions(options, known);
  const { repeat = Infinity, direction = "normal", crossfade = 0, sync = true } = options;
  if (repeat !== Infinity) {
    whole(repeat, "repeat", 1, 1e9);
  }
  oneOf(direction, DIRECTIONS, "the direction");
  atLeastZero(crossfade, "crossfade");
  flag(sync, "sync");
}

/** Checks the weights of a blend, and scales them in place so that they add up to 1. */
export function normalize(weights: number[]): number[] {
  if (weights.length === 0) {
    refuse("the number of clips", "1 or more", 0);
  }
  if (weights.length > MOST_BLENDED_CLIPS) {
    throw new CelworkError("limit-exceeded", `a blend may have at most ${MOST_BLENDED_CLIPS} clips`);
  }
  let total = 0;
  for (const weight of weights) {
    total += atLeastZero(weight, "a weight");
  }
  positive(total, "the sum of the weights");
  for (let index = 0; index < weights.length; index++) {
    weights[index] /= total;
  }
  return weights;
}

/**
 * Whether `asked` differs from `current` in nothing but its weights, and options that it leaves out.
 * @internal
 */
export function onlyReweights(asked: Cue, current: Cue): boolean {
  const {
    clips,
    next,
    repeat = next === undefined ? undefined : 1,
    direction = "normal",
    sync = true,
  } = current;
  return (
    asked.clips.length === clips.length &&
    asked.clips.every((name, index) => name === clips[index] || clips.includes(name)) &&
    (asked.repeat ?? repeat) === repeat &&
    (asked.next ?? next) === next &&
    (asked.direction ?? direction) === direction &&
    (asked.sync ?? sync) === sync
  );
}

/** @internal */
export function blendedNames(weights: Readonly<Record<string, number>>): string[] {
  const names = typeof weights === "object" && weights !== null ? Object.keys(weights) : [];
  return names.length > 0
    ? names
    : refuse("the weights", "an object such as { walk: 0.3, run: 0.7 }", weights);
}
