import type { Param } from "./graph.js";

/** A `set` or a `trigger` that waits for its time. A trigger's value is its buffer. */
export interface Input {
  at: number;
  readonly param: Param;
  readonly value: number;
  /** Set for one that came from a snapshot, so that its time counts from the restore. */
  readonly isRestored?: boolean;
}
