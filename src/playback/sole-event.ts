import { EPSILON } from "../time/cursor.js";
import type { PlayerEvent } from "../time/events.js";
import type { EventSeries } from "./event-series.js";
import { type Playhead, speedOf, timeAt, toEventTime } from "./playhead.js";

/**
 * The event that a playhead passes between two positions, if it loops forwards and there is just one, or null if there
 * is none. That is how most moves go, and this finds what a `Sweep` would at a fraction of the cost. Undefined leaves
 * it to a `Sweep`. The `first` move after `play` also passes what is due exactly at `from`.
 */
export function soleEvent(
  head: Playhead,
  from: number,
  to: number,
  first: boolean,
): PlayerEvent | null | undefined {
  const all = head.schedule.steady?.series(false);
  if (all === undefined || !(from >= 0 && to >= from && speedOf(head) > 0)) {
    return undefined;
  }
  let passed: EventSeries | undefined;
  let number = 0;
  for (let index = 0; index < all.length; index++) {
    const series = all[index];
    if (head.flags & series.bit && !series.beforeStart) {
      const entry = series.rank(first ? from - EPSILON : from + EPSILON);
      const count = series.rank(to + EPSILON) - entry;
      if (count > 1 || (count > 0 && passed !== undefined)) {
        return undefined;
      }
      passed = count > 0 ? series : passed;
      number = count > 0 ? entry : number;
    }
  }
  return passed?.eventOf(number, toEventTime(head, timeAt(head, passed.timeOf(number)))) ?? null;
}
