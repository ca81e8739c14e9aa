import { Cursor, EPSILON } from "../time/cursor.js";
import { roundDown } from "../time/ticks.js";
import type { Mix, MixableClip } from "./mix.js";
import {
  type Crossfade,
  isLoopingForwards,
  nowOf,
  type Playhead,
  positionAt,
  steadyPosition,
  travelAt,
} from "./playhead.js";
import type { Schedule } from "./schedule.js";

/** Small enough to decide only between entries of one clip. */
const TIE_BREAK = 1e-12;

/** A clip that shows, with its own time in milliseconds, and its share of the pose. */
export class Entry<Clip> {
  time = 0;
  weight = 0;

  constructor(public clip: Clip) {}
}

/**
 * The mixer's result for one playhead at one time: the clips that show, oldest first, with weights that add up to 1.
 * It is filled again and again, and allocates nothing outside a crossfade.
 */
export class Entries<Clip extends MixableClip> {
  count = 0;
  readonly list: Entry<Clip>[] = [];
  /** The share of the whole that is being added. */
  private share = 0;
  private readonly cursor = new Cursor();

  /**
   * The entry with the highest rank gives what cannot be blended; of two equal ones, the later. That is the heaviest clip's
   * heaviest entry, since an interrupted crossfade can show a clip twice.
   */
  rankOf(index: number): number {
    const { list, count } = this;
    let sum = 0;
    for (let other = 0; other < count; other++) {
      sum += list[other].clip === list[index].clip ? list[other].weight : 0;
    }
    return sum + list[index].weight * TIE_BREAK;
  }

  /** Lists what shows at the time of the playhead's clock. */
  fill(head: Playhead<Clip>): void {
    const { schedule, crossfade } = head;
    this.count = 0;
    this.share = 1;
    if (schedule.steady !== undefined && isLoopingForwards(head)) {
      steadyPosition(head, this.cursor);
      this.addMix(schedule.steady);
      return;
    }
    const now = nowOf(head);
    if (crossfade !== undefined) {
      this.addOutgoing(crossfade, travelAt(head, now));
    }
    this.cursor.time = positionAt(head, now, schedule.fadesEnd);
    this.addSchedule(schedule);
  }

  /** Adds what fades out, and leaves the rest of `share` for what fades in. */
  private addOutgoing(crossfade: Crossfade<Clip>, travel: number): void {
    const { schedule, position, rate, duration, earlier } = crossfade;
    const elapsed = crossfade.elapsed + travel;
    if (elapsed < duration) {
      const incoming = (this.share * Math.max(elapsed, 0)) / duration;
      this.share -= incoming;
      if (earlier !== undefined) {
        this.addOutgoing(earlier, elapsed * Math.abs(rate));
      }
      const { tick, start, fadesEnd } = schedule;
      const rounded = roundDown(position + elapsed * rate, tick);
      this.cursor.time = Math.min(Math.max(rounded, start), fadesEnd);
      this.addSchedule(schedule);
      this.share = incoming;
    }
  }

  /** Adds what shows at the position in `cursor.time`. */
  private addSchedule(schedule: Schedule<Clip>): void {
    const { cursor } = this;
    if (schedule.longestFade > 0) {
      this.addSpan(schedule, schedule.spanNumberAt(cursor.time), cursor.time);
    } else {
      this.addMix(schedule.locate(cursor));
    }
  }

  /** A span that fades in does so from all that the span before it would show. */
  private addSpan(schedule: Schedule<Clip>, number: number, position: number): void {
    const { mix, start } = schedule.span(number);
    const time = position - start;
    const duration = (number > 0 && mix.cue.crossfade) || 0;
    if (duration > 0 && time < duration) {
      const incoming = (this.share * Math.max(time, 0)) / duration;
      this.share -= incoming;
      this.addSpan(schedule, number - 1, position);
      this.share = incoming;
    }
    this.cursor.time = time;
    this.addMix(mix);
  }

  /** Adds its clips at its own time, which is in `cursor.time`. */
  private addMix({ parts, direct, length }: Mix<Clip>): void {
    const { cursor, list, share } = this;
    const { time } = cursor;
    for (let index = 0; index < parts.length; index++) {
      const { clip, weight, passes } = parts[index];
      if (weight * share === 0) {
        continue;
      }
      list[this.count] ??= new Entry(clip);
      const entry = list[this.count++];
      entry.clip = clip;
      entry.weight = weight * share;
      if (direct !== undefined) {
        entry.time = Math.min(time, length);
        continue;
      }
      cursor.time = time;
      passes.locate(cursor);
      // A frame shows from its start, so one that is entered from its end is sampled just inside that.
      const isAtFramesEnd = cursor.backward || (cursor.progress === 1 && clip.length === Infinity);
      const inset = clip.series !== undefined && isAtFramesEnd ? 2 * EPSILON : 0;
      entry.time = Math.max(cursor.progress * clip.period - inset, 0);
    }
  }
}
