// The game load. Each sprite has two clips of 8 frames, with an event on one frame and a listener for it.
// The game moves it on every frame, and gives it the other clip every 120 frames.
import { AnimationData, type ClipSpec, Player, Stage } from "celwork";
import { WebGLRenderer } from "celwork/web";
import type * as Phaser from "phaser";
import { AnimatedSprite, Container, Ticker } from "pixi.js";
import { BACKGROUND, FRAME_MS, HEIGHT, seededRandom, WIDTH } from "../../scenes.js";
import { setUpPhaser } from "./phaser.js";
import { setUpPixi } from "./pixi.js";
import { CELL, CELLS, context2d, type Enter, type Seed } from "./scene.js";

/** Not a multiple of the display's frame, so that no engine's rounding decides when a frame begins. */
export const STEP_MS = 97;
export const EVENT_FRAME = 3;
export const FRAMES_PER_CLIP = 120;
export const CLIPS = ["walk", "run"];
/** The cells of each clip. */
export const ORDERS = [0, 4].map((first) =>
  Array.from({ length: CELLS }, (_, step) => (first + step) % CELLS),
);

export interface Rules {
  readonly sorts: boolean;
  /** False for sprites that only flip frames. */
  readonly isDriven: boolean;
}

/** The game's own state, which is the same work for every contestant. */
export class World {
  heard = 0;
  frame = 0;
  /** x, y, and pixels a frame along each. */
  readonly bodies: Float64Array;

  constructor(seeds: readonly Seed[]) {
    const random = seededRandom();
    this.bodies = Float64Array.from(seeds.flatMap(({ x, y }) => [x, y, 4 * random() - 2, 4 * random() - 2]));
  }

  /** Bodies bounce off the edges, so that none can be culled. */
  step(): void {
    const { bodies } = this;
    for (let at = 0; at < bodies.length; at += 4) {
      bodies[at] += bodies[at + 2];
      bodies[at + 1] += bodies[at + 3];
      if (bodies[at] < CELL || bodies[at] > WIDTH - CELL) bodies[at + 2] *= -1;
      if (bodies[at + 1] < CELL || bodies[at + 1] > HEIGHT - CELL) bodies[at + 3] *= -1;
    }
    this.frame++;
  }

  /** The first sprite that changes clip in this frame. Every 120th after it does too. */
  get firstToChange(): number {
    return this.frame % FRAMES_PER_CLIP;
  }

  get clip(): number {
    return (Math.floor(this.frame / FRAMES_PER_CLIP) + 1) % 2;
  }
}

export function gameData(sheet: HTMLCanvasElement): AnimationData {
  const clips = CLIPS.map((name, clip): ClipSpec => {
    const frames = ORDERS[clip].map((cell, step) => ({
      image: "sheet",
      rect: [cell * CELL, 0, CELL, CELL] as [number, number, number, number],
      duration: STEP_MS,
      event: step === EVENT_FRAME ? "step" : undefined,
    }));
    return { name, layers: [{ frames }] };
  });
  return new AnimationData(
    { celwork: 1, anchor: [CELL / 2, CELL / 2], images: { sheet: "sheet.png" }, clips },
    { "sheet.png": context2d(sheet).getImageData(0, 0, sheet.width, sheet.height) },
  );
}

export function celworkStage(seeds: readonly Seed[], sheet: HTMLCanvasElement, sorts: boolean) {
  const data = gameData(sheet);
  const stage = new Stage({ width: WIDTH, height: HEIGHT, background: BACKGROUND, sortByY: sorts });
  const players = seeds.map(({ x, y, phase }) => {
    const player = stage.add(new Player(data, { x, y }));
    player.play("walk", { startTime: -phase });
    return player;
  });
  stage.update(0);
  return { stage, players };
}

/** A stage, and the game's work on it for one frame. */
export function drivenStage(seeds: readonly Seed[], sheet: HTMLCanvasElement, { sorts, isDriven }: Rules) {
  const { stage, players } = celworkStage(seeds, sheet, sorts);
  const world = new World(seeds);
  for (const player of isDriven ? players : []) {
    player.on("event", () => world.heard++);
  }
  const drive = (): void => {
    const { bodies } = world;
    world.step();
    for (let index = 0; index < players.length; index++) {
      players[index].x = bodies[4 * index];
      players[index].y = bodies[4 * index + 1];
    }
    for (let index = world.firstToChange; index < players.length; index += FRAMES_PER_CLIP) {
      players[index].play(CLIPS[world.clip]);
    }
  };
  return { stage, drive, heard: () => world.heard };
}

export function celworkGame(rules: Rules): Enter {
  return async (seeds, sheet) => {
    const { stage, drive, heard } = drivenStage(seeds, sheet, rules);
    const canvas = document.createElement("canvas");
    const renderer = new WebGLRenderer(canvas);
    return {
      canvas,
      heard,
      frame(time) {
        if (rules.isDriven) drive();
        stage.update(time);
        stage.draw(renderer);
      },
    };
  };
}

/** One loop moves and steps every sprite, which is quicker than a ticker listener for each. */
export function pixiGame({ sorts, isDriven }: Rules): Enter {
  return async (seeds, sheet) => {
    const { renderer, textures } = await setUpPixi(sheet);
    const clips = ORDERS.map((order) => order.map((cell) => textures[cell]));
    const world = new World(seeds);
    const stage = new Container({ eventMode: "none", interactiveChildren: false, sortableChildren: sorts });
    const sprites = seeds.map(({ x, y, phase }) => {
      const sprite = new AnimatedSprite({ textures: clips[0], autoUpdate: false, anchor: 0.5, x, y });
      sprite.animationSpeed = FRAME_MS / STEP_MS;
      sprite.gotoAndPlay(0);
      sprite.update(Object.assign(new Ticker(), { deltaTime: phase / FRAME_MS }));
      if (isDriven) {
        sprite.onFrameChange = (frame) => {
          if (frame === EVENT_FRAME) world.heard++;
        };
      }
      return stage.addChild(sprite);
    });
    const ticker = new Ticker();
    const drive = (): void => {
      const { bodies } = world;
      world.step();
      for (let index = world.firstToChange; index < sprites.length; index += FRAMES_PER_CLIP) {
        sprites[index].textures = clips[world.clip];
        sprites[index].play();
      }
      for (let index = 0; index < sprites.length; index++) {
        const sprite = sprites[index];
        sprite.position.set(bodies[4 * index], bodies[4 * index + 1]);
        if (sorts) sprite.zIndex = bodies[4 * index + 1];
        sprite.update(ticker);
      }
    };
    return {
      canvas: renderer.canvas,
      heard: () => world.heard,
      frame(time) {
        ticker.deltaTime = time === 0 ? 0 : 1;
        if (isDriven) drive();
        for (let index = 0; !isDriven && index < sprites.length; index++) {
          sprites[index].update(ticker);
        }
        renderer.render(stage);
      },
    };
  };
}

/** `addBelow` may give the scene more to draw. */
export function phaserGame({ sorts, isDriven }: Rules, addBelow?: (scene: Phaser.Scene) => void): Enter {
  return async (seeds, sheet) => {
    const { scene, canvas, step } = await setUpPhaser(sheet);
    addBelow?.(scene);
    const world = new World(seeds);
    for (const [clip, key] of CLIPS.entries()) {
      const frames = scene.anims.generateFrameNumbers("sheet", { frames: ORDERS[clip] });
      scene.anims.create({ key, frames, frameRate: 1000 / STEP_MS, repeat: -1 });
    }
    const sprites = seeds.map(({ x, y, phase }) => {
      const startFrame = Math.floor(phase / STEP_MS) % CELLS;
      const sprite = scene.add.sprite(x, y, "sheet").play({ key: "walk", startFrame });
      sprite.anims.accumulator = phase % STEP_MS;
      if (isDriven) {
        // Phaser counts frames from 1.
        sprite.on("animationupdate", (_: unknown, { index }: Phaser.Animations.AnimationFrame) => {
          if (index === EVENT_FRAME + 1) world.heard++;
        });
      }
      return sprite;
    });
    const drive = (): void => {
      const { bodies } = world;
      world.step();
      for (let index = 0; index < sprites.length; index++) {
        const sprite = sprites[index];
        sprite.x = bodies[4 * index];
        sprite.y = bodies[4 * index + 1];
        if (sorts) sprite.depth = bodies[4 * index + 1];
      }
      for (let index = world.firstToChange; index < sprites.length; index += FRAMES_PER_CLIP) {
        sprites[index].play(CLIPS[world.clip]);
      }
    };
    return {
      canvas,
      heard: () => world.heard,
      frame(time) {
        if (isDriven) drive();
        step(time);
      },
    };
  };
}
