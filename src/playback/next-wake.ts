import { EPSILON, ONE_STEP } from "../time/cursor.js";
import { roundDown, roundUp } from "../time/ticks.js";
import { LISTENED } from "./listeners.js";
import {
  DELIVERED,
  exactPositionAt,
  PAUSED,
  type Playhead,
  ROW_LENGTH,
  SINCE,
  STOPPED,
  speedOf,
  timeAt,
  toClockTime,
  UNSTARTED,
} from "./playhead.js";

/**
 * The time at which a playhead next needs its clock's attention: to begin, to deliver an event that has a listener,
 * or to go on to another clip. `Infinity` if it never does.
 */
export function nextWake(head: Playhead): number {
  const { flags, numbers, row } = head;
  const speed = speedOf(head);
  if (flags & (STOPPED | PAUSED)) {
    return Infinity;
  }
  if (flags & UNSTARTED) {
    return toClockTime(head, numbers[row * ROW_LENGTH + SINCE]);
  }
  return speed === 0 ? Infinity : Math.min(toClockTime(head, nextEventTime(head, speed)), head.nextOwnWake());
}

function nextEventTime(head: Playhead, speed: number): number {
  const { flags, schedule, numbers, row } = head;
  if (!(flags & LISTENED) && schedule.backwardQueue === undefined) {
    return Infinity;
  }
  const delivered = numbers[row * ROW_LENGTH + DELIVERED];
  const { tick } = schedule;
  let position: number;
  if (speed > 0) {
    position = roundUp(
      Math.max(nextPosition(head, delivered), delivered + Math.abs(delivered) * ONE_STEP),
      tick,
    );
  } else {
    position = Math.min(previousPosition(head, delivered), delivered - Math.abs(delivered) * ONE_STEP);
    position = tick > 0 ? roundDown(position, tick) + tick - 2 * EPSILON : position;
  }
  return timeReaching(head, position);
}

/** The first local time at which a playhead that moves has reached a position. */
export function timeReaching(head: Playhead, position: number): number {
  const time = timeAt(head, position);
  // On a clock with large times, such as `Date.now()`, the nearest time may fall just short of the position.
  const isShort = (position - exactPositionAt(head, time)) * Math.sign(speedOf(head)) > EPSILON / 4;
  return isShort ? time + Math.abs(time) * ONE_STEP : time;
}

function nextPosition({ schedule, flags }: Playhead, delivered: number): number {
  if (delivered >= schedule.end - EPSILON) {
    return Infinity;
  }
  const span = schedule.steady === undefined ? schedule.spanAt(delivered) : undefined;
  const all = (span?.mix ?? schedule.mixes[0]).series(false);
  const start = span === undefined ? 0 : span.start;
  let next = span === undefined ? Infinity : span.length;
  for (let index = 0; index < all.length; index++) {
    if (all[index].bit & flags && !(all[index].beforeStart && delivered - start > 2 * EPSILON)) {
      next = Math.min(next, all[index].timeOf(all[index].rank(delivered - start + EPSILON)));
    }
  }
  return start + next;
}

/** Backwards, a moment is due on reaching it, and a step or another clip only just past its edge. */
function previousPosition({ schedule, flags }: Playhead, delivered: number): number {
  if (delivered <= schedule.start + EPSILON) {
    return schedule.backwardQueue === undefined ? -Infinity : schedule.start;
  }
  const { mix, start } = schedule.spanAt(delivered);
  const time = delivered - start;
  let previous = time + EPSILON < 0 ? -Infinity : -2 * EPSILON;
  for (const series of mix.series(true)) {
    if (series.bit & flags) {
      const last = series.timeOf(series.rank(time + (series.instant ? -EPSILON : EPSILON)) - 1);
      previous = Math.max(previous, series.instant ? last : last - 2 * EPSILON);
    }
  }
  return Math.max(start + previous, schedule.start);
}
