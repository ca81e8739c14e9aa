import { existsSync } from "node:fs";
import path from "node:path";
import { type MachineSpec, StateMachine } from "celwork";
import { loadRig } from "celwork/node";
import { Crowd, type RigData } from "celwork/rig";
import type { GLTF } from "three/addons/loaders/GLTFLoader.js";
import { runProbe } from "./probe.js";
import { printHeading, printRace, printRow, race } from "./report.js";
import { advanceThree, clipsToPlay, threeCrowd } from "./rig-scenes.js";
import { checkAgreement, MODELS, skinnedMeshesOf } from "./rigs.js";
import { FRAME_MS } from "./scenes.js";
import { loadThreeModel } from "./three-model.js";

const RIGS = 1000;
const [WALK_SPEED, RUN_SPEED] = [1.5, 5];

/** Between the walk and the run, so that two clips always show. */
const speedAt = (index: number, frame: number): number => 3.25 + 1.4 * Math.sin(index + frame / 20);

/** three.js has no blend space, so its game sets the weights, and the time scales that keep the two clips in step. */
function raceBlendSpace(name: string, rig: RigData, gltf: GLTF, damping: number, target?: number): void {
  const [walk, run] = clipsToPlay(rig);
  const [walkTime, runTime] = [walk, run].map((clip) => rig.clip(clip).duration);
  const graph: MachineSpec = {
    params: { speed: 0, grounded: true, strike: "trigger" },
    start: "move",
    states: {
      move: { blend: { by: "speed", points: { [walk]: WALK_SPEED, [run]: RUN_SPEED }, damping } },
      attack: { clip: run },
      fall: { clip: walk },
    },
    transitions: [
      { from: "*", to: "fall", when: { grounded: false }, crossfade: 100 },
      { from: "move", to: "attack", when: { strike: true, speed: { below: 4 } } },
      { from: "attack", to: "move", at: "end", crossfade: 80 },
      { from: "fall", to: "move", when: { grounded: true } },
    ],
  };
  const crowd = new Crowd(rig, { capacity: RIGS });
  const machines = Array.from({ length: RIGS }, () => new StateMachine(crowd.add(), graph));
  const characters = threeCrowd(gltf, rig, [walk, run], RIGS);
  for (const action of characters.flatMap(({ actions }) => actions)) {
    action.time = 0;
  }
  crowd.update(0);
  const [ours, theirs] = race([
    (frame) => {
      for (let index = 0; index < RIGS; index++) {
        machines[index].set("speed", speedAt(index, frame));
      }
      crowd.update((frame + 1) * FRAME_MS);
    },
    (frame) => {
      for (let index = 0; index < RIGS; index++) {
        const [walking, running] = characters[index].actions;
        const share = (speedAt(index, frame) - WALK_SPEED) / (RUN_SPEED - WALK_SPEED);
        const pass = walkTime + (runTime - walkTime) * share;
        walking.weight = 1 - share;
        walking.timeScale = walkTime / pass;
        running.weight = share;
        running.timeScale = runTime / pass;
      }
      advanceThree(characters, FRAME_MS);
    },
  ]);
  for (const index of damping > 0 ? [] : [0, RIGS >> 1, RIGS - 1]) {
    const expected = characters[index].meshes[0].skeleton.boneMatrices ?? [];
    const first = (index * rig.matrixCount + skinnedMeshesOf(rig)[0].firstMatrix) * 16;
    checkAgreement(name, crowd.skinMatrices.subarray(first, first + expected.length), expected);
  }
  printRace(name, ours, theirs, target);
}

/** The sprites' row is in the section "browser", beside the game load that it is measured against. */
export async function benchMachines(model: string | undefined): Promise<void> {
  const file = model ?? MODELS.find((candidate) => existsSync(candidate)) ?? MODELS[0];
  const [rig, gltf] = await Promise.all([loadRig(file), loadThreeModel(file)]);
  const target = path.basename(file) === path.basename(MODELS[0]) ? 25 : undefined;
  printHeading(`State machines, ${path.basename(file)}`, "three.js");
  raceBlendSpace("1,000 in a blend space, set on every frame", rig, gltf, 0, target);
  raceBlendSpace("The same, with damping on our side", rig, gltf, 150);

  const flags = ["--expose-gc", "--min-semi-space-size=128", "--max-semi-space-size=128"];
  const { kept, allocated } = await runProbe<Record<string, number>>("machine-memory", [], flags);
  printRow({ name: "Memory for each machine on a sprite", ours: `${kept.toFixed(0)} B`, result: "" });
  printRow({
    name: "Allocated at rest, with `set` to the same values",
    ours: `${Math.abs(allocated).toFixed(2)} B`,
    result: "",
    target: "0 B",
    met: Math.abs(allocated) < 0.5,
  });
}
