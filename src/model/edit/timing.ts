import { stepsOf } from "../../paths/jumps.js";
import type { Cycle } from "../../time/passes.js";
import type { ChannelName } from "../channel-spec.js";
import type { ResolvedLayer } from "../timed-layer.js";

/** How one channel runs. Times are milliseconds after the layer's delay. */
export interface ChannelTiming {
  /** When its first pass is over. */
  readonly pass: number;
  /** How soon it is back where it began. */
  readonly period: number;
  /** When it stops; `Infinity` for never. */
  readonly end: number;
  /** The frames, cells or jump points that it steps through in one period. Undefined if it moves smoothly. */
  readonly items?: readonly number[];
  /**
   * When each of those steps starts, or else when a forward pass reaches each value or point.
   * Empty for a smooth path that is eased, or given as `svg`.
   */
  readonly times: readonly number[];
}

/** How a layer runs, whatever its clip's length. Times are milliseconds after its delay. */
export interface LayerTiming {
  /** When `onStop` freezes it; `Infinity` for never. */
  readonly freezeAt: number;
  /** When it disappears; `Infinity` for never. */
  readonly hideAt: number;
  /** Only those that are enabled and take time. */
  readonly channels: Readonly<Partial<Record<ChannelName, ChannelTiming>>>;
}

/** @internal */
export function timingOf(layer: ResolvedLayer): LayerTiming {
  const channels = layer.timed.map(([name, cycle]) => [name, channelTiming(layer, name, cycle)]);
  return { freezeAt: layer.freezeAt, hideAt: layer.hideAt, channels: Object.fromEntries(channels) };
}

function channelTiming({ spec, path }: ResolvedLayer, name: ChannelName, cycle: Cycle): ChannelTiming {
  const { period, end } = cycle;
  const steps = stepsOf(cycle);
  if (steps !== undefined) {
    const times = Array.from(steps.starts.positions);
    return { pass: steps.firstPassEnd, period, end, items: Array.from(steps.items), times };
  }
  if (name === "fade" || name === "rotate" || name === "scale") {
    const { values = [], times, duration: pass = 0 } = spec[name] ?? {};
    const shares = times ?? values.map((_, index) => index / (values.length - 1));
    return { pass, period, end, times: shares.map((share) => share * pass) };
  }
  const pass = path?.duration ?? 0;
  const legs = spec.path?.points && !path?.curve?.easing ? (path?.curve?.stretches ?? []) : [];
  return { pass, period, end, times: [...new Set(legs.map(({ start }) => start * pass))] };
}
