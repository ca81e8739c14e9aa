import type { Scope } from "../../model/scope.js";
import type { KeySpec, StepKeySpec } from "../../model/timeline-spec.js";
import { type Context, tidy } from "./context.js";
import { easingOf } from "./easing.js";
import type { Animation, Tweened } from "./schema.js";

export interface TimedFrame<Frame> {
  readonly frame: Frame;
  /** In frames, as is `length`. */
  readonly start: number;
  readonly length: number;
  readonly place: Scope;
}

/** A key for several channels at once. */
export type Row = KeySpec<number[]>;

/** Turns the frames of one animation into keys. */
export class Frames {
  constructor(
    private readonly animation: Animation,
    private readonly frameRate: number,
    readonly context: Context,
  ) {}

  /** The milliseconds at which a frame starts. */
  timeOf(frame: number): number {
    return (frame * 1000 * this.animation.scale) / this.frameRate;
  }

  /** As in the runtime, each frame takes up at least one, the last one lasts to the end, and those past the end are dropped. */
  place<Frame extends { duration: number }>(frames: readonly Frame[], scope: Scope): TimedFrame<Frame>[] {
    const timed: TimedFrame<Frame>[] = [];
    const { duration: end } = this.animation;
    for (let index = 0, start = 0; index < frames.length && start <= end; index++) {
      const frame = frames[index];
      const length = index < frames.length - 1 ? frame.duration : end - start;
      timed.push({
        frame,
        start,
        length: start + length > end || frames.length === 1 ? 0 : length,
        place: scope.at(index),
      });
      start += Math.max(length, 1);
    }
    return timed;
  }

  /** Keys of a value that jumps. Those that change nothing are left out. */
  steps<Frame, Value>(
    timed: readonly TimedFrame<Frame>[],
    read: (frame: Frame, place: Scope) => Value,
  ): StepKeySpec<Value>[] {
    const keys = timed.map(({ frame, start, place }) => ({
      at: this.timeOf(start),
      value: read(frame, place),
    }));
    return keys.filter(({ value }, index) => index === 0 || value !== keys[index - 1].value);
  }

  /** `values` has a row for each frame. In a clip that repeats, the last frame tweens on to `again`. */
  rows(timed: readonly TimedFrame<Tweened>[], values: readonly number[][], again = values[0]): Row[] {
    const { playTimes } = this.animation;
    return timed.flatMap(({ frame, start, length, place }, index): Row[] => {
      const [at, value, isLast] = [this.timeOf(start), values[index], index === timed.length - 1];
      const { samples = [], ...easing } = easingOf(frame, isLast && playTimes === 1 ? 0 : length, place);
      const target = values[index + 1] ?? again;
      this.context.spend((samples.length + 1) * (value.length + 1), place);
      const between = samples.map((progress, piece) => ({
        at: this.timeOf(start + (length * (piece + 1)) / (samples.length + 1)),
        value: value.map((from, channel) => tidy(from + (target[channel] - from) * progress)),
      }));
      if (!isLast || easing.ease === "step") {
        return [isLast ? { at, value } : { at, value, ...easing }, ...between];
      }
      // A clip that ends rests on its last frame.
      const ends = playTimes === 0 ? [target] : [target, value];
      return [
        { at, value, ...easing },
        ...between,
        ...ends.map((end) => ({ at: this.timeOf(start + length), value: end })),
      ];
    });
  }
}

/** The keys of each channel, by its name. A key within a stretch that does not change is left out. */
export function splitRows<Name extends string>(
  rows: readonly Row[],
  names: readonly Name[],
): Partial<Record<Name, KeySpec[]>> {
  const channels = names.map((name, channel) => {
    const same = (index: number, other: number): boolean =>
      rows[index].value[channel] === rows[other]?.value[channel];
    const isLevel = (index: number): boolean => index === rows.length - 1 || same(index, index + 1);
    const keys = rows.flatMap(({ at, value, ...easing }, index) =>
      isLevel(index) && same(index, index - 1)
        ? []
        : [{ at, value: value[channel], ...(isLevel(index) ? {} : easing) }],
    );
    return [name, keys];
  });
  return rows.length > 0 ? Object.fromEntries(channels) : {};
}
