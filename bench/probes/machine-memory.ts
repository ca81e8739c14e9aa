// Prints the bytes that each machine keeps, and the bytes that a frame allocates for each one that is at rest.
import { AnimationData, Player, Stage, StateMachine } from "celwork";
import { GAME_GRAPH } from "../machine-graph.js";
import { FRAME_MS, HEIGHT, softSprite, WIDTH } from "../scenes.js";
import { allocatedIn, bytesInUse } from "./heap.js";

const MACHINES = 20_000;

const layers = [{ frames: [{ image: "sprite" }], cells: { width: 16, height: 16, duration: 1600 } }];
const data = new AnimationData(
  { celwork: 1, images: { sprite: "sprite.png" }, clips: ["walk", "run"].map((name) => ({ name, layers })) },
  { "sprite.png": softSprite("disc") },
);
const stage = new Stage({ width: WIDTH, height: HEIGHT });
const players = Array.from({ length: MACHINES + 2000 }, () => stage.add(new Player(data)));
const machines: StateMachine<typeof GAME_GRAPH>[] = [];
let frame = 0;

function addMachines(count: number): void {
  for (const player of players.slice(machines.length, machines.length + count)) {
    machines.push(new StateMachine(player, GAME_GRAPH));
  }
}

function step(): void {
  for (let index = 0; index < machines.length; index++) {
    machines[index].set("speed", 1.5);
    machines[index].set("grounded", true);
  }
  stage.update(frame++ * FRAME_MS);
}

// The first machines pay for all that is shared: the graph and compiled code.
addMachines(2000);
const fewAllocate = allocatedIn(step);
const before = await bytesInUse();
addMachines(MACHINES);
const manyAllocate = allocatedIn(step);
const kept = ((await bytesInUse()) - before) / MACHINES;
step();
console.log(JSON.stringify({ kept, allocated: (manyAllocate - fewAllocate) / MACHINES }));
