import type { ResolvedClip } from "../../model/resolve-clip.js";
import type { Beats } from "../../time/beats.js";
import type { Schedule, TimedClip } from "../../time/schedule.js";
import { beatsOfClip } from "./clip-beats.js";
import type { CompiledLayer } from "./compiled-layer.js";

/** What a player needs of the animation that its clip belongs to. */
export interface ClipOwner {
  readonly anchor: readonly [number, number];
  readonly anchorX: number;
  readonly anchorY: number;
  /** Whether the data has been edited since. */
  readonly isOutdated: boolean;
  suits(schedule: Schedule<CompiledClip>, heading: number): boolean;
}

/** A clip as read-only tables. Its events are listed only once somebody listens. */
export class CompiledClip<Owner extends ClipOwner = ClipOwner> implements TimedClip {
  readonly name: string;
  readonly length: number;
  readonly period: number;
  readonly next: string | undefined;
  private forwardBeats: readonly Beats[] | undefined;
  private backwardBeats: readonly Beats[] | undefined;

  constructor(
    readonly animation: Owner,
    readonly source: ResolvedClip,
    readonly layers: readonly CompiledLayer[],
  ) {
    this.name = source.spec.name;
    this.length = source.length;
    this.period = source.period;
    this.next = source.spec.next;
  }

  beats(backward: boolean): readonly Beats[] {
    if (backward) {
      this.backwardBeats ??= beatsOfClip(this.source, this.layers, true);
      return this.backwardBeats;
    }
    this.forwardBeats ??= beatsOfClip(this.source, this.layers, false);
    return this.forwardBeats;
  }
}
