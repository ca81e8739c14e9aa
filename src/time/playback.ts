import { finite, knownOptions, oneOf } from "../base/arguments.js";
import { CelworkError } from "../base/errors.js";
import { Cursor, EPSILON } from "./cursor.js";
import { EVENT_TYPES, type EventType, type PlayerEvents } from "./events.js";
import { type DueEvent, Listeners } from "./listeners.js";
import type { Cue, Schedule, TimedClip } from "./schedule.js";

export type PlayState = "stopped" | "playing" | "paused" | "finished";

export interface PlayOptions {
  /**
   * When the clip starts, on the clock that `update` is given; until then it waits on its first picture.
   * Default: the time of the latest update, or else of the next one.
   */
  readonly startTime?: number;
}

/** The time that a group of players shares. Both times are NaN until there has been such an update. */
export interface Clock {
  readonly now: number;
  readonly previous: number;
  readonly cursor: Cursor;
  readonly due: DueEvent[];
  /** Set by a player whose picture may have changed. */
  changed: boolean;
}

// The playhead is a line: at clock time SINCE it stood at BASE, and it moves at SPEED.
const SINCE = 0;
const BASE = 1;
const SPEED = 2;
/** The first slot of `numbers` that is free for a subclass. */
export const FIRST_OWN_SLOT = 3;

const STOPPED = 1;
const PAUSED = 2;
/** The line is still the one that `play` drew, so before SINCE the clip has not begun. */
const FROM_PLAY = 4;
/** No update has delivered the events at the clip's start yet. */
const FRESH = 8;
const DISPOSED = 16;
/** It has left a clock and is on none, so SINCE may lie far in the past. */
const ADRIFT = 32;

/** The playhead that every kind of player has: what it plays, where it is, and what it tells listeners. */
export abstract class Playback {
  /**
   * A fraction in a field of its own takes 24 bytes, and one in an array 8, so they all live here.
   * @internal
   */
  protected readonly numbers: number[];
  /** @internal */
  protected schedule: Schedule<TimedClip>;
  /** @internal */
  protected clock: Clock | undefined;
  private flags = STOPPED;
  private listeners: Listeners | undefined;

  /** @internal */
  constructor(schedule: Schedule<TimedClip>, ownNumbers: readonly number[]) {
    this.numbers = [NaN, 0, 1].concat(ownNumbers);
    this.schedule = schedule;
    // Set now, so that every player has the same shape.
    this.clock = undefined;
    this.listeners = undefined;
  }

  /**
   * The schedule for some cues. A name that the data lacks is an error if it is the last, newly asked for.
   * @internal
   */
  protected abstract scheduleFor(cues: readonly Cue[], origin: number): Schedule<TimedClip>;

  /** Plays a clip from its start, or from its end if `speed` is negative. Default: the data's default clip. */
  play(clip?: string, options: PlayOptions = {}): void {
    this.checkAlive();
    knownOptions(options, ["startTime"]);
    const since = options.startTime === undefined ? this.now : finite(options.startTime, "startTime");
    this.schedule = this.scheduleFor([{ name: this.checkedName(clip), loops: 1 }], 0);
    this.numbers[SINCE] = since;
    this.numbers[BASE] = this.entry;
    this.flags = FROM_PLAY | FRESH;
    this.touch();
  }

  /**
   * The name to play for what the user asked for. Throws if there is no such clip.
   * @internal
   */
  protected abstract checkedName(clip: string | undefined): string;

  /**
   * Plays a clip when the current one, and any queued before, has ended. An endless clip first completes its
   * loop. A player that is stopped or finished starts at once.
   */
  queue(clip: string): void {
    this.checkAlive();
    if (this.flags & STOPPED || (this.hasRunOut && !(this.flags & FRESH))) {
      this.startOver(clip);
      return;
    }
    const name = this.checkedName(clip);
    const { cues, origin } = this.schedule.cuesThen(name, this.time);
    this.changeCourse(this.scheduleFor(cues, origin), this.speed);
  }

  /** Goes back to the first picture of the clip that was played, stays there and forgets the queue. */
  stop(): void {
    this.checkAlive();
    this.schedule = this.scheduleFor([{ name: this.schedule.played, loops: 1 }], 0);
    this.numbers[SINCE] = this.now;
    this.numbers[BASE] = 0;
    this.flags = STOPPED;
    this.touch();
  }

  pause(): void {
    if (!(this.flags & (STOPPED | PAUSED))) {
      this.rebase();
      this.flags |= PAUSED;
    }
  }

  /** Goes on from where it was paused. A stopped player starts its clip. */
  resume(): void {
    if (this.flags & STOPPED) {
      this.play(this.schedule.played || undefined);
    } else if (this.flags & PAUSED) {
      this.rebase();
      this.flags &= ~PAUSED;
    }
  }

  /** Jumps to a time since `play`, in milliseconds, and delivers no events. A stopped player becomes paused. */
  seek(time: number): void {
    this.checkAlive();
    this.moveTo(finite(time, "time"));
    this.flags = (this.flags & ADRIFT) | (this.flags & (STOPPED | PAUSED) ? PAUSED : 0);
  }

  /** 1 is the data's own pace, and a negative speed runs backwards. A change takes effect from the latest update. */
  get speed(): number {
    return this.numbers[SPEED];
  }

  set speed(speed: number) {
    if (finite(speed, "speed") === this.numbers[SPEED]) {
      return;
    }
    if (!this.isJustPlayed) {
      this.rebase();
    }
    this.changeCourse(this.schedule, speed);
  }

  /** The playhead, in milliseconds since `play`, as of the latest update. `seek` takes the same scale. */
  get time(): number {
    const cursor = this.cursorAtNow();
    this.position(cursor);
    return cursor.time;
  }

  /** The name of the clip under the playhead, which `next` and `queue` move on. */
  get clip(): string {
    const cursor = this.cursorAtNow();
    this.position(cursor);
    return this.schedule.locate(cursor).name;
  }

  get state(): PlayState {
    if (this.flags & (STOPPED | PAUSED)) {
      return this.flags & STOPPED ? "stopped" : "paused";
    }
    return this.hasRunOut ? "finished" : "playing";
  }

  /**
   * Listens to one type of event, and returns the function that unsubscribes.
   * @example player.on("event", ({ name }) => sounds.play(name));
   */
  on<Type extends EventType>(type: Type, listener: (event: PlayerEvents[Type]) => void): () => void {
    this.checkAlive();
    oneOf(type, EVENT_TYPES, "the event type");
    if (typeof listener !== "function") {
      throw new CelworkError("invalid-argument", "a listener must be a function");
    }
    this.listeners ??= new Listeners();
    return this.listeners.add(type, listener);
  }

  /** Stops for good and drops all listeners. */
  dispose(): void {
    this.listeners?.clear();
    this.listeners = undefined;
    this.flags = STOPPED | DISPOSED;
  }

  /**
   * Puts the player on another clock, or on none. Its line stays the same.
   * @internal
   */
  setClock(clock: Clock | undefined): void {
    if (this.clock !== undefined) {
      this.rebase();
    }
    const drifts = clock === undefined && !Number.isNaN(this.now);
    this.flags = drifts ? this.flags | ADRIFT : this.flags & ~ADRIFT;
    this.clock = clock;
    if (Number.isNaN(this.numbers[SINCE])) {
      this.numbers[SINCE] = this.now;
    }
  }

  /**
   * Follows the clock to its new time: notes whether the playhead moved, and collects the events it passed.
   * @internal
   */
  advance(clock: Clock): void {
    const { numbers, listeners, schedule } = this;
    if (Number.isNaN(clock.previous) && Number.isNaN(numbers[SINCE])) {
      numbers[SINCE] = clock.now;
    }
    if (
      this.flags & (STOPPED | PAUSED) ||
      (clock.changed && listeners === undefined && !(this.flags & FRESH))
    ) {
      return;
    }
    const { cursor } = clock;
    cursor.time = clock.previous;
    this.position(cursor);
    const from = cursor.time;
    cursor.time = clock.now;
    this.position(cursor);
    const to = cursor.time;
    clock.changed ||= from !== to;

    const begins = this.flags & FRESH || (this.flags & FROM_PLAY && clock.previous < numbers[SINCE]);
    if (begins && this.isWaiting) {
      return;
    }
    this.flags &= ~FRESH;
    // A clock that goes back is a seek, and delivers nothing.
    if (listeners === undefined || (!begins && (from === to || clock.now < clock.previous))) {
      return;
    }
    const known = listeners.quietIn === schedule && listeners.quietBackward === numbers[SPEED] < 0;
    const quiet = Math.min(from, to) > listeners.quietFrom && Math.max(from, to) < listeners.quietUntil;
    if (begins || !known || !quiet) {
      this.collectEvents(listeners, begins ? this.entry : from, to, Boolean(begins), clock.due);
    }
  }

  private collectEvents(
    listeners: Listeners,
    from: number,
    to: number,
    first: boolean,
    due: DueEvent[],
  ): void {
    if (listeners.isEmpty) {
      this.listeners = undefined;
      return;
    }
    const [since, base, speed] = this.numbers;
    const timeAt = (position: number): number => (speed === 0 ? since : since + (position - base) / speed);
    listeners.collect(this.schedule, { from, to, first, backward: speed < 0, timeAt }, due);
  }

  /**
   * Turns the clock time in `cursor.time` into the playhead's position, rounded to the tick and kept in range.
   * @internal
   */
  protected position(cursor: Cursor): void {
    this.exactPosition(cursor);
    const { tick, start, end } = this.schedule;
    const position = tick > 0 ? Math.floor((cursor.time + EPSILON) / tick) * tick : cursor.time;
    cursor.time = Math.min(Math.max(position, start), end);
  }

  private exactPosition(cursor: Cursor): void {
    const { numbers, flags } = this;
    // NaN, before the first update, fails both comparisons.
    const elapsed = cursor.time - numbers[SINCE];
    const moves = !(flags & (STOPPED | PAUSED)) && (elapsed > 0 || (elapsed < 0 && !(flags & FROM_PLAY)));
    cursor.time = moves ? numbers[BASE] + elapsed * numbers[SPEED] : numbers[BASE];
  }

  /**
   * Looks its clips up again in other data, and goes on from the same time or starts over.
   * @internal
   */
  protected reschedule(keepsTime: boolean): void {
    const { cues, origin } = this.schedule;
    if (keepsTime) {
      this.changeCourse(this.scheduleFor(cues, origin), this.speed);
    } else if (this.flags & STOPPED) {
      this.stop();
    } else {
      this.startOver(this.scheduleFor(cues.slice(0, 1), 0).cues[0].name || undefined);
    }
  }

  /** Like `play`, but a paused player stays paused. */
  private startOver(clip: string | undefined): void {
    const paused = this.flags & PAUSED;
    this.play(clip);
    this.flags |= paused;
  }

  /** Until the first update after `play`, the result is as if the change had come before `play`. */
  private changeCourse(schedule: Schedule<TimedClip>, speed: number): void {
    const { isJustPlayed, entry } = this;
    this.schedule = schedule;
    this.numbers[SPEED] = speed;
    if (isJustPlayed) {
      this.numbers[BASE] = this.entry;
    } else if (this.entry !== entry) {
      // The playhead never stood at the new entry, so nothing is due from there.
      this.flags &= ~FRESH;
    }
    this.touch();
  }

  /**
   * Swaps in a schedule of like clips, such as those of another heading, at the same phase of the same span.
   * @internal
   */
  protected keepPhaseIn(schedule: Schedule<TimedClip>): void {
    const { isJustPlayed } = this;
    const position = this.restingPosition();
    const staysOver = this.time >= this.schedule.end - EPSILON && schedule.end < Infinity;
    const target = staysOver ? Infinity : schedule.samePhaseAs(this.schedule, position);
    this.changeCourse(schedule, this.speed);
    if (!isJustPlayed && !(this.flags & STOPPED) && target !== position) {
      this.moveTo(target);
    }
  }

  /** @internal */
  protected touch(): void {
    if (this.clock !== undefined) {
      this.clock.changed = true;
    }
  }

  /** @internal */
  checkAlive(): void {
    if (this.flags & DISPOSED) {
      throw new CelworkError("disposed", "this player was disposed; make a new one");
    }
  }

  private cursorAtNow(): Cursor {
    const cursor = new Cursor();
    cursor.time = this.now;
    return cursor;
  }

  /** Starts a new line from the playhead's place, so that a change of pace applies only from now. */
  private rebase(): void {
    if (!this.isWaiting) {
      this.setLine(this.restingPosition());
    }
  }

  private moveTo(position: number): void {
    const { start, end, tick } = this.schedule;
    this.setLine(Math.min(Math.max(position, start), roundUp(end, tick)));
    this.touch();
  }

  private setLine(position: number): void {
    this.numbers[BASE] = position;
    // NaN makes the line start when the player next has a time.
    if (!Number.isNaN(this.now) || this.flags & ADRIFT) {
      this.numbers[SINCE] = this.now;
    }
    this.flags &= ~FROM_PLAY;
  }

  /** The position before rounding to the tick. A finished player rests where it finished. */
  private restingPosition(): number {
    const cursor = this.cursorAtNow();
    this.exactPosition(cursor);
    const { start, end, tick } = this.schedule;
    return Math.min(Math.max(cursor.time, start), roundUp(end, tick));
  }

  /** Where `play` puts the playhead. */
  private get entry(): number {
    return this.numbers[SPEED] < 0 && this.schedule.end < Infinity ? this.schedule.end : 0;
  }

  /** Whether the line still starts where `play` put it, with no update since. */
  private get isJustPlayed(): boolean {
    return (this.flags & FRESH) !== 0 && this.numbers[BASE] === this.entry;
  }

  /** Whether the playhead can go no further in its direction. */
  private get hasRunOut(): boolean {
    const { start, end } = this.schedule;
    const reached = this.speed < 0 ? this.time <= start + EPSILON : this.time >= end - EPSILON;
    return reached && !this.isWaiting;
  }

  private get isWaiting(): boolean {
    return (this.flags & FROM_PLAY) !== 0 && this.now < this.numbers[SINCE];
  }

  /** @internal */
  protected get now(): number {
    return this.clock === undefined ? NaN : this.clock.now;
  }
}

/** With a tick, the end is reached only at the next multiple. */
function roundUp(time: number, tick: number): number {
  return tick > 0 ? Math.ceil((time - EPSILON) / tick) * tick : time;
}
