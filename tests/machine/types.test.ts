import { fileURLToPath } from "node:url";
import { test } from "vitest";
import { expectWrongLines } from "../support/type-errors.js";

const PROGRAM = `
import { type MachineSpec, type Player, StateMachine } from "celwork";
import type { RigPlayer } from "celwork/rig";
declare const player: Player | RigPlayer;

const machine = new StateMachine(player, {      // a Player or a RigPlayer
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
});
machine.set("speed", 3);                        // set and trigger also take { at: time }
machine.trigger("strike");
machine.on("enter", ({ state, time }) => {});   // and "exit"; machine.state is the current one

const state: "move" | "attack" | "fall" = machine.state;
const speed: number = machine.get("speed");
machine.set("grounded", false, { at: 5 });
machine.set("sped", 3); // wrong
machine.set("speed", true); // wrong
machine.set("strike", true); // wrong
machine.trigger("speed"); // wrong
machine.state === "atack"; // wrong
machine.on("enter", ({ state }) => state === "atack"); // wrong
machine.stateOf("upper"); // wrong
const machines: StateMachine[] = [machine];

const params = { x: 0, on: false, go: { buffer: 50 } };
const states = { a: {}, b: { start: "c", states: { c: {} } } } as const;
new StateMachine(player, { start: "z", states }); // wrong
new StateMachine(player, { start: "a", states, transitions: [{ from: "a", to: "z" }] }); // wrong
new StateMachine(player, { start: "a", states, transitions: [{ from: ["a", "z"], to: "b" }] }); // wrong
new StateMachine(player, { params, start: "a", states, transitions: [{ from: "a", to: "b", when: { z: 1 } }] }); // wrong
new StateMachine(player, { params, start: "a", states, transitions: [{ from: "a", to: "b", when: { on: 1 } }] }); // wrong
new StateMachine(player, { params, start: "a", states: { a: { clip: "a", speed: "z" } } }); // wrong
new StateMachine(player, { params, start: "a", states: { a: { blend: { by: ["x", "z"], points: [] } } } }); // wrong
new StateMachine(player, { start: "a", states: { a: { start: "a", states: { c: {} } } } }); // wrong
new StateMachine(player, { start: "a", states, layers: { upper: { start: "z", states } } }); // wrong
new StateMachine(player, { start: "a", states, transitons: [] }); // wrong
new StateMachine(player, { start: "a", states: { a: { clip: "a", lop: true } } }); // wrong
new StateMachine(player, { start: "a", states, transitions: [{ from: "a", to: "b", crosfade: 5 }] }); // wrong
new StateMachine(player, { start: "a", states, transitions: [{ from: ["*"], to: "b" }] }); // wrong
new StateMachine(player, { params, start: "a", states, transitions: [{ from: "a", to: "b", when: { go: false } }] }); // wrong
new StateMachine(player, { params, start: "a", states, transitions: [{ from: "a", to: "b", when: { on: { above: 1 } } }] }); // wrong
new StateMachine(player, { params, start: "a", states, transitions: [{ from: "a", to: "b", when: { on: { not: true } } }] });

const nested = new StateMachine(player, {
  params,
  start: "b/c",
  states,
  transitions: [{ from: ["a", "b/c"], to: "b", when: { go: true, x: { above: 1 } } }],
  layers: { upper: { weight: "x", states: { wave: {} }, transitions: [{ from: "*", to: "wave" }] } },
});
const inner: "a" | "b/c" = nested.state;
const upper: "wave" | undefined = nested.stateOf("upper");
nested.isIn("b") && nested.isIn("wave") && nested.layer("upper").on("event", ({ name }) => name);
nested.isIn("c"); // wrong

const shared = {
  params: { go: "trigger", x: 1 },
  start: "a",
  states,
  transitions: [{ from: "a", to: "b", when: { go: true } }, { from: "b", to: "a", when: { x: 2 } }],
} satisfies MachineSpec;
new StateMachine(player, shared).trigger("go");
new StateMachine(player, shared).trigger("og"); // wrong
declare const loose: MachineSpec;
for (const any of [new StateMachine(player, loose), new StateMachine(player, "stored"), machines[0]]) {
  any.set("any", 1);
  any.set("other", true);
  any.trigger("third");
  any.restore(any.toJSON());
  any.isIn(any.stateOf("layer") ?? any.state);
}
machines[0].set("any", "text"); // wrong
const count: number = machines[0].state; // wrong
new StateMachine({}, loose); // wrong
`;

test("TypeScript checks the names of states, parameters and layers", () => {
  expectWrongLines(fileURLToPath(new URL("./program.ts", import.meta.url)), PROGRAM);
});
