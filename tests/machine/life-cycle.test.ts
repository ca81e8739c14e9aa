import { Group, Player, Stage, StateMachine } from "celwork";
import { Crowd } from "celwork/rig";
import { describe, expect, test } from "vitest";
import { expectFault } from "../rig/support.js";
import { dataOf } from "../support/data.js";
import { flippingData, KINDS, rigData, running, STATES, slidingData } from "./support.js";

const ROUND = {
  params: { go: "trigger", x: 0, on: false },
  start: "attack",
  states: STATES,
  transitions: [
    { from: "*", to: "run", when: { go: true } },
    { from: "attack", to: "idle", at: "end" },
  ],
};
const LAYERED = { ...ROUND, layers: { upper: { start: "walk", states: { walk: { clip: "walk" } } } } };

describe("the player's own commands", () => {
  test("play puts a clip in the state's place, whose end then counts, and seek moves within it", () => {
    const { player, machine, log } = running(ROUND);
    player.update(100);
    player.play("walk");
    player.seek(300);
    player.update(110);
    expect([machine.state, player.clip]).toEqual(["attack", "walk"]);
    player.update(1000);
    expect(log).toEqual(["idle@120"]);
  });

  test("stop holds it until an input leads on", () => {
    const { player, machine, log } = running(ROUND);
    player.stop();
    machine.trigger("go", { at: 900 });
    player.update(1000);
    expect([log, player.state, player.time]).toEqual([["run@900"], "playing", 100]);
  });

  test("a paused player changes state for an input, and stays paused", () => {
    const { player, machine } = running(ROUND);
    player.pause();
    machine.trigger("go");
    player.update(1000);
    expect([machine.state, player.state, player.time]).toEqual(["run", "paused", 0]);
  });

  test("a blend space leaves a clip alone that the game has played", () => {
    const states = { move: { blend: { by: "x", points: { idle: 0, walk: 1 } } } };
    const { player, machine } = running({ params: { x: 0 }, start: "move", states });
    player.play("fall");
    machine.set("x", 1);
    expect(player.clip).toBe("fall");
  });
});

test("it runs on its group's clock, and comes along to another stage", () => {
  const [stage, other] = [0, 1].map(() => new Stage({ width: 9, height: 9 }));
  const group = stage.add(new Group({ speed: 0.5 }));
  const player = group.add(KINDS.sprite.make());
  const machine = new StateMachine(player, ROUND);
  const log = [];
  machine.on("enter", ({ state, time }) => log.push(`${state}@${time}`));
  stage.update(0);
  group.pauseFor(20);
  stage.update(600);
  machine.trigger("go", { at: 700 });
  other.update(600);
  other.add(player);
  stage.update(800);
  expect(log).toEqual(["attack@0", "idle@500"]);
  other.update(800);
  expect(log.at(-1)).toBe("run@700");
});

test("machines of a crowd that are due at one instant go in the order in which they were made", () => {
  const crowd = new Crowd(rigData(), { capacity: 3 });
  const machines = [0, 1, 2].map(() => new StateMachine(crowd.add(), ROUND));
  const order = [];
  crowd.update(0);
  for (const index of [2, 0, 1]) {
    machines[index].on("enter", () => order.push(index));
    machines[index].trigger("go", { at: 50 });
  }
  crowd.update(100);
  expect(order).toEqual([0, 1, 2]);
});

test("a trigger from an overlap's listener takes effect before the next overlap of that instant", () => {
  const boxed = (name, boxes) => ({ name, layers: [{ frames: [{ image: "sheet", boxes }] }] });
  const data = dataOf({
    clips: [boxed("idle", { hurt: [0, 0, 9, 9] }), boxed("hurt", {}), boxed("blow", { hit: [0, 0, 9, 9] })],
  });
  const stage = new Stage({ width: 9, height: 9 });
  const machine = new StateMachine(stage.add(new Player(data)), {
    params: { hit: "trigger" },
    start: "idle",
    states: { idle: { clip: "idle" }, hurt: { clip: "hurt" } },
    transitions: [{ from: "idle", to: "hurt", when: { hit: true } }],
  });
  let blows = 0;
  stage.onOverlap("hit", "hurt", () => {
    blows++;
    machine.trigger("hit");
  });
  stage.update(0);
  for (const _ of [0, 1]) stage.add(new Player(data)).play("blow");
  stage.update(10);
  expect([blows, machine.state]).toEqual([1, "hurt"]);
});

test("a listener that throws stops neither the machine nor the other listeners", () => {
  const { player, machine, log } = running(ROUND);
  machine.on("exit", () => {
    throw new Error("mine");
  });
  machine.trigger("go", { at: 300 });
  expect(() => player.update(400)).toThrow("mine");
  expect(log).toEqual(["idle@240", "run@300"]);
});

describe.each(["sprite", "rig"])("disposing, for a %s", (name) => {
  test("of the machine leaves the clip playing at the player's speed, without its layers", () => {
    const states = { ...STATES, attack: { clip: "attack", speed: 2 } };
    const { player, machine, log } = running({ ...LAYERED, states }, KINDS[name].make());
    player.update(50);
    machine.dispose();
    machine.dispose();
    player.update(100);
    expect([player.time, player.layers, player.speed]).toEqual([150, [], 1]);
    player.update(1000);
    expect(log).toEqual([]);
    expectFault(() => machine.set("x", 1), "disposed", "make a new one");
  });

  test.each([
    ["the player", ({ player }) => player.dispose()],
    ["one of its layers", ({ player }) => player.layers[0].dispose()],
    ["it for another", ({ player }) => new StateMachine(player, { start: "idle", states: STATES })],
  ])("of %s ends it, even in its own listener", (_, end) => {
    const run = running(LAYERED, KINDS[name].make());
    run.machine.on("exit", () => end(run));
    run.machine.trigger("go", { at: 500 });
    run.player.update(1000);
    expect([run.log, run.player.layers]).toEqual([[], []]);
    expectFault(() => run.machine.trigger("go"), "disposed", "make a new one");
  });
});

test("other data takes over its states, and a clip that is gone is an error that leaves it where it is", () => {
  const { player, machine, log } = running(ROUND);
  const data = flippingData();
  player.update(100);
  player.animation = data;
  player.update(300);
  data.clips.get("run").name = "sprint";
  machine.trigger("go");
  expectFault(() => player.update(400), "unknown-name", 'no clip "run"');
  player.update(500);
  expect([log, machine.state]).toEqual([["idle@240"], "idle"]);
});

test("an edit that lengthens a clip moves its end", () => {
  const { player, log } = running(ROUND, new Player(flippingData()));
  player.update(100);
  player.animation.clips.get("attack").layers.get(0).frames.get(3).set("duration", 160);
  player.update(1000);
  expect(log).toEqual(["idle@340"]);
});

test("going back in time keeps the state and moves its clip, also after a restore from before the first update", () => {
  const saved = new StateMachine(KINDS.sprite.make(), ROUND).toJSON();
  const { player, machine } = running(ROUND);
  machine.restore(saved);
  player.update(500);
  player.update(300);
  expect([machine.state, player.time]).toEqual(["idle", 60]);
});

describe("bad input", () => {
  const make = (changes) => () => new StateMachine(KINDS.sprite.make(), { ...ROUND, ...changes });
  const way = (changes) => ({ transitions: [{ from: "idle", to: "run", ...changes }] });
  const state = (idle) => ({ states: { ...STATES, idle } });
  const circle = { start: "in", states: {} };
  circle.states.in = circle;

  test.each([
    [{ start: "atack" }, "unknown-name", 'start: there is no state "atack"; did you mean "attack"?'],
    [way({ to: "rnu" }), "unknown-name", 'transitions[0].to: there is no state "rnu"; did you mean "run"?'],
    [way({ from: ["idle", "wlak"] }), "unknown-name", 'did you mean "walk"?'],
    [way({ from: ["*"] }), "unknown-name", "never in a list"],
    [
      { ...state({ start: "low", states: { low: {} } }), ...way({ from: "low" }) },
      "unknown-name",
      'did you mean "idle/low"?',
    ],
    [way({ when: { og: true } }), "unknown-name", 'there is no parameter "og"; did you mean "go"?'],
    [way({ at: "hitt" }), "unknown-name", 'the event "hitt"; did you mean "hit"?'],
    [
      state({ clip: "idel" }),
      "unknown-name",
      'states.idle.clip: there is no clip "idel"; did you mean "idle"?',
    ],
    [state({ blend: { by: "x", points: { walkk: 0 } } }), "unknown-name", 'did you mean "walk"?'],
    [
      { layers: { upper: { mask: ["arn"], states: {} } } },
      "unknown-name",
      'layers.upper: there is no layer "arn"',
    ],
    [way({ crosfade: 5 }), "invalid-data", 'did you mean "crossfade"?'],
    [way({ crossfade: NaN }), "invalid-data", "transitions[0].crossfade: must be a time"],
    [way({ at: 2 }), "invalid-data", "from 0 to 1"],
    [way({ when: { go: false } }), "invalid-data", "must be true, for a trigger"],
    [way({ when: { on: { above: 1 } } }), "invalid-data", "must be compared with true or false"],
    [way({ when: { x: {} } }), "invalid-data", 'needs "above"'],
    [{ params: { x: NaN } }, "invalid-data", "params.x: must be a finite number"],
    [state({ clip: "idle", speed: "go" }), "invalid-data", "is a trigger"],
    [state({ blend: { by: "x", points: { idle: 1, walk: 1 } } }), "invalid-data", 'the same point as "idle"'],
    [state({ blend: { by: "x", points: { idle: 0, walk: 1e-200 } } }), "invalid-data", "the same point"],
    [state({ blend: { by: "x", points: { idle: [1, 2] } } }), "invalid-data", "since there is one parameter"],
    [state({ states: STATES }), "invalid-data", "states.idle.start: is missing"],
    [{ transitions: Array(2001).fill({ from: "idle", to: "run" }) }, "limit-exceeded", "2000 transitions"],
    [state(circle), "limit-exceeded", "16 levels"],
  ])("case %# is refused at creation", (changes, code, words) => expectFault(make(changes), code, words));

  test("a graph that is refused leaves the player and its machine alone", () => {
    const { player, log } = running(ROUND);
    const layers = { good: { states: {} }, bad: { mask: ["arn"], states: {} } };
    expect(() => new StateMachine(player, { ...ROUND, layers })).toThrow("arn");
    player.update(300);
    expect([log, player.layers]).toEqual([["idle@240"], []]);
  });

  test("a bad call changes nothing", () => {
    const { machine } = running(LAYERED, new Player(slidingData()));
    const saved = machine.toJSON();
    const [base, upper] = saved.layers;
    expectFault(() => machine.set("x", NaN), "invalid-argument", "x must be a finite number");
    expectFault(() => machine.set("on", 1), "invalid-argument", "on must be true or false");
    expectFault(() => machine.set("x", 1, { at: NaN }), "invalid-argument", "at must be");
    expectFault(() => machine.set("go", true), "invalid-argument", "call trigger");
    expectFault(() => machine.trigger("og"), "unknown-name", 'did you mean "go"');
    expectFault(() => machine.trigger("go", { buffer: -1 }), "invalid-argument", "buffer");
    expectFault(() => machine.isIn("idel"), "unknown-name", 'did you mean "idle"');
    expectFault(() => machine.stateOf("uper"), "unknown-name", 'did you mean "upper"');
    expectFault(() => new StateMachine({}, ROUND), "invalid-argument", "a Player or a RigPlayer");
    expectFault(() => machine.restore({}), "invalid-data", "snapshot.version");
    expectFault(() => machine.restore({ ...saved, layers: [base] }), "invalid-data", "other layers");
    const changed = { ...saved, values: { x: 5 }, layers: [base, { ...upper, state: "wlak" }] };
    expectFault(() => machine.restore(changed), "unknown-name", 'did you mean "walk"');
    expect(machine.toJSON()).toEqual(saved);
  });
});
