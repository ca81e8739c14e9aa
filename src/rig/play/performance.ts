import type { Beats } from "../../time/beats.js";
import { commonPeriod, Passes } from "../../time/passes.js";
import type { TimedClip } from "../../time/schedule.js";
import { REST, type RigClip } from "../data/rig-clip.js";
import type { RigData } from "../rig-data.js";
import { beatsOf } from "./clip-beats.js";
import type { Recipe } from "./recipe.js";

/** One clip of a performance. */
export interface Part {
  readonly clip: RigClip;
  /** Its share of the whole, which may be 0. */
  weight: number;
  readonly passes: Passes;
}

/** A single pose that loops still needs a loop to count by. */
const STILL_PASS = 100;

/**
 * A clip, or a weighted blend of clips, with its repeats and its direction. One that players share never changes.
 * An endless one that a player has to itself can take new weights.
 */
export class Performance implements TimedClip {
  readonly length: number;
  readonly next: string | undefined;
  /** Milliseconds over which it takes over from the span before it. */
  readonly fadeIn: number;
  readonly parts: readonly Part[];
  /** The part with the most weight, whose name and events count. */
  lead: Part;
  private knownPeriod: number | undefined = undefined;
  /** Forwards, and backwards. */
  private knownBeats: (readonly Beats[] | undefined)[] | undefined = undefined;

  /** The weights in `recipe` are those that it began with. */
  constructor(
    readonly recipe: Recipe,
    rig: RigData,
  ) {
    const { repeat = Infinity, next, crossfade } = recipe;
    const partOf = (clip: RigClip, weight: number): Part => ({
      clip,
      weight,
      passes: new Passes(STILL_PASS, recipe),
    });
    const parts = recipe.clips.map(([name, weight]) => partOf(rig.clip(name), weight));
    this.parts = parts.length > 0 ? parts : [partOf(REST, 1)];
    this.lead = this.parts[0];
    this.followWeights();
    const shown = this.shownParts;
    const isInstant = repeat < Infinity && shown.every(({ clip }) => clip.duration === 0);
    this.length = isInstant ? 0 : Math.max(...shown.map((part) => part.passes.end));
    this.next = next === undefined ? undefined : JSON.stringify({ clips: [[next, 1]], crossfade });
    this.fadeIn = Math.min(crossfade ?? 0, this.length);
  }

  get name(): string {
    return this.lead.clip.name;
  }

  get period(): number {
    if (this.knownPeriod === undefined) {
      const periods = this.shownParts.map(({ passes }) => passes.period);
      this.knownPeriod =
        this.length < Infinity ? this.length : (commonPeriod(periods) ?? Math.max(...periods));
    }
    return this.knownPeriod;
  }

  /** Its recipe, with the weights as they are now. */
  get currentRecipe(): Recipe {
    return { ...this.recipe, clips: this.parts.map(({ clip, weight }) => [clip.name, weight]) };
  }

  beats(backward: boolean): readonly Beats[] {
    this.knownBeats ??= [];
    const { clip, passes } = this.lead;
    const beats = this.knownBeats[Number(backward)] ?? beatsOf(clip, passes, this.recipe.direction, backward);
    this.knownBeats[Number(backward)] = beats;
    return beats;
  }

  /** Whether its parts have these weights already. */
  hasWeights(weights: ArrayLike<number>): boolean {
    for (let index = 0; index < this.parts.length; index++) {
      if (this.parts[index].weight !== weights[index]) {
        return false;
      }
    }
    return true;
  }

  /** `weights` has one for each part, and they add up to 1. */
  reweight(weights: ArrayLike<number>): void {
    for (let index = 0; index < this.parts.length; index++) {
      this.parts[index].weight = weights[index];
    }
    this.followWeights();
    this.knownPeriod = undefined;
    this.knownBeats = undefined;
  }

  private get shownParts(): Part[] {
    return this.parts.filter(({ weight }) => weight > 0);
  }

  /** Finds the lead, and the pace of each part. */
  private followWeights(): void {
    const { parts, recipe } = this;
    // A single pose has no pace, so it has no say in the common one.
    let movingWeight = 0;
    for (const { clip, weight } of parts) {
      movingWeight += clip.duration > 0 ? weight : 0;
    }
    let mean = 0;
    for (const { clip, weight } of parts) {
      mean += clip.duration > 0 && weight > 0 ? clip.duration * (weight / movingWeight) : 0;
    }
    this.lead = parts[0];
    for (const part of parts) {
      const { duration } = part.clip;
      part.passes.retime((recipe.sync === false && duration > 0 ? duration : mean) || STILL_PASS);
      if (part.weight > this.lead.weight) {
        this.lead = part;
      }
    }
  }
}
