import { invalidData, plural } from "../../base/errors.js";
import { unlessZero } from "../../base/geometry.js";
import { quote } from "../../base/suggest.js";
import { DIRECTIONS } from "../../time/passes.js";
import { isNumeral } from "./text-forms.js";

// The short numeric spellings of `docs/reference/format.md`. Each function gives the long form, which is then checked
// like any other, or throws a fault that names the number to mend.

/** The numbers of one compact string, by their names. */
class Numbers {
  private readonly values: Map<string, string>;

  /** A last name of "0" stands for the reserved zero, which may be left out. */
  constructor(
    private readonly text: string,
    private readonly form: string,
    parts: readonly string[] = text.split(","),
    names: readonly string[] = form.split(","),
  ) {
    const needed = names.at(-1) === "0" ? names.length - 1 : names.length;
    if (parts.length !== needed && parts.length !== names.length) {
      this.refuse(`it has ${plural(parts.length, "value")}, not ${needed}`);
    }
    this.values = new Map(parts.map((part, index) => [names[index], part.trim()]));
    if (parts.length > needed && !/^0+$/.test(parts[needed].trim())) {
      this.refuse(`its last value is reserved and must be 0, not ${quote(parts[needed].trim())}`);
    }
  }

  get(name: string, min = -Infinity, max = Infinity): number {
    const text = this.values.get(name) ?? "";
    if (!isNumeral(text)) {
      this.refuse(`${name} must be a number, not ${quote(text)}`);
    }
    if (Number(text) < min || Number(text) > max) {
      this.refuse(
        `${name} must be ${max === Infinity ? `${min} or more` : `from ${min} to ${max}`}, not ${text}`,
      );
    }
    return Number(text);
  }

  oneOf(name: string, allowed: readonly number[], expected = `one of ${allowed.join(", ")}`): number {
    const value = this.get(name);
    return allowed.includes(value) ? value : this.refuse(`${name} must be ${expected}, not ${value}`);
  }

  /** `ms` is the whole movement, so a channel that goes there and back has half of it for a pass. */
  timing(alternates: boolean, reversed = false): { duration: number; direction: string | undefined } {
    const ms = this.get("ms");
    if (ms <= 1) {
      this.refuse(`ms must be above 1, not ${ms}`);
    }
    const way = 2 * Number(alternates) + Number(reversed);
    return { duration: alternates ? ms / 2 : ms, direction: way === 0 ? undefined : DIRECTIONS[way] };
  }

  refuse(reason: string): never {
    throw invalidData(`${quote(this.text)} is not a valid "${this.form}": ${reason}`);
  }
}

/** What `way` means for `fade`, `rotate` and `scale`. A constant is at most `most`, in units of 1/`unit`. */
function movement(numbers: Numbers, min: unknown, max: unknown, most: number, unit: number): object {
  if (numbers.get("way") > 7) {
    numbers.timing(false);
    return { values: [numbers.get("way", 8, most) / unit] };
  }
  const way = numbers.oneOf("way", [1, 2, 3], "1, 2, 3, or a constant above 7");
  return { values: way === 2 ? [max, min] : [min, max], ...numbers.timing(way === 3) };
}

function centerOf(numbers: Numbers): [number, number] | undefined {
  return unlessZero([numbers.get("cx"), numbers.get("cy")]);
}

export function expandFade(text: string): object {
  const numbers = new Numbers(text, "min,max,way,ms,0");
  return movement(numbers, numbers.get("min", 0, 250) / 255, numbers.get("max", 10, 255) / 255, 255, 255);
}

export function expandRotate(text: string): object {
  const numbers = new Numbers(text, "min,max,way,ms,cx,cy,0");
  const [min, max] = [numbers.get("min", 0, 355), numbers.get("max", 5, 360)];
  return { ...movement(numbers, min, max, 360, 1), center: centerOf(numbers) };
}

export function expandScale(text: string): object {
  const numbers = new Numbers(text, "minX,maxX,minY,maxY,way,ms,cx,cy,0");
  const pair = (end: string): number[] => ["X", "Y"].map((axis) => numbers.get(end + axis, 1, 40_000) / 100);
  return { ...movement(numbers, pair("min"), pair("max"), 40_000, 100), center: centerOf(numbers) };
}

export function expandCells(text: string): object {
  const numbers = new Numbers(text, "width,height,ABC,ms,0");
  const flags = numbers.oneOf("ABC", [0, 1, 10, 11, 100, 101, 110, 111], "three digits, each 0 or 1");
  return {
    width: numbers.get("width", 1),
    height: numbers.get("height", 1),
    along: flags % 10 === 1 ? "columns" : undefined,
    ...numbers.timing(flags >= 100, flags % 100 >= 10),
  };
}

export function expandPath(text: string): object {
  const form = "count,jump,way,ms,<x,y,dwell>,…";
  const [head, ...listed] = text.split("<");
  const numbers = new Numbers(text, form, head.trimEnd().replace(/,$/, "").split(","), [
    "count",
    "jump",
    "way",
    "ms",
  ]);
  const points = listed.map((entry, index) => {
    const [inside, after, ...more] = entry.split(">");
    const ending = index === listed.length - 1 ? /^(,0?)?$/ : /^,?$/;
    if (after === undefined || more.length > 0 || !ending.test(after.replace(/\s/g, ""))) {
      numbers.refuse(`point ${index + 1} must be written as <x,y,dwell>`);
    }
    const point = new Numbers(`<${inside}>`, "<x,y,dwell>", inside.split(","), ["x", "y", "dwell"]);
    const [x, y, dwell] = [point.get("x"), point.get("y"), point.get("dwell", 0)];
    return dwell > 0 ? [x, y, dwell] : [x, y];
  });
  if (numbers.get("count", 2) !== points.length) {
    numbers.refuse(`count is ${numbers.get("count")}, but it lists ${plural(points.length, "point")}`);
  }
  const jump = numbers.oneOf("jump", [0, 1]) === 1 || undefined;
  return { points, jump, ...numbers.timing(numbers.oneOf("way", [1, 2]) === 2) };
}

/** The five classic draw modes, by their code. */
const DRAW_MODES = [
  { blend: "copy", keyed: false },
  { blend: "copy", keyed: true },
  { blend: "normal", keyed: false },
  { blend: "normal", keyed: true },
  { blend: "add", keyed: undefined },
] as const;
const CODES = [0, 1, 2, 3, 4];

export function expandFrame(text: string): object {
  const parts = text.split(",");
  // An image's name may itself hold commas.
  const hasRect = parts.length >= 6 && isNumeral(parts[parts.length - 1]);
  const rect = hasRect ? parts.splice(Math.max(parts.length - 4, 5)) : [];
  const image = parts.splice(4).join(",").trim();
  const form = hasRect ? "x,y,ms,code,image,left,top,width,height" : "x,y,ms,code,image";
  const numbers = new Numbers(text, form, [...parts, ...(image === "" ? [] : [image]), ...rect]);
  const [x, y, code] = [numbers.get("x"), numbers.get("y"), numbers.oneOf("code", CODES)];
  return {
    image,
    rect: hasRect ? ["left", "top", "width", "height"].map((name) => numbers.get(name, 0)) : undefined,
    offset: unlessZero([x, y]),
    duration: numbers.timing(false).duration,
    ...(code === 0 ? {} : DRAW_MODES[code]),
  };
}

/** Has each of its fields, so that setting it also resets those that take their default. */
export function expandBase(text: string): object {
  const numbers = new Numbers(text, "x,y,code,stop,duration,delay");
  return {
    origin: [numbers.get("x"), numbers.get("y")],
    ...DRAW_MODES[numbers.oneOf("code", CODES)],
    onStop: numbers.get("stop") === 0 ? "freeze" : "hide",
    duration: numbers.get("duration", 0) || undefined,
    delay: numbers.get("delay", 0) || undefined,
  };
}

/** One flag for each channel, in the order of their numbers. */
export function expandFlags(text: string): boolean[] {
  const form = "playlist,fade,cells,path,rotate,scale";
  const numbers = new Numbers(text, form);
  return form.split(",").map((name) => numbers.oneOf(name, [0, 1], "0 or 1") === 1);
}
