/** For the game load's two clips. Each speed is tested by a transition, and most transitions are never taken. */
export const GAME_GRAPH = {
  params: { speed: 1, grounded: true, strike: "trigger" },
  start: "walk",
  states: { walk: { clip: "walk" }, run: { clip: "run" }, attack: { clip: "run" }, fall: { clip: "walk" } },
  transitions: [
    { from: "*", to: "fall", when: { grounded: false } },
    { from: ["walk", "run"], to: "attack", when: { strike: true } },
    { from: "walk", to: "run", when: { speed: { above: 3 } } },
    { from: "run", to: "walk", when: { speed: { below: 3 } } },
    { from: "attack", to: "walk", at: "end" },
    { from: "fall", to: "walk", when: { grounded: true } },
  ],
} as const;
