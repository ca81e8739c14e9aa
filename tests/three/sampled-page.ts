// Runs in the browser.
import { Crowd } from "celwork/rig";
import { CrowdMesh, rigFromModel } from "celwork/three";
import * as THREE from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { countDifferent, makeStudio } from "./studio.js";

const { renderer, camera, shoot } = makeStudio();
const gl = renderer.getContext();
const traffic = { bytes: 0, instances: [], sides: [], vertices: 0 };
const real = Object.getPrototypeOf(gl);
gl.texSubImage2D = (...args) => {
  traffic.bytes += args[7] === gl.FLOAT ? args[4] * args[5] * 16 : 0;
  real.texSubImage2D.apply(gl, args);
};
gl.texStorage2D = (...args) => {
  traffic.sides.push(args[3], args[4]);
  real.texStorage2D.apply(gl, args);
};
gl.drawElementsInstanced = (...args) => {
  traffic.instances.push(args[4]);
  if (traffic.vertices > 0) gl.drawArraysInstanced(gl.POINTS, 0, traffic.vertices, args[4]);
  else real.drawElementsInstanced.apply(gl, args);
};

const aboutY = (angle) => [0, Math.sin(angle / 2), 0, Math.cos(angle / 2)];
const rootOf = (rig) => rig.bones.findIndex(({ name }) => name === "Root node");

async function load(file = "/figure.glb") {
  const gltf = await new GLTFLoader().loadAsync(file);
  gltf.scene.traverse((object) => Object.assign(object, { castShadow: true, receiveShadow: true }));
  const rig = rigFromModel(gltf);
  const bone = rootOf(rig);
  if (bone < 0) return { gltf, rig };
  const track = (property, times, values, interpolation) => ({
    bone,
    property,
    times,
    values,
    interpolation,
  });
  const spin = track("rotation", [0, 50, 100, 150, 300], [0, 3, 6, 9, 9.5].map(aboutY));
  const hops = [0, 0.5, -0.5, 0.2].map((x) => [x, 0.1, 0]);
  rig.addClip({ name: "spin", tracks: [spin] });
  rig.addClip({ name: "hop", tracks: [track("translation", [0, 100, 333.3, 400], hops, "step")] });
  rig.addClip({ name: "cut", tracks: [track("translation", [0, 150, 150, 700], hops)] });
  rig.addClip({ name: "dash", tracks: [track("translation", [0, 1000], [hops[0], [30, 0.1, 0]])] });
  rig.addClip({ name: "pose", tracks: [track("rotation", [0], [aboutY(1)])] });
  return { gltf, rig };
}

/** Runs `[name, ...arguments]` on a player. */
function command(player, [name, ...args], now) {
  if (name === "speed") player.speed = args[0];
  else if (name === "rootMotion") player.rootMotion = args[0] && rootOf(player.rig);
  else if (name === "play") player.play(args[0], { ...args[1], startTime: now + (args[2] ?? 0) });
  else if (name === "layer") (player.layers[0] ?? player.addLayer()).play(...args);
  else if (name === "fadeOut") player.layers[0]?.fadeOut(...args);
  else if (name === "edit") player.rig.addClip({ name: "pose", duration: args[0], tracks: [] });
  else player[name](...args);
}

/** Has each vertex of each character drawn as one pixel, whose colour is its position. */
function writePositions(shader) {
  const place = "vec2((float(gl_VertexID) + 0.5) / 4096.0, (float(gl_InstanceID) + 0.5) / 8.0) - 1.0";
  const end = `found = transformed; gl_PointSize = 1.0; gl_Position = vec4(${place}, 0.0, 1.0); }`;
  shader.vertexShader = `varying vec3 found;\n${shader.vertexShader.replace(/}\s*$/, end)}`;
  shader.fragmentShader = "varying vec3 found; void main() { gl_FragColor = vec4(found, 1.0); }";
}
const positions = new THREE.WebGLRenderTarget(8192, 16, { type: THREE.FloatType, depthBuffer: false });
const overview = new THREE.OrthographicCamera(-100, 100, 100, -100, -100, 100);

/** The farthest that the GPU puts a vertex from where its player says that it is. */
function farthestVertex(army) {
  let farthest = { distance: 0 };
  renderer.setRenderTarget(positions);
  army.children.forEach((mesh, part) => {
    const { count } = mesh.geometry.attributes.position;
    const found = new Float32Array(count * 16 * 4);
    traffic.vertices = count;
    renderer.render(mesh, overview);
    renderer.readRenderTargetPixels(positions, 0, 0, count, 16, found);
    for (const player of army.crowd.players.filter(({ transform }) => transform[12] < 1000)) {
      const exact = player.skin(part).positions;
      for (let vertex = 0; vertex < count; vertex++) {
        const at = (player.index * count + vertex) * 4;
        const off = [0, 1, 2].map((axis) => found[at + axis] - exact[vertex * 3 + axis]);
        const distance = Math.hypot(...off);
        if (!(distance <= farthest.distance)) {
          const { index, clip, time, speed, state } = player;
          farthest = { distance, index, clip, time, speed, state };
        }
      }
    }
  });
  traffic.vertices = 0;
  renderer.setRenderTarget(null);
  return farthest;
}

/** Each step has a `wait`, and commands as `[character, command]`. Gives each one's error as a share of the model's size. */
export async function measureErrors({ file, start, steps }) {
  const { gltf, rig } = await load(file);
  const size = Math.max(...new THREE.Box3().setFromObject(gltf.scene, true).getSize(new THREE.Vector3()));
  for (const mesh of gltf.scene.getObjectsByProperty("isMesh", true)) {
    // Points always face the front, so a mirrored character's would be dropped from a one-sided material.
    const material = new THREE.MeshBasicMaterial({ side: THREE.DoubleSide });
    mesh.material = Object.assign(material, { onBeforeCompile: writePositions });
  }
  const army = new CrowdMesh(new Crowd(rig, { capacity: 16 }), gltf);
  const players = Array.from({ length: 16 }, () => army.crowd.add());
  // One that is out of view, so that an instance's number is not its character's.
  players[0].place(5000, 0, 0);
  let now = start;
  army.update(now);
  const errors = steps.map(({ wait, commands }) => {
    for (const [character, given] of commands) command(players[character], given, now);
    now += wait;
    army.update(now);
    const farthest = farthestVertex(army);
    return { ...farthest, error: farthest.distance / size };
  });
  army.dispose();
  return errors;
}

/** With `isExact`, a constraint that moves nothing has every character posed on the CPU, and none culled. */
function gather({ gltf, rig }, places, isExact) {
  const army = new CrowdMesh(new Crowd(rig, { capacity: places.length }), gltf);
  for (const place of places) {
    const player = army.crowd.add();
    player.place(...place);
    if (isExact) player.addBonePose({ bone: rootOf(rig), mode: "additive", translation: [0, 0, 0] });
  }
  return army;
}

/** Gives each character its commands at the first time, and compares pictures with the exact crowd's at each. */
export async function comparePictures({ characters, times, pans = [], hasProp }) {
  const model = await load();
  if (hasProp) {
    const lance = new THREE.Mesh(new THREE.BoxGeometry(6, 0.2, 0.2), new THREE.MeshLambertMaterial());
    lance.position.x = -3;
    lance.castShadow = true;
    model.gltf.scene.getObjectsByProperty("isBone", true)[0].add(lance);
  }
  const places = characters.map(({ place }) => place);
  const armies = [false, true].map((isExact) => gather(model, places, isExact));
  for (const { crowd } of armies) {
    crowd.update(times[0]);
    characters.forEach(({ commands }, index) => {
      for (const given of commands) command(crowd.players[index], given, times[0]);
    });
  }
  const home = camera.position.x;
  const results = times.map((time, step) => {
    camera.position.x = home + (pans[step] ?? 0);
    const [actual, expected] = armies.map((army) => {
      army.update(time);
      return shoot(army);
    });
    return { different: countDifferent(actual, expected), covered: countDifferent(shoot(), expected) };
  });
  camera.position.x = home;
  // The armies are not disposed of, which spares the next test compiling their shaders again.
  return results;
}

/** What each frame uploads and draws, after commands for character 0 of 200, of which 3 are in view. */
export async function measureTraffic(frames) {
  const places = Array.from({ length: 200 }, (_, index) => [index < 3 ? index - 1 : 1000, 0, 0]);
  const army = gather(await load(), places, false);
  const { players } = army.crowd;
  const heard = new Set();
  let asked = 0;
  const ground = () => void asked++;
  for (const mesh of army.children) mesh.castShadow = false;
  for (const player of players) {
    player.play("sway", { startTime: 0 });
    player.on("loop", () => heard.add(player.index));
  }
  const results = frames.map(({ time, commands = [] }) => {
    for (const given of commands) {
      if (given[0] === "feet") players[given[1]].addFootPlacement({ ground, feet: [footOf(army.crowd.rig)] });
      else command(players[0], given, army.now ?? 0);
    }
    Object.assign(traffic, { bytes: 0, instances: [] });
    asked = 0;
    army.update(time);
    army.now = time;
    shoot(army);
    return { bytes: traffic.bytes, instances: Math.max(...traffic.instances), heard: heard.size, asked };
  });
  army.dispose();
  return results;
}

const footOf = (rig) => rig.bones.findIndex(({ name }) => name === "neck");

/** Plays more than fits in the texture of samples, a clip at a time, and then one that is too long by itself. */
export async function playLongClips() {
  const model = await load();
  const { rig } = model;
  const clipOf = (name, keys) => {
    const times = Array.from({ length: keys }, (_, key) => key * 30);
    const values = times.map((time) => [Math.sin(time + name.length), 0.1, 0]);
    return rig.addClip({ name, tracks: [{ bone: rootOf(rig), property: "translation", times, values }] });
  };
  const keysThatFit = Math.floor((2048 * 250) / (rig.matrixCount * 3 + 4));
  const clips = [1, 1, 1, 1, 1, 1.3].map((share, at) =>
    clipOf("x".repeat(at + 1), Math.floor(keysThatFit * share)),
  );
  const armies = [false, true].map((isExact) => gather(model, [[0, 0, 0]], isExact));
  traffic.sides = [];
  let now = 0;
  const results = clips.map(({ name }) => {
    const start = now;
    const [exact, sampled] = armies.toReversed().map((army) => {
      army.crowd.players[0].play(name, { startTime: start });
      for (now = start; now < start + 90_000; now += 300) army.update(now);
      shoot(army);
      army.update(now - 299);
      traffic.bytes = 0;
      return shoot(army);
    });
    return { isSampled: traffic.bytes === 0, different: countDifferent(sampled, exact) };
  });
  for (const army of armies) army.dispose();
  return { results, longestSide: Math.max(...traffic.sides) };
}

/** Colours each character by an attribute of the program's own, which must not shift when one leaves the view. */
export async function tintByAttribute() {
  const model = await load();
  const pictures = [1000, 0].map((x) => {
    const army = gather(
      model,
      [
        [x, x - 50, 0],
        [0, 0, 0],
      ],
      x === 0,
    );
    for (const { geometry, material } of army.children) {
      geometry.setAttribute(
        "color",
        new THREE.InstancedBufferAttribute(Float32Array.of(1, 0, 0, 0, 1, 0), 3),
      );
      material.vertexColors = true;
    }
    army.update(0);
    const picture = shoot(army);
    army.dispose();
    return picture;
  });
  return { different: countDifferent(...pictures), covered: countDifferent(shoot(), pictures[1]) };
}
