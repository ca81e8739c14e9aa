import { readFileSync } from "node:fs";
import path from "node:path";
import { loadRig } from "celwork/node";
import { RigPlayer } from "celwork/rig";
import draco from "draco3dgltf";
import * as THREE from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { expect, test } from "vitest";
import { ENTRIES, inCorpus } from "./support.js";

// three.js reads each model by itself, and is the reference for every node and vertex.

const MODELS = ENTRIES.map(({ file }) => file).filter((file) => /^gltf\/.*\.(gltf|glb)$/.test(file));
const FRACTIONS = [0, 0.137, 0.503, 0.779, 0.9993];
const TOLERANCE = 1e-3;
/** Skinning in three.js is slow, so each time takes another share of a large mesh's vertices. The rest pose takes all. */
const VERTICES_PER_TIME = 6000;

/**
 * Their rotation keys are rounded to bytes. The specification makes every rotation a unit quaternion, but three.js uses
 * such a key as it is, which scales the node by up to 1%. For these, its keys are normalised first.
 */
const COARSE_ROTATIONS = ["gltf/AssetGenerator/Animation_SamplerType/Animation_SamplerType_01.gltf"];

const dracoModule = await draco.createDecoderModule();

/** Stands in for DRACOLoader, which needs Web Workers. */
const dracoLoader = {
  preload() {},
  decodeDracoFile(buffer, onLoad, ids) {
    const [decoder, mesh] = [new dracoModule.Decoder(), new dracoModule.Mesh()];
    decoder.DecodeArrayToMesh(new Int8Array(buffer), buffer.byteLength, mesh);
    const geometry = new THREE.BufferGeometry();
    for (const [name, id] of Object.entries(ids)) {
      const attribute = decoder.GetAttributeByUniqueId(mesh, id);
      const values = new dracoModule.DracoFloat32Array();
      decoder.GetAttributeFloatForAllPoints(mesh, attribute, values);
      const numbers = new Float32Array(values.size()).map((_, at) => values.GetValue(at));
      geometry.setAttribute(name, new THREE.BufferAttribute(numbers, attribute.num_components()));
    }
    onLoad(geometry);
  },
};

async function loadWithThree(file) {
  const bytes = new Uint8Array(readFileSync(file));
  const loader = new GLTFLoader().setMeshoptDecoder(MeshoptDecoder).setDRACOLoader(dracoLoader);
  loader.register((parser) => {
    const loadOwn = parser.loadBuffer.bind(parser);
    parser.loadBuffer = async (index) => {
      const { uri } = parser.json.buffers[index];
      if (uri === undefined) return loadOwn(index);
      const stored = uri.startsWith("data:")
        ? Buffer.from(uri.split(",")[1], "base64")
        : readFileSync(path.join(path.dirname(file), decodeURIComponent(uri)));
      return new Uint8Array(stored).buffer;
    };
    // Tracks bind by name, so each node gets one of its own that tells its index.
    for (const [index, node] of parser.json.nodes.entries()) node.name = `node${index}n`;
    parser.loadTextureImage = async () => new THREE.Texture();
    return { name: "without-dom" };
  });
  const { scene, animations, parser } = await loader.parseAsync(bytes.buffer, "");
  const nodes = parser.json.nodes.map((_, index) => scene.getObjectByName(`node${index}n`));
  const meshes = nodes.flatMap((node) =>
    node
      ? [
          node,
          ...node.children
            .filter((child) => !nodes.includes(child))
            .flatMap((child) => (child.isGroup ? child.children : child)),
        ].filter((part) => part.isMesh)
      : [],
  );
  return { scene, animations, nodes, meshes };
}

/** The largest differences: of the 3×3 parts relative to their own scale, and of places and vertices. */
function differences(player, reference, share) {
  reference.scene.updateMatrixWorld(true);
  const worst = { axes: 0, places: 0, vertices: 0 };
  const matrices = player.boneMatrices;
  for (const [index, node] of reference.nodes.entries()) {
    const scale = Math.max(node?.matrixWorld.getMaxScaleOnAxis() ?? 0, 1e-6);
    for (const [at, value] of node?.matrixWorld.elements.entries() ?? []) {
      const kind = at < 12 ? "axes" : "places";
      worst[kind] = Math.max(
        worst[kind],
        Math.abs(matrices[index * 16 + at] - value) / (at < 12 ? scale : 1),
      );
    }
  }
  const total = reference.meshes.reduce((sum, mesh) => sum + mesh.geometry.attributes.position.count, 0);
  const stride = share === undefined ? 1 : Math.ceil(total / VERTICES_PER_TIME);
  const [theirs, ours] = [new THREE.Vector3(), new THREE.Vector3()];
  for (const [index, mesh] of reference.meshes.entries()) {
    const { positions } = player.skin(index);
    for (let vertex = (share ?? 0) % stride; vertex < positions.length / 3; vertex += stride) {
      mesh.getVertexPosition(vertex, theirs).applyMatrix4(mesh.matrixWorld);
      worst.vertices = Math.max(worst.vertices, theirs.distanceTo(ours.fromArray(positions, vertex * 3)));
    }
  }
  return worst;
}

test("the corpus has models", () => {
  expect(MODELS.length).toBeGreaterThan(40);
});

test.each(MODELS)("%s moves as it does in three.js", { timeout: 60_000 }, async (file) => {
  const [rig, reference] = await Promise.all([loadRig(inCorpus(file)), loadWithThree(inCorpus(file))]);
  expect(rig.warnings).toEqual([]);
  expect(rig.bones).toHaveLength(reference.nodes.length);
  expect(rig.clips).toHaveLength(reference.animations.length);
  expect(rig.meshes.map(({ positions }) => positions.length / 3)).toEqual(
    reference.meshes.map(({ geometry }) => geometry.attributes.position.count),
  );

  const player = new RigPlayer(rig);
  reference.scene.updateMatrixWorld(true);
  const size = new THREE.Box3().setFromObject(reference.scene, true).getSize(new THREE.Vector3()).length();
  const compare = (when, share) => {
    const { axes, places, vertices } = differences(player, reference, share);
    expect(axes, `axes, ${when}`).toBeLessThan(TOLERANCE);
    expect(places / size, `places, ${when}`).toBeLessThan(TOLERANCE);
    expect(vertices / size, `vertices, ${when}`).toBeLessThan(TOLERANCE);
  };
  compare("at rest");

  let share = 0;
  for (const [index, { name, duration }] of rig.clips.entries()) {
    const clip = reference.animations[index];
    expect(duration).toBeCloseTo(clip.duration * 1000, 1);
    for (const { values } of COARSE_ROTATIONS.includes(file) ? clip.tracks : []) {
      for (let at = 0; at < values.length; at += 4) {
        new THREE.Quaternion().fromArray(values, at).normalize().toArray(values, at);
      }
    }
    const mixer = new THREE.AnimationMixer(reference.scene);
    const action = mixer.clipAction(clip).setLoop(THREE.LoopOnce, 1);
    action.clampWhenFinished = true;
    for (const fraction of FRACTIONS) {
      action.reset().play();
      mixer.setTime(fraction * clip.duration);
      player.play(name, { startTime: 0 });
      player.update(fraction * duration);
      compare(`${name} at ${fraction * duration} ms`, share++);
    }
    mixer.stopAllAction();
  }
});
