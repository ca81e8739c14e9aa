import { join } from "node:path";
import { loadRig } from "celwork/node";
import { RigData } from "celwork/rig";
import { Humanoid } from "./humanoid.js";
import { median, printHeading, printRow } from "./report.js";

const LIBRARY = "gltf/Quaternius-UniversalAnimationLibrary/AnimationLibrary_Godot_Standard.gltf";
const MODELS = {
  "the knight": "gltf/KayKit-Adventurers/Knight.glb",
  "the Mixamo soldier": "humanoid/mixamo-soldier.glb",
};
const MOST_MS = 1000;

/** As many bones, clips, keys and vertices as the library and the soldier have. */
function standIns(): [RigData, [string, RigData][]] {
  let seed = 1;
  const random = (): number => {
    seed = (seed * 16807) % 2147483647;
    return seed / 2147483647;
  };
  const name = (part: string, side: string): string => side + part;
  const actor = new Humanoid({ name, random, detail: 6 });
  const clips = Array.from({ length: 46 }, (_, clip) => actor.walk(`clip ${clip}`, 700 + clip * 40));
  const model = new Humanoid({ name, random, detail: 6, yaw: 180, armDrop: 45, units: 0.01, spines: 4 });
  return [new RigData(actor.spec(clips)), [["a stand-in", new RigData(model.spec())]]];
}

async function fromCorpus(folder: string): Promise<[RigData, [string, RigData][]]> {
  const models = Object.entries(MODELS).map(
    async ([name, file]): Promise<[string, RigData]> => [name, await loadRig(join(folder, file))],
  );
  return [await loadRig(join(folder, LIBRARY)), await Promise.all(models)];
}

/** A game retargets once, so the first call counts, in which the code is still cold. */
export async function benchRetarget(corpus: string | undefined): Promise<void> {
  const [library, models] = corpus === undefined ? standIns() : await fromCorpus(corpus);
  const seconds = library.clips.reduce((sum, { duration }) => sum + duration / 1000, 0);
  printHeading(`Retargeting ${library.clips.length} clips, ${seconds.toFixed(0)} s in all`);
  for (const [name, rig] of models) {
    const [first, ...later] = [0, 1, 2, 3].map(() => {
      const start = performance.now();
      rig.addClips(library);
      return performance.now() - start;
    });
    printRow({
      name: `Onto ${name}`,
      ours: `${first.toFixed(0)} ms`,
      result: "",
      target: `< ${MOST_MS} ms`,
      met: first < MOST_MS,
    });
    printRow({ name: "  the same again", ours: `${median(later).toFixed(0)} ms`, result: "" });
  }
}
