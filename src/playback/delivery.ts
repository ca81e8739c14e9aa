import { EVENTS_PER_UPDATE } from "../base/limits.js";
import { EPSILON } from "../time/cursor.js";
import type { PlayerEvent } from "../time/events.js";
import type { Alarms } from "./alarms.js";
import { emit, LISTENED } from "./listeners.js";
import { queue, restart } from "./mixer.js";
import {
  DELIVERED,
  entryOf,
  HINT_SHIFT,
  type Playhead,
  positionAt,
  ROW_LENGTH,
  speedOf,
  timeAt,
  toEventTime,
  toLocalTime,
  UNSTARTED,
} from "./playhead.js";
import type { Rows } from "./rows.js";
import { soleEvent } from "./sole-event.js";
import { Sweep } from "./sweep.js";
import { WakeQueue } from "./wake-queue.js";

/** As many as fit in the bits of a small integer that the flags leave free. */
const HINTS = 2 ** (30 - HINT_SHIFT);

/** A queue that has grown past this, as for a first update, is not kept. */
const KEPT_WAKES = 8192;

/** What one playhead has had in this update. */
interface Tally {
  readonly head: Playhead;
  epoch: number;
  events: number;
  skipped: number;
  /** Wakes that brought no event. */
  idle: number;
  /** It has been taken to the end of the update at once, so whatever else it has due waits for the next. */
  isClosed: boolean;
}

/** An event that is lined up. It is moot once its playhead's epoch has moved on. */
interface Due {
  readonly event: PlayerEvent;
  readonly tally: Tally;
  readonly epoch: number;
}

/** What delivery needs of a clock. */
interface DeliveringClock {
  now: number;
  readonly target: number;
  readonly rows: Rows<Playhead>;
  readonly isUpdating: boolean;
  readonly alarms: Alarms | undefined;
  planWake(head: Playhead): void;
  setWake(row: number, time: number): void;
  takeUpEdits(): void;
}

/**
 * Takes a clock from one due event to the next, and calls the listeners at each. That is just what updates at those
 * very times would do, which is why the step size changes nothing.
 */
export class Delivery {
  /** Rows keep their numbers throughout an update. */
  wakes: WakeQueue;
  /** The events of the present instant, of which `next` is the first that is still to be delivered. */
  private readonly ready: Due[] = [];
  private next = 0;
  private tallies: Tally[] = [];

  constructor(private readonly clock: DeliveringClock) {
    this.wakes = new WakeQueue(clock.rows);
  }

  /** Whether a playhead's wake at a time is part of this update. */
  isInUpdate(head: Playhead, time: number): boolean {
    return (time - this.clock.target) * Math.max(Math.abs(speedOf(head)), 1) <= EPSILON;
  }

  /** Has a playhead woken in this update, if its time is within that. */
  offer(head: Playhead, time: number): void {
    if (this.isInUpdate(head, time)) {
      this.wakes.push(head.row, time);
    }
  }

  cancel(head: Playhead): void {
    const tally = this.knownTally(head);
    if (tally !== undefined) {
      tally.epoch++;
      // Between updates, what is dropped does not count towards the next one's limit.
      tally.events = this.clock.isUpdating ? tally.events : 0;
      tally.skipped = this.clock.isUpdating ? tally.skipped : 0;
    }
  }

  /** Delivers all that is due. What listeners throw is added to `failures`. */
  run(failures: unknown[]): void {
    const { ready, clock } = this;
    for (;;) {
      const alarmTime = clock.alarms?.time ?? Infinity;
      if (this.next < ready.length) {
        const { event, tally, epoch } = ready[this.next++];
        if (epoch === tally.epoch) {
          emit(tally.head, event, failures);
          clock.takeUpEdits();
        }
      } else if (this.wakes.row >= 0 && this.wakesBy(alarmTime)) {
        this.wake();
      } else if (alarmTime <= clock.target + EPSILON) {
        clock.now = Math.max(clock.now, alarmTime);
        clock.alarms?.take().ring(failures);
        clock.takeUpEdits();
      } else {
        break;
      }
    }
    ready.length = 0;
    this.next = 0;
  }

  endUpdate(): void {
    if (this.tallies.length > 0) {
      this.tallies = [];
      this.wakes = this.wakes.capacity > KEPT_WAKES ? new WakeQueue(this.clock.rows) : this.wakes;
    }
  }

  /** Lines up a playhead's events from those last delivered up to a time. */
  collect(head: Playhead, time: number, tally = this.tallyOf(head)): void {
    const at = head.row * ROW_LENGTH + DELIVERED;
    const first = (head.flags & UNSTARTED) !== 0;
    const from = first ? entryOf(head) : head.numbers[at];
    const to = positionAt(head, toLocalTime(head, time));
    head.numbers[at] = to;
    head.flags &= ~UNSTARTED;
    const isHeard = (head.flags & LISTENED) !== 0 && (first || from !== to);
    const endsLoop = isHeard && head.driver?.endsLoop === true;
    const sole =
      isHeard && !endsLoop && tally.events < EVENTS_PER_UPDATE ? soleEvent(head, from, to, first) : undefined;
    if (!isHeard || sole === null) {
      tally.idle++;
    } else if (sole !== undefined) {
      this.ready.push({ event: sole, tally, epoch: tally.epoch });
      tally.events++;
    } else {
      const { events, skipped } = new Sweep(
        head,
        from,
        to,
        first,
        EVENTS_PER_UPDATE - tally.events,
        endsLoop,
      );
      for (let index = 0; index < events.length; index++) {
        this.ready.push({ event: events[index], tally, epoch: tally.epoch });
      }
      tally.events += events.length;
      tally.skipped += skipped;
      tally.idle += Number(events.length === 0);
    }
  }

  /** Whether the soonest wake would be part of an update that ended at a time. */
  private wakesBy(time: number): boolean {
    const late = this.wakes.time - time;
    if (!(late > 0 && late <= EPSILON)) {
      return !(late > 0);
    }
    const head = this.clock.rows.members[this.wakes.row];
    return head === undefined || late * Math.abs(speedOf(head)) <= EPSILON;
  }

  /** Wakes the soonest row, unless its playhead has left, or has been given another time since. */
  private wake(): void {
    const { clock, wakes } = this;
    const { target } = clock;
    const { row, time } = wakes;
    const head = clock.rows.members[row];
    wakes.pop();
    if (head === undefined || clock.rows.wakes[row] !== time) {
      return;
    }
    const tally = this.tallyOf(head);
    if (tally.isClosed) {
      clock.setWake(row, time);
      return;
    }
    const isSpent = Math.max(tally.events, tally.idle) >= EVENTS_PER_UPDATE;
    if (isSpent && time < target) {
      clock.setWake(row, target);
      this.offer(head, target);
      return;
    }
    // The clock never goes back for an event that was overdue when the update began.
    clock.now = clock.now > time ? clock.now : time;
    head.catchUp();
    if (clock.rows.wakes[row] !== time) {
      return;
    }
    this.collect(head, time, tally);
    const local = toLocalTime(head, time);
    if (isSpent || (tally.skipped > 0 && time >= target)) {
      this.close(head, tally, local);
    }
    const { backwardQueue } = head.schedule;
    if (backwardQueue !== undefined && positionAt(head, local) <= backwardQueue.from + EPSILON) {
      this.takeOver(head, tally, Math.min(timeAt(head, backwardQueue.from), local));
    }
    clock.planWake(head);
    if (tally.skipped > 0 && !tally.isClosed) {
      clock.setWake(row, target);
      this.offer(head, target);
    }
  }

  private close(head: Playhead, tally: Tally, time: number): void {
    tally.isClosed = true;
    if (tally.skipped > 0) {
      const position = positionAt(head, time);
      const { name: clip } = head.schedule.spanAt(position).mix;
      this.ready.push({
        event: {
          type: "skipped",
          time: toEventTime(head, timeAt(head, position)),
          clip,
          count: tally.skipped,
        },
        tally,
        epoch: tally.epoch,
      });
    }
  }

  /** Starts the first cue of a backward queue. The last events of the clip before it are still delivered. */
  private takeOver(head: Playhead, tally: Tally, time: number): void {
    const [first, ...rest] = head.schedule.backwardQueue?.cues ?? [];
    const { epoch } = tally;
    restart(head, first, time);
    for (const cue of rest) {
      queue(head, cue);
    }
    tally.epoch = epoch;
  }

  private tallyOf(head: Playhead): Tally {
    let tally = this.knownTally(head);
    if (tally === undefined) {
      tally = { head, epoch: 0, events: 0, skipped: 0, idle: 0, isClosed: false };
      const hint = (this.tallies.push(tally) - 1) % HINTS;
      head.flags = (head.flags & ((1 << HINT_SHIFT) - 1)) | (hint << HINT_SHIFT);
    }
    return tally;
  }

  /** A playhead's flags remember where its tally was put, which is far quicker than a map. They may be out of date. */
  private knownTally(head: Playhead): Tally | undefined {
    for (let index = head.flags >> HINT_SHIFT; index < this.tallies.length; index += HINTS) {
      if (this.tallies[index].head === head) {
        return this.tallies[index];
      }
    }
    return undefined;
  }
}
