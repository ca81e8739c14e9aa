// Runs in the page.
import { StateMachine } from "celwork";
import { dataOf } from "../support/data.js";
import { inHost } from "./stage-hosts.js";

export const entered = inHost((host) => {
  const clips = ["a", "b"].map((name) => ({
    name,
    duration: 45,
    layers: [{ frames: [{ image: "sheet" }] }],
  }));
  const sprite = host.sprite(dataOf({ clips }), { x: 0, y: 0 });
  host.step(0);
  const machine = new StateMachine(sprite.player, {
    params: { go: "trigger" },
    start: "a",
    states: { a: { clip: "a" }, b: { clip: "b" } },
    transitions: [
      { from: "a", to: "b", when: { go: true } },
      { from: "b", to: "a", at: "end" },
    ],
  });
  const log = [];
  machine.on("enter", (event) => log.push(event));
  host.step(20);
  machine.trigger("go");
  for (const step of [30, 30]) host.step(step);
  sprite.destroy();
  return log.map(({ state, time }) => `${state}@${Math.round(time - log[0].time)}`);
});
