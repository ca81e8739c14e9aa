// Prints the bytes that each player keeps, and the bytes that a steady frame allocates for each.
import { setTimeout } from "node:timers/promises";
import { Player, Stage } from "celwork";
import { SoftwareRenderer } from "celwork/software";
import { median } from "../report.js";
import { FRAME_MS, HEIGHT, oneLayer, SPINNING, seededRandom, softSprite, WIDTH } from "../scenes.js";

const PLAYERS = 50_000;

const data = oneLayer(softSprite("disc"), {
  ...SPINNING,
  cells: { width: 4, height: 4, duration: 25_600 },
  fade: { values: [1, 0.3, 1], duration: 900, ease: "ease-in-out" },
  path: { svg: "M0 0 C20 0 40 20 40 40", speed: 30, direction: "alternate", orient: true },
  scale: { values: [1, 1.5], duration: 700, direction: "alternate", ease: "back-out" },
});
const stage = new Stage({ width: WIDTH, height: HEIGHT });
const renderer = new SoftwareRenderer();
const random = seededRandom();
let frame = 0;

function addPlayers(count: number): void {
  for (let index = 0; index < count; index++) {
    const options = {
      x: random() * WIDTH,
      y: random() * HEIGHT,
      rotation: random() * 360,
      alpha: 0.5 + random() / 2,
    };
    stage.add(new Player(data, options)).play("default", { startTime: -random() * 30_000 });
  }
}

function step(): void {
  stage.update(frame++ * FRAME_MS);
  stage.draw(renderer);
}

async function bytesInUse(): Promise<number> {
  for (let round = 0; round < 3; round++) {
    globalThis.gc?.();
    await setTimeout(20);
  }
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

function allocatedInFrame(): number {
  for (let round = 0; round < 40; round++) {
    step();
  }
  const samples = Array.from({ length: 21 }, () => {
    const before = process.memoryUsage().heapUsed;
    step();
    return process.memoryUsage().heapUsed - before;
  });
  return median(samples);
}

// The first players pay for all that is shared: tables, textures and compiled code.
addPlayers(2000);
const fewAllocate = allocatedInFrame();
const before = await bytesInUse();
addPlayers(PLAYERS);
const manyAllocate = allocatedInFrame();
const kept = ((await bytesInUse()) - before) / PLAYERS;
step();
console.log(JSON.stringify({ kept, allocated: (manyAllocate - fewAllocate) / PLAYERS }));
