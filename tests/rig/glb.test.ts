import { mkdtemp, readdir, readFile, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { toGlb } from "celwork/formats";
import { loadRig, saveRig } from "celwork/node";
import { RigData, RigPlayer } from "celwork/rig";
import { decode } from "fast-png";
import sharp from "sharp";
import { expect, test } from "vitest";
import { expectSameInThree, validationErrors } from "./glb-checks.js";
import { expectClose, randomSpec, slide, started, walker } from "./support.js";

const KNIGHT = "examples/knight/knight.glb";
const TRIANGLE = { bone: 0, positions: [0, 0, 0, 1, 0, 0, 0, 1, 0] };

async function roundTrip(rig) {
  const bytes = await toGlb(rig);
  expect(await validationErrors(bytes)).toEqual([]);
  const again = await loadRig(bytes);
  expect(again.warnings).toEqual([]);
  return again;
}

/** The bones' matrices, and the vertices in an order that does not depend on that of the meshes. */
function poseOf(rig, clip, time, bones = rig.bones.length) {
  const player = new RigPlayer(rig);
  player.play(clip, { startTime: 0 });
  player.update(time);
  const shown = [...rig.meshes.keys()].filter((mesh) => rig.meshes[mesh].indices.length > 0);
  const vertices = shown.sort((a, b) => rig.meshes[a].positions[0] - rig.meshes[b].positions[0]);
  return [
    ...player.boneMatrices.subarray(0, bones * 16),
    ...vertices.flatMap((mesh) => [...player.skin(mesh).positions]),
  ];
}

test("any rig gives a valid file, which loads to the same poses", async () => {
  for (let seed = 1; seed <= 120; seed++) {
    const spec = randomSpec(seed);
    // Keys may lie past the end, and a file's cubic rotations must be of unit length, which these are.
    spec.clips[1].duration = 640;
    const rig = new RigData(spec);
    const again = await roundTrip(rig);
    expect(again.clips.map(({ duration }) => duration)).toEqual([1000, 640]);
    for (const [clip, time] of [
      ["a", 1],
      ["a", 377],
      ["a", 999],
      ["b", 120],
      ["b", 633],
    ]) {
      const isCutRotation =
        clip === "b" &&
        spec.clips[1].tracks.some(
          (track) => track.property === "rotation" && track.interpolation === "cubic",
        );
      if (!isCutRotation)
        expectClose(poseOf(again, clip, time, rig.bones.length), poseOf(rig, clip, time), 2e-3);
    }
  }
});

test("a model plays the same in three.js, and gives the same bytes each time", async () => {
  const knight = await loadRig(KNIGHT);
  const bytes = await toGlb(knight);
  await expectSameInThree(knight, bytes);
  expect(Buffer.compare(await toGlb(await loadRig(KNIGHT)), bytes)).toBe(0);
});

test("materials and textures come back", async () => {
  const pixels = { width: 2, height: 1, data: Uint8Array.of(255, 0, 0, 255, 0, 9, 0, 128) };
  const raw = sharp(pixels.data, { raw: { width: 2, height: 1, channels: 4 } });
  const [webp, gif] = await Promise.all([raw.clone().webp().toBuffer(), raw.clone().gif().toBuffer()]);
  const uvs = [0, 0, 1, 0, 0, 1];
  const glowing = {
    color: [0.5, 0.25, 1, 0.5],
    texture: { image: pixels, wrap: ["clamp", "mirror"], filter: "nearest" },
    emissive: [4, 2, 0],
    emissiveTexture: { image: new Uint8Array(webp), wrap: ["repeat", "repeat"], filter: "linear" },
    alphaMode: "mask",
    alphaCutoff: 0.25,
    doubleSided: true,
  };
  const meshes = [
    { ...TRIANGLE, uvs, emissiveUvs: uvs.toReversed(), colors: new Array(12).fill(0.5), material: glowing },
    { ...TRIANGLE, uvs, material: { unlit: true, texture: { image: new Uint8Array(gif) } } },
    { ...TRIANGLE, material: { texture: { image: pixels } } },
  ];
  const [first, second, third] = (await roundTrip(new RigData({ bones: [{}], meshes }))).meshes;
  expect(first.material).toMatchObject({
    ...glowing,
    texture: { ...glowing.texture, image: expect.anything() },
  });
  expect([...decode(first.material.texture.image).data]).toEqual([...pixels.data]);
  expect([[...first.uvs], [...first.emissiveUvs], first.colors[5]]).toEqual([uvs, uvs.toReversed(), 0.5]);
  expect([second.material.unlit, decode(second.material.texture.image).width]).toEqual([true, 2]);
  expect(third.material.texture).toBeUndefined();
});

test("events, empty clips and jumps come back", async () => {
  const rig = walker();
  const jump = {
    ...slide("root", 0, [], []),
    times: [0, 0, 100, 100, 200],
    values: [9, 1, 1, 5, 5].map((x) => [x, 0, 0]),
  };
  rig.addClip({
    name: "jump",
    tracks: [jump],
    events: [{ at: 100, name: "step", userData: { foot: "left" } }],
  });
  rig.addClip({ name: "wait", tracks: [], duration: 300 });
  const again = await roundTrip(rig);
  expect(again.clip("jump").events).toEqual(rig.clip("jump").events);
  expect(again.clips.map(({ name, duration }) => [name, duration])).toEqual(
    rig.clips.map(({ name, duration }) => [name, duration]),
  );
  const player = started(again);
  player.play("jump");
  for (const [time, x] of [
    [0, 1],
    [99.9, 1],
    [100, 5],
  ]) {
    player.update(time);
    expect(player.boneMatrix("root")[12]).toBe(x);
  }
  await roundTrip(new RigData({ bones: [] }));
  await roundTrip(new RigData({ bones: [], clips: [{ name: "none", tracks: [] }] }));
});

test("saveRig replaces an earlier output, but never the model or a file of its clips", async () => {
  const folder = await mkdtemp(path.join(tmpdir(), "celwork-glb-"));
  const [model, moves, output] = ["model.glb", "moves.glb", "out.glb"].map((name) => path.join(folder, name));
  const original = await readFile(KNIGHT);
  await Promise.all([model, moves, output].map((file) => writeFile(file, original)));
  const rig = await loadRig(model);
  rig.addClips(await loadRig(moves), { prefix: "more/" });
  for (const file of [model, moves]) {
    await expect(saveRig(rig, file, { force: true })).rejects.toThrow("this is an input");
    expect(original.equals(await readFile(file))).toBe(true);
  }
  await expect(saveRig(rig, path.join(folder, "out.gltf"))).rejects.toThrow('must end in ".glb"');
  await expect(saveRig(rig, output, { signal: AbortSignal.abort() })).rejects.toMatchObject({
    code: "aborted",
  });
  await saveRig(rig, output);
  expect((await loadRig(output)).clips).toHaveLength(6);
  expect(await readdir(folder)).toEqual(["model.glb", "moves.glb", "out.glb"]);
});
