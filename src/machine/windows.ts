// When a playhead is between a transition's `at` and its `until`. It is worked out from the playhead's line.
import type { TransitionSpec } from "../model/machine-spec.js";
import type { MixableClip } from "../playback/mix.js";
import { timeReaching } from "../playback/next-wake.js";
import {
  exactPositionAt,
  nowOf,
  PAUSED,
  type Playhead,
  STOPPED,
  speedOf,
  toClockTime,
} from "../playback/playhead.js";
import type { Schedule } from "../playback/schedule.js";
import { EPSILON, ONE_STEP } from "../time/cursor.js";
import { roundUp } from "../time/ticks.js";

const knownEvents = new WeakMap<MixableClip, ReadonlyMap<string, readonly number[]>>();
const [START, END, NEVER] = [[0], [1], []];

/** Where each named event comes in a pass of a clip, as rising fractions. */
export function eventsOf(clip: MixableClip): ReadonlyMap<string, readonly number[]> {
  let events = knownEvents.get(clip);
  if (events === undefined) {
    const byName = new Map<string, number[]>();
    for (const { at, describe } of clip.passEvents(false).toSorted((first, second) => first.at - second.at)) {
      const event = describe(0);
      if (event.type === "event") {
        byName.set(event.name, byName.get(event.name) ?? []);
        byName.get(event.name)?.push(at / clip.period || 0);
      }
    }
    events = byName;
    knownEvents.set(clip, events);
  }
  return events;
}

/** The milliseconds of one pass of a schedule's first clip. */
export function passOf({ mixes: [mix] }: Schedule<MixableClip>): number {
  return mix.length < Infinity ? mix.length : mix.direct?.period || mix.lead.passes.duration;
}

/** How far a playhead is through its pass, from 0 to 1. A loop that has just completed one is at 0. */
export function phaseOf(head: Playhead): number {
  const { schedule } = head;
  const pass = passOf(schedule);
  const position = exactPositionAt(head, nowOf(head)) - schedule.origin;
  const period = schedule.loopLength || pass;
  const laps = schedule.loopsBackward ? Math.floor((position + slackOf(head)) / period) : 0;
  const within = position - laps * period;
  return within <= slackOf(head) ? 0 : Math.min(within / pass, 1);
}

/** How far rounding may have taken a playhead from the position at which its clock was to stop. */
export function slackOf(head: Playhead): number {
  const pace = Math.abs(speedOf(head)) * (head.localClock?.rate ?? 1);
  return (2 * EPSILON + 2 * ONE_STEP * Math.abs(head.clock?.now || 0)) * Math.max(pace, 1);
}

function fractionsOf(moment: number | string, clip: MixableClip, end: readonly number[]): readonly number[] {
  return typeof moment === "number"
    ? [moment]
    : moment === "end"
      ? end
      : (eventsOf(clip).get(moment) ?? NEVER);
}

/** The first time of its clock, from `now` on, at which a playhead is in a window. `Infinity` if it never is. */
export function opensAt(head: Playhead, { at, until }: TransitionSpec, now: number): number {
  const { schedule, flags } = head;
  if (flags & STOPPED) {
    return Infinity;
  }
  const { tick, origin, loopsBackward: loops } = schedule;
  const { clip } = schedule.mixes[0].lead;
  const way = speedOf(head) < 0 ? -1 : 1;
  const pass = passOf(schedule);
  const period = schedule.loopLength || pass;
  const slack = slackOf(head);
  const exact = exactPositionAt(head, nowOf(head));
  // A clip that has ended stays at its end.
  const position = loops ? exact : Math.min(Math.max(exact, origin), roundUp(origin + pass, tick));
  const lap = loops ? Math.floor((position - origin) / period) : 0;
  const end = way < 0 && !loops ? START : END;
  const closings = until === undefined ? undefined : fractionsOf(until, clip, END);
  let nearest = way * Infinity;
  for (const opening of at === undefined ? START : fractionsOf(at, clip, end)) {
    const closing =
      closings === undefined
        ? opening
        : (closings.find((each) => each >= opening) ?? (loops && closings.length > 0 ? closings[0] + 1 : 1));
    for (let number = loops ? lap - 2 : 0; number <= (loops ? lap + 1 : 0); number++) {
      // The pass before the start was never played, so neither its end nor a window that it left open counts.
      if (number < 0 && (opening + number === 0 || (way > 0 && position > -slack))) {
        continue;
      }
      const from = roundUp(origin + number * period + opening * pass, tick);
      const to = roundUp(origin + number * period + closing * pass, tick);
      if (position >= from - slack && position <= to + slack) {
        return now;
      }
      if (way > 0 ? from > position && from < nearest : to < position && to > nearest) {
        nearest = way > 0 ? from : to;
      }
    }
  }
  const gets = Number.isFinite(nearest) && !(flags & PAUSED) && speedOf(head) !== 0;
  return gets ? toClockTime(head, timeReaching(head, nearest)) : Infinity;
}
