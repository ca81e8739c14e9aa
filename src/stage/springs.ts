/** A player's springs, as plain JSON. */
export interface SavedSprings {
  readonly state: number[];
  /** The milliseconds since their first step, and the number of the latest. */
  readonly age: number;
  readonly steps: number;
  readonly isSwinging: boolean;
  /** The player's matrix at that step, less its present one. */
  readonly moved?: number[];
}

/** What the stage needs of a player's physics constraints, which `src/skeleton` steps. */
export interface Springs {
  /** The latest time of the clock for which they surely show as they do now. */
  readonly until: number;
  /** While they move, the time of the clock up to which their course is known. */
  readonly nextStep: number;
  /** The player has come onto a clock, or is about to leave it. */
  join(): void;
  leave(): void;
  /** Its playhead has jumped. */
  restart(): void;
  /** Its clock has got its first time, or has gone back. */
  jump(): void;
  /** Undefined while they are still to be found from the playhead. */
  save(): SavedSprings | undefined;
  /** The saved moment becomes now, or the time that the clock jumps to next. */
  restore(saved: SavedSprings | undefined): void;
  /** The rate of its time may have changed. */
  retime(): void;
  /** The clock still has the time of the update before. */
  beginUpdate(): void;
  endUpdate(): void;
}
