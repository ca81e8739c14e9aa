import { loadRig } from "celwork/node";
import { describe, expect, test } from "vitest";
import { compareMotion } from "../rig/retarget/measure.js";
import { HUMANOIDS, SOURCES } from "./humanoids.js";
import { inCorpus } from "./support.js";

// The joints are named in humanoids.ts, and measured through players, so none of the retargeter's own code is used.

describe.each(SOURCES)("a clip of $file", (from) => {
  test.each(HUMANOIDS.filter(({ file }) => file !== from.file))("plays on $file", async (to) => {
    const [source, rig] = await Promise.all([loadRig(inCorpus(from.file)), loadRig(inCorpus(to.file))]);
    const clip = from.clip ?? source.clips[0].name;
    rig.addClips(source, { clips: [clip], name: "new" });
    const worst = compareMotion({ ...from, rig: source, clip }, { ...to, rig, clip: "new" });
    expect(worst.plantedSamples).toBeGreaterThan(5);
    expect(worst.limbDegrees).toBeLessThan(10);
    // The others have no mesh, so where their soles are is a guess, here as in the retargeter.
    expect(Math.max(worst.plantedFeet, worst.sunkFeet)).toBeLessThan(from === SOURCES[0] ? 0.01 : 0.02);
  });
});

test("animals are refused, and keep their own clips", async () => {
  const library = await loadRig(inCorpus(SOURCES[0].file));
  for (const file of ["gltf/Fox/Fox.glb", "gltf/Quaternius-Wolf/wolf.glb"]) {
    const [rig, twin] = await Promise.all([loadRig(inCorpus(file)), loadRig(inCorpus(file))]);
    expect(rig.humanoid).toBeUndefined();
    expect(() => rig.addClips(library)).toThrow(/cannot be put on this rig/);
    expect(rig.addClips(twin)).toEqual(twin.clips);
  }
});

test.each(HUMANOIDS)("$file takes the clips of its twin as they are", async ({ file }) => {
  const [rig, twin] = await Promise.all([loadRig(inCorpus(file)), loadRig(inCorpus(file))]);
  expect(rig.addClips(twin)).toEqual(twin.clips);
});
