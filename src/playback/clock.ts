import { finite } from "../base/arguments.js";
import { CelworkError } from "../base/errors.js";
import { EPSILON } from "../time/cursor.js";
import { type Alarm, Alarms } from "./alarms.js";
import { Delivery } from "./delivery.js";
import { rebase } from "./mixer.js";
import { nextWake } from "./next-wake.js";
import {
  DELIVERED,
  FROM_PLAY,
  isWaiting,
  localStart,
  nowOf,
  OFF_CLOCK,
  type Playhead,
  type PlayheadClock,
  positionAt,
  ROW_LENGTH,
  SINCE,
  speedOf,
  toLocalTime,
  UNSTARTED,
} from "./playhead.js";
import { BLOCK_BITS, CHANGED, RATE_AWAY, Rows } from "./rows.js";

/** What a clock needs of a player. */
export interface ClockMember extends Playhead {
  /** Called for each watched member once all have reached the update's time. It may run users' code. */
  afterUpdate(): void;
}

/** The time that a stage or a crowd shares, and the players on it. */
export class Clock<Member extends ClockMember> implements PlayheadClock {
  /** NaN until the first update. In a listener, it is the event's time. */
  now = NaN;
  isUpdating = false;
  /** The time that the update is heading for, or that of the latest. */
  target = NaN;
  /** The time of the first update, or of the latest that went back. */
  jumpedTo = NaN;
  /** Set when a member's picture or pose may have changed. Whoever draws or poses them clears it. */
  changed = true;
  readonly rows = new Rows<Member>();
  alarms: Alarms | undefined = undefined;
  drivers = 0;
  /** The members that need a call at every update, such as those that follow a path. */
  protected watched: Set<Member> | undefined = undefined;
  /** No row's wake is earlier than this. */
  private soonest = Infinity;
  private madeDelivery: Delivery | undefined = undefined;

  /** Takes a player that is on no clock. Its start time stays the same, so it gets any events that it has missed. */
  add(member: Member): void {
    const rateAway = member.numbers[RATE_AWAY] ?? 1;
    this.rows.add(member, !this.isUpdating);
    member.clock = this;
    member.flags &= ~OFF_CLOCK;
    this.join(member);
    this.begin(member, rateAway);
    this.touch(member.row);
  }

  remove(member: Member): void {
    member.catchUp();
    rebase(member);
    const rate = member.localClock?.rate ?? 1;
    const at = member.row * ROW_LENGTH + SINCE;
    // Off a clock, its start is kept on the time that `update` is given.
    const wait = member.numbers[at] - nowOf(member);
    member.numbers[at] += this.now - nowOf(member) + wait * (1 / (rate || 1) - 1) || 0;
    member.flags |= Number.isNaN(this.now) ? 0 : OFF_CLOCK;
    member.clock = undefined;
    this.watched?.delete(member);
    this.rows.remove(member, rate);
    member.driver?.plan();
    this.changed = true;
  }

  watch(member: Member, isWatched: boolean): void {
    if (isWatched) {
      this.watched ??= new Set();
      this.watched.add(member);
    } else {
      this.watched?.delete(member);
    }
  }

  touch(row: number): void {
    this.rows.marks[row] |= CHANGED;
    this.changed = true;
  }

  /** Has an alarm ring at a time, after the players' events of that instant. `Infinity` cancels it. */
  setAlarm(alarm: Alarm, time: number): void {
    if (this.alarms !== undefined || time < Infinity) {
      this.alarms ??= new Alarms();
      this.alarms.set(alarm, time);
    }
  }

  flush(head: Playhead): void {
    if ((this.rows.wakes[head.row] - this.now) * Math.abs(speedOf(head)) <= 2 * EPSILON) {
      this.delivery.collect(head, this.now);
    }
  }

  cancel(head: Playhead): void {
    this.madeDelivery?.cancel(head);
  }

  plan(head: Playhead, stretch?: number): void {
    this.planWake(head, stretch);
    head.driver?.plan();
  }

  /** For a playhead whose course is the same as before. */
  planWake(head: Playhead, stretch?: number): void {
    const wait = this.rows.wakes[head.row] - this.now;
    const time = stretch !== undefined && wait > EPSILON ? this.now + wait * stretch : nextWake(head);
    this.setWake(head.row, time);
    if (this.isUpdating && time < Infinity) {
      this.delivery.offer(head, time);
    }
  }

  setWake(row: number, time: number): void {
    const { wakes, blockWakes } = this.rows;
    wakes[row] = time;
    // Before the first update the time may be NaN, which fails both comparisons.
    if (time < blockWakes[row >> BLOCK_BITS]) {
      blockWakes[row >> BLOCK_BITS] = time;
    }
    if (time < this.soonest) {
      this.soonest = time;
    }
  }

  /** Moves to a time, and delivers the events on the way. Returns what users' code threw. */
  advance(time: number): unknown[] {
    finite(time, "the time");
    if (this.isUpdating) {
      throw new CelworkError(
        "invalid-argument",
        "a listener cannot start another update; wait for this one to end",
      );
    }
    const failures: unknown[] = [];
    const isFirst = Number.isNaN(this.now);
    this.rows.trim();
    this.takeUpEdits();
    this.beforeUpdate();
    this.target = time;
    if (isFirst || time < this.now) {
      this.jumpTo(time, isFirst);
    }
    this.isUpdating = true;
    try {
      if (isFirst) {
        this.catchUp();
      }
      this.deliver(time, isFirst, failures);
      this.now = time;
      this.finish(failures);
    } finally {
      this.now = time;
      this.isUpdating = false;
      this.madeDelivery?.endUpdate();
    }
    return failures;
  }

  /** In a listener, brings every watched member to the event's time. */
  catchUp(): void {
    if (this.isUpdating && this.watched !== undefined) {
      for (const member of this.watched) {
        member.catchUp();
      }
    }
  }

  /** Has its members go on in their data as it is now. It runs before an update, and after each listener. */
  takeUpEdits(): void {}

  /** For a kind of clock that has more to do. */
  protected beforeUpdate(): void {}

  /** Runs for a member that has just got its row, and for each member when the time has jumped. */
  protected join(_member: Member): void {}

  /** Runs when the time has been set for the first time, or has gone back, and before any member is told. */
  protected jump(): void {}

  private get delivery(): Delivery {
    this.madeDelivery ??= new Delivery(this);
    return this.madeDelivery;
  }

  /**
   * A player that has no start time yet starts now. One that is new to a running clock has its start made local, and
   * `rateAway` is the pace that it kept while it was on none.
   */
  private begin(member: Member, rateAway: number | undefined): void {
    const { numbers } = member;
    const at = member.row * ROW_LENGTH + SINCE;
    if (Number.isNaN(numbers[at])) {
      numbers[at] = nowOf(member);
    } else if (rateAway !== undefined && member.flags & FROM_PLAY) {
      numbers[at] = localStart(this, member.localClock, numbers[at]);
    } else if (rateAway !== undefined) {
      numbers[at] += nowOf(member) - this.now + (this.now - numbers[at]) * (1 - rateAway) || 0;
    }
    this.plan(member);
  }

  /** Sets the first time, or an earlier one, which is a seek and delivers nothing. */
  private jumpTo(time: number, isFirst: boolean): void {
    this.now = time;
    this.jumpedTo = time;
    this.jump();
    for (const member of this.rows.members) {
      if (member === undefined) {
        continue;
      }
      this.join(member);
      if (!isFirst) {
        member.driver?.rewind();
        member.numbers[member.row * ROW_LENGTH + DELIVERED] = positionAt(member, toLocalTime(member, time));
        member.flags |= member.flags & FROM_PLAY && isWaiting(member) ? UNSTARTED : 0;
      }
      this.begin(member, isFirst ? 1 : undefined);
      this.touch(member.row);
    }
  }

  private deliver(time: number, isFirst: boolean, failures: unknown[]): void {
    const limit = time + EPSILON;
    if (this.soonest > limit && (this.madeDelivery ?? this.alarms) === undefined) {
      return;
    }
    const { delivery } = this;
    if (this.soonest <= limit) {
      this.offerDue(limit);
    }
    // What was started before the first update is delivered at its own time.
    this.now = isFirst ? Math.min(delivery.wakes.time, this.alarms?.time ?? time, time) : this.now;
    delivery.run(failures);
  }

  /** Offers each row whose wake is no later than a time, and finds a time that none of the others is earlier than. */
  private offerDue(limit: number): void {
    const { wakes, blockWakes, members, length } = this.rows;
    const { delivery, target } = this;
    const { wakes: queue } = delivery;
    let soonest = Infinity;
    queue.beginDue();
    for (let block = 0; block < blockWakes.length; block++) {
      if (blockWakes[block] <= limit) {
        const end = Math.min((block + 1) << BLOCK_BITS, length);
        let isIdle = true;
        for (let row = block << BLOCK_BITS; row < end; row++) {
          if (wakes[row] <= limit) {
            isIdle = false;
            if (wakes[row] <= target || delivery.isInUpdate(members[row] as Member, wakes[row])) {
              queue.addDue(row);
            }
          }
        }
        // A block with something due is likely to have more in the next update, so it keeps its early time.
        if (isIdle) {
          let first = Infinity;
          for (let row = block << BLOCK_BITS; row < end; row++) {
            first = wakes[row] < first ? wakes[row] : first;
          }
          blockWakes[block] = first;
        }
      }
      soonest = Math.min(soonest, blockWakes[block]);
    }
    this.soonest = soonest;
    queue.sortDue();
  }

  private finish(failures: unknown[]): void {
    if (this.watched === undefined) {
      return;
    }
    this.catchUp();
    for (const member of this.watched) {
      try {
        member.afterUpdate();
      } catch (error) {
        failures.push(error);
      }
    }
    this.delivery.run(failures);
  }
}
