import { median } from "../../report.js";
import { FRAME_MS, HEIGHT, WIDTH } from "../../scenes.js";
import { type CameraRules, IN_VIEW, type LoadName, type Name } from "../contestants.js";
import { cameraGame } from "./camera.js";
import { phaserCelSpriteGame, pixiCelSpriteGame } from "./cel-sprite-game.js";
import { phaserCelStageGame, pixiCelStageGame } from "./cel-stage-game.js";
import { celworkChannels, celworkScripted } from "./celwork.js";
import { celworkGame, celworkStage, phaserGame, pixiGame, type Rules } from "./game.js";
import { phaserSkeletons, pixiSkeletons } from "./hosted-skeletons.js";
import { machineGame } from "./machine-game.js";
import { phaserCelSprites, phaserLayer, phaserSprites } from "./phaser.js";
import { pixiCelSprites, pixiParticles, pixiSprites } from "./pixi.js";
import { type Contestant, context2d, drawSheet, type Enter, scatter } from "./scene.js";
import { celworkMixed, phaserMixed } from "./scenery.js";
import { celworkSkeletons, dragonBonesSkeletons } from "./skeletons.js";

const EFFECTS: Partial<Record<Name, Enter>> = {
  celwork: celworkChannels,
  "celwork-scripted": celworkScripted,
  "celwork-pixi": pixiCelSprites,
  "celwork-phaser": phaserCelSprites,
  pixi: pixiSprites,
  phaser: phaserSprites,
  "pixi-particles": pixiParticles,
  "phaser-layer": phaserLayer,
};

const gameOf = (rules: Rules): Partial<Record<Name, Enter>> => ({
  celwork: celworkGame(rules),
  "celwork-pixi": pixiCelSpriteGame(rules),
  "celwork-phaser": phaserCelSpriteGame(rules),
  "celwork-stage-pixi": pixiCelStageGame(rules),
  "celwork-stage-phaser": phaserCelStageGame(rules),
  pixi: pixiGame(rules),
  phaser: phaserGame(rules),
});

const ENTRIES: Record<LoadName, Partial<Record<Name, Enter>>> = {
  sorted: gameOf({ sorts: true, isDriven: true }),
  unsorted: gameOf({ sorts: false, isDriven: true }),
  flipping: gameOf({ sorts: false, isDriven: false }),
  effects: EFFECTS,
  scenery: EFFECTS,
  "scenery-below": { celwork: celworkMixed(false), "phaser-layer": phaserMixed },
  "scenery-among": { celwork: celworkMixed(true) },
  skeletons: { celwork: celworkSkeletons, dragonbones: dragonBonesSkeletons },
  "hosted-skeletons": {
    "celwork-pixi": pixiSkeletons,
    "celwork-phaser": phaserSkeletons,
    dragonbones: dragonBonesSkeletons,
  },
};

interface DrawCalls {
  count: number;
}

const WARM_UP_FRAMES = 60;
const TIMED_FRAMES = 120;
const COMPARED_SPRITES = { count: 200, frames: 10 };
const COMPARED_SKELETONS = { count: 10, frames: 10 };
/** Enough of both for the vertex shader to have taken over. */
const COMPARED_SCENERY = { count: 600, frames: 44 };
/** Of 255, in any channel. */
const MOST_DIFFERENCE = 12;

/** What this page offers when it is in a frame. */
const lane = {
  enter: (load: LoadName, name: Name, count: number) =>
    (ENTRIES[load][name] as Enter)(scatter(count), drawSheet()),
  enterCamera: (count: number, rules: CameraRules) => cameraGame(count, rules)([], drawSheet()),
  enterMachines: (count: number, sorts: boolean, setsAlways: boolean) =>
    machineGame(sorts, setsAlways)(scatter(count), drawSheet()),
  stubDrawCalls,
};

/**
 * Each contestant gets a frame with its own copy of the code. Code that two shared would be compiled for the objects
 * of both, and be slower than in a game. With `drawCalls`, those are stubbed and counted.
 */
async function openLane(drawCalls?: DrawCalls): Promise<typeof lane> {
  const frame = Object.assign(document.createElement("iframe"), { src: location.href });
  await new Promise((resolve) => document.body.appendChild(frame).addEventListener("load", resolve));
  const inner: typeof lane = Reflect.get(frame.contentWindow as Window, "lane");
  if (drawCalls !== undefined) inner.stubDrawCalls(drawCalls);
  return inner;
}

async function enter(
  load: LoadName,
  names: readonly Name[],
  count: number,
  drawCalls?: DrawCalls,
): Promise<Contestant[]> {
  const contestants: Contestant[] = [];
  for (const name of names) {
    contestants.push(await (await openLane(drawCalls)).enter(load, name, count));
  }
  return contestants;
}

async function lastPicture({ canvas, frame }: Contestant, frames: number): Promise<Uint8ClampedArray> {
  for (let index = 0; index < frames; index++) {
    await new Promise((resolve) => setTimeout(resolve));
    frame(index * FRAME_MS);
  }
  const copy = context2d(Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT }));
  copy.drawImage(canvas, 0, 0);
  return copy.getImageData(0, 0, WIDTH, HEIGHT).data;
}

function differs(one: Uint8ClampedArray, at: number, other: Uint8ClampedArray, otherAt: number): boolean {
  return [0, 1, 2].some(
    (channel) => Math.abs(one[at + channel] - other[otherAt + channel]) > MOST_DIFFERENCE,
  );
}

async function compare(load: LoadName, names: readonly Name[]): Promise<number[]> {
  const forSprites = load.startsWith("scenery") ? COMPARED_SCENERY : COMPARED_SPRITES;
  const { count, frames } = load.endsWith("skeletons") ? COMPARED_SKELETONS : forSprites;
  const contestants = await enter(load, names, count);
  const pictures = await Promise.all(contestants.map((contestant) => lastPicture(contestant, frames)));
  const [first] = pictures;
  return pictures.map((picture) => {
    let [covered, wrong] = [0, 0];
    for (let at = 0; at < first.length; at += 4) {
      // No sprite reaches the first pixel.
      covered += Number(differs(first, at, first, 0));
      wrong += Number(differs(first, at, picture, at));
    }
    return wrong / covered;
  });
}

/** Without a GPU, drawing would keep the same cores busy. Every other call, uploads included, stays real. */
function stubDrawCalls(calls: DrawCalls): void {
  const stub = (): void => {
    calls.count++;
  };
  const plain = { drawArrays: stub, drawElements: stub };
  Object.assign(WebGLRenderingContext.prototype, plain);
  Object.assign(WebGL2RenderingContext.prototype, plain, {
    drawArraysInstanced: stub,
    drawElementsInstanced: stub,
  });
  // WebGL1 has instancing as an extension, whose prototype has no global name.
  const instancing = document
    .createElement("canvas")
    .getContext("webgl")
    ?.getExtension("ANGLE_instanced_arrays");
  Object.assign(Object.getPrototypeOf(instancing), {
    drawArraysInstancedANGLE: stub,
    drawElementsInstancedANGLE: stub,
  });
}

/** Asking for errors waits for the GPU process, so no contestant pays for the uploads of the one before. */
function settle({ canvas }: Contestant, name: string): void {
  const error = (canvas.getContext("webgl2") ?? canvas.getContext("webgl"))?.getError();
  if (error !== 0) {
    throw new Error(`${name} has the WebGL error ${error}`);
  }
}

/** Each contestant's times, after the warm-up. */
async function takeTurns(
  contestants: Contestant[],
  names: readonly string[],
  drawCalls: DrawCalls,
): Promise<number[][]> {
  if (!crossOriginIsolated) {
    throw new Error("The page is not isolated, so its timer is too coarse");
  }
  const times = names.map((): number[] => []);
  for (let frame = 0; frame < WARM_UP_FRAMES + TIMED_FRAMES; frame++) {
    for (const [index, contestant] of contestants.entries()) {
      // A task for each frame, as in a game.
      await new Promise((resolve) => setTimeout(resolve));
      drawCalls.count = 0;
      const start = performance.now();
      contestant.frame(frame * FRAME_MS);
      times[index].push(performance.now() - start);
      settle(contestant, names[index]);
      if (drawCalls.count === 0) {
        throw new Error(`${names[index]} drew nothing in frame ${frame}`);
      }
    }
  }
  return times.map((all) => all.slice(WARM_UP_FRAMES));
}

async function time(load: LoadName, names: readonly Name[], count: number): Promise<number[]> {
  const drawCalls = { count: 0 };
  const contestants = await enter(load, names, count, drawCalls);
  const times = await takeTurns(contestants, names, drawCalls);
  const heard = contestants.map((contestant) => contestant.heard?.() ?? 0);
  if (Math.min(...heard) < 0.99 * Math.max(...heard)) {
    throw new Error(`The listeners of ${names.join(", ")} had ${heard.join(", ")} events`);
  }
  return times.map(median);
}

async function machines(count: number, sorts: boolean): Promise<number[]> {
  const drawCalls = { count: 0 };
  const contestants = await enter(sorts ? "sorted" : "unsorted", ["celwork"], count, drawCalls);
  for (const setsAlways of [false, true]) {
    contestants.push(await (await openLane(drawCalls)).enterMachines(count, sorts, setsAlways));
  }
  const times = await takeTurns(
    contestants,
    ["Without machines", "Machines", "Machines, set always"],
    drawCalls,
  );
  const heard = contestants.map((contestant) => contestant.heard?.() ?? 0);
  if (Math.min(...heard) < 0.99 * Math.max(...heard)) {
    throw new Error(`The listeners without and with machines had ${heard.join(", ")} events`);
  }
  return times.map(median);
}

/** A median would hide the frames in which the view leaves its margin, and all sprites get a look. */
async function camera(count: number, rules: CameraRules): Promise<number[]> {
  const drawCalls = { count: 0 };
  const contestants: Contestant[] = [];
  for (const size of [count, IN_VIEW]) {
    contestants.push(await (await openLane(drawCalls)).enterCamera(size, rules));
  }
  const times = await takeTurns(contestants, ["The world", "The view"], drawCalls);
  return times.map((all) => all.reduce((sum, each) => sum + each) / all.length);
}

/** Each pick follows an update, as a pointer's does. No sprite reaches the first pixel, so that one passes all. */
function pick(count: number): number[] {
  const seeds = scatter(count);
  const { stage } = celworkStage(seeds, drawSheet(), false);
  const times: number[][] = [[], []];
  for (let frame = 0; frame < WARM_UP_FRAMES + TIMED_FRAMES; frame++) {
    const misses = frame % 2;
    const { x, y } = misses ? { x: 0, y: 0 } : seeds[frame];
    stage.update(frame * FRAME_MS);
    const start = performance.now();
    const picked = stage.pick(x, y);
    times[misses].push(performance.now() - start);
    if ((picked === undefined) !== Boolean(misses)) {
      throw new Error(`The pick at ${x}, ${y} is wrong`);
    }
  }
  return times.map((all) => median(all.slice(WARM_UP_FRAMES / 2)));
}

window.race = { compare, time, camera, pick, machines };
Object.assign(window, { lane });
