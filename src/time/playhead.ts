import { finite, refuse } from "../base/arguments.js";
import { CelworkError } from "../base/errors.js";
import { Cursor, EPSILON } from "./cursor.js";
import type { Delivery } from "./delivery.js";
import type { Schedule, TimedClip } from "./schedule.js";

/** A player is "stopped" when new and after `stop`, and "finished" once its last clip has run out. */
export type PlayState = "stopped" | "playing" | "paused" | "finished";

/**
 * The time that a group of players shares. Both times are NaN until there has been such an update.
 * @internal
 */
export interface Clock {
  readonly now: number;
  readonly previous: number;
  readonly cursor: Cursor;
  readonly delivery: Delivery;
  /** Set by a player whose picture may have changed. */
  changed: boolean;
  /** Set by a player that has come or gone, or is to start or stop coasting, so that the next update advances them all. */
  regroups: boolean;
}

// The playhead is a line: at clock time SINCE it stood at BASE, and it moves at SPEED.
export const SINCE = 0;
export const BASE = 1;
export const SPEED = 2;
/** The first slot of `numbers` that is free for a subclass. */
export const FIRST_OWN_SLOT = 3;

export const STOPPED = 1;
export const PAUSED = 2;
/** The line is still the one that `play` drew, so before SINCE the clip has not begun. */
export const FROM_PLAY = 4;
/** No update has delivered the events at the clip's start yet. */
export const FRESH = 8;
export const DISPOSED = 16;
/** It has left a clock and is on none, so SINCE may lie far in the past. */
export const ADRIFT = 32;
/** It has finished, so it needs no attention until it is touched or the clock goes back. */
export const AT_REST = 64;
/** It moves on for ever and nobody listens, so its clock need not advance it until it is given a command. */
export const COASTING = 128;
/** Its picture may differ from the one that was last composed. */
export const STALE = 256;
/** The bits of `flags` from here up are a subclass's own, and no command changes them. */
export const FIRST_OWN_BIT = 9;

/** Where a player stands in its schedule, for any time on its clock. */
export abstract class Playhead {
  /**
   * A fraction in a field of its own takes 24 bytes, and one in an array 8, so they all live here, from `at` on.
   * In a large crowd the array is one that all share with a kernel.
   * @internal
   */
  protected numbers: number[] | Float64Array;
  /** @internal */
  protected at = 0;
  /** @internal */
  protected schedule: Schedule<TimedClip>;
  /** @internal */
  protected clock: Clock | undefined = undefined;
  /** @internal */
  protected flags = STOPPED;

  /** @internal */
  constructor(schedule: Schedule<TimedClip>, ownNumbers: readonly number[]) {
    this.numbers = [NaN, 0, 1].concat(ownNumbers);
    this.schedule = schedule;
  }

  /** 1 is the data's own pace, and a negative speed runs backwards. A change takes effect from the latest update. */
  get speed(): number {
    return this.numbers[this.at + SPEED];
  }

  set speed(speed: number) {
    if (finite(speed, "speed") === this.numbers[this.at + SPEED]) {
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

  /** The name of the clip under the playhead, which `next` and `queue` move on. Never an alias: see `isPlaying`. */
  get clip(): string {
    const cursor = this.cursorAtNow();
    this.position(cursor);
    return this.schedule.locate(cursor).name;
  }

  /** As of the latest update. */
  get state(): PlayState {
    if (this.flags & (STOPPED | PAUSED)) {
      return this.flags & STOPPED ? "stopped" : "paused";
    }
    return this.hasRunOut ? "finished" : "playing";
  }

  /**
   * Whether `state` is "playing", and the clip under the playhead has this name or alias.
   * @example if (!hero.isPlaying("walk")) hero.play("walk");
   */
  isPlaying(clip: string): boolean {
    if (typeof clip !== "string") {
      refuse("the clip", "a name", clip);
    }
    return this.state === "playing" && this.answersTo(clip);
  }

  /**
   * Whether the clip under the playhead goes by a name.
   * @internal
   */
  protected answersTo(name: string): boolean {
    return this.clip === name;
  }

  /**
   * Puts the player on another clock, or on none. Its line stays the same.
   * @internal
   */
  setClock(clock: Clock | undefined): void {
    if (this.clock !== undefined) {
      this.rebase();
      this.clock.regroups = true;
    }
    if (clock !== undefined) {
      clock.regroups = true;
    }
    this.flags &= ~COASTING;
    const drifts = clock === undefined && !Number.isNaN(this.now);
    this.flags = drifts ? this.flags | ADRIFT : this.flags & ~ADRIFT;
    this.clock = clock;
    if (Number.isNaN(this.numbers[this.at + SINCE])) {
      this.numbers[this.at + SINCE] = this.now;
    }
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
    if (this.numbers[this.at + SPEED] < 0 && this.flags & FROM_PLAY) {
      cursor.time = Math.min(cursor.time, this.schedule.backwardLimit);
    }
  }

  private exactPosition(cursor: Cursor): void {
    const { numbers, at, flags } = this;
    // NaN, before the first update, fails both comparisons.
    const elapsed = cursor.time - numbers[at + SINCE];
    const moves = !(flags & (STOPPED | PAUSED)) && (elapsed > 0 || (elapsed < 0 && !(flags & FROM_PLAY)));
    cursor.time = moves ? numbers[at + BASE] + elapsed * numbers[at + SPEED] : numbers[at + BASE];
  }

  /**
   * Until the first update after `play`, the result is as if the change had come before `play`.
   * @internal
   */
  protected changeCourse(schedule: Schedule<TimedClip>, speed: number): void {
    const { isJustPlayed, entry } = this;
    this.schedule = schedule;
    this.numbers[this.at + SPEED] = speed;
    if (isJustPlayed) {
      this.numbers[this.at + BASE] = this.entry;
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
  protected setFlags(flags: number): void {
    this.stopCoasting();
    this.flags = ((this.flags >> FIRST_OWN_BIT) << FIRST_OWN_BIT) | flags;
    this.touch();
  }

  /**
   * Notes that its course may have changed.
   * @internal
   */
  protected touch(): void {
    this.stopCoasting();
    this.touchPicture();
  }

  /** @internal */
  protected stopCoasting(): void {
    if (this.flags & COASTING && this.clock !== undefined) {
      this.flags = (this.flags & ~COASTING) | STALE;
      this.clock.regroups = true;
      // In a listener, the clock has moved on and has yet to count that as a change.
      this.clock.changed = true;
    }
  }

  /** @internal */
  protected touchPicture(): void {
    this.flags = (this.flags | STALE) & ~AT_REST;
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

  /**
   * Sets `cursor.time` to `now`. One expression for both cases would box the number.
   * @internal
   */
  protected readClock(cursor: Cursor): void {
    if (this.clock === undefined) {
      cursor.time = NaN;
    } else {
      cursor.time = this.clock.now;
    }
  }

  private cursorAtNow(): Cursor {
    const cursor = new Cursor();
    this.readClock(cursor);
    return cursor;
  }

  /**
   * Starts a new line from the playhead's place, so that a change of pace applies only from now.
   * @internal
   */
  protected rebase(): void {
    if (!this.isWaiting) {
      this.setLine(this.restingPosition());
    }
  }

  /** @internal */
  protected moveTo(position: number): void {
    const { start, end, tick } = this.schedule;
    this.setLine(Math.min(Math.max(position, start), roundUp(end, tick)));
    this.touch();
  }

  private setLine(position: number): void {
    this.numbers[this.at + BASE] = position;
    // NaN makes the line start when the player next has a time.
    if (!Number.isNaN(this.now) || this.flags & ADRIFT) {
      this.numbers[this.at + SINCE] = this.now;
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

  /**
   * Where `play` puts the playhead.
   * @internal
   */
  protected get entry(): number {
    return this.numbers[this.at + SPEED] < 0 ? this.schedule.backwardEntry : 0;
  }

  /**
   * Whether the line still starts where `play` put it, with no update since.
   * @internal
   */
  protected get isJustPlayed(): boolean {
    return (this.flags & FRESH) !== 0 && this.numbers[this.at + BASE] === this.entry;
  }

  /**
   * Whether the playhead can go no further in its direction.
   * @internal
   */
  protected get hasRunOut(): boolean {
    const { start, end } = this.schedule;
    const reached = this.speed < 0 ? this.time <= start + EPSILON : this.time >= end - EPSILON;
    return reached && !this.isWaiting;
  }

  /** @internal */
  protected get isWaiting(): boolean {
    return (this.flags & FROM_PLAY) !== 0 && this.now < this.numbers[this.at + SINCE];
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
