// Where a player stands in its schedule, for any time on its clock. Nothing here changes it.
import { type Cursor, EPSILON } from "../time/cursor.js";
import { roundDown } from "../time/ticks.js";
import type { Alarm } from "./alarms.js";
import type { Cue } from "./cue.js";
import type { Listeners } from "./listeners.js";
import type { LocalClock } from "./local-clock.js";
import type { MixableClip } from "./mix.js";
import type { Schedule } from "./schedule.js";

// A player's row of numbers. At time SINCE of its local clock the playhead stood at BASE, and it moves at SPEED.
export const SINCE = 0;
export const BASE = 1;
export const SPEED = 2;
/** The position up to which its events have been delivered. */
export const DELIVERED = 3;
/** From here on, the row belongs to the kind of player. */
export const FIRST_OWN_COLUMN = 4;
/** Room for a sprite's seven columns of its own: its placement and `z`. */
export const ROW_LENGTH = FIRST_OWN_COLUMN + 7;

// A player's flags. The bits below these say which types of event have a listener.
export const STOPPED = 128;
export const PAUSED = 256;
/** SINCE is still the start time that `play` set, so before it the clip has not begun. */
export const FROM_PLAY = 512;
/** The events at the clip's start have not been delivered yet. */
export const UNSTARTED = 1024;
export const DISPOSED = 2048;
/** It has left a clock and is on none, so SINCE may lie far in the past. */
export const OFF_CLOCK = 4096;
/** `pause` was called, so what runs below it is held too. A stopped player can have this, and one that `seek` paused has not. */
export const HOLDS_ALL = 8192;
/** The bits from here up belong to `Delivery`. */
export const HINT_SHIFT = 14;

/** What was playing when a crossfade began. Its times are the new playhead's, so a pause or a new speed applies to both. */
export interface Crossfade<Clip extends MixableClip> {
  readonly schedule: Schedule<Clip>;
  /** Where the old playhead stood, and how far it moves for each millisecond that the new one travels. */
  readonly position: number;
  readonly rate: number;
  readonly duration: number;
  /** How much of it was over at the new playhead's SINCE. */
  elapsed: number;
  /** The crossfade that the old playhead was itself in the middle of. */
  earlier: Crossfade<Clip> | undefined;
}

/** What a playhead needs of its clock. */
export interface PlayheadClock {
  /** NaN until the first update. In a listener, it is the event's time. */
  readonly now: number;
  /** Whether an update is under way. */
  readonly isUpdating: boolean;
  /** The time that the update is heading for, or that of the latest. */
  readonly target: number;
  /** Counts the state machines that have come onto it, which gives each its rank. */
  drivers: number;
  /** Notes that a row's picture or pose may have changed. */
  touch(row: number): void;
  /** Hears of a `play` while the playhead still has its old schedule. */
  notePlay?(head: Playhead, schedule: Schedule<MixableClip>): void;
  /** Has an alarm ring at a time. `Infinity` cancels it. */
  setAlarm(alarm: Alarm, time: number): void;
  /** Lines up what has come due for a playhead, before its course changes. */
  flush(head: Playhead): void;
  /** Drops what is lined up for a playhead. */
  cancel(head: Playhead): void;
  /** Works out when a playhead next needs attention. Given `stretch`, it just multiplies the wait that is left by that. */
  plan(head: Playhead, stretch?: number): void;
}

/** A state machine's hold on a playhead. */
export interface Driver {
  /** The player's own `speed`, which the playhead's is a multiple of. */
  speed: number;
  /** SINCE is about to become this local time. */
  rebase(time: number): void;
  /** The playhead's course, its pace or its clock has changed. */
  plan(): void;
  /** Whether it is about to leave a loop at the end of a pass, so that the next never begins. */
  readonly endsLoop: boolean;
  /** The clock has gone back. */
  rewind(): void;
  dispose(): void;
}

/** The playback state of one player. */
export interface Playhead<Clip extends MixableClip = MixableClip> {
  /** The rows of all players on its clock, or else one row of its own. */
  numbers: Float64Array;
  row: number;
  clock: PlayheadClock | undefined;
  /** The time that it runs on, if that may differ from its clock's. */
  readonly localClock: LocalClock | undefined;
  flags: number;
  schedule: Schedule<Clip>;
  crossfade: Crossfade<Clip> | undefined;
  listeners: Listeners;
  driver: Driver | undefined;
  /** The schedule for some cues, in the clips as they are now. */
  scheduleFor(cues: readonly Cue[], origin: number): Schedule<Clip>;
  /** Only a layer of a `Player` has these. */
  readonly settings?: object;
  /** What a crossfade starts from. */
  readonly outgoing: Schedule<MixableClip>;
  /** Passes its speed, and whether it is paused, to what runs below it. */
  passOnPace(): void;
  /** The next time of its clock at which it must catch up, whatever its events; `Infinity` if there is none. */
  nextOwnWake(): number;
  /** Brings whatever else the player keeps, such as its place on a path, up to the clock's time. */
  catchUp(): void;
}

/** Milliseconds that are taken off the time for which a sprite stands still, to be clear of any rounding. */
export const STILL_MARGIN = 1e-3;

/** With a plain `NaN` as one of the results of `nowOf`, V8 boxes the others. */
const NO_CLOCK = { now: NaN };

/** Its local time. Every time in this file is one. */
export function nowOf({ clock, localClock }: Playhead): number {
  return clock === undefined ? NO_CLOCK.now : localClock === undefined ? clock.now : localClock.at(clock.now);
}

/** Its local time at a time of its clock. */
export function toLocalTime({ localClock }: Playhead, time: number): number {
  return localClock === undefined ? time : localClock.at(time);
}

/** The time of its clock at which it reaches a local time. */
export function toClockTime({ clock, localClock }: Playhead, time: number): number {
  return localClock === undefined || clock === undefined ? time : localClock.when(time, clock.now);
}

/** Likewise for an event that is being delivered, which has happened by now even if its local clock stands still. */
export function toEventTime(head: Playhead, time: number): number {
  return head.localClock?.rate === 0 ? (head.clock as PlayheadClock).now : toClockTime(head, time);
}

/** The local time for a `startTime`. While a local clock stands still, the start lies as far from its time. */
export function localStart(
  clock: PlayheadClock | undefined,
  local: LocalClock | undefined,
  time: number,
): number {
  if (clock === undefined || local === undefined || Number.isNaN(clock.now)) {
    return time;
  }
  return local.rate > 0 ? local.at(time) : local.at(time) + (time - clock.now);
}

export function speedOf({ numbers, row }: Playhead): number {
  return numbers[row * ROW_LENGTH + SPEED];
}

/** How far it has moved between SINCE and a time, in either direction. Below 0 before SINCE. */
export function travelAt({ numbers, row, flags }: Playhead, time: number): number {
  const elapsed = time - numbers[row * ROW_LENGTH + SINCE];
  // NaN, before the first update, fails both comparisons.
  const moves = flags & (STOPPED | PAUSED) ? elapsed < 0 && flags & FROM_PLAY : elapsed > 0 || elapsed < 0;
  return moves ? elapsed * Math.abs(numbers[row * ROW_LENGTH + SPEED]) : 0;
}

/** The position before rounding, which may be outside the schedule. */
export function exactPositionAt({ numbers, row, flags }: Playhead, time: number): number {
  const at = row * ROW_LENGTH;
  const elapsed = time - numbers[at + SINCE];
  const moves = !(flags & (STOPPED | PAUSED)) && (elapsed > 0 || (elapsed < 0 && !(flags & FROM_PLAY)));
  return moves ? numbers[at + BASE] + elapsed * numbers[at + SPEED] : numbers[at + BASE];
}

/** The position that shows: rounded down to the tick, and within the schedule up to `end`. */
export function positionAt(head: Playhead, time: number, end = head.schedule.end): number {
  const { tick, start, backwardLimit } = head.schedule;
  const position = Math.min(Math.max(roundDown(exactPositionAt(head, time), tick), start), end);
  return head.flags & FROM_PLAY && speedOf(head) < 0 ? Math.min(position, backwardLimit) : position;
}

/** Whether it simply loops forwards now. Its position is then `steadyPosition`, which is far quicker to find. */
export function isLoopingForwards(head: Playhead): boolean {
  const { schedule, numbers, row, flags, crossfade } = head;
  const isRunning = schedule.steady !== undefined && !(flags & (STOPPED | PAUSED)) && crossfade === undefined;
  return (
    isRunning && numbers[row * ROW_LENGTH + SPEED] > 0 && nowOf(head) >= numbers[row * ROW_LENGTH + SINCE]
  );
}

/** Sets `cursor.time`, for a playhead that loops forwards. */
export function steadyPosition(head: Playhead, cursor: Cursor): void {
  const { numbers } = head;
  const at = head.row * ROW_LENGTH;
  cursor.time = numbers[at + BASE] + (nowOf(head) - numbers[at + SINCE]) * numbers[at + SPEED];
}

/** Forgets a crossfade that is over, and with that what it faded from. */
export function dropEndedCrossfade(head: Playhead): void {
  if (head.crossfade !== undefined && !isFadingAt(head, nowOf(head))) {
    head.crossfade = undefined;
  }
}

/** The local time at a position, at the present speed. */
export function timeAt({ numbers, row }: Playhead, position: number): number {
  const at = row * ROW_LENGTH;
  const speed = numbers[at + SPEED];
  return numbers[at + SINCE] + (speed === 0 ? 0 : (position - numbers[at + BASE]) / speed);
}

/** Where `play` puts the playhead. */
export function entryOf(head: Playhead): number {
  return speedOf(head) < 0 ? head.schedule.backwardEntry : 0;
}

/** Whether it has been given `play`, and neither an update nor a seek since. */
export function isJustPlayed(head: Playhead): boolean {
  return (head.flags & UNSTARTED) !== 0 && head.numbers[head.row * ROW_LENGTH + BASE] === entryOf(head);
}

/** Whether its start time is still to come. */
export function isWaiting(head: Playhead): boolean {
  return (
    (head.flags & FROM_PLAY) !== 0 && nowOf(head) + EPSILON < head.numbers[head.row * ROW_LENGTH + SINCE]
  );
}

/** Whether it can go no further in its direction. */
export function hasRunOut(head: Playhead): boolean {
  const { start, end, backwardQueue } = head.schedule;
  const position = positionAt(head, nowOf(head));
  const isOver =
    speedOf(head) < 0 ? position <= start + EPSILON && !backwardQueue : position >= end - EPSILON;
  return isOver && !isWaiting(head);
}

/** Whether a crossfade that `play` began shows at a time. */
export function isFadingAt(head: Playhead, time: number): boolean {
  const { crossfade } = head;
  return crossfade !== undefined && crossfade.elapsed + travelAt(head, time) < crossfade.duration;
}

/** The latest time at which it surely stands where it does now, unless it is given a command. */
export function stillUntil(head: Playhead, now: number): number {
  const { tick, start, fadesEnd } = head.schedule;
  const speed = speedOf(head);
  if (speed === 0 || (head.flags & (STOPPED | PAUSED) && !isWaiting(head))) {
    return Infinity;
  }
  if (isFadingAt(head, now)) {
    return now;
  }
  const position = positionAt(head, now, Infinity);
  if (speed < 0 ? position <= start : position >= fadesEnd) {
    return Infinity;
  }
  const spell = tick > 0 && speed > 0 ? position + tick - exactPositionAt(head, now) - STILL_MARGIN : 0;
  return spell > 0 ? now + spell / speed : now;
}

/** Likewise from now, as a time of its clock. */
export function holdsUntil(head: Playhead): number {
  const now = nowOf(head);
  const until = stillUntil(head, now);
  return until > now
    ? toClockTime(head, until)
    : head.localClock?.rate === 0
      ? Infinity
      : (head.clock?.now ?? NaN);
}
