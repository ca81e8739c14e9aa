import type { CompiledClip } from "../compile/compiled-clip.js";
import type { ResolvedClip } from "../model/resolve-clip.js";
import type { ResolvedLayer } from "../model/timed-layer.js";
import { stepsOf } from "../paths/jumps.js";
import type { Schedule } from "../playback/schedule.js";
import { EPSILON } from "../time/cursor.js";
import { commonPeriod } from "../time/passes.js";
import type { Steps } from "../time/steps.js";
import { roundDown, roundUp } from "../time/ticks.js";
import type { Player } from "./player.js";

/** When some players, all started at time 0, change their picture, end and loop. Times are milliseconds. */
export class PlaybackTiming {
  /** When everything that happens only once is over. */
  readonly settled: number;
  /** How long the loop after that takes; 0 if nothing loops. */
  readonly period: number;
  readonly isSeamless: boolean;
  /** True if the picture only ever changes in steps, so that it has frame times of its own. */
  readonly isStepped: boolean;
  private readonly schedules: readonly Schedule<CompiledClip>[];
  /** Whether `settled` is when a later clip takes over, and not just the end of some movement within a loop. */
  private readonly hasIntro: boolean;

  constructor(players: readonly Player[]) {
    this.schedules = [...new Set(players.map((player) => player.schedule))];
    const loops = this.schedules.map(loopOf);
    const periods = loops.map((loop) => loop.period).filter((period) => period > 0);
    const common = periods.length === 0 ? 0 : commonPeriod(periods);
    this.settled = loops.reduce((latest, loop) => Math.max(latest, loop.settled), 0);
    const period = common ?? periods.reduce((longest, other) => Math.max(longest, other));
    this.period = onTicks(period, this.schedules);
    this.isSeamless = common !== undefined && loops.every((loop) => loop.isSeamless);
    this.hasIntro = this.schedules.length === 1 && loops[0].hasIntro;
    this.isStepped = this.schedules.every(
      ({ tick, mixes, longestFade }) =>
        tick > 0 || (longestFade === 0 && mixes.every(({ direct }) => direct && movesInSteps(direct.source))),
    );
  }

  /** The end of one seamless loop from `from`, or of as many as it takes to show all that happens once. */
  endFrom(from: number): number {
    const { settled, period } = this;
    if (period === 0 || (this.hasIntro && from < settled)) {
      return Math.max(settled + period, from);
    }
    return from + period * Math.max(Math.ceil((settled - from - EPSILON) / period), 1);
  }

  /** The first moment after `time` at which a stepped picture may change; `Infinity` if it never does. */
  nextStep(time: number): number {
    return this.schedules.reduce(
      (soonest, schedule) => Math.min(soonest, nextStepOf(schedule, time)),
      Infinity,
    );
  }
}

/** A tick that takes more loops than this to fit is so fine that one short step is not seen. */
const MOST_LOOPS_TO_FIT_TICK = 8;

/** As many periods as it takes to end on a tick, so that the last step of a loop is not cut short. */
function onTicks(period: number, schedules: readonly Schedule<CompiledClip>[]): number {
  const ticks = schedules.map(({ tick }) => tick).filter((tick) => tick > 0);
  const common = period > 0 ? commonPeriod([period, ...ticks]) : undefined;
  return common !== undefined && common <= period * MOST_LOOPS_TO_FIT_TICK ? common : period;
}

function loopOf(schedule: Schedule<CompiledClip>): {
  settled: number;
  period: number;
  isSeamless: boolean;
  hasIntro: boolean;
} {
  const { loopFrom, loopLength, mixes, end } = schedule;
  if (loopFrom >= 0) {
    const settled = schedule.start === -Infinity ? 0 : schedule.span(loopFrom).start;
    return { settled, period: loopLength, isSeamless: true, hasIntro: settled > 0 };
  }
  if (end < Infinity) {
    return { settled: end, period: 0, isSeamless: true, hasIntro: false };
  }
  const { mix, start } = schedule.span(mixes.length - 1);
  const { settled, period, isSeamless } = mix.direct?.source ?? {
    settled: 0,
    period: mix.period,
    isSeamless: true,
  };
  return { settled: start + settled, period, isSeamless, hasIntro: start > 0 };
}

function steppedChannels(layer: ResolvedLayer): Steps[] {
  return layer.timed.flatMap(([, cycle]) => stepsOf(cycle) ?? []);
}

export function movesInSteps({ layers, spec }: ResolvedClip): boolean {
  return (
    !spec.timeline?.duration && layers.every((layer) => steppedChannels(layer).length === layer.timed.length)
  );
}

function nextStepOf(schedule: Schedule<CompiledClip>, time: number): number {
  const { tick, end } = schedule;
  const position = roundDown(time, tick);
  if (position + EPSILON >= end) {
    return Infinity;
  }
  const {
    mix: { direct: clip },
    start,
    length,
  } = schedule.spanAt(position);
  let next = position + tick;
  if (clip !== undefined && movesInSteps(clip.source)) {
    const inClip = clip.source.layers.reduce(
      (soonest, layer) => Math.min(soonest, nextLayerStep(layer, position - start)),
      length,
    );
    next = start + inClip;
  }
  return roundUp(next, tick);
}

function nextLayerStep(layer: ResolvedLayer, clipTime: number): number {
  const { delay, freezeAt, hideAt } = layer;
  const time = clipTime - delay;
  if (time + EPSILON < 0 || time + EPSILON >= hideAt) {
    return time + EPSILON < 0 ? delay : Infinity;
  }
  const steps = steppedChannels(layer).map((channel) => channel.nextBoundary(time));
  return delay + Math.min(hideAt, ...steps.filter((boundary) => boundary <= freezeAt + EPSILON));
}
