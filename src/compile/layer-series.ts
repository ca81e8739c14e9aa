import type { ResolvedLayer } from "../model/timed-layer.js";
import { EventSeries, type SeriesOptions } from "../playback/event-series.js";
import { type Cursor, EPSILON } from "../time/cursor.js";
import type { Steps } from "../time/steps.js";

/** A layer whose events are being listed, for one direction of time. */
export interface Source {
  readonly clip: string;
  readonly clipLength: number;
  readonly layer: ResolvedLayer;
  readonly index: number;
  readonly backward: boolean;
  readonly cursor: Cursor;
}

/**
 * Events that follow a channel's cycle for as long as the layer lives, from `after` on the channel's clock.
 * `atEnd` is above 0 if one that falls just where the channel stops, or the layer goes, still counts.
 */
export function repeating(
  layer: ResolvedLayer,
  { period, end }: Steps,
  options: Pick<SeriesOptions, "type" | "offsets" | "describe">,
  after: number,
  atEnd: number,
): EventSeries[] {
  const { delay, freezeAt, hideAt } = layer;
  const until = Math.min(end + atEnd, hideAt + atEnd, freezeAt + EPSILON);
  const series = [
    new EventSeries({ ...options, period, origin: delay, after: delay + after, until: delay + until }),
  ];
  if (until === Infinity) {
    series.unshift(
      new EventSeries({ ...options, period, until: Math.min(after, EPSILON), beforeStart: true }),
    );
  }
  return series;
}
