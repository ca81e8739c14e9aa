import { StateMachine } from "celwork";
import { describe, expect, test } from "vitest";
import { expectFault } from "../rig/support.js";
import { flippingData, KINDS, running, STATES } from "./support.js";

const GUARD = {
  params: { speed: 0, grounded: true, strike: "trigger" },
  start: "move",
  states: {
    move: { blend: { by: "speed", points: { idle: 0, walk: 1.5, run: 5 } } },
    attack: { clip: "attack" },
    fall: { clip: "fall" },
  },
  transitions: [
    { from: "*", to: "fall", when: { grounded: false }, crossfade: 100 },
    { from: "move", to: "attack", when: { strike: true, speed: { below: 4 } } },
    { from: "attack", to: "move", at: "end", crossfade: 80 },
    { from: "fall", to: "move", when: { grounded: true } },
  ],
};

test.each(Object.entries(KINDS))("one graph drives a %s, with each transition at its own time", (_, kind) => {
  const { player, machine, log } = running(GUARD, kind.make());
  machine.set("speed", 3);
  machine.trigger("strike", { at: 105 });
  machine.set("grounded", false, { at: 500.5 });
  machine.set("grounded", true, { at: 900 });
  player.update(5000);
  expect(log).toEqual(["attack@105", "move@345", "fall@500.5", "move@900"]);
  expect([machine.state, machine.get("speed"), machine.get("grounded"), player.clip]).toEqual([
    "move",
    3,
    true,
    "walk",
  ]);
});

test("inputs between two updates count together, at the time of the first", () => {
  const { player, machine, log } = running(GUARD);
  player.update(10);
  machine.trigger("strike");
  machine.set("speed", 5);
  player.update(20);
  machine.trigger("strike");
  machine.set("speed", 0);
  expect(machine.state).toBe("move");
  player.update(30);
  expect(log).toEqual(["attack@20"]);
});

test("the first state is announced, after any that is left, and a listener's input acts at its time", () => {
  const player = KINDS.sprite.make();
  const machine = new StateMachine(player, GUARD, { startTime: -300 });
  const heard = [];
  for (const type of ["enter", "exit"]) machine.on(type, (event) => heard.push(event));
  player.on("event", () => machine.set("grounded", false));
  player.update(0);
  expect(heard).toEqual([
    { type: "enter", state: "move", layer: undefined, time: -300 },
    { type: "exit", state: "move", layer: undefined, time: -200 },
    { type: "enter", state: "fall", layer: undefined, time: -200 },
  ]);
});

test.each(Object.entries(KINDS).filter(([name]) => name !== "flipbook"))(
  "a %s that leaves a loop at its end does not begin another pass",
  (_, kind) => {
    const player = kind.make();
    const heard = [];
    for (const type of ["event", "loop"])
      player.on(type, ({ clip, time }) => heard.push(`${type} ${clip} ${time}`));
    const transitions = [{ from: "fall", to: "idle", at: "end", when: { landed: true } }];
    const { machine, log } = running({ params: { landed: false }, start: "fall", transitions }, player);
    machine.set("landed", true, { at: 100 });
    player.update(200);
    expect([[...new Set(heard)], log]).toEqual([
      ["event fall 0", "loop fall 80", "event fall 80"],
      ["idle@160"],
    ]);
  },
);

test("a replay may give all of its inputs beforehand, in any order", () => {
  const { player, machine, log } = running(GUARD);
  const count = 200_000;
  for (let index = count; index > 0; index--) machine.set("speed", index % 4, { at: index });
  machine.set("speed", 4, { at: count });
  machine.trigger("strike", { at: count - 1 });
  player.update(count);
  expect([log, machine.get("speed")]).toEqual([[`attack@${count - 1}`], 4]);
});

describe("triggers", () => {
  const combo = {
    params: { strike: { buffer: 50 } },
    transitions: [
      { from: "idle", to: "attack", when: { strike: true } },
      { from: "attack", to: "run", when: { strike: true }, at: "hit", until: 0.75 },
      { from: "attack", to: "walk", at: "end" },
    ],
  };

  test.each([
    [69, "walk@240"],
    [70, "run@120"],
    [150, "run@150"],
    [180, "run@180"],
    [181, "walk@240"],
  ])("a second press at %d ms leads to %s", (at, next) => {
    const { player, machine, log } = running(combo);
    machine.trigger("strike");
    machine.trigger("strike", { at });
    player.update(1000);
    expect(log).toEqual(["attack@0", next]);
  });

  test("a call may give its own buffer, which does not run out during a hit-stop", () => {
    const { player, machine, log } = running(combo);
    machine.trigger("strike");
    player.update(10);
    machine.trigger("strike", { buffer: 110 });
    player.pauseFor(500);
    player.update(1000);
    expect(log).toEqual(["attack@0", "run@620"]);
  });
});

describe('"*"', () => {
  test.each([
    [undefined, ["attack@0"]],
    [true, ["attack@0", "attack@50"]],
  ])("with restart %s gives %j", (restart, expected) => {
    const transitions = [{ from: "*", to: "attack", when: { go: true }, restart }];
    const { player, machine, log } = running({ params: { go: "trigger" }, transitions });
    machine.trigger("go");
    machine.trigger("go", { at: 50 });
    player.update(100);
    expect(log).toEqual(expected);
  });

  test("of two that hold, the first keeps the machine", () => {
    const { player, machine, log } = running({
      params: { dead: true, airborne: true },
      transitions: [
        { from: "*", to: "attack", when: { dead: true } },
        { from: "*", to: "fall", when: { airborne: true } },
      ],
    });
    expect(machine.explain("fall")[0].reason).toBe("transitions[0] comes first, and holds it in this state");
    machine.set("dead", false, { at: 70 });
    player.update(100);
    expect(log).toEqual(["fall@70"]);
  });
});

describe.each(["sprite", "skeleton", "rig"])("the pose of a %s", (name) => {
  const { make, xs } = KINDS[name];
  const xAt = (player, time) => {
    player.update(time);
    return xs(player)[0];
  };

  test("keeps its phase if asked to", () => {
    const transitions = [{ from: "walk", to: "run", at: 0.25, keepPhase: true }];
    const { player } = running({ start: "walk", transitions }, make());
    expect(xAt(player, 120)).toBeCloseTo(32 * 0.5, 4);
  });

  test("does not jump when crossfades are interrupted, among states of different speeds", () => {
    const speeds = { walk: 0.5, run: 0, attack: 0.25 };
    const { player, machine } = running(
      {
        params: { to: 0 },
        states: {
          ...STATES,
          ...Object.fromEntries(Object.entries(speeds).map(([clip, speed]) => [clip, { clip, speed }])),
        },
        transitions: Object.keys(speeds).map((to, index) => ({
          from: "*",
          to,
          when: { to: index + 1 },
          crossfade: 200,
        })),
      },
      make(),
    );
    for (const step of [1, 2, 3]) machine.set("to", step, { at: 90 * step });
    const path = Array.from({ length: 500 }, (_, time) => xAt(player, time));
    expect(Math.max(...path.slice(1).map((x, index) => Math.abs(x - path[index])))).toBeLessThan(0.05);
    expect(path[499]).toBeCloseTo((8 * (499 - 270) * 0.25) / 240, 4);
  });

  test("follows a state's speed and the player's, and holds the end of a clip that it leaves there", () => {
    const { player, machine, log } = running(
      {
        params: { pace: 1 },
        start: "attack",
        states: { ...STATES, attack: { clip: "attack", speed: "pace" } },
        transitions: [{ from: "attack", to: "idle", at: "end", crossfade: 100 }],
      },
      make(),
    );
    machine.set("pace", 0, { at: 60 });
    machine.set("pace", 3, { at: 1000 });
    expect(xAt(player, 900)).toBeCloseTo(2, 4);
    player.speed = 2;
    expect(xAt(player, 1055)).toBeCloseTo(4, 4);
    expect([log, player.speed]).toEqual([["idle@1030"], 2]);
  });
});

test("a transition waits for the tick at which its moment shows", () => {
  const player = KINDS.flipbook.make();
  player.animation = flippingData({ tick: 70 });
  const { log } = running(
    { start: "attack", transitions: [{ from: "attack", to: "idle", at: "end" }] },
    player,
  );
  player.on("end", ({ time }) => log.push(`end@${time}`));
  player.update(1000);
  expect(log).toEqual([expect.stringMatching(/^end@2[48]0$/), "idle@280"]);
});

test("nested graphs are entered from the outside in, and may finish before a timed transition leaves them", () => {
  const { player, machine } = running({
    params: { go: "trigger", hit: "trigger" },
    states: {
      ...STATES,
      combo: {
        start: "first",
        states: { first: { clip: "attack" }, second: { clip: "run" } },
        transitions: [{ from: "first", to: "second", at: "end" }],
      },
    },
    transitions: [
      { from: "idle", to: "combo", when: { go: true } },
      { from: "combo", to: "idle", at: "end" },
      { from: "combo/second", to: "fall", when: { hit: true } },
    ],
  });
  const log = [];
  for (const type of ["enter", "exit"])
    machine.on(type, ({ state, time }) => log.push(`${type} ${state} ${time}`));
  machine.trigger("go");
  player.update(300);
  expect([machine.state, machine.isIn("combo"), machine.isIn("combo/first")]).toEqual([
    "combo/second",
    true,
    false,
  ]);
  expect(machine.explain("combo/first").map(({ place }) => place)).toEqual(["transitions[0]"]);
  machine.trigger("go", { at: 500 });
  machine.trigger("hit", { at: 600 });
  machine.trigger("hit", { at: 800 });
  player.update(1000);
  expect(log.slice(0, 8)).toEqual([
    ...[
      "exit idle 0",
      "enter combo 0",
      "enter combo/first 0",
      "exit combo/first 240",
      "enter combo/second 240",
    ],
    ...["exit combo/second 400", "exit combo 400", "enter idle 400"],
  ]);
  expect(log.at(-1)).toBe("enter fall 800");
});

test("it says why it took a transition, and why it takes no other", () => {
  const { player, machine } = running(GUARD);
  const reasons = (to) => machine.explain(to).map(({ verdict, reason }) => `${verdict}: ${reason}`);
  machine.set("speed", 5);
  machine.trigger("strike");
  player.update(30);
  expect(reasons("attack")).toEqual([
    "refused: strike ran out 30 ms ago, and speed is 5, but must be below 4",
  ]);
  machine.set("speed", 1);
  machine.trigger("strike");
  expect(reasons("attack")).toEqual(["due: strike is triggered, and speed is below 4"]);
  player.update(90);
  expect(machine.explain()[0]).toEqual({
    layer: undefined,
    from: "move",
    to: "attack",
    place: "transitions[1]",
    verdict: "taken",
    reason: "strike was triggered, and speed was below 4",
    time: 30,
  });
  expect(reasons("move")).toEqual([
    "waiting: the clip is at 0.25 of its pass, not at its end",
    'refused: it leaves only "fall"',
  ]);
});

test("an event that is due a hair after a transition does not move it", () => {
  const transitions = [
    { from: "idle", to: "idle", when: { go: true } },
    { from: "idle", to: "run", when: { on: true } },
  ];
  const states = { ...STATES, idle: { clip: "idle", speed: -3 } };
  const { player, machine } = running(
    { params: { go: "trigger", on: false }, states, transitions },
    KINDS.flipbook.make(),
  );
  const times = [];
  player.on("event", () => {});
  machine.on("enter", ({ time }) => times.push(time));
  machine.trigger("go", { at: 40 });
  machine.set("on", true, { at: 40 });
  player.update(100);
  expect(times).toEqual([40, 40]);
});

describe("an endless chain", () => {
  test("is an error that names the loop, once, and an input frees the machine", () => {
    const { player, machine } = running({
      params: { on: false },
      transitions: [
        { from: "idle", to: "walk", when: { on: true } },
        { from: "walk", to: "run", when: { on: true } },
        { from: "run", to: "walk", when: { on: true } },
        { from: "*", to: "fall", when: { on: false }, at: 0.5 },
      ],
    });
    machine.set("on", true);
    expectFault(() => player.update(10), "invalid-data", '"run" → "walk" → "run"');
    player.update(20);
    machine.set("on", false);
    player.update(1000);
    expect(machine.state).toBe("fall");
  });

  test("is caught when a listener keeps it going", () => {
    const transitions = [{ from: "*", to: "idle", when: { go: true }, restart: true }];
    const { player, machine } = running({ params: { go: "trigger" }, transitions });
    machine.on("enter", () => machine.trigger("go"));
    machine.trigger("go");
    expectFault(() => player.update(10), "invalid-data", '"idle" → "idle"');
  });

  test("is caught when a listener restores the moment before it", () => {
    const { player, machine } = running(GUARD);
    machine.trigger("strike");
    const saved = machine.toJSON();
    let restores = 0;
    machine.on("enter", () => restores++ < 20_000 && machine.restore(saved));
    expectFault(() => player.update(0), "invalid-data", '"attack" → "attack"');
  });

  test("of steps that take next to no time does a bounded amount of work in an update", () => {
    const { player, log } = running({ transitions: [{ from: "idle", to: "idle", at: 1e-7 }] });
    player.update(1e6);
    expect(log.length).toBeGreaterThanOrEqual(10_000);
    expect(log.length).toBeLessThan(10_010);
  });
});
