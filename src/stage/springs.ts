/** What the stage needs of a player's physics constraints, which `src/skeleton` steps. */
export interface Springs {
  /** The latest time of the clock for which they surely show as they do now. */
  readonly until: number;
  /** While they move, the time of the clock up to which their course is known. */
  readonly nextStep: number;
  /** The player has come onto a clock, or is about to leave it. */
  join(): void;
  leave(): void;
  /** Its playhead or its clock has jumped. */
  restart(): void;
  /** The rate of its time may have changed. */
  retime(): void;
  /** The clock still has the time of the update before. */
  beginUpdate(): void;
  endUpdate(): void;
}
