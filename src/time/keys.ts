import { Breakpoints } from "./breakpoints.js";
import type { Cursor } from "./cursor.js";
import { type Easing, linear } from "./easing.js";

/** The times of values within a pass. It finds the stretch that a moment lies in; the values live elsewhere. */
export class Keys {
  private readonly times: Breakpoints;
  private readonly easings: readonly Easing[] | undefined;

  /** `times` are fractions of a pass that never fall. `easings` has one entry for each stretch. */
  constructor(times: readonly number[], easings: readonly Easing[] = []) {
    this.times = new Breakpoints(times);
    this.easings = easings.some((easing) => easing !== linear) ? easings : undefined;
  }

  /**
   * Takes `cursor.progress` along the pass. Returns the key at or before it, and leaves in `progress` how far
   * it is towards the next key. Before the first key and after the last, that is 0.
   */
  locate(cursor: Cursor): number {
    const times = this.times.positions;
    cursor.probe = cursor.progress + cursor.slack;
    const key = this.times.find(cursor);
    const start = times[key];
    if (key === times.length - 1 || cursor.probe < start) {
      cursor.progress = 0;
      return key;
    }
    const span = times[key + 1] - start;
    const elapsed = cursor.progress - start;
    cursor.progress = elapsed > 0 ? elapsed / span : 0;
    if (this.easings !== undefined) {
      cursor.slack /= span;
      this.easings[key](cursor);
    }
    return key;
  }
}
