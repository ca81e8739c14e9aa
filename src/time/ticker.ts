import { finite } from "../base/arguments.js";
import { CelworkError } from "../base/errors.js";
import type { Cursor } from "./cursor.js";
import { Delivery } from "./delivery.js";
import type { Clock } from "./playhead.js";

export interface Advancing {
  advance(clock: Clock): void;
}

/** The clock of a stage or a crowd. */
export abstract class Ticker implements Clock {
  now = NaN;
  previous = NaN;
  changed = true;
  regroups = true;
  readonly delivery = new Delivery();
  /** Work that may run users' code, put off until every player has reached the new time. */
  readonly afterAdvance: (() => void)[] = [];
  abstract readonly cursor: Cursor;

  /** Moves players to a time, and then delivers their events. Returns what users' code threw. */
  protected advanceAll(time: number, members: readonly (Advancing | undefined)[]): unknown[] {
    finite(time, "the time");
    if (this.delivery.restarts !== undefined) {
      throw new CelworkError(
        "invalid-argument",
        "a listener cannot start another update; wait for this one to end",
      );
    }
    this.previous = this.now;
    this.now = time;
    for (let index = 0; index < members.length; index++) {
      members[index]?.advance(this);
    }
    const failures = this.runAfterAdvance();
    if (this.delivery.due.length > 0) {
      this.delivery.run(failures);
    }
    return failures;
  }

  private runAfterAdvance(): unknown[] {
    const failures: unknown[] = [];
    for (const work of this.afterAdvance.length > 0 ? this.afterAdvance.splice(0) : this.afterAdvance) {
      try {
        work();
      } catch (error) {
        failures.push(error);
      }
    }
    return failures;
  }
}
