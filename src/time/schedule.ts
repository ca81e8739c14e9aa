import type { Beats } from "./beats.js";
import { Breakpoints, runningTotals } from "./breakpoints.js";
import { Cursor, EPSILON } from "./cursor.js";

/** What the playhead needs to know of a clip, whether it shows sprites or poses a rig. */
export interface TimedClip {
  readonly name: string;
  /** Milliseconds; `Infinity` if it is endless. */
  readonly length: number;
  /** One loop of an endless clip, or else its length. */
  readonly period: number;
  readonly next: string | undefined;
  /** Everything that can come due in it while time runs in that direction, in the order of ties. */
  beats(backward: boolean): readonly Beats[];
}

/** A clip that the user asked for, by `play` or by `queue`. */
export interface Cue {
  /** A name or an alias. */
  readonly name: string;
  /** How many loops an endless clip plays before the next cue. */
  readonly loops: number;
  /** On the first cue: the name that `play` was given, which outlasts the spans that are forgotten. */
  readonly played?: string;
}

/** One showing of a clip. Its times count from `play`. */
export interface Span<Clip> {
  readonly clip: Clip;
  readonly start: number;
  /** `Infinity` for an endless clip with nothing after it. */
  readonly length: number;
}

/** Clips that stay within reach of `seek` when another is queued. A bound keeps memory flat. */
const REMEMBERED_SPANS = 64;

/**
 * Which clip shows at any time since `play`: the cues in turn, then the `next` links of the last one, which
 * may close into a loop. Spans are numbered from 0, round and round that loop. It never changes, so players
 * that play the same clip share one.
 */
export class Schedule<Clip extends TimedClip> {
  readonly cues: readonly Cue[];
  /** The name by which each of `clips` was reached. */
  readonly names: readonly string[];
  readonly clips: readonly Clip[];
  readonly tick: number;
  /** Where the first span starts: 0, unless earlier spans were forgotten. */
  readonly origin: number;
  /** The earliest time; `-Infinity` if it keeps looping when it runs backwards. */
  readonly start: number;
  /** The latest time; `Infinity` if it never finishes. */
  readonly end: number;
  /** Where a player starts that runs backwards: at the end of the clips that were asked for, unless the first loops. */
  readonly backwardEntry: number;
  /** Just before that, if another clip would take over there: the one that was asked for must show. */
  readonly backwardLimit: number;
  /** The first span of the loop that `next` links make, or -1. */
  readonly loopFrom: number;
  readonly loopLength: number;
  /** Its one clip, if that is endless and has no tick: the time since `play` is then the clip's own. */
  readonly steadyClip: Clip | undefined;
  private readonly loopStart: number;
  private readonly starts: Breakpoints;
  private readonly lengths: readonly number[];

  constructor(cues: readonly Cue[], resolve: (name: string) => Clip, tick: number, origin = 0) {
    const names = cues.map((cue) => cue.name);
    const clips = names.map(resolve);
    const lastCue = cues.length - 1;
    const linked = new Map([[clips[lastCue], lastCue]]);
    let loopFrom = -1;
    for (let next = clips[lastCue].next; next !== undefined; ) {
      const clip = resolve(next);
      loopFrom = linked.get(clip) ?? -1;
      // A loop closes only on the same name: an alias may pick another clip after a turn.
      if (loopFrom >= 0 && (names[loopFrom] === next || loopFrom > lastCue)) {
        break;
      }
      loopFrom = -1;
      linked.set(clip, clips.length);
      names.push(next);
      clips.push(clip);
      next = clip.next;
    }

    this.lengths = clips.map((clip, index) =>
      clip.length === Infinity && index < lastCue ? clip.period * cues[index].loops : clip.length,
    );
    const starts = runningTotals(this.lengths.slice(0, -1));
    const total = starts[clips.length - 1] + this.lengths[clips.length - 1];
    // The first clip belongs to the loop when the links lead back to it, by whichever name.
    const circles = lastCue === 0 && loopFrom >= 0 && clips.lastIndexOf(clips[0]) >= loopFrom;
    this.cues = cues;
    this.names = names;
    this.clips = clips;
    this.tick = tick;
    this.origin = origin;
    this.starts = new Breakpoints(starts);
    this.loopFrom = loopFrom;
    this.loopStart = loopFrom >= 0 ? starts[loopFrom] : 0;
    this.loopLength = loopFrom >= 0 ? total - this.loopStart : 0;
    this.start = circles || clips[0].length === Infinity ? -Infinity : origin;
    const lastCueLength = this.lengths[lastCue] < Infinity ? this.lengths[lastCue] : 0;
    this.backwardEntry = this.start === -Infinity ? 0 : origin + starts[lastCue] + lastCueLength;
    const isFollowed = this.start > -Infinity && (clips.length > cues.length || total === Infinity);
    this.backwardLimit = isFollowed ? Math.max(this.backwardEntry - 2 * EPSILON, origin) : Infinity;
    this.end = loopFrom >= 0 ? Infinity : origin + total;
    this.steadyClip =
      clips.length === 1 && total === Infinity && tick === 0 && origin === 0 ? clips[0] : undefined;
  }

  /** Takes the time since `play` in `cursor.time`, leaves the clip's own time there, and returns the clip. */
  locate(cursor: Cursor): Clip {
    let time = cursor.time - this.origin;
    cursor.probe = time;
    if (this.loopsAt(cursor)) {
      time -= Math.floor((time - this.loopStart + EPSILON) / this.loopLength) * this.loopLength;
    } else if (this.clips.length === 1 || time + EPSILON < 0) {
      cursor.time = time;
      return this.clips[0];
    }
    cursor.probe = time + EPSILON;
    const index = this.starts.find(cursor);
    cursor.time = Math.max(time - this.starts.positions[index], 0);
    return this.clips[index];
  }

  /** The number of the span that shows at a time since `play`. */
  spanNumberAt(position: number): number {
    const time = position - this.origin;
    const cursor = new Cursor();
    cursor.probe = time;
    const laps = this.loopsAt(cursor) ? Math.floor((time - this.loopStart + EPSILON) / this.loopLength) : 0;
    cursor.probe = time - laps * this.loopLength + EPSILON;
    return this.starts.find(cursor) + laps * this.spansPerLap;
  }

  /** The span that shows at a time since `play`, with the name by which its clip was reached. */
  spanAt(position: number): Span<Clip> & { readonly name: string } {
    const number = this.spanNumberAt(position);
    return { ...this.span(number), name: this.names[this.indexOf(number)] };
  }

  /** The name that `play` was given. */
  get played(): string {
    return this.cues[0].played ?? this.cues[0].name;
  }

  get spansPerLap(): number {
    return this.loopFrom < 0 ? 0 : this.clips.length - this.loopFrom;
  }

  span(number: number): Span<Clip> {
    const index = this.indexOf(number);
    const laps = this.loopFrom < 0 ? 0 : (number - index) / this.spansPerLap;
    const start = this.origin + this.starts.positions[index] + laps * this.loopLength;
    return { clip: this.clips[index], start, length: this.lengths[index] };
  }

  /**
   * The position that lies as far through the same span as `position` does in `other`.
   * `Infinity` if this schedule has finished before that span.
   */
  samePhaseAs(other: Schedule<TimedClip>, position: number): number {
    const number = other.spanNumberAt(position);
    if (number >= this.clips.length && this.end < Infinity) {
      return Infinity;
    }
    const old = other.span(number);
    const { clip, start } = this.span(number);
    const stretch = old.clip.period > 0 ? clip.period / old.clip.period : 1;
    return start === old.start && stretch === 1 ? position : start + (position - old.start) * stretch;
  }

  /** The cues, and where they start, that add `name` after what shows at `position` and what is queued. */
  cuesThen(name: string, position: number): { cues: Cue[]; origin: number } {
    const current = this.spanNumberAt(position);
    const last = Math.max(current, this.cues.length - 1);
    const first = Math.max(current - REMEMBERED_SPANS, Math.min(current, 0));
    const cues: Cue[] = [];
    for (let number = first; number <= last; number++) {
      const { clip, start, length } = this.span(number);
      const loopsBegun = Math.floor((position - start + EPSILON) / clip.period) + 1;
      const loops = length === Infinity ? Math.max(loopsBegun, 1) : (this.cues[number]?.loops ?? 1);
      cues.push({ name: this.names[this.indexOf(number)], loops });
    }
    cues[0] = { ...cues[0], played: this.played };
    return { cues: [...cues, { name, loops: 1 }], origin: this.span(first).start };
  }

  private loopsAt({ probe: time }: Cursor): boolean {
    if (this.loopFrom < 0) {
      return false;
    }
    return time + EPSILON >= this.loopStart || (time + EPSILON < 0 && this.clips[0].length < Infinity);
  }

  /** The place in `clips` and `names` of a span's clip. */
  indexOf(number: number): number {
    if (this.loopFrom < 0 || (number >= 0 && number < this.clips.length)) {
      return Math.min(Math.max(number, 0), this.clips.length - 1);
    }
    return number - Math.floor((number - this.loopFrom) / this.spansPerLap) * this.spansPerLap;
  }
}
