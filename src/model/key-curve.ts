import { asPair } from "../base/geometry.js";
import type { Curve, Stretch } from "../time/curve.js";
import { type Easing, linear } from "../time/easing.js";
import { Passes } from "../time/passes.js";
import type { ScaleSpec } from "./channel-spec.js";

/** The curve of a checked `fade`, `rotate` or `scale` with two or more values. `named` has an easing for each name in its `ease`. */
export function keyCurve(spec: Omit<ScaleSpec, "center">, named: readonly Easing[]): Curve {
  const { times, ease, duration = 0 } = spec;
  const values = spec.values.map(asPair);
  const starts = times ?? values.map((_, index) => index / (values.length - 1));
  const stretches = starts.map((start, key): Stretch => {
    const span = (starts[key + 1] ?? start) - start;
    const change = values[key].map((value, axis) => (values[key + 1]?.[axis] ?? value) - value);
    const easing = key + 1 < values.length ? named[Array.isArray(ease) ? key : 0] : linear;
    const rate = span > 1e-300 ? 1 / span : 0;
    return { start, rate, from: values[key], change, easing: easing === linear ? undefined : easing };
  });
  // Before the first key and after the last, the nearest value holds.
  const lead = starts[0] > 0 ? [{ start: 0, rate: 0, from: values[0], change: [0, 0] }] : [];
  return { passes: new Passes(duration, spec), stretches: [...lead, ...stretches] };
}
