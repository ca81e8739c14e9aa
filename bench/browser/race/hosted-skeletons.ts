// The crowd of skeletons as CelSprites.
import type { Player } from "celwork";
import { CelSprite as PhaserCelSprite } from "celwork/phaser";
import { CelSprite as PixiCelSprite } from "celwork/pixi";
import { load } from "celwork/web";
import { Container, Ticker } from "pixi.js";
import { scatterMembers } from "../../skeleton-crowds.js";
import { setUpPhaser } from "./phaser.js";
import { setUpPixi } from "./pixi.js";
import type { Enter } from "./scene.js";
import { scaleFor } from "./skeletons.js";

function start(player: Player, phase: number): void {
  player.play("idle", { repeat: Infinity });
  player.seek(phase);
}

export const pixiSkeletons: Enter = async (seeds, sheet) => {
  const { renderer } = await setUpPixi(sheet);
  const data = await load("body_ske.json");
  const stage = new Container({ eventMode: "none", interactiveChildren: false });
  const ticker = new Ticker();
  ticker.update(0);
  for (const { x, y, phase } of scatterMembers(seeds.length)) {
    start(
      stage.addChild(new PixiCelSprite(data, { ticker, x, y, scale: scaleFor(seeds.length) })).player,
      phase,
    );
  }
  return {
    canvas: renderer.canvas,
    frame(time) {
      ticker.update(time);
      renderer.render(stage);
    },
  };
};

export const phaserSkeletons: Enter = async (seeds, sheet) => {
  const { scene, canvas, step } = await setUpPhaser(sheet);
  const data = await load("body_ske.json");
  for (const { x, y, phase } of scatterMembers(seeds.length)) {
    start(
      scene.add.existing(new PhaserCelSprite(scene, x, y, data)).setScale(scaleFor(seeds.length)).player,
      phase,
    );
  }
  return { canvas, frame: step };
};
