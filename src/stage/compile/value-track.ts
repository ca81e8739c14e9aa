import type { Keyframes } from "../../model/resolve-channels.js";
import type { Cursor } from "../../time/cursor.js";
import type { Keys } from "../../time/keys.js";
import type { Passes } from "../../time/passes.js";

/** The values of `fade`, `rotate` or `scale` over time. */
export class ValueTrack {
  /** For each key and each of its components: the value, then its change up to the next key. */
  readonly table: Float64Array;
  private readonly passes: Passes;
  private readonly keys: Keys;
  private readonly stride: number;

  /** Each value is a list of its components. */
  constructor({ passes, keys }: Keyframes, values: readonly (readonly number[])[]) {
    const rows = values.flatMap((value, key) => {
      const next = values[key + 1] ?? value;
      return value.flatMap((component, axis) => [component, next[axis] - component]);
    });
    this.table = Float64Array.from(rows);
    this.passes = passes;
    this.keys = keys;
    this.stride = values[0].length * 2;
  }

  /** Returns the row of `table` for `cursor.time`, and leaves in `cursor.progress` how much of its change applies. */
  locate(cursor: Cursor): number {
    this.passes.locate(cursor);
    return this.keys.locate(cursor) * this.stride;
  }
}
