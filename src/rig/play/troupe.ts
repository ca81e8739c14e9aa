import { Cursor } from "../../time/cursor.js";
import { type Advancing, Ticker } from "../../time/ticker.js";

/** Rig players on one clock: a crowd's, or that of a player that stands alone. */
export class Troupe<Member extends Advancing> extends Ticker {
  readonly cursor = new Cursor();
  /** A member keeps its place, and one that leaves leaves a gap. */
  readonly members: (Member | undefined)[] = [];

  /** `vacate` is told of each place that is given up. A player that stands alone has none. */
  constructor(readonly vacate?: (index: number) => void) {
    super();
  }

  /** Runs `pose` once listeners have had their say, and then throws the first thing that one of them threw. */
  update(time: number, pose?: () => void): void {
    const failures = this.advanceAll(time, this.members);
    pose?.();
    if (failures.length > 0) {
      throw failures[0];
    }
  }
}
