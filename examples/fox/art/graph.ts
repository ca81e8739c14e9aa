import type { MachineSpec } from "celwork";
import { PACES } from "../paces.js";

/** Pixels a second, below which the fox stands. */
const STANDING = 20;

export const graph: MachineSpec = {
  params: { speed: 0, jump: { buffer: 150 }, shoot: "trigger", rapid: false },
  start: "idle",
  states: {
    idle: { clip: "idle" },
    move: { blend: { by: "speed", points: PACES, damping: 120 } },
    jump: { clip: "jump" },
  },
  transitions: [
    { from: "*", to: "jump", when: { jump: true }, crossfade: 100 },
    { from: "idle", to: "move", when: { speed: { above: STANDING } }, crossfade: 220 },
    { from: "move", to: "idle", when: { speed: { below: STANDING } }, crossfade: 220 },
    { from: "jump", to: "move", when: { speed: { above: STANDING } }, at: 0.8, until: "end", crossfade: 160 },
    { from: "jump", to: "idle", at: "end", crossfade: 80 },
  ],
  layers: {
    arms: {
      mask: ["chest"],
      fadeOut: 150,
      states: { shoot: { clip: "shoot" } },
      transitions: [
        { from: "*", to: "shoot", when: { shoot: true }, crossfade: 60, restart: true },
        { from: "shoot", to: "shoot", when: { rapid: true }, at: 0.6, crossfade: 60 },
      ],
    },
  },
};
