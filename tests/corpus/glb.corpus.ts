import { toGlb } from "celwork/formats";
import { loadRig } from "celwork/node";
import { RigPlayer } from "celwork/rig";
import { expect, test } from "vitest";
import { expectSameInThree, validationErrors } from "../rig/glb-checks.js";
import { expectClose } from "../rig/support.js";
import { HUMANOIDS, SOURCES } from "./humanoids.js";
import { ENTRIES, inCorpus } from "./support.js";

const MODELS = ENTRIES.map(({ file }) => file).filter((file) =>
  /(?<!expected)\.(gltf|glb|fbx|bvh|vrm)$/.test(file),
);

test.each(MODELS)("%s is written as a valid GLB, which plays the same", async (file) => {
  const rig = await loadRig(inCorpus(file));
  const isHumanoid = HUMANOIDS.some((humanoid) => humanoid.file === file);
  if (isHumanoid)
    rig.addClips(await loadRig(inCorpus(SOURCES[0].file)), { clips: ["Roll_RM"], prefix: "new " });
  const bytes = await toGlb(rig);
  expect(await validationErrors(bytes)).toEqual([]);
  const again = await loadRig(bytes);
  expect(again.warnings).toEqual([]);
  expect(again.meshes.map(({ material }) => Boolean(material?.texture))).toEqual(
    rig.meshes.map(({ material, uvs }) => Boolean(material?.texture && uvs)),
  );
  for (const { name, duration } of rig.clips) {
    expect(again.clip(name).duration).toBeCloseTo(duration, 1);
    const [ours, theirs] = [rig, again].map((each) => {
      const player = new RigPlayer(each);
      player.play(name, { startTime: 0 });
      player.update(duration * 0.61);
      return [
        ...player.boneMatrices.subarray(0, rig.bones.length * 16),
        ...player.bounds.min,
        ...player.bounds.max,
      ];
    });
    expectClose(theirs, ours);
  }
  await expectSameInThree(rig, bytes, rig.clips.slice(-3));
});
