import { StateMachine } from "celwork";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { CLIPS, KINDS } from "./support.js";

const END = 3000;
const NAMES = ["a", "b", "c", "d"];
const PARAMS = { x: 0, y: 0, pace: 1, on: false, tap: "trigger", press: { buffer: 150 } };
const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 });
const pick = (...values) => fc.constantFrom(...values);
const clip = pick(...Object.keys(CLIPS));

const blend = fc
  .tuple(
    pick(
      { by: "x", points: { idle: 0, walk: 1.5, run: 5 } },
      { by: ["x", "y"], points: { idle: [0, 0], walk: [3, 0], run: [0, 3], attack: [4, 4] } },
    ),
    maybe(pick(3, 40, 200)),
  )
  .map(([space, damping]) => ({ ...space, damping }));
const timing = { speed: maybe(pick("pace", 2, 0.3, -1)), loop: maybe(fc.boolean()) };
const leaf = fc.oneof(fc.record({ clip, ...timing }), fc.record({ blend, ...timing }));

const when = fc.oneof(
  pick({ tap: true }, { press: true }, { on: true }, { on: false }, { press: true, on: { not: true } }),
  fc.record({ x: fc.record({ above: pick(0.5, 2), below: maybe(pick(3, 4.5)) }) }),
);
const moment = pick("end", "hit", 0.25, 0.7);
const transitionsAmong = (names) =>
  fc.array(
    fc
      .tuple(
        fc.record({
          from: pick("*", ...names),
          to: pick(...names),
          crossfade: maybe(pick(30, 200, 700)),
          keepPhase: maybe(fc.boolean()),
        }),
        fc.oneof(
          fc.record({ when }),
          fc.record({ at: moment }),
          fc.record({ when, at: moment, until: maybe(moment), restart: fc.boolean() }),
        ),
      )
      .map(([way, rule]) => ({ ...way, ...rule })),
    { minLength: 2, maxLength: 8 },
  );
const statesOf = (names, state) => fc.record(Object.fromEntries(names.map((name) => [name, state])));
const PAIR = ["p", "q"];
const pair = { states: statesOf(PAIR, leaf), transitions: transitionsAmong(PAIR) };
const nested = fc.record({ start: pick("p"), ...pair });
const layer = fc
  .record({ mask: pick(["arm"]), weight: pick(1, 0.7, "y"), ...pair })
  .chain((common) => pick({ ...common, start: "p" }, { ...common, fadeOut: 90 }));
const graphs = fc.record({
  params: pick(PARAMS),
  start: pick("a"),
  states: statesOf(NAMES, fc.oneof(leaf, leaf, nested)),
  transitions: transitionsAmong(NAMES),
  layers: maybe(fc.record({ upper: layer })),
});

/** Many fall on the very moments of the clips, and many between any two frames. */
const time = fc.oneof(
  fc.integer({ min: 1, max: END / 40 }).map((step) => step * 40),
  fc.integer({ min: 1, max: END * 7 }).map((step) => step / 7),
);
const inputs = fc.array(
  fc.tuple(
    time,
    fc.oneof(
      fc.tuple(pick("tap", "press")),
      fc.tuple(pick("on"), fc.boolean()),
      fc.tuple(pick("x", "y"), pick(-1, 0, 0.6, 1.5, 2.7, 4, 9)),
      fc.tuple(pick("pace"), pick(0, 0.5, 1, 3, -1)),
    ),
  ),
  { minLength: 5, maxLength: 30 },
);
/** What the game does to the player itself. */
const commands = fc.array(
  fc.tuple(
    time,
    pick(
      (player) => player.pause(),
      (player) => player.resume(),
      (player) => player.pauseFor?.(70),
      (player) => Object.assign(player, { speed: 1.5 }),
      (player) => Object.assign(player, { speed: 0.5 }),
      (player) => Object.assign(player, { speed: -1 }),
      (player) => player.seek(50),
      (player) => player.play("fall", { crossfade: 60, next: "walk" }),
    ),
  ),
  { maxLength: 4 },
);
const SAMPLES = [333, 777, 1200, 1999, 2500, END];

function give(machine, [name, value], options = undefined) {
  if (value === undefined) machine.trigger(name, options);
  else machine.set(name, value, options);
}

/** A machine that writes down all that it and its playheads deliver. */
function watch(kind, graph, player = kind.make()) {
  const machine = new StateMachine(player, graph);
  const log = [];
  for (const type of ["enter", "exit"]) {
    machine.on(type, ({ state, layer, time }) => log.push([type, state, layer, time]));
  }
  [player, ...player.layers].forEach((head, index) => {
    for (const type of ["event", "end"]) {
      head.on(type, ({ clip, name, time }) => log.push([type, index, clip, name, time]));
    }
  });
  return { kind, player, machine, log };
}

/** Updates at each step, at each sample, and at each command. Some random graphs are endless, which is part of the result. */
function play({ kind, player, machine, log }, from, to, step, timed, shift = 0) {
  const frames = Array.from(
    { length: Math.floor((to - from) / step) },
    (_, index) => from + (index + 1) * step,
  );
  const stops = [...frames, ...SAMPLES, ...timed.map(([time]) => time), to].filter(
    (time) => time > from && time <= to,
  );
  for (const time of new Set(stops.sort((first, second) => first - second))) {
    update(player, time + shift);
    for (const [, act] of timed.filter(([at]) => at === time)) act(player, machine);
    if (SAMPLES.includes(time)) log.push(["pose", machine.state, ...kind.pose(player), time + shift]);
  }
}

function update(player, time) {
  try {
    player.update(time);
  } catch (error) {
    if (!/without end/.test(error.message)) throw error;
  }
}

function begin(kind, graph, given) {
  const run = watch(kind, graph);
  for (const [at, input] of given) give(run.machine, input, { at });
  update(run.player, 0);
  return run;
}

/** Numbers may differ by `tolerance`. The last of each line is a time, which is later by `shift`. */
function expectSame(given, reference, tolerance = 0, shift = 0) {
  // Rounding may swap the events of two playheads at one instant, so then each playhead's are compared apart.
  const sourceOf = ([, source]) => (tolerance > 0 && typeof source === "number" ? source : -1);
  const [log, expected] = [given, reference].map((lines) =>
    lines.toSorted((a, b) => sourceOf(a) - sourceOf(b)),
  );
  const differs = (line = [], other = []) =>
    line.length !== other.length ||
    line.some((each, at) =>
      typeof each === "number"
        ? !(Math.abs(each - (at === line.length - 1 ? shift : 0) - other[at]) <= tolerance)
        : each !== other[at],
    );
  const first = [...log, undefined].findIndex((line, index) => differs(line, expected[index]));
  if (first >= 0) {
    const [found, wanted] = [log, expected].map((lines) =>
      lines.slice(Math.max(first - 2, 0), first + 3).join(" | "),
    );
    throw new Error(`found ${found}\nwanted ${wanted}`);
  }
}

describe.each(Object.entries(KINDS))("a random graph on a %s", (_, kind) => {
  const cases = [graphs, inputs, commands] as const;

  test("gives the same states, events and poses at any step size, to the bit", () => {
    let entered = 0;
    fc.assert(
      fc.property(...cases, pick(1000 / 144, 1000 / 60, 40, 97.3), (graph, given, timed, step) => {
        const [fine, coarse] = [step, END].map((size) => {
          const run = begin(kind, graph, given);
          play(run, 0, END, size, timed);
          return run;
        });
        expectSame(fine.log, coarse.log);
        expect(fine.machine.toJSON()).toEqual(coarse.machine.toJSON());
        entered += fine.log.filter(([type]) => type === "enter").length;
      }),
    );
    expect(entered).toBeGreaterThan(500);
  });

  test("takes an input with a time as it does one that follows an update at that time", () => {
    fc.assert(
      fc.property(graphs, inputs, (graph, given) => {
        const [queued, direct] = [begin(kind, graph, given), begin(kind, graph, [])];
        const acts = given.map(([at, input]) => [at, (_, machine) => give(machine, input)]);
        const settles = given.map(([at]) => [at, (player) => update(player, at)]);
        play(queued, 0, END, END, []);
        play(direct, 0, END, END, [...acts, ...settles]);
        expectSame(direct.log, queued.log, 1e-4);
      }),
    );
  });

  test("has the same future after a restore, in a new machine and after a rollback, to the bit", () => {
    fc.assert(
      fc.property(...cases, time, (graph, given, timed, savedAt) => {
        const original = begin(kind, graph, given);
        play(original, 0, savedAt, 50, timed);
        update(original.player, savedAt);
        const saved = JSON.stringify(original.machine);
        original.log.length = 0;
        play(original, savedAt, END, 50, timed);
        const future = [...original.log];
        // A hit-stop moves the player's own clock, from which times are then worked out.
        const isExact = timed.every(([, act]) => !/pauseFor|speed|pause/.test(String(act)));

        for (const run of [watch(kind, graph), original]) {
          update(run.player, savedAt);
          run.machine.restore(JSON.parse(saved));
          run.log.length = 0;
          play(run, savedAt, END, 1000 / 30, timed);
          expectSame(run.log, future, isExact ? 0 : 1e-4);
        }
      }),
    );
  });

  test("goes on from a restore on another clock, and from one just before the clock goes back", () => {
    fc.assert(
      fc.property(graphs, inputs, time, (graph, given, savedAt) => {
        const original = begin(kind, graph, given);
        play(original, 0, savedAt, END, []);
        const saved = original.machine.toJSON();
        original.log.length = 0;
        play(original, savedAt, END + 1, END, []);
        const future = [...original.log];
        for (const [run, shift] of [
          [watch(kind, graph), 86_400.5],
          [original, 0],
        ]) {
          run.machine.restore(saved);
          run.log.length = 0;
          update(run.player, savedAt + shift);
          play(run, savedAt, END + 1, 70, [], shift);
          expectSame(run.log, future, 1e-4, shift);
        }
      }),
    );
  });
});
