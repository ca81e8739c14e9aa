// Prints the bytes that each character keeps, here and in three.js, and the bytes that a steady frame allocates for each.
import { loadRig } from "celwork/node";
import { advanceThree, celworkCrowd, clipsToPlay, threeCrowd } from "../rig-scenes.js";
import { FRAME_MS } from "../scenes.js";
import { loadThreeModel } from "../three-model.js";
import { allocatedIn, bytesInUse } from "./heap.js";

const [FEW, MANY] = [200, 1000];

const [rig, gltf] = await Promise.all([loadRig(process.argv[2]), loadThreeModel(process.argv[2])]);
const clips = clipsToPlay(rig).slice(0, 1);
let frame = 0;

// The first characters pay for all that is shared: tables and compiled code.
const few = celworkCrowd(rig, clips, FEW);
const first = threeCrowd(gltf, rig, clips, 1);
for (let round = 0; round < 200; round++) {
  few.update(frame++ * FRAME_MS);
}
const fewAllocate = allocatedIn(() => few.update(frame++ * FRAME_MS));

const start = await bytesInUse();
const many = celworkCrowd(rig, clips, MANY);
const manyAllocate = allocatedIn(() => many.update(frame++ * FRAME_MS));
const withOurs = await bytesInUse();
const characters = threeCrowd(gltf, rig, clips, MANY);
advanceThree(characters, FRAME_MS);
const withTheirs = await bytesInUse();

const result = {
  ours: (withOurs - start) / many.count,
  theirs: (withTheirs - withOurs) / characters.length,
  allocated: (manyAllocate - fewAllocate) / (many.count - few.count),
};
advanceThree(first, FRAME_MS);
console.log(JSON.stringify(result));
