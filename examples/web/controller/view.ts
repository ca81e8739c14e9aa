/** The light, the camera that follows the hero, and the page's switches and text. */
import type { StateMachine } from "celwork";
import type { RigConstraint } from "celwork/rig";
import type { ModelDriver } from "celwork/three";
import * as THREE from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { find, say } from "../page.js";
import { centreHillsOn, heightAt, hills } from "./hills.js";

const SKY = "#c5e6ee";
const EYE_LEVEL = new THREE.Vector3(0, 0.75, 0);
const TO_SUN = new THREE.Vector3(-3, 6, 4);

export const camera = new THREE.PerspectiveCamera(38, 960 / 528, 0.1, 40);
export const firefly = new THREE.Mesh(
  new THREE.SphereGeometry(0.06),
  new THREE.MeshBasicMaterial({ color: "#ffb514" }),
);

const sun = new THREE.DirectionalLight("#fff4e0", 2.2);
sun.castShadow = true;
Object.assign(sun.shadow.camera, { left: -2, right: 2, top: 2, bottom: -2, far: 15 });
sun.shadow.mapSize.setScalar(1024);
const scene = new THREE.Scene().add(hills, firefly, sun, new THREE.HemisphereLight(SKY, "#6b8f4e", 1.5));
scene.background = new THREE.Color(SKY);
scene.fog = new THREE.Fog(SKY, 7, 15);

const canvas = find("canvas", HTMLCanvasElement);
const renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
renderer.setPixelRatio(devicePixelRatio);
renderer.setSize(960, 528, false);
renderer.shadowMap.enabled = true;
camera.position.set(0, 1.3, 4.2);
const controls = new OrbitControls(camera, canvas);
Object.assign(controls, { enablePan: false, minDistance: 2, maxDistance: 6, maxPolarAngle: 1.35 });

/** Calls `update` in each frame, with the time in milliseconds and the seconds since the last, and then draws. */
export function show(hero: THREE.Object3D, update: (time: number, seconds: number) => void): void {
  hero.traverse((part) => Object.assign(part, { castShadow: true }));
  scene.add(hero);
  sun.target = hero;
  const timer = new THREE.Timer();
  let time = 0;
  renderer.setAnimationLoop((now) => {
    // A frame that takes long slows the game down, so that nothing is skipped.
    const seconds = Math.min(Math.max(timer.update(now).getDelta(), 0), 0.1);
    time += seconds;
    const wander = new THREE.Vector3(
      1.5 * Math.sin(time * 0.7),
      1.3 + 0.4 * Math.sin(time * 1.1),
      1.3 * Math.cos(time * 0.7),
    );
    firefly.position.copy(wander.add(hero.position));
    update(time * 1000, seconds);

    const step = hero.position.clone().add(EYE_LEVEL).sub(controls.target);
    controls.target.add(step);
    camera.position.add(step);
    controls.update();
    sun.position.copy(hero.position).add(TO_SUN);
    centreHillsOn(hero.position);
    renderer.render(scene, camera);
  });
}

export function toggle(name: string, constraint: RigConstraint): void {
  const box = find(`input[name=${name}]`, HTMLInputElement);
  box.onchange = () => Object.assign(constraint, { weight: Number(box.checked) });
  // A click leaves the keys with the game, so that Space strikes.
  box.onclick = ({ detail }) => detail > 0 && box.blur();
}

/** After each frame, says what he does, where he is, and how far each ankle is over the ground. */
export function report(driver: ModelDriver, machine: StateMachine): void {
  const placeOf = (bone: string): THREE.Vector3 =>
    driver.object(bone)?.getWorldPosition(new THREE.Vector3()) ?? new THREE.Vector3();
  scene.onAfterRender = () => {
    const place = placeOf("root")
      .toArray()
      .map((value) => value.toFixed(1));
    const ankles = ["foot.l", "foot.r"].map(placeOf).map(({ x, y, z }) => (y - heightAt(x, z)).toFixed(2));
    say(
      `${machine.stateOf("arms") ?? driver.player.clip} at ${place.join(", ")}; ankles ${ankles.join(" and ")} up`,
    );
  };
}
