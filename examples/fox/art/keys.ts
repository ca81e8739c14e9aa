/** Ways to write keys. A phase runs from 0 to 1 over a clip. */
import type { KeySpec } from "celwork/skeleton";
import { round } from "./bones.js";

type Ease = [number, number, number, number];

export const SMOOTH: Ease = [0.4, 0, 0.6, 1];
/** These two are the halves of a thrown thing's arc. */
export const SLOWING: Ease = [0.33, 0.67, 0.67, 1];
export const QUICKENING: Ease = [0.33, 0, 0.67, 0.33];

export const held = (value: number): KeySpec[] => [{ at: 0, value }];

export function keyed(...keys: [at: number, value: number, ease?: Ease][]): KeySpec[] {
  return keys.map(([at, value, ease = SMOOTH], index) =>
    index + 1 < keys.length ? { at, value, ease } : { at, value },
  );
}

/** Keys at some phases of a loop, with the curves that match a function's slopes between them. */
export function traced(duration: number, phases: number[], valueAt: (phase: number) => number): KeySpec[] {
  const inLoop = phases.map((phase) => round(phase - Math.floor(phase), 4));
  const sorted = [...new Set([0, ...inLoop, 1])].sort((first, second) => first - second);
  return sorted.map((phase, index) => {
    const key = { at: round(phase * duration), value: round(valueAt(phase)) };
    const next = sorted[index + 1] ?? phase;
    const [rise, step] = [valueAt(next) - valueAt(phase), (next - phase) / 100];
    const slopeAt = (from: number): number => ((valueAt(from + step) - valueAt(from)) * 100) / rise;
    if (Math.abs(rise) < 0.02) return key;
    const ease: Ease = [0.33, round(slopeAt(phase) / 3), 0.67, round(1 - slopeAt(next - step) / 3)];
    return ease[1] === 0.33 && ease[3] === 0.67 ? key : { ...key, ease };
  });
}

/** A cosine about `mean`, which peaks at the phase `peak`. */
export function wave(duration: number, mean: number, size: number, peak: number, cycles = 1): KeySpec[] {
  const turns = Array.from({ length: 2 * cycles }, (_, half) => peak + half / (2 * cycles));
  return traced(duration, turns, (phase) => mean + size * Math.cos(2 * Math.PI * cycles * (phase - peak)));
}
