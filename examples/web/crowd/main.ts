import { type MachineSpec, StateMachine } from "celwork";
import { Crowd } from "celwork/rig";
import { CrowdMesh, rigFromModel } from "celwork/three";
import * as THREE from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { find, frameCounter, say } from "../page.js";

const [RANKS, FILES] = [12, 16];
const SPACING = 1.5;
/** Units a second, at which the knight's feet don't slide. */
const PACE = 0.9;
/** The side of the lawn, and the width of a light and a dark stripe on it. */
const [FIELD, STRIPES] = [240, 3];
const SKY = "#c5e6ee";

const loader = new GLTFLoader();
const [knight, sword] = await Promise.all([
  loader.loadAsync("../../knight/knight.glb"),
  loader.loadAsync("../../knight/sword.glb"),
]);
const rig = rigFromModel(knight);
// The crowd copies the model as it is, so arm it first. three.js drops the dot from "handslot.r".
knight.scene.getObjectByName("handslotr")?.add(sword.scene);

const points = { idle: [0, 0], walk: [1, 0], attack: [0, 1] } as const;
const states = { drill: { blend: { by: ["pace", "fury"], points, damping: 120 } } } as const;
const drill: MachineSpec = { params: { pace: 1, fury: 0 }, start: "drill", states };

const army = new CrowdMesh(new Crowd(rig, { capacity: RANKS * FILES }), knight);
const knights = Array.from({ length: RANKS * FILES }, (_, index) => {
  const player = army.crowd.add();
  const [file, rank] = [index % FILES, Math.floor(index / FILES)];
  player.place((file - (FILES - 1) / 2) * SPACING, 0, -rank * SPACING);
  return new StateMachine(player, drill, { startTime: -Math.random() * 1000 });
});

// The army marches on the spot, and the ground slides back beneath it.
const greens = [152, 203, 108, 255, 138, 191, 96, 255];
const stripes = new THREE.DataTexture(new Uint8Array(greens), 1, 2);
stripes.colorSpace = THREE.SRGBColorSpace;
stripes.wrapT = THREE.RepeatWrapping;
stripes.repeat.y = FIELD / STRIPES;
stripes.needsUpdate = true;
const grass = new THREE.Mesh(
  new THREE.PlaneGeometry(FIELD, FIELD).rotateX(-Math.PI / 2),
  new THREE.MeshBasicMaterial({ map: stripes }),
);
const sun = new THREE.DirectionalLight("#fff4e0", 2.2);
sun.position.set(4, 8, 6);
const scene = new THREE.Scene().add(army, grass, sun, new THREE.HemisphereLight(SKY, "#6b8f4e", 1.8));
scene.background = new THREE.Color(SKY);
scene.fog = new THREE.Fog(SKY, 18, 55);

const canvas = find("canvas", HTMLCanvasElement);
const renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
renderer.setPixelRatio(devicePixelRatio);
renderer.setSize(960, 528, false);
const camera = new THREE.PerspectiveCamera(38, 960 / 528, 0.5, 200);
camera.position.set(7, 4.6, 8);
const controls = new OrbitControls(camera, canvas);
controls.target.set(1.5, 0.6, -3);
controls.maxPolarAngle = 1.5;
controls.maxDistance = 35;
controls.update();

for (const slider of document.querySelectorAll("input")) {
  slider.oninput = () => knights.map((machine) => machine.set(slider.name, slider.valueAsNumber));
}

const timer = new THREE.Timer();
const countFrame = frameCounter((rate) => say(`${knights.length} knights at ${rate} fps`));
renderer.setAnimationLoop((time) => {
  timer.update(time);
  grass.position.z = (grass.position.z - PACE * Number(knights[0].get("pace")) * timer.getDelta()) % STRIPES;
  army.update(time);
  renderer.render(scene, camera);
  countFrame();
});
