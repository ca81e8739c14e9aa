import type { Dice } from "../dice.js";

const NUMBERS = [
  0,
  1,
  2,
  -1,
  0.5,
  1e-6,
  1e-9,
  1e-320,
  90,
  255,
  16_384,
  65_536,
  1e7,
  -1e7,
  2 ** 32,
  1e12,
  1e308,
];

export const AWKWARD_TEXTS = [
  ...["", " ", ".", "..", "/", "\\", "%", "%d", "*", ",", "a,a", "\0", "\ud800", "走", "a".repeat(300)],
  ...["__proto__", "constructor", "toString", "all", "default", "corner", "true", "NaN", "Infinity", "0x10"],
  ...["../page.png", "C:\\page.png", "file:///page.png", "//[", "data:", "data:;base64,%", "page.png?v=1"],
];

export function numberLike(value: number, dice: Dice): number {
  return dice.pick([dice.pick(NUMBERS), dice.pick(NUMBERS), dice.small(64), value + 1, value - 1, -value]);
}
