import { quote, suggest } from "../base/suggest.js";
import type { Cursor } from "./cursor.js";

/** Reshapes `cursor.progress` in place. 0 and 1 are the two ends; the result may overshoot them. */
export type Easing = (cursor: Cursor) => void;

export const linear: Easing = () => {};

const NAMED: Readonly<Record<string, () => Easing>> = {
  linear: () => linear,
  ease: () => cubicBezier(0.25, 0.1, 0.25, 1),
  "ease-in": () => cubicBezier(0.42, 0, 1, 1),
  "ease-out": () => cubicBezier(0, 0, 0.58, 1),
  "ease-in-out": () => cubicBezier(0.42, 0, 0.58, 1),
  "step-start": () => staircase(1, true, false),
  "step-end": () => staircase(1, false, true),
  "back-in": () => backIn(1.70158),
  "back-out": () => mirrored(backIn(1.70158)),
  "back-in-out": () => inThenOut(backIn(1.70158 * 1.525)),
  "bounce-in": () => mirrored(bounceOut),
  "bounce-out": () => bounceOut,
  "bounce-in-out": () => inThenOut(mirrored(bounceOut)),
  "elastic-in": () => elasticIn(0.3),
  "elastic-out": () => mirrored(elasticIn(0.3)),
  "elastic-in-out": () => inThenOut(elasticIn(0.45)),
};

export function easingNames(): string[] {
  return Object.keys(NAMED);
}

export function describeBadEasing(name: string, others: Iterable<string> = []): string {
  const forms = "cubic-bezier(x1, y1, x2, y2) with each x from 0 to 1, or steps(count, position)";
  const mend = name.includes("(") ? `write ${forms}` : suggest(name, [...easingNames(), ...others]);
  return `${quote(name)} is not an easing; ${mend}`;
}

/** The easing that `text` names, or undefined if it is not a valid one. */
export function parseEasing(text: string): Easing | undefined {
  const name = text.trim().toLowerCase();
  if (Object.hasOwn(NAMED, name)) {
    return NAMED[name]();
  }
  const call = /^(cubic-bezier|steps)\((.*)\)$/.exec(name);
  if (!call) {
    return undefined;
  }
  const parameters = call[2].split(",").map((parameter) => parameter.trim());
  return call[1] === "steps" ? parseSteps(parameters) : parseCubicBezier(parameters);
}

function parseCubicBezier(parameters: string[]): Easing | undefined {
  const numbers = parameters.map((parameter) => (parameter === "" ? NaN : Number(parameter)));
  const [x1, y1, x2, y2] = numbers;
  const inRange = x1 >= 0 && x1 <= 1 && x2 >= 0 && x2 <= 1 && Math.abs(y1) <= 1000 && Math.abs(y2) <= 1000;
  return numbers.length === 4 && inRange ? cubicBezier(x1, y1, x2, y2) : undefined;
}

function parseSteps([countText, position = "end", ...rest]: string[]): Easing | undefined {
  const count = Number(countText);
  const known = /^(jump-)?(start|end)$|^jump-(none|both)$/.test(position);
  const fewest = position === "jump-none" ? 2 : 1;
  if (!known || rest.length > 0 || !Number.isSafeInteger(count) || count < fewest) {
    return undefined;
  }
  const both = position === "jump-both";
  return staircase(count, both || position.endsWith("start"), both || position.endsWith("end"));
}

function staircase(count: number, jumpsAtStart: boolean, jumpsAtEnd: boolean): Easing {
  const first = Number(jumpsAtStart);
  const jumps = count - 1 + first + Number(jumpsAtEnd);
  return (cursor) => {
    const step = Math.floor((cursor.progress + cursor.slack) * count) + first;
    cursor.progress = Math.min(step, jumps) / jumps;
  };
}

export function cubicBezier(x1: number, y1: number, x2: number, y2: number): Easing {
  // The coefficients of x(t) and y(t), highest power first.
  const [xa, xb, xc] = [1 + 3 * (x1 - x2), 3 * (x2 - 2 * x1), 3 * x1];
  const [ya, yb, yc] = [1 + 3 * (y1 - y2), 3 * (y2 - 2 * y1), 3 * y1];
  return (cursor) => {
    const x = cursor.progress;
    if (x <= 0 || x >= 1) {
      return;
    }
    // Newton's method, which falls back on halving where the curve is nearly flat.
    let t = x;
    let low = 0;
    let high = 1;
    for (let round = 0; round < 50; round++) {
      const error = ((xa * t + xb) * t + xc) * t - x;
      if (Math.abs(error) < 1e-11) {
        break;
      }
      if (error > 0) {
        high = t;
      } else {
        low = t;
      }
      const guess = t - error / ((3 * xa * t + 2 * xb) * t + xc);
      t = guess > low && guess < high ? guess : (low + high) / 2;
    }
    cursor.progress = ((ya * t + yb) * t + yc) * t;
  };
}

function backIn(overshoot: number): Easing {
  return (cursor) => {
    const t = cursor.progress;
    cursor.progress = t * t * (t + overshoot * (t - 1));
  };
}

/** A spring whose swing takes `period` of the whole and doubles in size every tenth. */
function elasticIn(period: number): Easing {
  return (cursor) => {
    const remaining = 1 - cursor.progress;
    const swing = Math.exp(-10 * Math.LN2 * remaining) * Math.cos((2 * Math.PI * remaining) / period);
    cursor.progress = remaining >= 1 ? 0 : swing;
  };
}

/** A fall and three bounces, each half as long and a quarter as high as the one before. */
function bounceOut(cursor: Cursor): void {
  const time = cursor.progress * 2.75;
  let peak = 0;
  let halfWidth = 1;
  while (time > peak + halfWidth && halfWidth > 0.125) {
    peak += halfWidth * 1.5;
    halfWidth /= 2;
  }
  cursor.progress = 1 - halfWidth * halfWidth + (time - peak) * (time - peak);
}

function mirrored(easing: Easing): Easing {
  return (cursor) => {
    cursor.progress = 1 - cursor.progress;
    easing(cursor);
    cursor.progress = 1 - cursor.progress;
  };
}

function inThenOut(easeIn: Easing): Easing {
  return (cursor) => {
    const firstHalf = cursor.progress < 0.5;
    cursor.progress = 2 * (firstHalf ? cursor.progress : 1 - cursor.progress);
    easeIn(cursor);
    cursor.progress = firstHalf ? cursor.progress / 2 : 1 - cursor.progress / 2;
  };
}
