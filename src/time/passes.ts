import { type Cursor, EPSILON } from "./cursor.js";

/** Which way each pass runs, as in CSS. */
export type Direction = "normal" | "reverse" | "alternate" | "alternate-reverse";
export const DIRECTIONS = ["normal", "reverse", "alternate", "alternate-reverse"] as const;

/** How a movement repeats. */
export interface Repetition {
  /** The number of passes, 1 or more. Default: for ever. */
  readonly repeat?: number;
  /** Default "normal". */
  readonly direction?: Direction;
}

/** When something that repeats stops, and how soon it is back where it began. Both in milliseconds. */
export interface Cycle {
  /** `Infinity` if it never stops. */
  readonly end: number;
  readonly period: number;
}

export function alternates(direction: Direction | undefined): boolean {
  return direction === "alternate" || direction === "alternate-reverse";
}

export function startsBackward(direction: Direction | undefined): boolean {
  return direction === "reverse" || direction === "alternate-reverse";
}

/** A continuous movement that is made again and again. */
export class Passes implements Cycle {
  end = Infinity;
  period = Infinity;
  duration = Infinity;
  /** Passes in a millisecond. */
  rate = 0;
  /** 1 if it alternates, and 1 if the first pass runs backwards; else 0. */
  readonly turns: number;
  readonly firstWay: number;
  readonly lastPass: number;

  /** `duration` is the time of one pass, above 0. */
  constructor(duration: number, { repeat = Infinity, direction }: Repetition) {
    this.lastPass = repeat - 1;
    this.turns = Number(alternates(direction));
    this.firstWay = Number(startsBackward(direction));
    this.retime(duration);
  }

  /** Gives a pass another duration. Only for passes that nothing else shares. */
  retime(duration: number): void {
    this.duration = duration;
    this.rate = 1 / duration;
    this.end = duration * (this.lastPass + 1);
    this.period = duration * (1 + this.turns);
  }

  /** From `cursor.time`, sets `progress`, `slack` and `backward`. Endless passes go on before time 0. */
  locate(cursor: Cursor): void {
    const { rate } = this;
    const time = cursor.time < 0 && this.end < Infinity ? 0 : cursor.time;
    let pass = Math.floor((time + EPSILON) * rate);
    let progress = 1;
    if (pass > this.lastPass) {
      pass = this.lastPass;
    } else {
      const elapsed = time - pass * this.duration;
      progress = elapsed > 0 ? elapsed / this.duration : 0;
    }
    const backward = (pass & this.turns) ^ this.firstWay;
    cursor.progress = backward + progress * (1 - 2 * backward);
    cursor.slack = EPSILON * rate;
    cursor.backward = backward === 1;
  }
}

/** A loop that would take longer than this, in milliseconds, is not worth waiting for. */
const LONGEST_COMMON_PERIOD = 60_000;

/** The shortest time in which each of the periods fits a whole number of times, if it is a useful one. */
export function commonPeriod(periods: readonly number[]): number | undefined {
  const longestFirst = [...new Set(periods)].sort((first, second) => second - first);
  const longest = longestFirst[0];
  const mostTurns = Math.min(Math.max(LONGEST_COMMON_PERIOD / longest, 1), 1000);
  for (let turns = 1; turns <= mostTurns; turns++) {
    const candidate = longest * turns;
    // Loose enough for durations that were saved with a few decimals, such as 333.333.
    const fits = (period: number): boolean =>
      Math.abs(candidate - Math.round(candidate / period) * period) < 0.01;
    if (longestFirst.every(fits)) {
      return candidate;
    }
  }
  return undefined;
}
