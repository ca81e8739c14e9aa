// Runs in the browser.
import * as THREE from "three";

export const [WIDTH, HEIGHT] = [320, 200];

/** A floor in fog, with shadows from a directional and a point light. It counts the live WebGL objects. */
export function makeStudio() {
  const renderer = new THREE.WebGLRenderer();
  renderer.setSize(WIDTH, HEIGHT);
  renderer.shadowMap.enabled = true;
  const gl = renderer.getContext();
  const live = { Buffer: 0, Texture: 0, Program: 0, VertexArray: 0 };
  for (const kind of Object.keys(live)) {
    for (const [verb, step] of Object.entries({ create: 1, delete: -1 })) {
      const original = gl[verb + kind].bind(gl);
      gl[verb + kind] = (...args) => {
        live[kind] += step;
        return original(...args);
      };
    }
  }

  const scene = new THREE.Scene();
  scene.fog = new THREE.Fog(0x8090a0, 5, 14);
  const camera = new THREE.PerspectiveCamera(35, WIDTH / HEIGHT, 0.5, 30);
  camera.position.set(0.5, 3.5, 6);
  camera.lookAt(0, 0.7, 0);
  const floor = new THREE.Mesh(new THREE.PlaneGeometry(30, 30), new THREE.MeshLambertMaterial());
  floor.rotateX(-Math.PI / 2).receiveShadow = true;
  const [sun, lamp] = [new THREE.DirectionalLight(0xffffff, 1.5), new THREE.PointLight(0xffc080, 12)];
  sun.position.set(5, 4, 2);
  lamp.position.set(-2, 3, 2);
  for (const light of [sun, lamp]) {
    light.castShadow = true;
    light.shadow.mapSize.set(256, 256);
    light.shadow.bias = -0.005;
  }
  scene.add(floor, sun, lamp, new THREE.AmbientLight(0xffffff, 0.4));

  /** Draws the studio with these objects in it. */
  const shoot = (...objects) => {
    for (const object of objects) scene.add(object);
    renderer.render(scene, camera);
    scene.remove(...objects);
    const pixels = new Uint8Array(WIDTH * HEIGHT * 4);
    gl.readPixels(0, 0, WIDTH, HEIGHT, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    return pixels;
  };
  return { renderer, camera, live, shoot };
}

/** How many pixels differ by more than 3 of 255 in some channel. */
export function countDifferent(first, second) {
  let count = 0;
  for (let at = 0; at < first.length; at += 4) {
    count += [0, 1, 2].some((channel) => Math.abs(first[at + channel] - second[at + channel]) > 3);
  }
  return count;
}

/** Stripes of two colours. */
export function stripes(first, second) {
  return Object.assign(new THREE.DataTexture(new Uint8Array([first, second, first, second].flat()), 4, 1), {
    needsUpdate: true,
  });
}
