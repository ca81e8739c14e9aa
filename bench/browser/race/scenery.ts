// Scenery whose motion is all in the data, with the game load's sprites over or among it, under a camera that scrolls.
import { Group } from "celwork";
import { WebGLRenderer } from "celwork/web";
import { WIDTH } from "../../scenes.js";
import { MOVERS } from "../contestants.js";
import { addScenery } from "./celwork.js";
import { drivenStage, phaserGame, type Rules } from "./game.js";
import { addLayer } from "./phaser.js";
import type { Enter, Seed } from "./scene.js";

const RULES: Rules = { sorts: true, isDriven: true };

/** Whole pixels: four in each frame, there and back. */
function scrollAt(time: number): number {
  return Math.abs((Math.round(0.24 * time) % 480) - 240) - 120;
}

/** They start where some of the scenery stands. In a small scene, they are half as many. */
function moversOf(seeds: readonly Seed[]): Seed[] {
  return seeds.slice(0, Math.min(MOVERS, seeds.length / 2));
}

/** With `sortsAll`, the scenery is sorted by y together with the movers. Without, it lies below them. */
export function celworkMixed(sortsAll: boolean): Enter {
  return async (seeds, sheet) => {
    const { stage, drive, heard } = drivenStage(moversOf(seeds), sheet, RULES);
    addScenery(sortsAll ? stage : stage.add(new Group({ z: -1 })), seeds, sheet);
    const canvas = document.createElement("canvas");
    const renderer = new WebGLRenderer(canvas);
    return {
      canvas,
      heard,
      frame(time) {
        drive();
        stage.camera.x = WIDTH / 2 + scrollAt(time);
        stage.update(time);
        stage.draw(renderer);
      },
    };
  };
}

export const phaserMixed: Enter = async (seeds, sheet) => {
  let camera = { scrollX: 0 };
  const game = await phaserGame(RULES, (scene) => {
    addLayer(scene, seeds);
    camera = scene.cameras.main;
  })(moversOf(seeds), sheet);
  return {
    ...game,
    frame(time) {
      camera.scrollX = scrollAt(time);
      game.frame(time);
    },
  };
};
