import { EVENTS_PER_UPDATE } from "../base/limits.js";
import type { Course } from "../paths/course.js";
import type { Alarm } from "../playback/alarms.js";
import { emit } from "../playback/listeners.js";
import type { Playhead } from "../playback/playhead.js";
import { EPSILON, ONE_STEP } from "../time/cursor.js";
import type { SteppedClock } from "./step-alarm.js";

interface Arriving extends Playhead {
  readonly clock: (Playhead["clock"] & SteppedClock) | undefined;
  readonly clip: string;
}

/** Delivers a player's "arrive" events: at the end of its path, or when its mover says so. */
export class ArrivalAlarm implements Alarm {
  /** A mover's, soonest first. There are several only if it has been asked for a time ahead of the clock. */
  private times: number[] | undefined = undefined;
  /** The clock's time when the end of its path was delivered. It is due again if the clock goes back before that end. */
  private deliveredAt = NaN;
  /** How many it has delivered in the update that heads for `target`. */
  private count = 0;
  private target = NaN;

  constructor(
    private readonly sprite: Arriving,
    private readonly course: Course,
  ) {}

  /** For a player that has been told to follow something. */
  reset(isAnotherMotion: boolean): void {
    this.deliveredAt = NaN;
    this.times = isAnotherMotion ? undefined : this.times;
  }

  add(time: number): void {
    if (this.sprite.clock !== undefined) {
      this.times ??= [];
      this.times.push(time);
      this.plan();
    }
  }

  plan(): void {
    const { clock } = this.sprite;
    if (clock === undefined) {
      return;
    }
    if (clock.now < this.deliveredAt - EPSILON && clock.now < this.course.endTime - EPSILON) {
      this.deliveredAt = NaN;
    }
    // Listeners that answer each arrival with another at once are cut off until the next update.
    const { target } = clock;
    const isSpent = target === this.target && this.count >= EVENTS_PER_UPDATE;
    const soonest = isSpent ? target + 2 * EPSILON + Math.abs(target) * ONE_STEP : -Infinity;
    clock.setAlarm(this, Math.max(this.nextTime, soonest));
  }

  ring(failures: unknown[]): void {
    const { sprite, nextTime: time } = this;
    const { motion } = this.course;
    const { now, target } = sprite.clock as SteppedClock;
    this.count = target === this.target ? this.count + 1 : 1;
    this.target = target;
    this.deliveredAt = now;
    this.times?.shift();
    this.plan();
    sprite.catchUp();
    emit(sprite, { type: "arrive", time, clip: sprite.clip, motion }, failures);
  }

  private get nextTime(): number {
    return this.times?.[0] ?? (Number.isNaN(this.deliveredAt) ? this.course.endTime : Infinity);
  }
}
