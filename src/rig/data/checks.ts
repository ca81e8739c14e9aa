import { describeValue } from "../../base/arguments.js";
import { CelworkError, type ErrorCode, plural } from "../../base/errors.js";
import { suggest } from "../../base/suggest.js";
import type { Numbers } from "./spec.js";

// Every number is checked here on its way in, so that the kernels need to check none.

export const RIG_LIMITS = {
  bones: 65_536,
  skinMatrices: 65_536,
  morphTargets: 1024,
  /** In one mesh. */
  vertices: 4_000_000,
  influences: 32,
  clips: 10_000,
  /** In one track. */
  keys: 1_000_000,
  magnitude: 1e12,
  /** In one rig's tables, and in one crowd's matrices. */
  bytes: 2 ** 30,
  layers: 8,
  /** For one character. */
  constraints: 256,
  /** The kernel's scratch holds a chain of so many bones, or so many feet. */
  chain: 64,
  feet: 16,
} as const;

export function fault(place: string, reason: string, code: ErrorCode = "invalid-data"): never {
  throw new CelworkError(code, reason, { place });
}

/**
 * Is told of a bad number that can be repaired. Exporters write the odd NaN, stray index or rotation of length 0, so
 * for a model from a file this warns, and the check makes the repair. No array of the caller's is changed.
 */
export type Report = (place: string, problem: string, repair: string) => void;

/** Refuses the number, as is right for a spec that is written in code. */
export const strict: Report = (place, problem) => fault(place, problem);

export function checkFields(value: object, known: readonly string[], place: string): void {
  if (typeof value !== "object" || value === null || Array.isArray(value)) {
    fault(place, `must be an object, not ${describeValue(value)}`);
  }
  const unknown = Object.keys(value).find((key) => !known.includes(key));
  if (unknown !== undefined) {
    fault(`${place}.${unknown}`, `unknown field; ${suggest(unknown, known)}`);
  }
}

export function checkList<Item>(list: readonly Item[], place: string, most: number): readonly Item[] {
  if (!Array.isArray(list)) {
    fault(place, `must be a list, not ${describeValue(list)}`);
  }
  if (list.length > most) {
    fault(place, `may have at most ${most} entries`, "limit-exceeded");
  }
  // A hole becomes `undefined`, so that it is checked like any other entry.
  return Array.from(list);
}

export function lengthOf(numbers: Numbers, place: string): number {
  const isList = typeof numbers === "object" && Number.isInteger(numbers?.length) && numbers.length >= 0;
  return isList ? numbers.length : fault(place, `must be a list of numbers, not ${describeValue(numbers)}`);
}

export function checkChoice(value: string, known: readonly string[], place: string): void {
  if (!known.includes(value)) {
    fault(place, `${describeValue(value)} is unknown; ${suggest(String(value), known)}`);
  }
}

/** Checks that there are `count` numbers, all finite. A repair gives a copy with `defaults`, which repeat along it. */
export function checkNumbers(
  numbers: Numbers,
  place: string,
  count: number,
  report = strict,
  defaults: readonly number[] = [0],
): Numbers {
  if (lengthOf(numbers, place) !== count) {
    fault(place, `has ${plural(numbers.length, "number")}, but needs ${count}`);
  }
  for (let index = 0; index < count; index++) {
    if (!isUsable(numbers[index])) {
      const problem = `must be a finite number within ±1e12, not ${describeValue(numbers[index])}`;
      report(`${place}[${index}]`, problem, "each such number is read as its default");
      return Float64Array.from(numbers, (value, at) =>
        isUsable(value) ? value : defaults[at % defaults.length],
      );
    }
  }
  return numbers;
}

/** The same, for a caller that makes a repair of its own. Each bad number becomes NaN. */
export function markBadNumbers(
  numbers: Numbers,
  place: string,
  count: number,
  report: Report,
  repair: string,
): Numbers {
  return checkNumbers(numbers, place, count, (at, problem) => report(at, problem, repair), [NaN]);
}

/** Whether a value is a finite number within the limit of ±1e12. */
export function isUsable(value: unknown): value is number {
  return typeof value === "number" && Math.abs(value) <= RIG_LIMITS.magnitude;
}
