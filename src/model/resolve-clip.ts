import { quote } from "../base/suggest.js";
import { EPSILON } from "../time/cursor.js";
import { commonPeriod } from "../time/passes.js";
import type { Scope } from "./scope.js";
import type { ClipSpec, LayerSpec } from "./spec.js";
import type { ResolvedLayer } from "./timed-layer.js";
import { endOf } from "./timed-layer.js";
import type { TimelineSpec } from "./timeline-spec.js";

/** A checked clip. Times are milliseconds. */
export interface ResolvedClip {
  readonly spec: ClipSpec;
  readonly layers: readonly ResolvedLayer[];
  /** `Infinity` if it is endless. */
  readonly length: number;
  /** One loop of an endless clip, or else its length. */
  readonly period: number;
  /** False if its endless channels take too long to meet again, so that `period` is only the longest. */
  readonly isSeamless: boolean;
  /** When the delays and one-off movements of an endless clip are over. */
  readonly settled: number;
}

type LayerResolver = (spec: LayerSpec, scope: Scope) => ResolvedLayer | undefined;

/** Undefined if the clip, or an image that it shows, has a fault. */
export function resolveClip(
  spec: ClipSpec,
  resolveLayer: LayerResolver,
  scope: Scope,
): ResolvedClip | undefined {
  const layers: ResolvedLayer[] = [];
  const names = new Set<string>();
  for (const [layerSpec, place] of scope.at("layers").each(spec.layers)) {
    const layer = resolveLayer(layerSpec, place);
    if (layer !== undefined) {
      layers.push(layer);
    }
    if (typeof layerSpec.name === "string") {
      if (names.has(layerSpec.name)) {
        place.at("name").fault(`another layer of this clip is called ${quote(layerSpec.name)}; rename one`);
      }
      names.add(layerSpec.name);
    }
  }
  if (!scope.isSound || layers.length !== spec.layers.length) {
    return undefined;
  }

  const length =
    spec.duration ?? layers.reduce((latest, layer) => Math.max(latest, layer.end), endOf(spec.timeline));
  if (length === Infinity && spec.next !== undefined) {
    scope.at("next").fault(describeEndless(layers));
  }
  const loop =
    length === Infinity ? loopOf(layers, spec.timeline) : { period: length, isSeamless: true, settled: 0 };
  return { spec, layers, length, ...loop };
}

export function warnOfLateEvents({ spec, length }: ResolvedClip, scope: Scope): void {
  spec.events?.forEach(({ name, at }, index) => {
    if (at > length + EPSILON) {
      scope
        .at("events", index)
        .warn(`${quote(name)} at ${at} ms never fires, because the clip ends at ${length} ms`);
    }
  });
}

function describeEndless(layers: readonly ResolvedLayer[]): string {
  const index = layers.findIndex((layer) => layer.end === Infinity);
  if (index < 0) {
    return 'is never reached, because the timeline repeats forever; give it a "repeat", or the clip a "duration"';
  }
  const channel = layers[index].timed.find(([, cycle]) => cycle.end === Infinity)?.[0];
  const cause = `the "${channel}" channel of layers[${index}] repeats forever`;
  return `is never reached, because ${cause}; give that channel a "repeat", or the clip a "duration"`;
}

function loopOf(
  layers: readonly ResolvedLayer[],
  timeline: TimelineSpec | undefined,
): Pick<ResolvedClip, "period" | "isSeamless" | "settled"> {
  const repeats = timeline !== undefined && endOf(timeline) === Infinity;
  const periods = repeats ? [timeline.duration] : [];
  let settled = repeats ? 0 : endOf(timeline);
  for (const layer of layers) {
    if (layer.end < Infinity) {
      settled = Math.max(settled, layer.end);
      continue;
    }
    settled = Math.max(settled, layer.delay);
    for (const [, cycle] of layer.timed) {
      if (cycle.end === Infinity) {
        periods.push(cycle.period);
      } else {
        settled = Math.max(settled, layer.delay + cycle.end);
      }
    }
  }
  const common = commonPeriod(periods);
  const longest = periods.reduce((most, period) => Math.max(most, period));
  return { period: common ?? longest, isSeamless: common !== undefined, settled };
}
