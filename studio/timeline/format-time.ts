import { signal } from "@preact/signals";
import { tidy } from "../ui/fields/numbers.js";

const STORAGE_KEY = "celwork-studio frame rate";
export const [LEAST_RATE, MOST_RATE] = [1, 240];

/** Frames a second, if times show and snap in frames. Files always hold milliseconds. */
export const frameRate = signal(recallRate());

// A browser may forbid storage. The choice then lasts as long as the page.

function recallRate(): number | undefined {
  try {
    const rate = Number(globalThis.localStorage.getItem(STORAGE_KEY));
    return rate >= LEAST_RATE && rate <= MOST_RATE ? rate : undefined;
  } catch {
    return undefined;
  }
}

export function chooseFrameRate(rate: number | undefined): void {
  frameRate.value = rate;
  try {
    localStorage.setItem(STORAGE_KEY, String(rate ?? ""));
  } catch {
    // See above.
  }
}

/** The milliseconds in the unit that times show in. */
export function timeUnit(): number {
  return 1000 / (frameRate.value ?? 1000);
}

/** The milliseconds that a key of the keyboard moves something by. */
export function nudgeTime(): number {
  return frameRate.value === undefined ? 10 : timeUnit();
}

/** The nearest whole frame or millisecond. */
export function snapTime(time: number): number {
  return tidy(Math.round(time / timeUnit()) * timeUnit());
}

/** The next whole frame, or a nudge away in milliseconds. `way` is 1 for later and -1 for earlier. */
export function stepTime(time: number, way: number): number {
  const frames = Math.floor((way * time) / timeUnit() + 0.01) + 1;
  return tidy(frameRate.value === undefined ? time + way * nudgeTime() : way * frames * timeUnit());
}

/** In frames or in milliseconds, with as many decimals as can be told apart. */
export function inUnits(time: number): number {
  return Number((time / timeUnit()).toFixed(frameRate.value === undefined ? 1 : 2));
}

/** "250 ms", "1.25 s", or in frames "6 f". */
export function formatTime(time: number): string {
  if (frameRate.value !== undefined) {
    return `${inUnits(time)} f`;
  }
  return time < 1000 ? `${inUnits(time)} ms` : `${Number((time / 1000).toFixed(3))} s`;
}

/** The least of 1, 2, 5, 10, 20… that reaches a value. It is never under `finest`. */
export function roundStep(least: number, finest = 1): number {
  const power = 10 ** Math.floor(Math.log10(Math.max(least, finest)));
  return power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
}
