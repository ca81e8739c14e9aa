// Runs in the browser: a sprite baker written with three.js alone. It is the benchmark's peer and the tests' reference.
import * as THREE from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

/** A sheet has a row for each heading and a column for each time. The camera's fields are those that `bake` gives. */
export interface SheetJob {
  readonly model: string;
  /** From a bone's name to a model's URL. */
  readonly attach?: Readonly<Record<string, string>>;
  readonly clip: string;
  readonly times: readonly number[];
  readonly headings: readonly number[];
  readonly size: readonly [number, number];
  readonly anchor: readonly [number, number];
  readonly pivot: readonly [number, number, number];
  readonly pixelsPerUnit: number;
  readonly pitch: number;
  readonly light: readonly [number, number];
  readonly intensity: number;
  readonly ambient: number;
}

const { degToRad } = THREE.MathUtils;

/** Lambert's is the light that the baker has, and costs a CPU far less than the loader's standard material. */
function useLambert(object: THREE.Object3D): void {
  if (!(object instanceof THREE.Mesh)) {
    return;
  }
  object.frustumCulled = false;
  if (object.material instanceof THREE.MeshStandardMaterial) {
    const { color, map, side, vertexColors, flatShading, transparent, opacity, alphaTest } = object.material;
    const look = { color, map, side, vertexColors, flatShading, transparent, opacity, alphaTest };
    object.material = new THREE.MeshLambertMaterial(look);
  }
}

/** The light rides on the camera, which circles the model, so that one pose serves every heading. */
function makeCamera({ size, anchor, pixelsPerUnit, light, intensity }: SheetJob): THREE.Camera {
  const [left, top] = [-anchor[0] / pixelsPerUnit, anchor[1] / pixelsPerUnit];
  const [width, height] = [size[0] / pixelsPerUnit, size[1] / pixelsPerUnit];
  const reach = 4 * Math.max(width, height);
  const camera = new THREE.OrthographicCamera(left, left + width, top, top - height, -reach, reach);
  const sun = new THREE.DirectionalLight(0xffffff, intensity * Math.PI);
  sun.position.setFromSphericalCoords(1, degToRad(90 - light[1]), degToRad(light[0]));
  return camera.add(sun, sun.target);
}

async function loadModel({ model, attach = {} }: SheetJob): Promise<THREE.Object3D> {
  const loader = new GLTFLoader().setMeshoptDecoder(MeshoptDecoder);
  const { scene, animations } = await loader.loadAsync(model);
  for (const [bone, url] of Object.entries(attach)) {
    const holder = scene.getObjectByName(THREE.PropertyBinding.sanitizeNodeName(bone));
    if (holder === undefined) {
      throw new Error(`${model} has no bone ${bone}`);
    }
    holder.add((await loader.loadAsync(url)).scene);
  }
  scene.traverse(useLambert);
  return Object.assign(scene, { animations });
}

/** Draws every frame into one antialiased canvas, which is read once. Gives a PNG, in base 64. */
export async function drawSheet(job: SheetJob): Promise<string> {
  const { times, headings, size } = job;
  const loading = loadModel(job);
  const renderer = new THREE.WebGLRenderer({ antialias: true, alpha: true });
  renderer.setSize(size[0] * times.length, size[1] * headings.length, false);
  renderer.autoClear = false;

  const model = await loading;
  const camera = makeCamera(job);
  camera.position.fromArray(job.pivot);
  const scene = new THREE.Scene().add(model, camera, new THREE.AmbientLight(0xffffff, job.ambient * Math.PI));
  scene.matrixWorldAutoUpdate = false;
  const mixer = new THREE.AnimationMixer(model);
  const clip = THREE.AnimationClip.findByName(model.animations, job.clip);
  if (!clip) {
    throw new Error(`${job.model} has no clip ${job.clip}`);
  }
  const action = mixer.clipAction(clip).setLoop(THREE.LoopOnce, 1);
  action.clampWhenFinished = true;

  times.forEach((time, column) => {
    action.reset().play();
    mixer.setTime(time / 1000);
    model.updateMatrixWorld();
    headings.forEach((heading, row) => {
      camera.rotation.set(degToRad(-job.pitch), degToRad(heading - 90), 0, "YXZ");
      camera.updateMatrixWorld();
      renderer.setViewport(column * size[0], (headings.length - 1 - row) * size[1], ...size);
      renderer.render(scene, camera);
    });
  });
  return renderer.domElement.toDataURL().split(",")[1];
}
