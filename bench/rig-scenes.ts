import { Crowd, type RigData } from "celwork/rig";
import { type AnimationAction, AnimationMixer, type Object3D, SkinnedMesh } from "three";
import type { GLTF } from "three/addons/loaders/GLTFLoader.js";
import { clone } from "three/addons/utils/SkeletonUtils.js";
import { seededRandom } from "./scenes.js";

export interface ThreeCharacter {
  readonly model: Object3D;
  readonly mixer: AnimationMixer;
  readonly actions: readonly AnimationAction[];
  readonly meshes: readonly SkinnedMesh[];
}

/** Milliseconds by which each character is ahead. */
function phasesOf(count: number): number[] {
  const random = seededRandom();
  return Array.from({ length: count }, () => random() * 5000);
}

/** A walk, and a run to blend with it, where the model has them. */
export function clipsToPlay(rig: RigData): [string, string] {
  const names = rig.clips.filter((clip) => clip.duration > 0).map((clip) => clip.name);
  const first = names.find((name) => /^walk(_loop|ing_a|ing)?$/i.test(name)) ?? names[0];
  const others = names.filter((name) => name !== first);
  return [first, others.find((name) => /jog|run/i.test(name)) ?? others[0] ?? first];
}

/** The clips have equal weights, and each keeps its own pace, as in three.js. */
export function celworkCrowd(rig: RigData, clips: readonly string[], count: number): Crowd {
  const crowd = new Crowd(rig, { capacity: count });
  const weights = Object.fromEntries(clips.map((clip) => [clip, 1]));
  for (const phase of phasesOf(count)) {
    const player = crowd.add();
    if (clips.length === 1) {
      player.play(clips[0], { startTime: -phase });
    } else {
      player.blend(weights, { startTime: -phase, sync: false });
    }
  }
  return crowd;
}

export function threeCrowd(
  gltf: GLTF,
  rig: RigData,
  clips: readonly string[],
  count: number,
): ThreeCharacter[] {
  return phasesOf(count).map((phase) => {
    const model = clone(gltf.scene);
    const mixer = new AnimationMixer(model);
    const actions = clips.map((name) => {
      const index = rig.clips.findIndex((clip) => clip.name === name);
      return mixer
        .clipAction(gltf.animations[index])
        .setEffectiveWeight(1 / clips.length)
        .play();
    });
    mixer.update(phase / 1000);
    const meshes = model
      .getObjectsByProperty("isSkinnedMesh", true)
      .filter((mesh) => mesh instanceof SkinnedMesh);
    // Cloning gives each mesh a skeleton of its own. Sharing one again, as the loader does, spares three.js work.
    for (const mesh of meshes) {
      mesh.skeleton =
        meshes.find((other) => other.skeleton.boneInverses === mesh.skeleton.boneInverses)?.skeleton ??
        mesh.skeleton;
    }
    return { model, mixer, actions, meshes };
  });
}

export function advanceThree(characters: readonly ThreeCharacter[], milliseconds: number): void {
  for (const { model, mixer, meshes } of characters) {
    mixer.update(milliseconds / 1000);
    model.updateMatrixWorld();
    for (let index = 0; index < meshes.length; index++) {
      if (meshes[index].skeleton !== meshes[index - 1]?.skeleton) {
        meshes[index].skeleton.update();
      }
    }
  }
}
