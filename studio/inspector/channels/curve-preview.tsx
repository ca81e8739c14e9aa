import type { AnimationData } from "celwork";
import type { JSX } from "preact";
import { easingOf, parseEase } from "../../keys/easing.js";
import { axesOf, easesOf, type Keys, timesOf } from "./keys.js";

/** Along one pass. */
const SAMPLES = 160;
/** Per cent of the picture that is kept clear at each edge. */
const [SIDE, TOP] = [3, 14];
const MOST_DOTS = 60;

type Point = readonly [time: number, value: number];

function trace(keys: Keys, axis: number, data: AnimationData): Point[] {
  const values = keys.values.map((value) => axesOf(value)[axis]);
  const [times, eases] = [timesOf(keys), easesOf(keys)];
  const shapes = new Map([...new Set(eases)].map((ease) => [ease, easingOf(parseEase(ease), data)]));
  const stretches = eases.flatMap((ease, index) => {
    const span = times[index + 1] - times[index];
    const steps = ease === "linear" ? 1 : Math.max(Math.ceil(span * SAMPLES), 1);
    return Array.from({ length: steps + 1 }, (_, step): Point => {
      const share = shapes.get(ease)?.(step / steps) ?? 0;
      return [
        times[index] + (span * step) / steps,
        values[index] + share * (values[index + 1] - values[index]),
      ];
    });
  });
  return [[0, values[0]], [times[0], values[0]], ...stretches, [1, values[values.length - 1]]];
}

interface PreviewProps {
  readonly data: AnimationData;
  readonly keys: Keys;
  readonly label: string;
}

/** One pass, from left to right. A scale whose axes differ has y dashed. */
export function CurvePreview({ data, keys, label }: PreviewProps): JSX.Element {
  const lines = (keys.values.some(Array.isArray) ? [0, 1] : [0]).map((axis) => trace(keys, axis, data));
  const low = lines.flat().reduce((least, [, value]) => Math.min(least, value), Infinity);
  const high = lines.flat().reduce((most, [, value]) => Math.max(most, value), -Infinity);
  const place = ([time, value]: Point): string => {
    const height = high > low ? (value - low) / (high - low) : 0.5;
    return `${(SIDE + time * (100 - 2 * SIDE)).toFixed(2)} ${(100 - TOP - height * (100 - 2 * TOP)).toFixed(2)}`;
  };
  const times = keys.values.length > MOST_DOTS ? [] : timesOf(keys);
  const dots = times.map((time, index) => `M${place([time, axesOf(keys.values[index])[0]])}h0`);
  return (
    <svg class="curve-preview" viewBox="0 0 100 100" preserveAspectRatio="none" role="img" aria-label={label}>
      {lines.map((line, axis) => (
        <path key={axis} class={axis > 0 ? "second" : undefined} d={`M${line.map(place).join("L")}`} />
      ))}
      <path class="keys" d={dots.join("")} />
    </svg>
  );
}
