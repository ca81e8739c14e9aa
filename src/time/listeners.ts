import type { EventType, PlayerEvent } from "./events.js";
import type { Schedule, TimedClip } from "./schedule.js";
import { type Move, QUIET_MARGIN, quietAround, Sweep } from "./sweep.js";

interface Subscription {
  readonly type: EventType;
  readonly listener: (event: never) => void;
  active: boolean;
}

/** An event that came due in an update, and those who wait for it. */
export interface DueEvent {
  readonly event: PlayerEvent;
  readonly listeners: Listeners;
}

/** One player's listeners. A player that has none does no work for events. */
export class Listeners {
  /** Between these positions nothing is due, so most updates need no search. */
  quietFrom = 0;
  quietUntil = 0;
  /** The schedule and the direction that the quiet stretch holds for. */
  quietIn: Schedule<TimedClip> | undefined;
  quietBackward = false;
  /** Replaced, never changed, so that a listener may subscribe during a delivery. */
  private subscriptions: readonly Subscription[] = [];

  get isEmpty(): boolean {
    return this.subscriptions.length === 0;
  }

  add(type: EventType, listener: (event: never) => void): () => void {
    const subscription = { type, listener, active: true };
    this.subscriptions = [...this.subscriptions, subscription];
    this.forgetQuiet();
    return () => {
      subscription.active = false;
      this.subscriptions = this.subscriptions.filter((other) => other.active);
    };
  }

  clear(): void {
    for (const subscription of this.subscriptions) {
      subscription.active = false;
    }
    this.subscriptions = [];
  }

  forgetQuiet(): void {
    this.quietIn = undefined;
  }

  /** Follows a schedule whose times were all multiplied in place. */
  stretchQuiet(factor: number): void {
    this.quietFrom = (this.quietFrom - QUIET_MARGIN) * factor + QUIET_MARGIN;
    this.quietUntil = (this.quietUntil + QUIET_MARGIN) * factor - QUIET_MARGIN;
  }

  collect(schedule: Schedule<TimedClip>, move: Move, due: DueEvent[]): void {
    const wanted = new Set(this.subscriptions.map((subscription) => subscription.type));
    for (const event of new Sweep(schedule, move, wanted).events) {
      due.push({ event, listeners: this });
    }
    [this.quietFrom, this.quietUntil] = quietAround(schedule, move.to, move.backward, wanted);
    this.quietIn = schedule;
    this.quietBackward = move.backward;
  }

  /** Calls every listener, whatever the others do. What they throw is added to `failures`. */
  emit(event: PlayerEvent, failures: unknown[]): void {
    for (const { type, listener, active } of this.subscriptions) {
      if (active && type === event.type) {
        try {
          (listener as (event: PlayerEvent) => void)(event);
        } catch (error) {
          failures.push(error);
        }
      }
    }
  }
}
