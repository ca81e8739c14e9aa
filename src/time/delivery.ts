import { LIMITS } from "../base/limits.js";
import { EPSILON } from "./cursor.js";
import type { DueEvent, Listeners } from "./listeners.js";

/** A player that a listener restarted at a moment which the update has already passed. */
export interface Restart {
  readonly listeners: Listeners;
  readonly startTime: number;
  /** Adds the new run's events to `due`. */
  readonly sweep: () => void;
}

/** The events of one update, from all the players on a clock. */
export class Delivery {
  due: DueEvent[] = [];
  /** Only while listeners are being called. */
  restarts: Restart[] | undefined;

  /** Calls the listeners in time order. What they throw is added to `failures`. */
  run(failures: unknown[]): void {
    const restarts: Restart[] = [];
    let queue = this.latestFirst([]);
    let restartsLeft: number = LIMITS.eventsPerUpdate;
    this.restarts = restarts;
    for (let next = queue.pop(); next !== undefined; next = queue.pop()) {
      next.listeners.emit(next.event.type, next.event, failures);
      // From its start time the new run replaces the old one, just as it would have with smaller steps.
      for (const { listeners, startTime, sweep } of restarts.splice(0)) {
        if (restartsLeft-- > 0) {
          sweep();
          queue = this.latestFirst(
            queue.filter((due) => due.listeners !== listeners || due.event.time <= startTime + EPSILON),
          );
        }
      }
    }
    this.restarts = undefined;
  }

  /** Takes what is due into a queue. Ties keep their order. */
  private latestFirst(queue: DueEvent[]): DueEvent[] {
    const all = queue.reverse().concat(this.due);
    this.due = [];
    return all.sort((first, second) => first.event.time - second.event.time).reverse();
  }
}
