import fc from "fast-check";
import { expect, test } from "vitest";
import { dataOf } from "../support/data.js";
import { instants, NAMES, specs, tens } from "./arbitraries.js";
import { clipsData, expectClose, listen, looping, once, playing, shown, TYPES } from "./support.js";

const name = fc.constantFrom(...NAMES, "go", "go");
const action = fc.oneof(
  fc.tuple(fc.constantFrom("pause", "resume", "resume", "stop")),
  fc.tuple(fc.constant("speed"), fc.constantFrom(1, -1, -1, 2, -2, 0.5, -0.25, 0)),
  fc.tuple(fc.constant("speed"), fc.constantFrom(1, -1)),
  fc.tuple(fc.constant("heading"), fc.constantFrom(0, 180)),
  fc.tuple(fc.constant("queue"), name),
  fc.tuple(fc.constant("play"), name, tens(-100, 100)),
  fc.tuple(fc.constant("seek"), tens(-200, 600)),
);
const scripts = fc.array(fc.tuple(tens(0, 1500), action), { maxLength: 10, size: "max" });

/** "a" and "b" become the two headings of "go". */
function withHeadings({ clips: [a, b, ...rest], tick }) {
  const clips = [{ ...a, aliases: ["go"], heading: 0 }, { ...b, aliases: ["go"], heading: 180 }, ...rest];
  return dataOf({ clips, tick });
}

function act(player, now, [verb, value, lead]) {
  if (verb === "speed" || verb === "heading") {
    player[verb] = value;
  } else if (verb === "play") {
    player.play(value, { startTime: now + lead });
  } else {
    player[verb](value);
  }
}

/** Updates at each action's time and at the extra times. Returns all that was seen at the actions' times. */
function perform(data, script, extraTimes, types) {
  const player = playing(data, "go");
  const events = listen(player, types);
  const fixed = new Set([...script.map(([time]) => time), 2000]);
  const seen = [];
  for (const now of [...new Set([...fixed, ...extraTimes])].sort((first, second) => first - second)) {
    player.update(now);
    if (fixed.has(now)) {
      seen.push({
        showing: player.showing,
        state: player.state,
        time: player.time,
        events: events.splice(0),
      });
    }
    for (const [, step] of script.filter(([time]) => time === now)) {
      act(player, now, step);
    }
  }
  return seen;
}

test("any split of time gives the same pictures and events, whatever is done at fixed times", () => {
  const splits = fc.oneof(
    instants(2000, 30),
    fc.constant(Array.from({ length: 200 }, (_, step) => step * 10)),
  );
  fc.assert(
    fc.property(
      specs,
      scripts,
      splits,
      fc.subarray(TYPES, { minLength: 1 }),
      (spec, script, times, types) => {
        const data = withHeadings(spec);
        const whole = perform(data, script, [], types);
        expectClose(perform(data, script, times, types), whole);
        const clocks = whole.flatMap(({ time, showing, events }) => [
          time,
          showing.time,
          ...events.map((event) => event.time),
        ]);
        expect(clocks.filter((time) => !Number.isFinite(time))).toEqual([]);
      },
    ),
  );
});

test("listening does not change the picture", () => {
  fc.assert(
    fc.property(specs, scripts, (spec, script) => {
      const data = withHeadings(spec);
      const heard = perform(data, script, [], TYPES).map((seen) => ({ ...seen, events: [] }));
      expect(perform(data, script, [], [])).toEqual(heard);
    }),
  );
});

test("past 10,000 events, those delivered are the first, and `skipped` counts the rest", () => {
  const busy = { frames: [{ image: "sheet", duration: 2.5, event: "beat" }], playlist: {}, duration: 100 };
  const numRuns = Math.ceil(fc.readConfigureGlobal().numRuns / 10);
  fc.assert(
    fc.property(specs, fc.constantFrom(1, -1), ({ clips, tick }, speed) => {
      const endless = clips.map((clip) => ({
        ...clip,
        duration: clip.duration ?? 90,
        next: clip.next ?? "a",
      }));
      const data = dataOf({
        clips: endless.map((clip) => ({ ...clip, layers: [...clip.layers, busy] })),
        tick,
      });
      const [leapt, walked] = [80_000, 500].map((step) => {
        const player = playing(data, "a", { speed });
        player.seek(speed < 0 ? 60_000 : 0);
        const events = listen(player);
        for (let time = step; time <= 80_000; time += step) {
          player.update(time);
        }
        return events;
      });
      expect(leapt).toHaveLength(10_001);
      expect(leapt[10_000]).toMatchObject({ type: "skipped", count: walked.length - 10_000 });
      expectClose(leapt.slice(9900, 10_000), walked.slice(9900, 10_000));
    }),
    { numRuns },
  );
});

test.each([
  [10_000, []],
  [10_001, [1]],
])("%i events in one update leave out %j", (count, left) => {
  const player = playing(clipsData(looping("a")));
  const events = listen(player, ["frame", "skipped"]);
  player.update(count * 100);
  expect(events.slice(10_000).map((event) => event.count)).toEqual(left);
  expect(events[9999]).toMatchObject({ type: "frame", time: 1_000_000 });
});

test.each([
  ["a looping channel", [looping("a")], 1, 1e10 + 2.5e9 - 10_000, "a 0"],
  ["a looping channel, backwards", [looping("a")], -1, 1e10 + 2.5e9 - 10_000, "a 0"],
  ["a loop of clips", [once("a", 2, { next: "b" }), once("b", 3, { next: "a" })], 1, 1e10 - 10_000, "a 0"],
  [
    "a loop of clips, backwards",
    [once("a", 2, { next: "b" }), once("b", 3, { next: "a" })],
    -1,
    1e10 - 10_000,
    "a 0",
  ],
])("a gap of 1e12 ms in %s is counted exactly", (_, clips, speed, count, picture) => {
  const player = playing(clipsData(...clips), "a", { speed });
  const events = listen(player);
  expect(shown(player, 1e12)).toBe(picture);
  expect(events.at(-1)).toMatchObject({ type: "skipped", count, time: 1e12 });
});

test("a gap of 1e12 ms finishes for any data, listeners and direction, and the player goes on", () => {
  fc.assert(
    fc.property(specs, fc.subarray(TYPES), fc.constantFrom(1, -1), (spec, types, speed) => {
      const player = playing(dataOf(spec), "a", { speed });
      const events = listen(player, types);
      player.update(1e12);
      expect(events.length).toBeLessThanOrEqual(10_001);
      events.length = 0;
      player.update(1e12 + 100);
      expect(events.length).toBeLessThan(1000);
      expect(player.showing.layers.flatMap((layer) => layer.matrix).every(Number.isFinite)).toBe(true);
    }),
  );
});
