import { refuse } from "../base/arguments.js";
import { LIMITS } from "../base/limits.js";

/** Refuses all but a number from `min` to `max`. */
export function within(value: number, name: string, min: number, max: number, unit: string): number {
  if (typeof value === "number" && value >= min && value <= max) {
    return value;
  }
  const [from, to] = [min, max].map((end) => end.toLocaleString("en", { maximumFractionDigits: 6 }));
  return refuse(name, `from ${from} to ${to} ${unit}`, value);
}

export function coordinate(value: number, name: string, unit = "pixels"): number {
  return within(value, name, -LIMITS.magnitude, LIMITS.magnitude, unit);
}

export function extent(value: number, name: string): number {
  return within(value, name, 0, LIMITS.magnitude, "pixels");
}

/** A limit, which `Infinity` lifts. */
export function ceiling(value: number, name: string, unit: string): number {
  return value === Infinity ? value : within(value, name, 1e-6, 1e12, `${unit}, or Infinity for no limit`);
}
