import { EPSILON, ONE_STEP } from "../time/cursor.js";

/**
 * The time of a stage, a group or a player, as a straight line over the time that `update` is given.
 * Until it is paused or given a speed, the two are equal to the bit.
 */
export class LocalClock {
  /** These three take effect at the next `retime`. `speed` is 0 or more. */
  speed = 1;
  isPaused = false;
  /** The milliseconds of the clock above it for which it is still to stand still, counted from the latest `retime`. */
  hold = 0;
  /** Its milliseconds for each of the update's, with all the clocks above it taken in. */
  rate = 1;
  private since = 0;
  private base = 0;
  private rateAbove = 1;
  /** The update's time at the latest `retime`; NaN if there was none then. */
  private retimedAt = NaN;

  /** Its own time at a time of the update's. */
  at(time: number): number {
    return this.base + (time - this.since) * this.rate;
  }

  /** The first time of the update's at which it shows a time of its own. While it stands still, `now` or `Infinity`. */
  when(localTime: number, now: number): number {
    if (this.rate === 0) {
      return localTime > this.base ? Infinity : now;
    }
    const time = this.since + (localTime - this.base) / this.rate;
    return this.at(time) < localTime - EPSILON / 4 ? time + Math.abs(time) * ONE_STEP : time;
  }

  /** When its hold is over, on the update's clock. `Infinity` if it has none, or the clock above it stands still. */
  get holdEnd(): number {
    return this.hold > 0 && this.rateAbove > 0 ? this.retimedAt + this.hold / this.rateAbove : Infinity;
  }

  /** Shows the same time as another from now on. */
  copyTime(other: LocalClock): void {
    this.since = other.since;
    this.base = other.base;
    this.rate = other.rate;
  }

  /** What is left of `hold` at a time of the update's. */
  holdAt(now: number): number {
    const passed = now > this.retimedAt ? (now - this.retimedAt) * this.rateAbove : 0;
    return now >= this.holdEnd ? 0 : Math.max(this.hold - passed, 0);
  }

  /** Counts `hold` from `now`. */
  settle(now: number): void {
    this.hold = this.holdAt(now);
    this.retimedAt = now;
  }

  /** Goes on from its time at `now`, at the rate that its settings give. With a `now` of NaN, that waits for the next call. */
  retime(now: number, rateAbove: number): void {
    this.settle(now);
    this.rateAbove = rateAbove;
    const rate = this.isPaused || this.hold > 0 ? 0 : rateAbove * this.speed;
    if (rate !== this.rate && !Number.isNaN(now)) {
      this.base = this.at(now);
      this.since = now;
      this.rate = rate;
    }
  }
}
