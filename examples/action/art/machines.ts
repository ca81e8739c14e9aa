import type { MachineSpec } from "celwork";

const statesFor = (...clips: string[]): MachineSpec["states"] =>
  Object.fromEntries(clips.map((clip) => [clip, { clip }]));

/** The graph that each sheet stores under its own name. */
export const MACHINES: Record<string, MachineSpec> = {
  hero: {
    params: { speed: 0, health: 5, attack: "trigger", hit: "trigger" },
    start: "move",
    states: {
      move: { blend: { by: "speed", points: { idle: 0, walk: 1 } } },
      ...statesFor("attack", "hurt", "fall"),
    },
    transitions: [
      { from: "*", to: "fall", when: { health: 0 } },
      { from: "*", to: "hurt", when: { hit: true } },
      { from: "move", to: "attack", when: { attack: true } },
      { from: ["attack", "hurt"], to: "move", at: "end" },
    ],
  },
  slime: {
    params: { health: 2, attack: "trigger", hit: "trigger" },
    start: "rise",
    states: { ...statesFor("rise", "hop", "attack", "hurt", "die"), gone: {} },
    transitions: [
      { from: "die", to: "gone", at: "end" },
      { from: ["rise", "hop", "attack"], to: "die", when: { health: 0 } },
      { from: "*", to: "hurt", when: { hit: true, health: { above: 0 } } },
      { from: "hop", to: "attack", when: { attack: true } },
      { from: ["rise", "attack", "hurt"], to: "hop", at: "end" },
    ],
  },
};
