import { CelworkError } from "./errors.js";
import { quote, suggest } from "./suggest.js";

/** A short account of a value, for a message that refuses it. */
export function describeValue(value: unknown): string {
  if (typeof value === "string") {
    return quote(value);
  }
  if (typeof value === "object" && value !== null) {
    return Array.isArray(value) ? "a list" : "an object";
  }
  return typeof value === "function" ? "a function" : String(value);
}

export function refuse(name: string, expected: string, value: unknown): never {
  throw new CelworkError("invalid-argument", `${name} must be ${expected}, not ${describeValue(value)}`);
}

export function finite(value: number, name: string): number {
  return Number.isFinite(value) ? value : refuse(name, "a finite number", value);
}

export function positive(value: number, name: string): number {
  return Number.isFinite(value) && value > 0 ? value : refuse(name, "a number above 0", value);
}

export function within(value: number, name: string, min: number, max: number): number {
  return Number.isFinite(value) && value >= min && value <= max
    ? value
    : refuse(name, `from ${min} to ${max}`, value);
}

export function flag(value: boolean, name: string): boolean {
  return typeof value === "boolean" ? value : refuse(name, "true or false", value);
}

export function whole(value: number, name: string, min: number, max = Infinity): number {
  const range = max === Infinity ? `${min} or more` : `from ${min} to ${max}`;
  const valid = Number.isInteger(value) && value >= min && value <= max;
  return valid ? value : refuse(name, `a whole number ${range}`, value);
}

export function oneOf<Name extends string>(value: Name, known: readonly Name[], name: string): Name {
  if (!known.includes(value)) {
    const reason = `${name} ${describeValue(value)} is unknown; ${suggest(String(value), known)}`;
    throw new CelworkError("invalid-argument", reason);
  }
  return value;
}

/** Refuses a misspelt option, which would otherwise be ignored in silence. */
export function knownOptions(options: object, known: readonly string[]): void {
  if (typeof options !== "object" || options === null) {
    refuse("the options", "an object", options);
  }
  for (const key in options) {
    oneOf(key, known, "the option");
  }
}
