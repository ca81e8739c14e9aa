import { readFileSync } from "node:fs";
import { loadRig } from "celwork/node";
import { RigPlayer } from "celwork/rig";
import * as THREE from "three";
import { BVHLoader } from "three/addons/loaders/BVHLoader.js";
import { FBXLoader } from "three/addons/loaders/FBXLoader.js";
import { expect, test } from "vitest";
import { placeOf } from "../gltf/support.js";
import { posed } from "../models/support.js";
import { ENTRIES, inCorpus } from "./support.js";

const FILES = ENTRIES.map(({ file }) => file);
const expectedOf = (file) => file.replace(/\.fbx$/, ".expected.glb");
/** Its numbers have decimal commas. FBX2glTF splits each in two, puts the skeleton 9.6 km up, and loses the take. */
const MISCONVERTED = "fbx/max-animation.fbx";
const CONVERTED = FILES.filter(
  (file) => file.endsWith(".fbx") && FILES.includes(expectedOf(file)) && file !== MISCONVERTED,
);
const FRACTIONS = [0, 0.137, 0.31, 0.503, 0.779, 1];
/** FBX2glTF samples at 30 frames a second. On this grid, a file of 24, 30 or 60 has a frame too. */
const GRID = 1000 / 6;
/** As a share of the model's size. */
const TOLERANCE = 1e-4;

function boundsOf(rig, player) {
  const box = new THREE.Box3();
  for (const mesh of rig.meshes.keys()) box.union(new THREE.Box3().setFromArray(player.skin(mesh).positions));
  return box;
}

const gapOf = (first, second) =>
  first.isEmpty() && second.isEmpty()
    ? 0
    : Math.max(first.min.distanceTo(second.min), first.max.distanceTo(second.max));
const jointOf = (player, bone) => new THREE.Vector3().fromArray(player.boneMatrix(bone), 12);

test("the corpus has FBX files", () => {
  expect(CONVERTED.length).toBeGreaterThanOrEqual(7);
});

test.each(CONVERTED)("%s agrees with FBX2glTF in joints and skinned bounds", async (file) => {
  const [rig, expected] = await Promise.all([file, expectedOf(file)].map((name) => loadRig(inCorpus(name))));
  const names = expected.bones.map(({ name }) => name).filter((name) => name !== "RootNode");
  expect(rig.bones.map(({ name }) => name).sort()).toEqual(names.toSorted());
  expect(rig.warnings.filter((warning) => !warning.includes("the texture"))).toEqual([]);
  const triangles = ({ meshes }) => meshes.reduce((sum, { indices }) => sum + indices.length / 3, 0);
  // FBX2glTF has 1,852 triangles where the polygons of one file come to 1,854.
  expect(Math.abs(triangles(rig) - triangles(expected))).toBeLessThanOrEqual(triangles(expected) / 500);
  const rest = posed(expected);
  const whole = boundsOf(expected, rest).union(
    new THREE.Box3().setFromPoints(names.map((name) => jointOf(rest, name))),
  );
  const size = whole.getSize(new THREE.Vector3()).length();
  const compare = (ours, theirs, when) => {
    const worst = Math.max(...names.map((name) => jointOf(ours, name).distanceTo(jointOf(theirs, name))));
    expect(worst / size, `joints, ${when}`).toBeLessThan(TOLERANCE);
    expect(gapOf(boundsOf(rig, ours), boundsOf(expected, theirs)) / size, `bounds, ${when}`).toBeLessThan(
      TOLERANCE,
    );
  };
  compare(posed(rig), rest, "at rest");
  // FBX2glTF leaves out a take in which nothing moves, and ends one where the last thing stops.
  expect(rig.clips.length).toBeGreaterThanOrEqual(expected.clips.length);
  for (const [index, { name, duration }] of rig.clips.entries()) {
    const other = expected.clips[index];
    expect(duration).toBeGreaterThan((other?.duration ?? 0) - 1);
    const grid = duration < 600 ? 1000 / 30 : GRID;
    for (const time of FRACTIONS.map((fraction) => Math.floor((fraction * duration) / grid + 1e-3) * grid)) {
      compare(
        posed(rig, time, name),
        other ? posed(expected, time, other.name) : rest,
        `${name} at ${time} ms`,
      );
    }
  }
});

test("the file with decimal commas rests in the pose that it was bound in, and has its take", async () => {
  const [rig, expected] = await Promise.all(
    [MISCONVERTED, expectedOf(MISCONVERTED)].map((name) => loadRig(inCorpus(name))),
  );
  // Its vertices are whole numbers, so FBX2glTF has those right, with z up.
  const box = new THREE.Box3()
    .setFromArray(expected.meshes[0].positions)
    .applyMatrix4(new THREE.Matrix4().makeRotationX(-Math.PI / 2));
  expect(gapOf(boundsOf(rig, posed(rig)), box)).toBeLessThan(1e-5);
  expect(gapOf(boundsOf(rig, posed(rig, 400)), box)).toBeGreaterThan(0.1);
  expect(rig.warnings[0]).toContain("decimal commas");
});

/** Poses a tree of three.js, and holds each of its bones against the rig's. Returns it with the rig's player. */
function poseBoth(rig, root, clip, time, unit) {
  const mixer = new THREE.AnimationMixer(root);
  mixer.clipAction(clip).play();
  mixer.setTime((time / rig.clips[0].duration) * clip.duration);
  root.updateMatrixWorld(true);
  const player = posed(rig, time);
  for (const [index, { name }] of rig.bones.entries()) {
    const bone = root.getObjectByName(THREE.PropertyBinding.sanitizeNodeName(name));
    if (!name.endsWith("_end")) {
      expect(
        bone.getWorldPosition(new THREE.Vector3()).multiplyScalar(unit).distanceTo(jointOf(player, index)),
        name,
      ).toBeLessThan(1e-3);
    }
  }
  return player;
}

test("the skinned Mixamo file, which has no conversion, agrees with three.js", async () => {
  const file = inCorpus("fbx/mixamo-skin-uppercut.fbx");
  const [rig, root] = [
    await loadRig(file),
    new FBXLoader().parse(new Uint8Array(readFileSync(file)).buffer, ""),
  ];
  for (const time of [0, 300, 700, 1200]) {
    const player = poseBoth(
      rig,
      root,
      root.animations.find(({ tracks }) => tracks.length > 0),
      time,
      0.01,
    );
    const box = new THREE.Box3()
      .setFromObject(root, true)
      .applyMatrix4(new THREE.Matrix4().makeScale(0.01, 0.01, 0.01));
    expect(gapOf(boundsOf(rig, player), box)).toBeLessThan(1e-3);
  }
});

test.each([
  ["bvh/cmu-01_01.bvh", 0.0254 / 0.45],
  ["bvh/pymo-walk.bvh", 0.0254],
])("%s moves as in three.js, in its own unit", async (file, unit) => {
  const rig = await loadRig(inCorpus(file));
  // three.js adds a root's offset to its position, which would hold the second of these in the air.
  const { skeleton, clip } = new BVHLoader().parse(
    readFileSync(inCorpus(file), "utf8").replace(/OFFSET.*/, "OFFSET 0 0 0"),
  );
  for (const fraction of FRACTIONS.slice(0, -1)) {
    poseBoth(rig, skeleton.bones[0], clip, fraction * rig.clips[0].duration, unit);
  }
  expect(placeOf(posed(rig, 0), "LeftToeBase")[1]).toBeLessThan(0.1);
});

test("the VRM avatar stands on the ground, and faces +z", async () => {
  const rig = await loadRig(inCorpus("humanoid/cryptovoxels.vrm"));
  const player = new RigPlayer(rig);
  expect([rig.format, rig.warnings]).toEqual(["vrm", []]);
  expect(boundsOf(rig, player).min.y).toBeCloseTo(0, 1);
  expect(placeOf(player, "Left leg")[0]).toBeGreaterThan(0.05);
});
