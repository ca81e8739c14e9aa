import { commonPeriod, Passes } from "../time/passes.js";
import { type Cue, cueOf } from "./cue.js";
import type { EventSeries } from "./event-series.js";
import { type PassEvent, seriesOfPasses } from "./pass-events.js";

/** What the mixer needs to know of a clip, whether it shows sprites or poses a rig. Times are milliseconds. */
export interface MixableClip {
  readonly name: string;
  /** `Infinity` if it is endless. */
  readonly length: number;
  /** One pass: a loop of an endless clip, or else its length. */
  readonly period: number;
  readonly next: string | undefined;
  /** Whether it goes on for ever by itself: it is endless, or its own `next`. */
  readonly loops: boolean;
  /** What comes due in one pass while the clip's time runs in that direction, in the order of ties. */
  passEvents(backward: boolean): readonly PassEvent[];
  /** Likewise for all of its own time, in which sprite layers start, loop and stop. A rig's clip has only passes. */
  series?(backward: boolean): readonly EventSeries[];
}

/** One clip of a mix. */
export interface MixPart<Clip> {
  readonly clip: Clip;
  /** Its share of the whole, which may be 0. */
  weight: number;
  readonly passes: Passes;
}

/** A single pose that loops still needs a loop to count by. */
const STILL_PASS = 100;

/** A cue with its clips found: one clip, or a weighted blend, with its repeats and its direction. */
export class Mix<Clip extends MixableClip> {
  /** `Infinity` if it is endless. */
  readonly length: number;
  readonly next: Cue | undefined;
  readonly parts: readonly MixPart<Clip>[];
  /** Its one clip, if that plays in its own time and not in passes. */
  readonly direct: Clip | undefined;
  /** The part with the most weight, whose name and events count. */
  lead: MixPart<Clip>;
  private knownPeriod: number | undefined = undefined;
  private forwardSeries: readonly EventSeries[] | undefined = undefined;
  private backwardSeries: readonly EventSeries[] | undefined = undefined;

  constructor(
    readonly cue: Cue,
    find: (name: string) => Clip,
  ) {
    const clips = cue.clips.map(find);
    const only = clips.length === 1 ? clips[0] : undefined;
    const { direction = "normal", crossfade } = cue;
    const repeat = cue.repeat ?? (cue.next === undefined && clips.some((clip) => clip.loops) ? Infinity : 1);
    const isAsWritten = direction === "normal" && (cue.repeat ?? cue.next) === undefined;
    const isOnePass = direction === "normal" && repeat === 1 && only?.length !== Infinity;
    this.direct = only?.series !== undefined && (isAsWritten || isOnePass) ? only : undefined;
    const inStep = cue.sync === false ? undefined : new Passes(1, { repeat, direction });
    this.parts = clips.map((clip) => ({
      clip,
      weight: 1,
      passes: inStep ?? new Passes(1, { repeat, direction }),
    }));
    this.lead = this.parts[0];
    this.followWeights();
    const shown = this.parts.filter(({ weight }) => weight > 0);
    const isInstant = repeat < Infinity && shown.every(({ clip }) => clip.period === 0);
    this.length = this.direct?.length ?? (isInstant ? 0 : Math.max(...shown.map(({ passes }) => passes.end)));
    const next = cue.next ?? (isAsWritten || !only?.loops ? only?.next : undefined);
    const fadesIntoNext = cue.next !== undefined;
    this.next =
      next === undefined || this.length === Infinity
        ? undefined
        : cueOf(next, fadesIntoNext ? { crossfade } : {});
  }

  get name(): string {
    return this.lead.clip.name;
  }

  /** One loop of an endless mix, or else its length. */
  get period(): number {
    if (this.knownPeriod === undefined) {
      const periods = this.parts.filter(({ weight }) => weight > 0).map(({ passes }) => passes.period);
      const loop = this.direct?.period ?? commonPeriod(periods) ?? Math.max(...periods);
      this.knownPeriod = this.length < Infinity ? this.length : loop;
    }
    return this.knownPeriod;
  }

  /** All that can come due in it while time runs in that direction, in the order of ties. */
  series(backward: boolean): readonly EventSeries[] {
    const series =
      (backward ? this.backwardSeries : this.forwardSeries) ??
      this.direct?.series?.(backward) ??
      seriesOfPasses(this.lead.clip, this.lead.passes, backward);
    if (backward) {
      this.backwardSeries = series;
    } else {
      this.forwardSeries = series;
    }
    return series;
  }

  /** Takes up the weights of its cue, which may change in an endless mix that no other player shares. */
  followWeights(): void {
    const { parts } = this;
    const { weights, sync } = this.cue;
    // A single pose has no pace, so it has no say in the common one.
    let movingWeight = 0;
    for (let index = 0; index < parts.length; index++) {
      parts[index].weight = weights[index];
      movingWeight += parts[index].clip.period > 0 ? weights[index] : 0;
    }
    let mean = 0;
    for (let index = 0; index < parts.length; index++) {
      const { clip, weight } = parts[index];
      mean += clip.period > 0 && weight > 0 ? clip.period * (weight / movingWeight) : 0;
    }
    this.lead = parts[0];
    for (let index = 0; index < parts.length; index++) {
      const part = parts[index];
      const { period } = part.clip;
      part.passes.retime((sync === false && period > 0 ? period : mean) || STILL_PASS);
      this.lead = part.weight > this.lead.weight ? part : this.lead;
    }
    this.knownPeriod = undefined;
    this.forwardSeries = undefined;
    this.backwardSeries = undefined;
  }
}
