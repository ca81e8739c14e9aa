import { existsSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { loadRig } from "celwork/node";
import type { RigData, RigMesh, RigPlayer, SkinnedVertices } from "celwork/rig";
import { BufferAttribute, Matrix4, type SkinnedMesh as ThreeMesh, Vector3 } from "three";
import type { GLTF } from "three/addons/loaders/GLTFLoader.js";
import { runProbe } from "./probe.js";
import { printHeading, printRace, printRow, race } from "./report.js";
import { raceConstraints } from "./rig-constraints.js";
import { advanceThree, celworkCrowd, clipsToPlay, threeCrowd } from "./rig-scenes.js";
import { FRAME_MS } from "./scenes.js";
import { loadThreeModel } from "./three-model.js";

/** The first that exists is the default. The ratios' targets are set for the first, since they grow with the joints. */
export const MODELS = [
  "../../shared/corpus/gltf/Quaternius-UniversalAnimationLibrary/AnimationLibrary_Godot_Standard.gltf",
  "../examples/knight/knight.glb",
].map((model) => fileURLToPath(new URL(model, import.meta.url)));

/** The most by which the two results may differ, as a share of their largest number. */
const TOLERANCE = 2e-3;

export function checkAgreement(what: string, ours: ArrayLike<number>, theirs: ArrayLike<number>): void {
  let [error, size] = [ours.length === theirs.length ? 0 : Infinity, 0];
  for (let index = 0; index < ours.length; index++) {
    error = Math.max(error, Math.abs(ours[index] - theirs[index]));
    size = Math.max(size, Math.abs(theirs[index]));
  }
  if (!(error <= size * TOLERANCE)) {
    throw new Error(`${what}: the two results differ by ${error}, in numbers of up to ${size}`);
  }
}

function racePoses(
  name: string,
  rig: RigData,
  gltf: GLTF,
  clips: readonly string[],
  count: number,
  target?: number,
  reweights = false,
): void {
  const crowd = celworkCrowd(rig, clips, count);
  const characters = threeCrowd(gltf, rig, clips, count);
  const { players } = crowd;
  const shareAt = (index: number, frame: number): number => 0.5 + 0.4 * Math.sin(index + frame / 20);
  const [ours, theirs] = race([
    (frame) => {
      for (let index = 0; reweights && index < count; index++) {
        players[index].blend({ [clips[0]]: shareAt(index, frame), [clips[1]]: 1 - shareAt(index, frame) });
      }
      crowd.update((frame + 1) * FRAME_MS);
    },
    (frame) => {
      for (let index = 0; reweights && index < count; index++) {
        characters[index].actions[0].weight = shareAt(index, frame);
        characters[index].actions[1].weight = 1 - shareAt(index, frame);
      }
      advanceThree(characters, FRAME_MS);
    },
  ]);
  for (const index of [0, count >> 1, count - 1]) {
    const expected = characters[index].meshes[0].skeleton.boneMatrices ?? [];
    const first = (index * rig.matrixCount + skinnedMeshesOf(rig)[0].firstMatrix) * 16;
    checkAgreement(name, crowd.skinMatrices.subarray(first, first + expected.length), expected);
  }
  printRace(name, ours, theirs, target);
}

export function skinnedMeshesOf(rig: RigData): RigMesh[] {
  return rig.meshes.filter((mesh) => mesh.skin !== undefined);
}

/** Positions and normals in one loop over its ready skin matrices, which is faster than its own method. */
function skinWithThree({ geometry, skeleton }: ThreeMesh, into: SkinnedVertices): void {
  const { position, normal, skinIndex, skinWeight } = geometry.attributes;
  const [matrix, vertex, direction, part, vertexSum, directionSum] = [
    new Matrix4(),
    new Vector3(),
    new Vector3(),
    new Vector3(),
    new Vector3(),
    new Vector3(),
  ];
  for (let index = 0; index < position.count; index++) {
    vertex.fromBufferAttribute(position, index);
    direction.fromBufferAttribute(normal ?? position, index).add(vertex);
    vertexSum.set(0, 0, 0);
    directionSum.set(0, 0, 0);
    for (let influence = 0; influence < 4; influence++) {
      const weight = skinWeight.getComponent(index, influence);
      if (weight !== 0) {
        matrix.fromArray(skeleton.boneMatrices ?? [], skinIndex.getComponent(index, influence) * 16);
        vertexSum.addScaledVector(part.copy(vertex).applyMatrix4(matrix), weight);
        directionSum.addScaledVector(part.copy(direction).applyMatrix4(matrix), weight);
      }
    }
    vertexSum.toArray(into.positions, index * 3);
    directionSum
      .sub(vertexSum)
      .normalize()
      .toArray(into.normals, index * 3);
  }
}

/** With three.js's own method, which skins only points: a normal is the difference between two skinned points. */
function skinWithApplyBoneTransform(mesh: ThreeMesh, into: SkinnedVertices): void {
  const { position, normal } = mesh.geometry.attributes;
  const [vertex, tip] = [new Vector3(), new Vector3()];
  for (let index = 0; index < position.count; index++) {
    vertex.fromBufferAttribute(position, index);
    tip.fromBufferAttribute(normal ?? position, index).add(vertex);
    mesh.applyBoneTransform(index, vertex).toArray(into.positions, index * 3);
    mesh
      .applyBoneTransform(index, tip)
      .sub(vertex)
      .normalize()
      .toArray(into.normals, index * 3);
  }
}

function raceSkinning(rig: RigData, gltf: GLTF, clip: string): void {
  const crowd = celworkCrowd(rig, [clip], 1);
  const characters = threeCrowd(gltf, rig, [clip], 1);
  const player: RigPlayer = crowd.players[0];
  crowd.update(FRAME_MS);
  advanceThree(characters, FRAME_MS);

  const indices = skinnedMeshesOf(rig).map((mesh) => rig.meshes.indexOf(mesh));
  const { meshes } = characters[0];
  const buffersFor = (mesh: ThreeMesh): SkinnedVertices => {
    const length = mesh.geometry.attributes.position.count * 3;
    return { positions: new Float32Array(length), normals: new Float32Array(length) };
  };
  const ourResults = indices.map((index) => player.skin(index));
  const [builtInResults, tunedResults] = [meshes.map(buffersFor), meshes.map(buffersFor)];
  const [ours, builtIn, tuned] = race([
    () => indices.map((index, at) => player.skin(index, ourResults[at])),
    () => meshes.map((mesh, at) => skinWithApplyBoneTransform(mesh, builtInResults[at])),
    () => meshes.map((mesh, at) => skinWithThree(mesh, tunedResults[at])),
  ]);
  const at = meshes.findIndex(
    (mesh) => mesh.geometry.attributes.position.count * 3 === ourResults[0].positions.length,
  );
  checkAgreement("Skinned positions", ourResults[0].positions, tunedResults[at].positions);
  // Its own method answers in the mesh's space.
  const inWorld = new BufferAttribute(builtInResults[at].positions, 3).applyMatrix4(meshes[at].matrixWorld);
  checkAgreement("Positions from applyBoneTransform", ourResults[0].positions, inWorld.array);
  if (meshes[at].geometry.attributes.normal !== undefined) {
    checkAgreement("Skinned normals", ourResults[0].normals, tunedResults[at].normals);
  }
  const vertices = ourResults
    .reduce((sum, { positions }) => sum + positions.length / 3, 0)
    .toLocaleString("en");
  printRace(`Skinning ${vertices} vertices, applyBoneTransform`, ours, builtIn, 30);
  printRace("The same, against a loop tuned for three.js", ours, tuned);
}

export async function benchRigs(model: string | undefined): Promise<void> {
  const file = model ?? MODELS.find((candidate) => existsSync(candidate)) ?? MODELS[0];
  const [rig, gltf] = await Promise.all([loadRig(file), loadThreeModel(file)]);
  const [walk, run] = clipsToPlay(rig);
  if (walk === undefined || skinnedMeshesOf(rig).length === 0) {
    throw new Error(`${file} needs a skinned mesh and a clip`);
  }
  const targetOf = (ratio: number): number | undefined =>
    path.basename(file) === path.basename(MODELS[0]) ? ratio : undefined;
  printHeading(`${path.basename(file)}, ${rig.skins[0].joints.length} joints`, "three.js");
  racePoses(`1,000 characters, ${walk}`, rig, gltf, [walk], 1000, targetOf(45));
  if (run !== walk) {
    racePoses(`1,000 characters, blended with ${run}`, rig, gltf, [walk, run], 1000, targetOf(40));
    racePoses("The same, with new weights on every frame", rig, gltf, [walk, run], 1000, undefined, true);
  }
  raceConstraints(rig, gltf, walk, targetOf(20));
  racePoses("10 characters", rig, gltf, [walk], 10);
  racePoses("10,000 characters", rig, gltf, [walk], 10_000);
  raceSkinning(rig, gltf, walk);

  const flags = ["--expose-gc", "--min-semi-space-size=128", "--max-semi-space-size=128"];
  const { ours, theirs, allocated } = await runProbe<Record<string, number>>("rig-memory", [file], flags);
  const kilobytes = (bytes: number): string => `${(bytes / 1000).toFixed(1)} kB`;
  const result = `${(theirs / ours).toFixed(0)}×`;
  printRow({
    name: "Memory for each character",
    ours: kilobytes(ours),
    peer: kilobytes(theirs),
    result,
    target: "≤ 8 kB",
    met: ours <= 8000,
  });
  printRow({
    name: "Allocated for each in a steady frame",
    ours: `${Math.abs(allocated).toFixed(2)} B`,
    result: "",
  });
}
