// Prints the bytes that each skeleton keeps, here and in DragonBones, and the bytes that a steady frame allocates for each.
import { celworkCrowd, scatterMembers } from "../skeleton-crowds.js";
import { loadFigure } from "../skeleton-figure.js";
import { factoryOf, headlessCrowd, ListTaker, loadData } from "../skeleton-scenes.js";
import { allocatedIn, bytesInUse } from "./heap.js";

const [FEW, MANY] = [100, 1000];
const FAR = 100_000;
const RULES = { isDressed: true };

const figure = await loadFigure(process.argv[2]);
const [data, factory] = [await loadData(figure), factoryOf(figure)];
const members = scatterMembers(MANY);
let frame = 0;

function drawn({ stage, step }: ReturnType<typeof celworkCrowd>): () => void {
  const taker = new ListTaker();
  return () => {
    step(frame++);
    stage.draw(taker);
  };
}

// The first ones pay for all that is shared: tables and compiled code.
const stepFew = drawn(celworkCrowd(data, members.slice(0, FEW), RULES));
for (let round = 0; round < 100; round++) stepFew();
const fewAllocate = allocatedIn(stepFew);
headlessCrowd(factory, members.slice(0, 1), RULES).step(1);

const start = await bytesInUse();
const many = celworkCrowd(data, members, RULES);
// Each is posed, so that it has all that it keeps. Out of view, it is in no draw list.
const { camera } = many.stage;
camera.x += FAR;
many.step(frame++);
for (const player of many.players) void player.bounds;
const withPlayers = await bytesInUse();
camera.x -= FAR;
const stepMany = drawn(many);
const manyAllocate = allocatedIn(stepMany);
const withLists = await bytesInUse();
const theirs = headlessCrowd(factory, members, RULES);
theirs.step(1);
const withTheirs = await bytesInUse();

const result = {
  ours: (withPlayers - start) / MANY,
  lists: (withLists - withPlayers) / MANY,
  theirs: (withTheirs - withLists) / MANY,
  allocated: (manyAllocate - fewAllocate) / (MANY - FEW),
};
for (const step of [stepFew, stepMany, theirs.step]) step(1);
console.log(JSON.stringify(result));
