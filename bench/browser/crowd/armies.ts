import { Crowd } from "celwork/rig";
import { CrowdMesh, rigFromModel } from "celwork/three";
import * as THREE from "three";
import type { GLTF } from "three/addons/loaders/GLTFLoader.js";
import { clone } from "three/addons/utils/SkeletonUtils.js";
import type { CrowdLoad, Entrant } from "./loads.js";

export const CLIPS = ["walk", "idle", "attack"];
const CROSSFADE_MS = 150;

/** The same commands for each entrant. Characters go by their index, and clips by their place in `CLIPS`. */
export interface Army {
  readonly object: THREE.Object3D;
  /** `yaw` is in degrees. */
  place(index: number, x: number, z: number, yaw: number): void;
  changeClip(index: number, clip: number): void;
  update(time: number): void;
}

export interface ArmyPlan {
  readonly gltf: GLTF;
  readonly renderer: THREE.WebGLRenderer;
  readonly load: CrowdLoad;
  /** Milliseconds by which each character is ahead. */
  readonly phases: readonly number[];
  readonly onLoop: () => void;
}

function makeCrowd({ gltf, load, phases, onLoop }: ArmyPlan): [Crowd, Pick<Army, "place" | "changeClip">] {
  const crowd = new Crowd(rigFromModel(gltf), { capacity: phases.length });
  const players = phases.map((phase, index) => {
    const player = crowd.add();
    if (load.blends) {
      player.blend({ walk: 1, attack: 1 }, { startTime: -phase });
    } else {
      player.play(CLIPS[index % CLIPS.length], { startTime: -phase });
    }
    if (load.isGame) player.on("loop", onLoop);
    return player;
  });
  return [
    crowd,
    {
      place: (index, x, z, yaw) => players[index].place(x, 0, z, yaw),
      changeClip: (index, clip) => players[index].play(CLIPS[clip], { crossfade: CROSSFADE_MS }),
    },
  ];
}

function meshArmy(plan: ArmyPlan): Army {
  const [crowd, commands] = makeCrowd(plan);
  const object = new CrowdMesh(crowd, plan.gltf);
  return { ...commands, object, update: (time) => object.update(time) };
}

/** With draw calls stubbed, one model costs what an instanced draw of it would. */
function arraysArmy(plan: ArmyPlan): Army {
  const [crowd, commands] = makeCrowd(plan);
  const { skinMatrices } = crowd;
  const width = 2000;
  const height = Math.floor(skinMatrices.length / 4 / width);
  const texture = new THREE.DataTexture(skinMatrices, width, height, THREE.RGBAFormat, THREE.FloatType);
  const update = (time: number): void => {
    crowd.update(time);
    texture.needsUpdate = true;
    plan.renderer.initTexture(texture);
  };
  return { ...commands, object: plan.gltf.scene, update };
}

function threeArmy({ gltf, load, phases, onLoop }: ArmyPlan): Army {
  const clips = CLIPS.map(
    (name) => gltf.animations.find((clip) => clip.name === name) as THREE.AnimationClip,
  );
  const object = new THREE.Group();
  const characters = phases.map((phase, index) => {
    const model = clone(gltf.scene);
    const mixer = new THREE.AnimationMixer(model);
    const actions = clips.map((clip) => mixer.clipAction(clip));
    const action = actions[index % CLIPS.length].play();
    mixer.update(phase / 1000);
    if (load.isGame) mixer.addEventListener("loop", onLoop);
    object.add(model);
    return { model, mixer, actions, action };
  });
  let latest = 0;
  return {
    object,
    place(index, x, z, yaw) {
      characters[index].model.position.set(x, 0, z);
      characters[index].model.rotation.y = THREE.MathUtils.degToRad(yaw);
    },
    changeClip(index, clip) {
      const character = characters[index];
      const next = character.actions[clip].reset().play();
      character.action = next.crossFadeFrom(character.action, CROSSFADE_MS / 1000);
    },
    update(time) {
      for (const { mixer } of characters) mixer.update((time - latest) / 1000);
      latest = time;
    },
  };
}

export const ARMIES: Record<Entrant, (plan: ArmyPlan) => Army> = {
  mesh: meshArmy,
  arrays: arraysArmy,
  three: threeArmy,
};
