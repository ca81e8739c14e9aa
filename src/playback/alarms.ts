import TinyQueue from "tinyqueue";

/** Something that a clock calls at a set time, within an update. */
export interface Alarm {
  /** The clock stands at that time. What users' code throws is added to `failures`. */
  ring(failures: unknown[]): void;
  /** Of several for one time, those that have this ring first, the lowest first. */
  readonly rank?: number;
}

interface Setting {
  readonly time: number;
  /** Of two for one time, the one that was set first rings first. */
  readonly order: number;
  readonly rank: number;
  readonly alarm: Alarm;
}

const UNRANKED = 2 ** 30 - 1;

const compare = (first: Setting, second: Setting): number =>
  first.time - second.time || first.rank - second.rank || first.order - second.order;

/** The alarms of one clock, soonest first. */
export class Alarms {
  /** That of the soonest; `Infinity` if there is none. */
  time = Infinity;
  private readonly settings = new Map<Alarm, Setting>();
  /** It may still hold settings that were replaced, but never at its front. */
  private queue = new TinyQueue<Setting>([], compare);
  private count = 0;

  /** Replaces any earlier setting of that alarm. `Infinity` or NaN cancels it. */
  set(alarm: Alarm, time: number): void {
    const { settings } = this;
    if (!(time < Infinity)) {
      settings.delete(alarm);
    } else if (settings.get(alarm)?.time !== time) {
      const setting = { time, order: this.count++, rank: alarm.rank ?? UNRANKED, alarm };
      settings.set(alarm, setting);
      this.queue.push(setting);
    }
    if (this.queue.length > 2 * settings.size + 16) {
      this.queue = new TinyQueue([...settings.values()], compare);
    }
    let soonest = this.queue.peek();
    for (; soonest && settings.get(soonest.alarm) !== soonest; soonest = this.queue.peek()) {
      this.queue.pop();
    }
    this.time = soonest?.time ?? Infinity;
  }

  /** Rings those with a rank that are due, which lets state machines answer a listener before the next one is called. */
  ringRanked(now: number, failures: unknown[]): void {
    while (this.time <= now && this.queue.peek()?.alarm.rank !== undefined) {
      this.take().ring(failures);
    }
  }

  /** Removes the soonest, of which there must be one. */
  take(): Alarm {
    const { alarm } = this.queue.peek() as Setting;
    this.set(alarm, Infinity);
    return alarm;
  }
}
