import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { loadRig } from "celwork/node";
import { type RigData, RigPlayer } from "celwork/rig";
import { AnimationMixer, Box3, type Group, PropertyBinding, Vector3 } from "three";
import { FBXLoader } from "three/addons/loaders/FBXLoader.js";
import { standInFbx } from "./fbx-stand-in.js";
import { median, printHeading, printRace } from "./report.js";
import { checkAgreement } from "./rigs.js";

const MIXAMO = ["mixamo-skin-uppercut.fbx", "mixamo-noskin-run.fbx"].map((name) =>
  fileURLToPath(new URL(`../../shared/corpus/fbx/${name}`, import.meta.url)),
);
const [LEAST_LOADS, MEASURE_MS] = [11, 2000];
const [CENTIMETRES, COMPARED_AT_MS] = [100, 200];

/** Both must give the same joints and the same skinned bounds within the clip. */
function checkSame(rig: RigData, root: Group): void {
  const mixer = new AnimationMixer(root);
  mixer.clipAction(root.animations.filter(({ tracks }) => tracks.length > 0)[0]).play();
  mixer.setTime(COMPARED_AT_MS / 1000);
  root.updateMatrixWorld(true);
  const player = new RigPlayer(rig);
  player.play(rig.clips[0].name, { startTime: 0 });
  player.update(COMPARED_AT_MS);
  const [ours, theirs] = [new Box3(), new Box3().setFromObject(root, true)];
  for (const mesh of rig.meshes.keys()) {
    ours.union(new Box3().setFromArray(player.skin(mesh).positions));
  }
  const cornersOf = (box: Box3): number[] => (box.isEmpty() ? [] : [...box.min, ...box.max]);
  const joints = rig.bones.flatMap(({ name }) => [
    ...(root.getObjectByName(PropertyBinding.sanitizeNodeName(name))?.getWorldPosition(new Vector3()) ?? []),
  ]);
  checkAgreement(
    "joints and bounds",
    [...rig.bones.flatMap((_, bone) => [...player.boneMatrix(bone).subarray(12, 15)]), ...cornersOf(ours)],
    [...joints, ...cornersOf(theirs)].map((length) => length / CENTIMETRES),
  );
}

/** From bytes in memory to a model that can play. `model` must be in centimetres, with no textures. */
export async function benchFbx(model: string | undefined): Promise<void> {
  printHeading("Loading FBX", "three.js");
  const files = (model?.endsWith(".fbx") ? [model] : MIXAMO).filter((file) => existsSync(file));
  const inputs = files.map((file) => ({
    name: path.basename(file),
    bytes: new Uint8Array(readFileSync(file)),
  }));
  for (const { name, bytes } of [...inputs, { name: "a generated figure", bytes: standInFbx() }]) {
    const loadTheirs = (): Group => new FBXLoader().parse(bytes.buffer as ArrayBuffer, "");
    checkSame(await loadRig(bytes), loadTheirs());
    const times: number[][] = [[], []];
    for (
      const end = performance.now() + MEASURE_MS;
      times[0].length < LEAST_LOADS || performance.now() < end;
    ) {
      for (const [index, load] of [() => loadRig(bytes), loadTheirs].entries()) {
        const start = performance.now();
        await load();
        times[index].push(performance.now() - start);
      }
    }
    printRace(`${name}, ${(bytes.length / 2 ** 20).toFixed(1)} MB`, median(times[0]), median(times[1]), 1);
  }
}
