// The game load, with a state machine on each sprite in place of the game's calls of `play`.
import { StateMachine } from "celwork";
import { WebGLRenderer } from "celwork/web";
import { GAME_GRAPH } from "../../machine-graph.js";
import { celworkStage, FRAMES_PER_CLIP, World } from "./game.js";
import type { Enter } from "./scene.js";

/** The game sets each sprite's speed when its clip is to change, or with `setsAlways` gives it a new one on every frame. */
export function machineGame(sorts: boolean, setsAlways: boolean): Enter {
  return async (seeds, sheet) => {
    const { stage, players } = celworkStage(seeds, sheet, sorts);
    const world = new World(seeds);
    const speeds = new Float64Array(seeds.length).fill(1);
    const machines = players.map(
      (player, index) => new StateMachine(player, GAME_GRAPH, { startTime: -seeds[index].phase }),
    );
    stage.update(0);
    for (const player of players) {
      player.on("event", () => world.heard++);
    }
    const canvas = document.createElement("canvas");
    const renderer = new WebGLRenderer(canvas);
    return {
      canvas,
      heard: () => world.heard,
      frame(time) {
        const { bodies } = world;
        world.step();
        for (let index = 0; index < players.length; index++) {
          players[index].x = bodies[4 * index];
          players[index].y = bodies[4 * index + 1];
        }
        for (let index = world.firstToChange; index < players.length; index += FRAMES_PER_CLIP) {
          speeds[index] = world.clip === 1 ? 4 : 1;
          machines[index].set("speed", speeds[index]);
        }
        const drift = (world.frame % 50) / 100;
        for (let index = 0; setsAlways && index < machines.length; index++) {
          machines[index].set("speed", speeds[index] + drift);
        }
        stage.update(time);
        stage.draw(renderer);
      },
    };
  };
}
