import type { ChannelSpec } from "celwork";
import { USUAL_DURATION } from "../../state/first-settings.js";
import { tidy } from "../../ui/fields/numbers.js";

// A fade, a rotation or a scale as a list of keys. Each change gives values, times and easings that agree.

export type Keys = ChannelSpec<"scale">;
export type KeyValue = Keys["values"][number];

export function evenTime(index: number, count: number): number {
  return index / Math.max(count - 1, 1);
}

export function timesOf({ values, times }: Keys): number[] {
  return times ?? values.map((_, index) => evenTime(index, values.length));
}

/** One for each stretch between two values. */
export function easesOf({ values, ease = "linear" }: Keys): string[] {
  return Array.isArray(ease) ? ease : new Array<string>(values.length - 1).fill(ease);
}

export function axesOf(value: KeyValue): [number, number] {
  return Array.isArray(value) ? value : [value, value];
}

export function isEven(time: number, index: number, count: number): boolean {
  return tidy(time) === tidy(evenTime(index, count));
}

/** With no time, the key goes as near to its even place as its neighbours allow. */
export function withTime(keys: Keys, index: number, time: number | undefined): Partial<Keys> {
  const times = timesOf(keys);
  const even = Math.min(
    Math.max(evenTime(index, times.length), times[index - 1] ?? 0),
    times[index + 1] ?? 1,
  );
  const given = time !== undefined && !isEven(time, index, times.length) ? time : even;
  return { times: shortTimes(times.with(index, given)) };
}

export function withEase(keys: Keys, index: number, ease = "linear"): Partial<Keys> {
  return { ease: shortEase(easesOf(keys).with(index, ease)) };
}

/** A key halfway to the next one, or after the last a copy of that. `mustEnd` is for a constant that starts to move. */
export function withKeyAfter(keys: Keys, index: number, mustEnd: boolean): Partial<Keys> {
  const { values } = keys;
  const [times, eases] = [timesOf(keys), easesOf(keys)];
  const shared = {
    values: values.toSpliced(index + 1, 0, halfway(values[index], values[index + 1] ?? values[index])),
    ease: shortEase(eases.toSpliced(index, 0, eases[index] ?? eases.at(-1) ?? "linear")),
    duration: keys.duration ?? USUAL_DURATION,
    repeat: keys.repeat ?? (mustEnd && values.length === 1 ? 1 : undefined),
  };
  if (index < values.length - 1) {
    return {
      ...shared,
      times: shortTimes(times.toSpliced(index + 1, 0, (times[index] + times[index + 1]) / 2)),
    };
  }
  const room = times[index] < 1 ? 1 : evenTime(index, values.length + 1);
  return { ...shared, times: shortTimes([...times.map((time) => time * room), 1]) };
}

/** The others keep their times if the file gives any, and otherwise spread evenly again. */
export function withoutKey(keys: Keys, index: number): Partial<Keys> {
  const values = keys.values.toSpliced(index, 1);
  return {
    values,
    times: keys.times && values.length > 1 ? shortTimes(keys.times.toSpliced(index, 1)) : undefined,
    ease: shortEase(easesOf(keys).toSpliced(Math.min(index, values.length - 1), 1)),
  };
}

function halfway(from: KeyValue, to: KeyValue): KeyValue {
  const [x, y] = [0, 1].map((axis) => tidy((axesOf(from)[axis] + axesOf(to)[axis]) / 2));
  return x === y ? x : [x, y];
}

/** Left out if they are even. The rest keep enough decimals to give their milliseconds back. */
export function shortTimes(times: number[]): number[] | undefined {
  const isSpread = times.every((time, index) => Math.abs(time - evenTime(index, times.length)) < 1e-9);
  return isSpread ? undefined : times.map((time) => Number(time.toFixed(12)));
}

export function shortEase(eases: string[]): Keys["ease"] {
  if (eases.some((ease) => ease !== eases[0])) {
    return eases;
  }
  return eases[0] === "linear" ? undefined : eases[0];
}
