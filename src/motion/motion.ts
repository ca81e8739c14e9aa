import type { PathCursor } from "./track.js";

/** Where a motion is at one moment. */
export interface MotionState {
  readonly x: number;
  readonly y: number;
  /** The direction of travel, in degrees clockwise from the x axis. At rest, the last one that it had. */
  readonly direction: number;
  readonly stopped: boolean;
}

/** Something that a player can follow: a `Path` or a `Mover`. */
export abstract class Motion {
  /**
   * True if its times are those of the clock that `update` is given; false if they count from its own start.
   * @internal
   */
  abstract readonly usesClockTime: boolean;

  abstract at(time: number): MotionState;

  /**
   * From `cursor.time`, sets `pathX`, `pathY` and `pathAngle`, and allocates nothing.
   * @internal
   */
  abstract sample(cursor: PathCursor): void;
}

/** A motion on a clock. */
export class Course {
  /** `startTime` is NaN until the clock has a time. */
  constructor(
    readonly motion: Motion,
    public startTime: number,
  ) {}

  /** Like `Motion.sample`, from a time on the clock. Before its start, it waits there. */
  sample(cursor: PathCursor): void {
    if (!this.motion.usesClockTime) {
      const elapsed = cursor.time - this.startTime;
      cursor.time = Number.isNaN(elapsed) ? 0 : Math.max(elapsed, 0);
    }
    this.motion.sample(cursor);
  }
}
