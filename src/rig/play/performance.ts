import { Beats } from "../../time/beats.js";
import { EPSILON } from "../../time/cursor.js";
import type { PlayerEvent } from "../../time/events.js";
import { alternates, commonPeriod, Passes, startsBackward } from "../../time/passes.js";
import type { TimedClip } from "../../time/schedule.js";
import { REST, type RigClip } from "../data/rig-clip.js";
import type { RigData } from "../rig-data.js";
import type { Recipe } from "./recipe.js";

/** One clip of a performance. */
export interface Part {
  readonly clip: RigClip;
  readonly weight: number;
  /** Milliseconds that one pass takes. */
  readonly pass: number;
  readonly passes: Passes;
}

/** A single pose that loops still needs a loop to count by. */
const STILL_PASS = 100;

/** A clip, or a weighted blend of clips, with its repeats and its direction. It never changes. */
export class Performance implements TimedClip {
  readonly name: string;
  readonly length: number;
  readonly period: number;
  readonly next: string | undefined;
  /** Milliseconds over which it takes over from the span before it. */
  readonly fadeIn: number;
  readonly parts: readonly Part[];
  /** The part with the most weight, whose name and events count. */
  private readonly lead: Part;
  /** Forwards, and backwards. */
  private madeBeats: readonly (readonly Beats[])[] | undefined = undefined;

  constructor(
    readonly recipe: Recipe,
    rig: RigData,
  ) {
    const { repeat = Infinity, next, crossfade, sync = true } = recipe;
    const named = recipe.clips
      .filter(([, weight]) => weight > 0)
      .map(([name, weight]) => ({ clip: rig.clip(name), weight }));
    const clips = named.length > 0 ? named : [{ clip: REST, weight: 1 }];
    // A single pose has no pace, so it has no say in the common one.
    const moving = clips.filter(({ clip }) => clip.duration > 0);
    const movingWeight = moving.reduce((sum, { weight }) => sum + weight, 0);
    const mean = moving.reduce((sum, { clip, weight }) => sum + clip.duration * (weight / movingWeight), 0);
    this.parts = clips.map(({ clip, weight }) => {
      const pass = (sync || clip.duration === 0 ? mean : clip.duration) || STILL_PASS;
      return { clip, weight, pass, passes: new Passes(pass, recipe) };
    });
    this.lead = this.parts.reduce((lead, part) => (part.weight > lead.weight ? part : lead));

    const periods = this.parts.map(({ passes }) => passes.period);
    const end = Math.max(...this.parts.map(({ passes }) => passes.end));
    this.name = this.lead.clip.name;
    this.length = mean === 0 && repeat < Infinity ? 0 : end;
    this.period = end < Infinity ? this.length : (commonPeriod(periods) ?? Math.max(...periods));
    this.next = next === undefined ? undefined : JSON.stringify({ clips: [[next, 1]], crossfade });
    this.fadeIn = Math.min(crossfade ?? 0, this.length);
  }

  beats(backward: boolean): readonly Beats[] {
    this.madeBeats ??= [false, true].map((back) => this.beatsInOrder(back));
    return this.madeBeats[Number(backward)];
  }

  private loopBeats(): Beats[] {
    const { clip, pass, passes } = this.lead;
    const describe = (_: number, __: number, time: number): PlayerEvent => ({
      type: "loop",
      time,
      clip: clip.name,
    });
    const options = { type: "loop", offsets: [0], period: pass, describe } as const;
    const before =
      passes.end === Infinity ? [new Beats({ ...options, until: EPSILON, beforeStart: true })] : [];
    return clip.duration === 0
      ? []
      : [...before, new Beats({ ...options, after: EPSILON, until: passes.end - EPSILON })];
  }

  private beatsInOrder(backward: boolean): Beats[] {
    const { clip, pass, passes } = this.lead;
    const { direction } = this.recipe;
    const turns = alternates(direction);
    const marks = clip.events.flatMap((event) => {
      const along = clip.duration > 0 ? (event.at / clip.duration) * pass : 0;
      const offset = startsBackward(direction) && clip.duration > 0 ? pass - along : along;
      // On the way back it comes again, unless it lies where the clip turns.
      const comesAgain = turns && offset > EPSILON && offset < pass - EPSILON;
      return (comesAgain ? [offset, 2 * pass - offset] : [offset]).map((at) => ({ offset: at, event }));
    });
    marks.sort((first, second) => first.offset - second.offset);

    const beatsOf = (
      some: typeof marks,
      bounds: { after?: number; until?: number; beforeStart?: boolean; instant?: boolean },
    ): Beats[] => {
      const describe = (index: number, _: number, time: number): PlayerEvent => {
        const { name, userData = 0 } = some[index].event;
        return { type: "event", time, clip: clip.name, name, userData };
      };
      const period = clip.duration > 0 ? passes.period : undefined;
      const offsets = some.map(({ offset }) => offset);
      return some.length === 0
        ? []
        : [new Beats({ type: "event", offsets, period, instant: true, describe, ...bounds })];
    };
    const opening = marks.filter(({ offset }) => offset <= EPSILON);
    const later = marks.filter(({ offset }) => offset > EPSILON);
    const isEndless = passes.end === Infinity && clip.duration > 0;
    const closings = [
      ...(isEndless ? beatsOf(later, { until: EPSILON, beforeStart: true }) : []),
      ...beatsOf(later, { after: EPSILON, until: passes.end + EPSILON }),
    ];
    // No pass begins at the very end, nor where a queued clip takes over.
    const openings = beatsOf(opening, {
      after: isEndless ? -Infinity : -EPSILON,
      until: passes.end + (turns ? EPSILON : -EPSILON),
      instant: backward || turns || !isEndless,
    });
    // Backwards, events are due on reaching the place between two passes, and the loop only on leaving it.
    const loops = this.loopBeats();
    return backward ? [...openings, ...closings, ...loops] : [...closings, ...loops, ...openings];
  }
}
