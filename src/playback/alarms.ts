/** Something that a clock calls at a set time, within an update. */
export interface Alarm {
  /** The clock stands at that time. What users' code throws is added to `failures`. */
  ring(failures: unknown[]): void;
  /** Of several for one time, those that have this ring first, the lowest first. */
  readonly rank?: number;
}

/** An alarm keeps one for good, since some are set again thousands of times a second. */
interface Setting {
  time: number;
  /** Of two for one time, the one that was set first rings first. */
  order: number;
  rank: number;
  /** Its place in the heap, or -1 while it is not set. */
  index: number;
  readonly alarm: Alarm;
}

const UNRANKED = 2 ** 30 - 1;

const isBefore = (first: Setting, second: Setting): boolean =>
  first.time === second.time
    ? (first.rank - second.rank || first.order - second.order) < 0
    : first.time < second.time;

/** The alarms of one clock, soonest first. */
export class Alarms {
  /** That of the soonest; `Infinity` if there is none. */
  time = Infinity;
  private readonly settings = new WeakMap<Alarm, Setting>();
  private readonly heap: Setting[] = [];
  private count = 0;

  /** Replaces any earlier setting of that alarm. `Infinity` or NaN cancels it. */
  set(alarm: Alarm, time: number): void {
    let setting = this.settings.get(alarm);
    if (!(time < Infinity)) {
      if (setting !== undefined && setting.index >= 0) {
        this.remove(setting);
      }
      return;
    }
    if (setting === undefined) {
      setting = { time: NaN, order: 0, rank: 0, index: -1, alarm };
      this.settings.set(alarm, setting);
    }
    if (setting.index < 0 || setting.time !== time) {
      setting.time = time;
      setting.order = this.count++;
      setting.rank = alarm.rank ?? UNRANKED;
      this.place(setting, setting.index < 0 ? this.heap.push(setting) - 1 : setting.index);
    }
  }

  /** Rings those with a rank that are due, which lets state machines answer a listener before the next one is called. */
  ringRanked(now: number, failures: unknown[]): void {
    while (this.time <= now && this.heap[0]?.alarm.rank !== undefined) {
      this.take().ring(failures);
    }
  }

  /** Removes the soonest, of which there must be one. */
  take(): Alarm {
    const soonest = this.heap[0];
    this.remove(soonest);
    return soonest.alarm;
  }

  private remove(setting: Setting): void {
    const last = this.heap.pop() as Setting;
    if (last !== setting) {
      this.place(last, setting.index);
    } else if (this.heap.length === 0) {
      this.time = Infinity;
    }
    setting.index = -1;
  }

  /** The gap sinks all the way, which takes one comparison for each level, and the setting then seldom has to rise. */
  private place(setting: Setting, gap: number): void {
    const { heap } = this;
    for (let child = 2 * gap + 1; child < heap.length; gap = child, child = 2 * gap + 1) {
      child += child + 1 < heap.length && isBefore(heap[child + 1], heap[child]) ? 1 : 0;
      this.put(heap[child], gap);
    }
    for (; gap > 0 && isBefore(setting, heap[(gap - 1) >> 1]); gap = (gap - 1) >> 1) {
      this.put(heap[(gap - 1) >> 1], gap);
    }
    this.put(setting, gap);
    this.time = heap[0].time;
  }

  private put(setting: Setting, index: number): void {
    this.heap[index] = setting;
    setting.index = index;
  }
}
