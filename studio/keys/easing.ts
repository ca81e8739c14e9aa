import { AnimationData, CelworkError, Path, Player } from "celwork";
import { clamp } from "../state/clamp.js";

/** `x1, y1, x2, y2`, as in CSS. */
export type Bezier = readonly [number, number, number, number];

/** A curve, "step", or on a layer the name of any other easing. Undefined stands for a straight line. */
export type Ease = Bezier | string;

/** An easing function: from the share of the time that has passed, 0..1, to the share of the change in value. */
export type Easing = (progress: number) => number;

export const STRAIGHT: Bezier = [1 / 3, 1 / 3, 2 / 3, 2 / 3];
export const NAMED_CURVES: Readonly<Record<string, Bezier>> = {
  ease: [0.25, 0.1, 0.25, 1],
  "ease-in": [0.42, 0, 1, 1],
  "ease-out": [0, 0, 0.58, 1],
  "ease-in-out": [0.42, 0, 0.58, 1],
};
/** Marks an easing that runs backwards, and has no name of its own for that. */
const REVERSED = " reversed";

export function isBezier(ease: Ease | undefined): ease is Bezier {
  return typeof ease === "object";
}

/** Reads an easing as a layer names it. Four bare numbers are a curve too. */
export function parseEase(text = "linear"): Ease | undefined {
  const name = text.trim().toLowerCase();
  const words = name.replace(/^cubic-bezier\((.*)\)$/, "$1").split(/\s*,\s*|\s+/);
  const numbers = words.filter(Boolean).map(Number);
  if (numbers.length === 4 && numbers.every(Number.isFinite)) {
    return numbers as unknown as Bezier;
  }
  if (Object.hasOwn(NAMED_CURVES, name)) {
    return NAMED_CURVES[name];
  }
  return name === "linear" || name === "" ? undefined : name === "step-end" ? "step" : name;
}

export function curveText(curve: Bezier): string {
  return `cubic-bezier(${curve.join(", ")})`;
}

/** Names an easing as a layer does. */
export function easeText(ease: Ease | undefined = "linear"): string {
  if (isBezier(ease)) {
    const name = Object.keys(NAMED_CURVES).find((each) => String(NAMED_CURVES[each]) === String(ease));
    return name ?? curveText(ease);
  }
  return ease === "step" ? "step-end" : ease.replace(REVERSED, "");
}

/** With few decimals, and its handles within its time. */
export function tidyCurve(numbers: readonly number[]): Bezier {
  const fitted = numbers.map((each, at) => (at % 2 === 0 ? clamp(each, 0, 1) : clamp(each, -1000, 1000)));
  return fitted.map((each) => Number(each.toFixed(4)) + 0) as unknown as Bezier;
}

/** The same movement, for a stretch that is played from its end. */
export function mirrored(ease: Ease | undefined): Ease | undefined {
  if (typeof ease !== "string") {
    return ease && tidyCurve([1 - ease[2], 1 - ease[3], 1 - ease[0], 1 - ease[1]]);
  }
  const [, family, way] = /^(back|bounce|elastic)-(in|out|in-out)$/.exec(ease) ?? [];
  if (family !== undefined) {
    return `${family}-${way === "in" ? "out" : way === "out" ? "in" : way}`;
  }
  if (ease === "step" || ease === "step-start") {
    return ease === "step" ? "step-start" : "step";
  }
  return ease.endsWith(REVERSED) ? ease.replace(REVERSED, "") : ease + REVERSED;
}

function along(first: number, second: number, t: number): number {
  return 3 * (1 - t) * t * ((1 - t) * first + t * second) + t * t * t;
}

function parameterAt(curve: Bezier, progress: number): number {
  let t = 0;
  for (let step = 0.5; step > 1e-10; step /= 2) {
    t += along(curve[0], curve[2], t + step) <= progress ? step : 0;
  }
  return progress >= 1 ? 1 : t;
}

/** Two curves that together trace this one, cut at a share of its time. */
export function splitCurve(curve: Bezier, progress: number): [Bezier, Bezier] {
  const t = parameterAt(curve, progress);
  const mix = (from: number, to: number): number => from + (to - from) * t;
  const [x, y] = [0, 1].map((axis) => {
    const [a, b, c] = [mix(0, curve[axis]), mix(curve[axis], curve[axis + 2]), mix(curve[axis + 2], 1)];
    const [d, e] = [mix(a, b), mix(b, c)];
    const cut = mix(d, e);
    return [a / cut, d / cut, (e - cut) / (1 - cut), (c - cut) / (1 - cut)].map((each) => each || 0);
  });
  return [tidyCurve([x[0], y[0], x[1], y[1]]), tidyCurve([x[2], y[2], x[3], y[3]])];
}

const namedEasings = new WeakMap<AnimationData, Map<string, Easing>>();

/** What the engine makes of an easing. `data` knows those of add-ins. */
export function easingOf(ease: Ease | undefined, data: AnimationData): Easing {
  if (ease === undefined || ease === "step") {
    return (progress) => (ease === undefined ? progress : Number(progress >= 1));
  }
  if (isBezier(ease)) {
    return (progress) => along(ease[1], ease[3], parameterAt(ease, progress));
  }
  if (ease.endsWith(REVERSED)) {
    const forward = easingOf(mirrored(ease), data);
    return (progress) => 1 - forward(1 - progress);
  }
  const shapes = namedEasings.get(data) ?? new Map<string, Easing>();
  const shape = shapes.get(ease) ?? builtInEasing(ease) ?? addinEasing(ease, data);
  namedEasings.set(data, shapes.set(ease, shape));
  return shape;
}

const UNIT_LINE = "M0 0 H1";

/** One of the engine's easings, sampled from a path of length 1. Undefined for any other name. */
export function builtInEasing(ease: string): Easing | undefined {
  try {
    const path = Path.svg(UNIT_LINE, { duration: 1000, repeat: 1, ease });
    return (progress) => path.at(1000 * progress).x;
  } catch (error) {
    if (error instanceof CelworkError) {
      return undefined;
    }
    throw error;
  }
}

/** Only data can name an add-in's easing, so a copy of that plays such a path. */
function addinEasing(ease: string, data: AnimationData): Easing {
  const copy = new AnimationData();
  const name = `easing ${Math.random()}`;
  copy.restore(data.checkpoint());
  copy.images.set(name, { width: 1, height: 1, data: new Uint8ClampedArray(4) });
  const path = { svg: UNIT_LINE, duration: 1000, repeat: 1, ease };
  copy.clips.add({ name, layers: [{ frames: [{ image: name }], path }] });
  const player = new Player(copy);
  player.play(name);
  return (progress) => {
    player.seek(1000 * progress);
    return player.showing.layers[0].matrix[4];
  };
}
