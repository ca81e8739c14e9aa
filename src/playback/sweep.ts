import { EPSILON } from "../time/cursor.js";
import { EVENT_BITS, type PlayerEvent } from "../time/events.js";
import type { EventSeries } from "./event-series.js";
import type { MixableClip } from "./mix.js";
import { type Playhead, speedOf, timeAt, toEventTime } from "./playhead.js";
import type { Schedule, Span } from "./schedule.js";

/** The events of one kind that a move passes: `count` of them, the first being number `next`. */
interface Run {
  readonly series: EventSeries;
  next: number;
  count: number;
}

/** Finds the events with a listener that one move of a playhead passes, in order. Its cost is bounded however long the move is. */
export class Sweep {
  readonly events: PlayerEvent[] = [];
  /** How many more there were than `most`. */
  skipped = 0;
  private latestTime = -Infinity;
  private readonly schedule: Schedule<MixableClip>;
  private readonly backward: boolean;
  private readonly step: number;
  private readonly wantsEnd: boolean;
  private readonly firstSpan: number;
  private readonly lastSpan: number;

  /**
   * `from` and `to` are positions. The `first` move after `play` also passes what is due exactly at `from`.
   * With `endsLoop`, another clip takes over at `to`.
   */
  constructor(
    private readonly head: Playhead,
    private readonly from: number,
    private readonly to: number,
    private readonly first: boolean,
    private readonly most: number,
    private readonly endsLoop = false,
  ) {
    const { schedule } = head;
    this.schedule = schedule;
    this.backward = speedOf(head) < 0;
    this.step = this.backward ? -1 : 1;
    this.wantsEnd = (head.flags & EVENT_BITS.end) !== 0;
    // Clips of no length at the very start are passed by the first move, or by the last one backwards.
    this.firstSpan = first && !(this.backward && schedule.loopsBackward) ? 0 : schedule.spanNumberAt(from);
    const reachesFirst = this.backward && schedule.backwardQueue === undefined && this.finishes();
    this.lastSpan = reachesFirst ? 0 : schedule.spanNumberAt(to);
    this.visitSpans();
  }

  private visitSpans(): void {
    const { schedule, step, lastSpan } = this;
    const spans = Math.max((lastSpan - this.firstSpan) * step, 0);
    const lap = schedule.spansPerLap;
    let lapsTried = false;
    for (let passed = 0; passed <= spans; passed++) {
      const number = this.firstSpan + passed * step;
      const inLoop = lap > 0 && passed > 0 && (number >= schedule.loopFrom || number < 0);
      if (inLoop && (this.room === 0 || !lapsTried)) {
        lapsTried = true;
        passed += this.skipLaps(number, spans - passed) * lap;
      }
      this.visit(this.firstSpan + passed * step, passed === 0, passed === spans);
      // Span numbers this large no longer count up.
      if (passed >= Number.MAX_SAFE_INTEGER) {
        break;
      }
    }
  }

  /** Counts whole laps of the loop in place of walking them, if they would deliver nothing. Returns how many. */
  private skipLaps(number: number, spansLeft: number): number {
    const { schedule, step } = this;
    const leavesLoop = step < 0 && !schedule.loopsBackward;
    const spansInLoop = leavesLoop ? Math.min(spansLeft, number - schedule.loopFrom) : spansLeft;
    const laps = Math.floor(spansInLoop / schedule.spansPerLap);
    if (laps <= 0) {
      return 0;
    }
    let perLap = 0;
    for (let index = 0; index < schedule.spansPerLap; index++) {
      const runs = this.runsIn(schedule.span(number + index * step), false, false);
      perLap += runs.reduce((sum, run) => sum + run.count, Number(this.wantsEnd));
    }
    if (perLap > 0 && this.room > 0) {
      return 0;
    }
    this.skipped += laps * perLap;
    return laps;
  }

  private visit(number: number, isFirst: boolean, isLast: boolean): void {
    const span = this.schedule.span(number);
    this.deliver(span, this.runsIn(span, isFirst, isLast));
    // A layer that lets go of the pose plays no clip, so none ends.
    const letsGo = span.mix.name === "" && this.head.settings !== undefined;
    if (!this.wantsEnd || letsGo || (isLast && !this.finishes())) {
      return;
    }
    if (this.room === 0) {
      this.skipped++;
    } else {
      const position = this.backward ? (isLast ? this.schedule.start : span.start) : span.start + span.length;
      this.events.push({ type: "end", time: this.dueTime(position), clip: span.mix.name });
    }
  }

  private finishes(): boolean {
    const { from, to, backward, first } = this;
    const { start, end } = this.schedule;
    const finished = (position: number): boolean =>
      backward ? position <= start + EPSILON : position >= end - EPSILON;
    return finished(to) && (first || !finished(from));
  }

  private runsIn(span: Span<MixableClip>, isFirst: boolean, isLast: boolean): Run[] {
    const { from, to, backward, first } = this;
    const entered = isFirst ? from - span.start : backward ? span.length : 0;
    const left = isLast ? to - span.start : backward ? 0 : span.length;
    const includesEntry = first || !isFirst;
    const runs: Run[] = [];
    for (const series of span.mix.series(backward)) {
      if (!(this.head.flags & series.bit) || (series.beforeStart && Math.min(entered, left) + EPSILON >= 0)) {
        continue;
      }
      // A step that falls on the instant at which the next clip takes over is never shown.
      const atEntry = includesEntry && (series.instant || !backward) ? -this.step : this.side(series);
      const atExit = (!isLast || this.endsLoop) && !series.instant && !backward ? -1 : this.side(series);
      const entry = series.rank(entered + atEntry * EPSILON);
      const count = (series.rank(left + atExit * EPSILON) - entry) * this.step;
      if (count > 0) {
        runs.push({ series, next: backward ? entry - 1 : entry, count });
      }
    }
    return runs;
  }

  /** On which side of the playhead an event that it stands on lies: a step shows from its start either way. */
  private side(series: EventSeries): number {
    return series.instant ? this.step : 1;
  }

  private deliver(span: Span<MixableClip>, runs: Run[]): void {
    let left = 0;
    for (let index = 0; index < runs.length; index++) {
      left += runs[index].count;
    }
    for (; left > 0 && this.room > 0; left--) {
      let soonest = runs[0];
      let soonestTime = Infinity * this.step;
      for (let index = 0; index < runs.length; index++) {
        const time = runs[index].count > 0 ? runs[index].series.timeOf(runs[index].next) : NaN;
        if ((soonestTime - time) * this.step > EPSILON) {
          soonest = runs[index];
          soonestTime = time;
        }
      }
      this.events.push(soonest.series.eventOf(soonest.next, this.dueTime(span.start + soonestTime)));
      soonest.next += this.step;
      soonest.count--;
    }
    this.skipped += left;
  }

  /** Never earlier than the event before, so that rounding cannot reorder ties. */
  private dueTime(position: number): number {
    this.latestTime = Math.max(this.latestTime, toEventTime(this.head, timeAt(this.head, position)));
    return this.latestTime;
  }

  private get room(): number {
    return this.most - this.events.length;
  }
}
