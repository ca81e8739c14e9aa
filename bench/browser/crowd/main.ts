import * as THREE from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { median } from "../../report.js";
import { FRAME_MS, seededRandom } from "../../scenes.js";
import { ARMIES, CLIPS } from "./armies.js";
import type { CrowdJob, Entrant } from "./loads.js";

const SPACING = 2;
const FRAMES_BETWEEN_CLIPS = 300;

/** Runs in a frame of its own, so that no two entrants share compiled code. Gives what times one frame. */
async function enter(entrant: Entrant, { load, count }: CrowdJob): Promise<(frame: number) => number> {
  const gltf = await new GLTFLoader().loadAsync("/knight.glb");
  gltf.scene.traverse((object) => Object.assign(object, { castShadow: true }));
  const renderer = new THREE.WebGLRenderer();
  renderer.shadowMap.enabled = load.hasShadows ?? false;
  const gl = renderer.getContext();
  const counts = { draws: 0, loops: 0 };
  // Without a GPU, drawing would keep the same cores busy. Every other call, uploads included, stays real.
  const stub = (): number => counts.draws++;
  Object.assign(gl, { drawElements: stub, drawElementsInstanced: stub });

  const random = seededRandom();
  const phases = Array.from({ length: count }, () => random() * 5000);
  const army = ARMIES[entrant]({ gltf, renderer, load, phases, onLoop: () => counts.loops++ });
  const side = Math.sqrt(count) * SPACING;
  const [xs, zs] = [0, 1].map(() => Float64Array.from(phases, () => (random() - 0.5) * side));
  for (let index = 0; index < count; index++) army.place(index, xs[index], zs[index], index);

  const half = side * (load.isClose ? 0.15 : 0.6);
  const camera = new THREE.PerspectiveCamera(90, 1, 0.5, 2 * side);
  camera.rotation.x = -Math.PI / 2;
  const sun = Object.assign(new THREE.DirectionalLight(), { castShadow: true });
  sun.position.set(1, side / 2, 1);
  sun.shadow.mapSize.set(64, 64);
  Object.assign(sun.shadow.camera, { left: -half, right: half, top: half, bottom: -half, far: side });
  const scene = new THREE.Scene().add(army.object, sun);

  return (frame) => {
    counts.draws = 0;
    const start = performance.now();
    if (load.isGame) {
      for (let index = 0; index < count; index++) {
        army.place(index, xs[index] + frame * 0.01, zs[index], index + frame);
      }
      for (let index = frame % FRAMES_BETWEEN_CLIPS; index < count; index += FRAMES_BETWEEN_CLIPS) {
        army.changeClip(index, (index + 1 + Math.floor(frame / FRAMES_BETWEEN_CLIPS)) % CLIPS.length);
      }
    }
    camera.position.set(frame * 0.01, half, 0);
    army.update(frame * FRAME_MS);
    renderer.render(scene, camera);
    const time = performance.now() - start;
    // Asking for errors waits for the GPU process, so no entrant pays for the uploads of the one before.
    if (gl.getError() !== 0 || counts.draws === 0 || (load.isGame && frame > 10 && counts.loops === 0)) {
      throw new Error(`${entrant} had a WebGL error, drew nothing or heard nothing in frame ${frame}`);
    }
    return time;
  };
}

async function raceCrowds(job: CrowdJob): Promise<number[]> {
  const runners: ((frame: number) => number)[] = [];
  for (const entrant of job.entrants) {
    const frame = Object.assign(document.createElement("iframe"), { src: location.href });
    await new Promise((resolve) => document.body.appendChild(frame).addEventListener("load", resolve));
    const enterThere: typeof enter = Reflect.get(frame.contentWindow as Window, "enter");
    runners.push(await enterThere(entrant, job));
  }
  const times = runners.map((): number[] => []);
  for (let frame = 0; frame < job.frames; frame++) {
    for (const [index, run] of runners.entries()) {
      // A task for each frame, as in a game.
      await new Promise((resolve) => setTimeout(resolve));
      times[index].push(run(frame));
    }
  }
  return times.map((all) => median(all.slice(job.frames / 2)));
}

Object.assign(window, { enter, raceCrowds });
