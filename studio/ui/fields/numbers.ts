import { clamp } from "../../state/clamp.js";

export interface Stepping {
  /** What an arrow key adds. Shift makes it ten times as much, and Alt a tenth. Default 1. */
  readonly step?: number;
  /** Where the arrow keys and a drag stop. What is typed is for `onChange` to judge. */
  readonly min?: number;
  readonly max?: number;
}

/** Without the noise that sums of fractions leave. */
export function tidy(value: number): number {
  return Number(value.toFixed(6));
}

export function formatNumber(value: number | undefined): string {
  return value === undefined ? "" : String(tidy(value));
}

export function parseNumber(text: string): number | undefined {
  if (text.trim() === "") {
    return undefined;
  }
  if (!Number.isFinite(Number(text))) {
    throw new Error(`must be a number, not "${text.trim()}"`);
  }
  return Number(text);
}

export function stepFrom(
  start: number,
  steps: number,
  { step = 1, min = -Infinity, max = Infinity }: Stepping,
  keys: { readonly shiftKey: boolean; readonly altKey: boolean },
): number {
  const factor = keys.shiftKey ? 10 : keys.altKey ? 0.1 : 1;
  return clamp(tidy(start + steps * step * factor), min, max);
}
