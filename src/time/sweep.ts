import { LIMITS } from "../base/limits.js";
import type { Beats } from "./beats.js";
import { EPSILON } from "./cursor.js";
import type { EventType, PlayerEvent } from "./events.js";
import type { Schedule, Span, TimedClip } from "./schedule.js";

/** A move of the playhead. Positions are times since `play`. */
export interface Move {
  readonly from: number;
  readonly to: number;
  readonly backward: boolean;
  /** True for the first move after `play`, which also delivers what is due exactly at `from`. */
  readonly first: boolean;
  /** The clock's time at a position. */
  readonly timeAt: (position: number) => number;
}

/** The beats of one kind that a move passes: `count` of them, the first being number `next`. */
interface Run {
  readonly beats: Beats;
  next: number;
  count: number;
}

/** Finds the events that one move passes, in order. Its cost is bounded however long the move is. */
export class Sweep {
  readonly events: PlayerEvent[] = [];
  private skipped = 0;
  private latestTime = -Infinity;
  private readonly step: number;
  private readonly firstSpan: number;
  private readonly lastSpan: number;

  constructor(
    private readonly schedule: Schedule<TimedClip>,
    private readonly move: Move,
    private readonly wanted: ReadonlySet<EventType>,
  ) {
    this.step = move.backward ? -1 : 1;
    // Clips of no length at the very start are passed by the first move, or by the last one backwards.
    this.firstSpan = move.first ? this.entrySpan() : schedule.spanNumberAt(move.from);
    this.lastSpan = move.backward && this.finishes() ? 0 : schedule.spanNumberAt(move.to);
    this.visitSpans();
    if (this.skipped > 0) {
      const clip = schedule.span(this.lastSpan).clip.name;
      this.events.push({ type: "skipped", time: this.dueTime(move.to), clip, count: this.skipped });
    }
  }

  private entrySpan(): number {
    const { clips, cues, start } = this.schedule;
    if (!this.move.backward || start === -Infinity) {
      return this.move.backward ? this.schedule.spanNumberAt(this.move.from) : 0;
    }
    return clips[cues.length - 1].length < Infinity ? cues.length - 1 : cues.length - 2;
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
    const leavesLoop = step < 0 && schedule.start > -Infinity;
    const spansInLoop = leavesLoop ? Math.min(spansLeft, number - schedule.loopFrom) : spansLeft;
    const laps = Math.floor(spansInLoop / schedule.spansPerLap);
    if (laps <= 0) {
      return 0;
    }
    let perLap = 0;
    for (let index = 0; index < schedule.spansPerLap; index++) {
      const runs = this.runsIn(schedule.span(number + index * step), false, false);
      perLap += runs.reduce((sum, run) => sum + run.count, Number(this.wanted.has("end")));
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
    if (!this.wanted.has("end") || (isLast && !this.finishes())) {
      return;
    }
    if (this.room === 0) {
      this.skipped++;
    } else {
      const position = this.move.backward ? span.start : span.start + span.length;
      this.events.push({ type: "end", time: this.dueTime(position), clip: span.clip.name });
    }
  }

  private finishes(): boolean {
    const { from, to, backward, first } = this.move;
    const { start, end } = this.schedule;
    const finished = (position: number): boolean =>
      backward ? position <= start + EPSILON : position >= end - EPSILON;
    return finished(to) && (first || !finished(from));
  }

  private runsIn(span: Span<TimedClip>, isFirst: boolean, isLast: boolean): Run[] {
    const { from, to, backward, first } = this.move;
    const entered = isFirst ? from - span.start : backward ? span.length : 0;
    const left = isLast ? to - span.start : backward ? 0 : span.length;
    const includesEntry = first || !isFirst;
    const runs: Run[] = [];
    for (const beats of span.clip.beats(backward)) {
      if (!this.wanted.has(beats.type) || (beats.beforeStart && Math.min(entered, left) + EPSILON >= 0)) {
        continue;
      }
      // A step that falls on the instant at which the next clip takes over is never shown.
      const atEntry = includesEntry && (beats.instant || !backward) ? -this.step : this.side(beats);
      const atExit = !isLast && !beats.instant && !backward ? -1 : this.side(beats);
      const entry = beats.rank(entered + atEntry * EPSILON);
      const count = (beats.rank(left + atExit * EPSILON) - entry) * this.step;
      if (count > 0) {
        runs.push({ beats, next: backward ? entry - 1 : entry, count });
      }
    }
    return runs;
  }

  /** On which side of the playhead a beat that it stands on lies: a step shows from its start either way. */
  private side(beats: Beats): number {
    return beats.instant ? this.step : 1;
  }

  private deliver(span: Span<TimedClip>, runs: Run[]): void {
    while (runs.length > 0 && this.room > 0) {
      let soonest = 0;
      let soonestTime = runs[0].beats.timeOf(runs[0].next);
      for (let index = 1; index < runs.length; index++) {
        const time = runs[index].beats.timeOf(runs[index].next);
        if ((soonestTime - time) * this.step > EPSILON) {
          soonest = index;
          soonestTime = time;
        }
      }
      const run = runs[soonest];
      this.events.push(run.beats.eventOf(run.next, this.dueTime(span.start + soonestTime)));
      run.next += this.step;
      run.count--;
      if (run.count === 0) {
        runs.splice(soonest, 1);
      }
    }
    this.skipped += runs.reduce((sum, run) => sum + run.count, 0);
  }

  /** Never earlier than the event before, so that rounding cannot reorder ties. */
  private dueTime(position: number): number {
    this.latestTime = Math.max(this.latestTime, this.move.timeAt(position));
    return this.latestTime;
  }

  private get room(): number {
    return LIMITS.eventsPerUpdate - this.events.length;
  }
}

/** A quiet stretch stops this far short of the events on either side. */
export const QUIET_MARGIN = 2 * EPSILON;

/** The positions around `position`, both left out, between which no wanted event lies. */
export function quietAround(
  schedule: Schedule<TimedClip>,
  position: number,
  backward: boolean,
  wanted: ReadonlySet<EventType>,
): [number, number] {
  const { clip, start, length } = schedule.span(schedule.spanNumberAt(position));
  const time = position - start;
  const isBeforeStart = time + EPSILON < 0;
  let before = isBeforeStart ? -Infinity : 0;
  let after = isBeforeStart ? 0 : length;
  for (const beats of clip.beats(backward)) {
    if (wanted.has(beats.type)) {
      const next = beats.rank(time);
      before = Math.max(before, beats.timeOf(next - 1));
      after = Math.min(after, beats.timeOf(next));
    }
  }
  return [start + before + QUIET_MARGIN, start + after - QUIET_MARGIN];
}
