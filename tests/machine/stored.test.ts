import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import Ajv from "ajv";
import { Player, StateMachine } from "celwork";
import { load } from "celwork/node";
import { describe, expect, test } from "vitest";
import { temporaryFolder } from "../output/support.js";
import { expectFault } from "../rig/support.js";
import { FORMS, fixture } from "../storage/support.js";
import { flippingData, running, STATES } from "./support.js";

// Every release must play this file, and restore this snapshot, as they stand.
const FILE = fixture("v2-machines/guard.cel.json");
const SNAPSHOT = fixture("v2-machines/snapshot.json");
const read = (file) => JSON.parse(readFileSync(file, "utf8"));

function script(data) {
  const run = running("guard", new Player(data));
  run.machine.set("speed", 1);
  for (const at of [100, 160]) run.machine.trigger("strike", { at });
  run.machine.trigger("wave", { at: 300 });
  run.machine.set("awake", false, { at: 900 });
  return run;
}

function expectScript(data) {
  const { player, log } = script(data);
  player.update(500);
  expect(player.showing.layers[0].matrix.slice(4)).toEqual([2, 2]);
  player.update(1000);
  expect(log).toEqual([
    "combo@100",
    "combo/first@100",
    "combo/second@200",
    "wave@300",
    "move@350",
    "asleep@900",
  ]);
}

test("a stored graph that has every field plays as it always has", async () =>
  expectScript(await load(FILE)));

test("a stored snapshot goes on as it always has", async () => {
  const data = await load(FILE);
  const [{ player: original, machine: source }, { player, machine, log }] = [
    script(data),
    running("guard", new Player(data)),
  ];
  original.update(370);
  player.update(370);
  machine.restore(read(SNAPSHOT));
  for (const each of [original, player]) each.update(400);
  expect([player.showing, machine.stateOf("upper")]).toEqual([original.showing, source.stateOf("upper")]);
  player.update(1000);
  expect(log).toEqual(["asleep@900"]);
});

test.each(Object.entries(FORMS))("graphs survive saving as %s", async (_, saveAndLoad) => {
  const { loaded } = await saveAndLoad(await load(FILE));
  expect([loaded.version, loaded.toJSON().machines]).toEqual([2, read(FILE).machines]);
});

test("a subset keeps the graphs of its own clips, under their short names", async () => {
  const guard = (await load(FILE)).subset("guard");
  expect([guard.machines.names, guard.machines.get("guard").states.move.blend.points]).toEqual([
    ["guard"],
    { idle: 0, walk: 2 },
  ]);
  expectScript(guard);
});

test("renaming a clip carries over to the graphs, and to a machine that is playing it", async () => {
  const data = await load(FILE);
  const { player, machine, log } = script(data);
  player.update(50);
  const { time } = player;
  for (const clip of data.clips) clip.name = `${clip.name}!`;
  player.update(60);
  expect([player.time, machine.get("speed")]).toEqual([time + 10, 1]);
  player.update(1000);
  expect(log).toHaveLength(6);
  expectScript(data);
});

describe("editing", () => {
  const graph = {
    params: { on: false },
    start: "idle",
    states: STATES,
    transitions: [{ from: "idle", to: "walk", when: { on: true } }],
  };

  test("adds, copies and removes graphs, and the version follows", () => {
    const data = flippingData();
    const before = data.checkpoint();
    data.machines.set("a", graph);
    expect([data.version, data.machines.names, data.machines.get("a")]).toEqual([2, ["a"], graph]);
    expect(Object.isFrozen(graph)).toBe(false);
    expectFault(() => data.machines.set("b", { ...graph, params: { x: NaN } }), "invalid-data", "machines.b");
    expectFault(() => new StateMachine(new Player(data), "A"), "unknown-name", 'did you mean "a"');
    data.machines.remove("a");
    expect(data.toJSON()).toEqual(before.spec);
    expectFault(() => flippingData({ machines: { a: graph } }), "invalid-data", "change it to 2");
  });

  test("reaches running machines, which keep what they can", () => {
    const data = flippingData({ celwork: 2, machines: { a: graph } });
    const { player, machine, log } = running("a", new Player(data));
    machine.set("on", true);
    player.update(100);
    const layers = { upper: { start: "fall", states: STATES } };
    data.machines.set("a", {
      ...graph,
      layers,
      transitions: [{ from: "walk", to: "run", when: { on: true }, at: 0.5 }],
    });
    player.update(200);
    data.machines.set("a", { ...graph, start: "nowhere" });
    expectFault(() => player.update(300), "unknown-name", "machines.a.start");
    data.machines.set("a", { start: "only", states: { only: { clip: "idle" } } });
    player.update(400);
    data.machines.remove("a");
    player.update(500);
    expect([log, player.layers, player.time]).toEqual([
      ["walk@0", "fall@100", "run@160", "only@300"],
      [],
      200,
    ]);
  });
});

test("the JSON Schema knows graphs", () => {
  const validate = new Ajv({ strict: true }).compile(createRequire(import.meta.url)("celwork/schema.json"));
  const file = read(FILE);
  expect(validate(file)).toBe(true);
  file.machines.guard.states.combo.transitions[0].crossfade = -1;
  expect(validate(file)).toBe(false);
});

test("celwork check reports bad names as faults, and unreachable states as warnings", () => {
  const check = (machines) => {
    const file = join(temporaryFolder(), "a.cel.json");
    writeFileSync(
      file,
      JSON.stringify({ celwork: 2, clips: [{ name: "idle", duration: 9, layers: [] }], machines }),
    );
    const main = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));
    const { status, stdout, stderr } = spawnSync(process.execPath, [main, "check", file], {
      encoding: "utf8",
    });
    return [status, stdout + stderr];
  };
  const states = { a: { clip: "idle" }, b: {}, c: {}, d: {} };
  const transitions = [
    { from: "a", to: "b", at: "end" },
    { from: "c", to: "d" },
  ];
  expect(check({ m: { start: "a", states, transitions } })).toEqual([
    0,
    expect.stringMatching(
      /ok, with 2 warnings.*machines\.m\.states\.c: is unreachable.*machines\.m\.states\.d/s,
    ),
  ]);
  expect(check({ m: { start: "a", states: { a: { clip: "idel" } } }, n: { start: "aa", states } })).toEqual([
    1,
    expect.stringMatching(/2 faults.*machines\.m\.states\.a\.clip.*"idle"\?.*machines\.n\.start/s),
  ]);
});
