import type { ResolvedClip } from "../model/resolve-clip.js";
import type { EventSeries } from "../playback/event-series.js";
import type { MixableClip } from "../playback/mix.js";
import type { PassEvent } from "../playback/pass-events.js";
import type { ClipTable, LayerTable } from "../tables/layer-table.js";
import { passEventsOfClip, seriesOfClip } from "./clip-events.js";
import { features } from "./features.js";

/** A clip's tables, with its timing. Its events are listed only once somebody listens. */
export class CompiledClip<Owner = unknown> implements ClipTable, MixableClip {
  readonly name: string;
  readonly length: number;
  readonly period: number;
  readonly next: string | undefined;
  readonly loops: boolean;
  /** True if it has no skeleton, and none of its layers a parent. */
  readonly isFlat: boolean;
  /** Forwards, and backwards. */
  private readonly knownSeries: (readonly EventSeries[])[] = [];
  private readonly knownPassEvents: (readonly PassEvent[])[] = [];

  constructor(
    readonly animation: Owner,
    readonly source: ResolvedClip,
    readonly layers: readonly LayerTable[],
    /** Whether a turn may change to a clip of another length, so that it matters when the turn is made. */
    readonly turnsUnevenly: boolean,
    hasSkeleton: boolean,
  ) {
    const { name, next, aliases = [] } = source.spec;
    this.isFlat = !hasSkeleton && layers.every(({ parent }) => parent === undefined);
    this.name = name;
    this.length = source.length;
    this.period = source.period;
    this.next = next;
    this.loops = source.length === Infinity || [name, ...aliases].some((own) => own === next);
  }

  series(backward: boolean): readonly EventSeries[] {
    this.knownSeries[Number(backward)] ??= [
      ...seriesOfClip(this.source, backward),
      ...(features.timelineEvents?.(this.source.spec, backward) ?? []),
    ];
    return this.knownSeries[Number(backward)];
  }

  passEvents(backward: boolean): readonly PassEvent[] {
    this.knownPassEvents[Number(backward)] ??= [
      ...passEventsOfClip(this.source, seriesOfClip(this.source, backward), backward),
      ...(features.timelinePassEvents?.(this.source.spec, this.period) ?? []),
    ];
    return this.knownPassEvents[Number(backward)];
  }
}
