import type { ChannelSpec, ChannelTiming, LayerSpec } from "celwork";

/** Milliseconds within which a boundary counts as reached. */
export const TIME_EPSILON = 1e-4;

/** One showing of a frame or a cell. Times are milliseconds after the layer's delay. */
export interface Step {
  /** Counted from 0, on through all passes. */
  readonly number: number;
  readonly item: number;
  readonly start: number;
  readonly end: number;
}

export interface Pass {
  readonly number: number;
  readonly start: number;
  readonly end: number;
  readonly isBackward: boolean;
}

type Direction = ChannelSpec<"playlist">["direction"];

/** The step that shows at a time of 0 or more, had the channel never stopped. */
export function stepAt({ period, times, items = [] }: ChannelTiming, time: number): Step {
  const loop = Math.floor((time + TIME_EPSILON) / period);
  const base = loop * period;
  let [low, high] = [0, times.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    [low, high] = base + times[middle] <= time + TIME_EPSILON ? [middle, high] : [low, middle - 1];
  }
  const end = base + (times[low + 1] ?? period);
  return { number: loop * times.length + low, item: items[low], start: base + times[low], end };
}

/** The steps from one time to another. Those that are shorter than `least` are joined into runs. */
export function stepsBetween(
  timing: ChannelTiming,
  from: number,
  to: number,
  least: number,
): (Step & { readonly isRun?: boolean })[] {
  const steps: (Step & { isRun?: boolean })[] = [];
  for (let time = Math.max(from, 0); time < to - TIME_EPSILON; ) {
    const step = stepAt(timing, time);
    const isRun = step.end - step.start < least;
    // Within a run, leaping keeps the work in proportion to the pixels, however many steps there are.
    const leap = time < timing.pass - TIME_EPSILON ? Math.min(time + least, timing.pass) : time + least;
    const end = Math.max(
      isRun ? Math.max(stepAt(timing, leap).start, step.end) : step.end,
      time + TIME_EPSILON,
    );
    const latest = steps.at(-1);
    if (isRun && latest?.isRun && Math.abs(time - timing.pass) > TIME_EPSILON) {
      steps[steps.length - 1] = { ...latest, end };
    } else {
      steps.push({ ...step, end, isRun });
    }
    time = end;
  }
  return steps;
}

export function startsBackward(direction: Direction): boolean {
  return direction === "reverse" || direction === "alternate-reverse";
}

export function passesBetween(timing: ChannelTiming, direction: Direction, from: number, to: number): Pass[] {
  const { pass, period, times, items } = timing;
  const turns = direction?.startsWith("alternate") === true && items?.length !== 1;
  // A stepped channel that has come back leaves out its first step.
  const skipped = turns && items !== undefined ? times[1] : 0;
  const startOf = (number: number): number => {
    if (!turns || number === 0) {
      return number * pass;
    }
    return (number >> 1) * period + (number % 2 === 1 ? pass : skipped);
  };
  const passes: Pass[] = [];
  const first = Math.max(Math.floor(from / period) - 1, 0) * (turns ? 2 : 1);
  for (let number = first; startOf(number) < to - TIME_EPSILON; number++) {
    const isBackward = (turns && number % 2 === 1) !== startsBackward(direction);
    passes.push({ number, start: startOf(number), end: startOf(number + 1), isBackward });
  }
  return passes;
}

/** The frames of a layer's first pass, in the order in which they show. */
export function playedFrames({ frames, playlist }: LayerSpec): readonly number[] {
  if (playlist?.enabled === false) {
    return [0];
  }
  const order = playlist?.order ?? [...frames.keys()];
  return startsBackward(playlist?.direction) ? order.toReversed() : order;
}

export function unplayedFrames(layer: LayerSpec): number[] {
  const played = new Set(playedFrames(layer));
  return [...layer.frames.keys()].filter((frame) => !played.has(frame));
}
