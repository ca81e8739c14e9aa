import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { RELEASES, useBrowserWith } from "../hosts/support.js";
import { makeFigure } from "./figure.js";

const HOURS = 3_600_000;
const ERROR_BOUND = 1 / 2000;

const clip = fc.constantFrom("sway", "spin", "hop", "cut", "dash", "pose");
const options = fc.record(
  {
    repeat: fc.constantFrom(1, 2, 3),
    direction: fc.constantFrom("normal", "reverse", "alternate", "alternate-reverse"),
    next: clip,
    crossfade: fc.constantFrom(0, 120),
  },
  { requiredKeys: [] },
);
const named = (name, ...args) => fc.tuple(fc.constant(name), ...args);
const command = fc.oneof(
  {
    weight: 4,
    arbitrary: named("play", clip, fc.oneof(fc.constant({}), options), fc.constantFrom(0, -450, 200)),
  },
  { weight: 2, arbitrary: named("speed", fc.constantFrom(1, 0, 0.25, 3, -1, -0.5)) },
  { weight: 2, arbitrary: fc.constantFrom(["pause"], ["resume"], ["resume"], ["stop"], ["fadeOut", 50]) },
  named("queue", clip, options),
  named("seek", fc.constantFrom(0, 100, 150, 500, 777, 5000)),
  named(
    "place",
    ...[1, 2, 3].map(() => fc.integer({ min: -9, max: 9 })),
    fc.nat(359),
    fc.constantFrom(1, 0.5, -1),
  ),
  named("blend", fc.record({ sway: fc.constant(1), spin: fc.constantFrom(0, 0, 1) })),
  named("rootMotion", fc.boolean()),
  fc.oneof(named("layer", clip), named("edit", fc.nat(500)), named("fadeOut", fc.constant(0))),
);
// Round waits land exactly on keys and on the ends of passes.
const wait = fc.oneof(
  { weight: 6, arbitrary: fc.constantFrom(0, 50, 100, 250, 1000 / 60) },
  { weight: 4, arbitrary: fc.nat(400).map((whole) => whole * 1.0137) },
  fc.constantFrom(15_500, HOURS, -130),
);
const step = fc.record({
  wait,
  commands: fc.array(fc.tuple(fc.integer({ min: 1, max: 15 }), command), { maxLength: 5 }),
});

function expectSamePictures(results) {
  for (const { different, covered } of results) {
    expect(covered).toBeGreaterThan(150);
    expect(different).toBeLessThanOrEqual(Math.max(covered * 0.005, 3));
  }
}

describe.each(RELEASES)("with the %s three.js", (release) => {
  const browser = useBrowserWith(release, new URL("./sampled-page.ts", import.meta.url), async () => ({
    "/figure.glb": await makeFigure(),
    "/knight.glb": readFileSync(new URL("../../examples/knight/knight.glb", import.meta.url)),
  }));
  const once = test.runIf(release === "newest");

  once("the GPU puts each vertex where its player does, whatever the commands", async () => {
    const holds = fc.asyncProperty(
      fc.constantFrom(0, 9 * HOURS),
      fc.array(step, { minLength: 60, maxLength: 60 }),
      async (start, steps) => {
        const errors = await browser.call("measureErrors", { start, steps });
        expect(errors.filter(({ error }) => !(error <= ERROR_BOUND))).toEqual([]);
      },
    );
    await fc.assert(holds, { numRuns: Number(process.env.RUNS ?? 3), endOnFailure: true });
  });

  once("a knight's clips keep within the error bound", async () => {
    const commands = Array.from({ length: 16 }, (_, at) => [
      at,
      ["play", ["walk", "idle", "attack"][at % 3], {}, at * -61.7],
    ]);
    const steps = Array.from({ length: 12 }, (_, at) => ({ wait: 23.9, commands: at === 0 ? commands : [] }));
    const errors = await browser.call("measureErrors", { file: "/knight.glb", start: 0, steps });
    const worst = Math.max(...errors.map(({ error }) => error));
    expect(worst).toBeLessThan(ERROR_BOUND);
    expect(worst).toBeGreaterThan(1e-5);
  });

  test("a crowd looks as the exactly posed one does, with props and shadows, also after hours", async () => {
    const characters = [
      { place: [-2, 0, 0, 20], commands: [["play", "sway"]] },
      {
        place: [0, 0, -1, 90],
        commands: [
          ["speed", -0.7],
          ["play", "spin"],
        ],
      },
      { place: [2, 0, 0], commands: [["play", "hop", { repeat: 2 }]] },
      { place: [0, 0, 1.5, 0, 0.7], commands: [["play", "sway"], ["seek", 500], ["pause"]] },
    ];
    const times = [0, 100, 430, 5 * HOURS + 17, 5 * HOURS + 15_500];
    expectSamePictures(await browser.call("comparePictures", { characters, times, hasProp: true }));
  });

  test.skipIf(release !== "newest").for(
    Object.entries({
      "the shadow of one that is out of view": { place: [3.5, 4.2, 1, 0, 0.5], commands: [["play", "sway"]] },
      "the shadow of a blend": { place: [3.5, 4.2, 1, 0, 0.5], commands: [["blend", { sway: 1, spin: 1 }]] },
      "one that its clip carries into view": { place: [-15, 0, 0], commands: [["play", "dash"]] },
      "one that a layer carries into view": { place: [-15, 0, 0], commands: [["layer", "dash"]] },
      "the prop of one that is out of view": {
        place: [7, 0.3, 0],
        commands: [["play", "hop"]],
        hasProp: true,
      },
    }),
  )("culling keeps %s", async ([, { hasProp, ...character }]) => {
    const results = await browser.call("comparePictures", {
      characters: [character],
      times: [0, 490, 510],
      hasProp,
    });
    expectSamePictures(results.slice(1));
  });

  test("characters show in the very frame in which the camera cuts to them", async () => {
    const characters = [
      { place: [500, 0, 0], commands: [["blend", { sway: 1, hop: 1 }]] },
      { place: [502, 0, 0], commands: [["play", "sway"]] },
      { place: [0, 0, 0], commands: [["blend", { sway: 1, spin: 1 }]] },
    ];
    const [times, pans] = [
      [0, 100, 200, 300, 300],
      [0, 0, 500, 0, 500],
    ];
    expectSamePictures(await browser.call("comparePictures", { characters, times, pans }));
  });

  once("a character leaves the shader for a crossfade or a layer, and comes back", async () => {
    const frames = await browser.call("measureTraffic", [
      { time: 0 },
      { time: 16 },
      { time: 50, commands: [["play", "hop", { crossfade: 100 }]] },
      { time: 70 },
      { time: 200 },
      { time: 216 },
      { time: 300, commands: [["layer", "spin"]] },
      { time: 316 },
      { time: 400, commands: [["fadeOut", 50]] },
      { time: 416 },
      { time: 1016 },
    ]);
    expect([1, 3, 5, 7, 10].map((frame) => frames[frame].bytes > 0)).toEqual([
      false,
      true,
      false,
      true,
      false,
    ]);
    expect(frames.at(-1)).toMatchObject({ instances: 3, heard: 199 + 1 });
  });

  once("a character out of view is not posed", async () => {
    const frames = await browser.call("measureTraffic", [
      { time: 0 },
      { time: 16, commands: [["feet", 100]] },
      { time: 32 },
      { time: 48, commands: [["feet", 0]] },
      { time: 64 },
    ]);
    const [, ...asked] = frames.map((frame) => frame.asked);
    expect(asked).toEqual([0, 0, 4, 4]);
  });

  once("clips that are no longer played make room, and one that cannot fit is posed exactly", async () => {
    const { results, longestSide } = await browser.call("playLongClips");
    expect(results.map(({ isSampled }) => isSampled)).toEqual([true, true, true, true, true, false]);
    expect(Math.max(...results.map(({ different }) => different))).toBeLessThan(10);
    expect(longestSide).toBe(2048);
  });

  once("a program's own attributes stay with their characters", async () => {
    expectSamePictures([await browser.call("tintByAttribute")]);
  });
});
