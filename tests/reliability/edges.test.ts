import { Path } from "celwork";
import { expect, test } from "vitest";
import { failureOf, loadJson, playerAt, specWith } from "../loading/support.js";

test("a tick is 0 or a duration, and never so small that dividing by it overflows", async () => {
  for (const tick of [1e-320, "1e-7"]) {
    expect((await failureOf(loadJson(specWith({ top: { tick } })))).place).toBe("tick");
  }
  for (const tick of [0, "0.0", 1e-6]) {
    expect(playerAt(await loadJson(specWith({ top: { tick } })), 1e7).showing.layers).toHaveLength(1);
  }
});

test("each break in a formula counts once against the limit", () => {
  const stairs = (count) => Path.formula((t) => [Math.round(t * count), 0], { speed: 9 });
  expect(stairs(10_000).length).toBeCloseTo(10_000);
  expect(() => stairs(10_001)).toThrow("over 10,000 breaks");
});
