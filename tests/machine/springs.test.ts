import { fileURLToPath } from "node:url";
import { Player, Stage, StateMachine } from "celwork";
import { load } from "celwork/node";
import { expect, test } from "vitest";

const fox = await load(fileURLToPath(new URL("../../examples/fox/fox.cel.json", import.meta.url)));
const GRAPH = {
  params: { speed: 0, jump: "trigger" },
  start: "move",
  states: { move: { blend: { by: "speed", points: { idle: 0, walk: 1, run: 3 } } }, jump: { clip: "jump" } },
  transitions: [
    { from: "move", to: "jump", when: { jump: true }, crossfade: 80 },
    { from: "jump", to: "move", at: "end", crossfade: 80 },
  ],
};
const SAVED_AT = 705;

function make() {
  const stage = new Stage({ width: 9, height: 9 });
  const player = stage.add(new Player(fox));
  return { stage, player, machine: new StateMachine(player, GRAPH) };
}

/** The game moves it by `pace` in a millisecond. Gives the places of its tail and its scarf at each frame. */
function trace({ stage, player }, from, frames, pace) {
  return Array.from({ length: frames }, (_, frame) => {
    player.x += 15 * pace * Math.sign(frame);
    stage.update(from + 15 * frame);
    return ["tail3", "scarf2"].map((bone) => player.socket(bone)).flatMap(({ x, y }) => [x - player.x, y]);
  }).flat();
}

test.each([
  ["after the clock has gone back", 0.2, (run) => [run, SAVED_AT, true]],
  ["on a clock that runs on", 0.2, (run) => [run, 5000.25, true]],
  ["in a new player", 0.2, () => [make(), SAVED_AT, true]],
  ["just before the clock goes back", 0, (run) => [run, SAVED_AT, false]],
  ["before the first update", 0, () => [make(), 90_000, false]],
])("springs swing on as they did, when restored %s", (_, pace, choose) => {
  const original = make();
  original.machine.set("speed", 3, { at: 200 });
  original.machine.trigger("jump", { at: 650 });
  trace(original, 0, SAVED_AT / 15 + 1, pace);
  const saved = JSON.stringify(original.machine);
  const future = trace(original, SAVED_AT, 30, pace);

  const [run, time, updatesFirst] = choose(original);
  if (updatesFirst) run.stage.update(time);
  run.machine.restore(JSON.parse(saved));
  expect(trace(run, time, 30, pace)).toEqual(future.map((value) => expect.closeTo(value, 3)));
});
