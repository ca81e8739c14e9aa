import { CelSprite } from "celwork/phaser";
import * as Phaser from "phaser";
import { BACKGROUND, FRAME_MS, HEIGHT, WIDTH } from "../../scenes.js";
import { flipbook } from "./celwork.js";
import {
  alphaAt,
  CELL,
  CELL_MS,
  CELLS,
  cellAt,
  type Enter,
  FADE_MS,
  FAINTEST,
  GLIDE,
  glideAt,
  type Seed,
  TURN_MS,
  turnAt,
} from "./scene.js";

/** A game whose own loop is stopped, so that the race can step it. */
export async function setUpPhaser(sheet: HTMLCanvasElement) {
  const scene = await new Promise<Phaser.Scene>((resolve) => {
    new Phaser.Game({
      type: Phaser.WEBGL,
      width: WIDTH,
      height: HEIGHT,
      backgroundColor: BACKGROUND,
      banner: false,
      audio: { noAudio: true },
      input: false,
      render: { antialiasGL: false },
      scene: {
        create(this: Phaser.Scene) {
          resolve(this);
        },
      },
    });
  });
  const { game } = scene;
  game.loop.stop();
  const image = new Image();
  image.src = sheet.toDataURL();
  await image.decode();
  scene.textures.addSpriteSheet("sheet", image, { frameWidth: CELL, frameHeight: CELL });
  const step = (time: number): void => game.step(time, time === 0 ? 0 : FRAME_MS);
  return { scene, canvas: game.canvas, step };
}

/** One loop moves every sprite, which is quicker than tweens. */
function move(
  sprites: readonly (Phaser.GameObjects.Sprite | CelSprite)[],
  seeds: readonly Seed[],
  time: number,
): void {
  for (let index = 0; index < sprites.length; index++) {
    const sprite = sprites[index];
    const { x, y, phase } = seeds[index];
    const glide = glideAt(time + phase);
    sprite.x = x + GLIDE.x * glide;
    sprite.y = y + GLIDE.y * glide;
    sprite.rotation = 2 * Math.PI * turnAt(time + phase);
    sprite.alpha = alphaAt(time + phase);
  }
}

export const phaserSprites: Enter = async (seeds, sheet) => {
  const { scene, canvas, step } = await setUpPhaser(sheet);
  const frames = scene.anims.generateFrameNumbers("sheet");
  scene.anims.create({ key: "flip", frames, frameRate: 1000 / CELL_MS, repeat: -1 });
  const sprites = seeds.map(({ x, y, phase }) => {
    const sprite = scene.add.sprite(x, y, "sheet").play({ key: "flip", startFrame: cellAt(phase) });
    sprite.anims.accumulator = phase % CELL_MS;
    return sprite;
  });
  return {
    canvas,
    frame(time) {
      move(sprites, seeds, time);
      step(time);
    },
  };
};

export const phaserCelSprites: Enter = async (seeds, sheet) => {
  const { scene, canvas, step } = await setUpPhaser(sheet);
  const data = flipbook(sheet);
  const sprites = seeds.map(({ x, y, phase }) => {
    const sprite = scene.add.existing(new CelSprite(scene, x, y, data));
    sprite.player.play("default", { startTime: -phase });
    return sprite;
  });
  return {
    canvas,
    frame(time) {
      move(sprites, seeds, time);
      step(time);
    },
  };
};

/** The vertex shader works out all of the motion, so a frame costs the main thread nothing for each sprite. */
export function addLayer(scene: Phaser.Scene, seeds: readonly Seed[]): void {
  const layer = scene.add.spriteGPULayer("sheet", seeds.length);
  const frames = Array.from({ length: CELLS }, (_, cell) => cell);
  layer.setAnimations([{ name: "flip", frames, duration: CELLS * CELL_MS }]);
  const ease = "Linear";
  for (const { x, y, phase } of seeds) {
    layer.addMember({
      creationTime: -phase,
      animation: "flip",
      x: { base: x, amplitude: GLIDE.x, duration: GLIDE.duration, ease },
      y: { base: y, amplitude: GLIDE.y, duration: GLIDE.duration, ease },
      rotation: { base: 0, amplitude: 2 * Math.PI, duration: TURN_MS, ease, yoyo: false },
      alpha: { base: 1, amplitude: FAINTEST - 1, duration: FADE_MS, ease },
    });
  }
}

export const phaserLayer: Enter = async (seeds, sheet) => {
  const { scene, canvas, step } = await setUpPhaser(sheet);
  addLayer(scene, seeds);
  return { canvas, frame: step };
};
