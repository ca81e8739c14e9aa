import { expect, test } from "vitest";
import { Dice } from "./dice.js";
import { exerciseAnimation } from "./exercise.js";
import { casesOf, TARGETS } from "./targets.js";

const CASES = 40;

test.each(Object.keys(TARGETS))("%s: a damaged file is refused, or else it works", async (target) => {
  const caseAt = await casesOf(target, Number(process.env.SEED ?? 1));
  const outcomes = new Set();
  for (let index = 0; index < CASES; index++) {
    outcomes.add(await caseAt(index).run());
  }
  // Changes that broke every file would test nothing past its first check.
  expect([...outcomes].sort()).toEqual(["loaded", "refused"]);
});

test.each(Object.keys(TARGETS))("%s: its seeds are sound", async (target) => {
  const { seeds, exercise = exerciseAnimation } = TARGETS[target];
  for (const [index, seed] of (await seeds()).entries()) {
    // Only a browser decodes these.
    const isNative = target === "browser-image" && !seed.name.endsWith(".png");
    expect(await exercise(seed, new Dice("")), `seed ${index}`).toBe(isNative ? "refused" : "loaded");
  }
});
