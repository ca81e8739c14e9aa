import type { FBXCurveData } from "@babylonjs/loaders/FBX/interpreter/animationCurve.js";
import { CelworkError, grouped } from "../../base/errors.js";
import { RIG_LIMITS } from "../../rig/data/checks.js";
import { goesOn } from "./read-takes.js";
import type { FbxScene } from "./scene.js";

/** Frames a second for each `TimeMode`, where that is above the least. */
const FAST_MODES: Readonly<Record<number, number>> = {
  1: 120,
  2: 100,
  3: 60,
  4: 50,
  5: 48,
  12: 120,
  15: 96,
  16: 72,
  17: 60,
  18: 120,
};
const LEAST_RATE = 30;
/** Seconds. Keys nearer than this are one, and a step takes this long. */
const INSTANT = 1e-6;

/**
 * The seconds at which to sample some curves, so that straight lines between the samples follow them: at each key,
 * on both sides of each step, and at the scene's frame rate where keys lie further apart.
 */
export function sampleTimes(
  curves: readonly FBXCurveData[],
  [start, stop]: readonly [number, number],
  scene: FbxScene,
): number[] {
  const marks = [start, stop];
  // Outside of this, every curve holds its value.
  let [first, last] = [Infinity, -Infinity];
  let previous: FBXCurveData["keys"] = [];
  for (const { keys, preExtrapolation, postExtrapolation } of curves.filter(
    (curve) => curve.keys.length > 1,
  )) {
    first = Math.min(first, goesOn(preExtrapolation) ? start : keys[0].time);
    last = Math.max(last, goesOn(postExtrapolation) ? stop : keys[keys.length - 1].time);
    keys.forEach(({ time, value, interpolation, constantMode }, at) => {
      // A node's curves usually share their times.
      if (previous[at]?.time !== time) {
        marks.push(time);
      }
      if (interpolation === "constant" && at + 1 < keys.length && keys[at + 1].value !== value) {
        marks.push(constantMode === "next" ? time + 2 * INSTANT : keys[at + 1].time - 2 * INSTANT);
      }
    });
    previous = keys;
  }
  const rate = FAST_MODES[scene.setting("TimeMode", 0)] ?? LEAST_RATE;
  const times = [start];
  for (const mark of new Float64Array(marks).sort()) {
    const from = times[times.length - 1];
    if (mark > from + INSTANT && mark <= stop) {
      // Keys that were baked at 24 frames a second stay as they are.
      const steps = mark > first && from < last ? Math.max(Math.round((mark - from) * rate), 1) : 1;
      if (times.length + steps > RIG_LIMITS.keys) {
        throw new CelworkError(
          "limit-exceeded",
          `a take may have at most ${grouped(RIG_LIMITS.keys)} frames`,
        );
      }
      for (let step = 1; step < steps; step++) {
        times.push(from + ((mark - from) * step) / steps);
      }
      times.push(mark);
    }
  }
  return times;
}
