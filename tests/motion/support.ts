import { CelworkError, Player } from "celwork";
import fc from "fast-check";
import { expect } from "vitest";
import { layerData } from "../support/data.js";

export const apart = (from, to) => Math.hypot(to.x - from.x, to.y - from.y);

/** The smaller angle between two directions, in degrees. */
export const turnBetween = (from, to) => Math.abs(((((to - from) % 360) + 540) % 360) - 180);

export const angleOf = (dx, dy) => (Math.atan2(dy, dx) * 180) / Math.PI;

/** From `min` to `max` in hundredths. */
export const number = (min, max) =>
  fc.integer({ min: min * 100, max: max * 100 }).map((value) => value / 100);

export const point = fc.tuple(number(-200, 200), number(-200, 200));

export const steps = (from, to, step) =>
  Array.from({ length: Math.floor((to - from) / step) + 1 }, (_, index) => from + index * step);

export const dot = (options = {}) => new Player(layerData({}), options);

export function expectAt(state, x, y, within = 1e-9) {
  expect(apart(state, { x, y }), `(${state.x}, ${state.y}) should be (${x}, ${y})`).toBeLessThanOrEqual(
    within,
  );
}

export function expectRefusal(action, message, code = "invalid-argument") {
  let failure: unknown;
  try {
    action();
  } catch (error) {
    failure = error;
  }
  expect(failure).toBeInstanceOf(CelworkError);
  expect(failure).toMatchObject({ code, message: expect.stringMatching(message) });
}
