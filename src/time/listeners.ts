import { Subscriptions } from "../base/subscriptions.js";
import type { EventType, PlayerEvent } from "./events.js";
import type { Schedule, TimedClip } from "./schedule.js";
import { type Move, QUIET_MARGIN, quietAround, Sweep } from "./sweep.js";

/** An event that came due in an update, and those who wait for it. */
export interface DueEvent {
  readonly event: PlayerEvent;
  readonly listeners: Listeners;
}

/** One player's listeners. A player that has none does no work for events. */
export class Listeners extends Subscriptions<EventType> {
  /** Between these positions nothing is due, so most updates need no search. */
  quietFrom = 0;
  quietUntil = 0;
  /** The schedule and the direction that the quiet stretch holds for. */
  quietIn: Schedule<TimedClip> | undefined;
  quietBackward = false;

  override add(type: EventType, listener: (event: never) => void): () => void {
    this.forgetQuiet();
    return super.add(type, listener);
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
    const wanted = this.types;
    for (const event of new Sweep(schedule, move, wanted).events) {
      due.push({ event, listeners: this });
    }
    [this.quietFrom, this.quietUntil] = quietAround(schedule, move.to, move.backward, wanted);
    this.quietIn = schedule;
    this.quietBackward = move.backward;
  }
}
