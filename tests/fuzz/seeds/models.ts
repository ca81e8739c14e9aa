import { Model, modelWith, packedModel, TRIANGLE } from "../../gltf/support.js";
import { PAGE } from "../platform.js";
import { seedOf } from "./seed.js";

const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
const TURNS = [0, 0, 0, 1, 0, 1, 0, 0];

function addEverything(model: Model): void {
  const { json, primitive } = model;
  const sparse = {
    count: 1,
    indices: { bufferView: model.view(Uint8Array.of(1)), componentType: 5121 },
    values: { bufferView: model.view(Float32Array.of(0, 0, 1)) },
  };
  const strided = model.view(new Int8Array(12).fill(90), { byteStride: 4 });
  const normals = { bufferView: strided, componentType: 5120, normalized: true, count: 3, type: "VEC3" };
  Object.assign(primitive.attributes, {
    NORMAL: json.accessors.push(normals) - 1,
    TEXCOORD_0: model.accessor("VEC2", [0, 0, 1, 0, 0, 1]),
    COLOR_0: model.accessor("VEC4", new Uint8Array(12).fill(200), { normalized: true }),
  });
  Object.assign(primitive, {
    mode: 5,
    material: 0,
    indices: model.accessor("SCALAR", Uint8Array.of(0, 1, 2, 0)),
    targets: [{ POSITION: model.accessor("VEC3", TRIANGLE, { sparse }) }],
  });
  const transform = { KHR_texture_transform: { offset: [0.5, 0], scale: [2, 2], rotation: 1 } };
  const surface = { baseColorFactor: [1, 1, 1, 1], baseColorTexture: { index: 0, extensions: transform } };
  Object.assign(json, {
    scene: 0,
    extensionsUsed: ["KHR_texture_transform", "KHR_mesh_quantization"],
    materials: [{ pbrMetallicRoughness: surface, alphaMode: "MASK", alphaCutoff: 0.5, doubleSided: true }],
    textures: [{ source: 0, sampler: 0 }],
    samplers: [{ magFilter: 9728, wrapS: 33071, wrapT: 33648 }],
    images: [{ uri: "page.png" }],
  });
  json.meshes[0].weights = [0.5];
  json.nodes[1].matrix = IDENTITY;
  json.nodes[0] = { ...json.nodes[0], rotation: [0, 0, 0, 1], scale: [1, 2, 1], weights: [1] };
  json.skins[0].inverseBindMatrices = model.accessor("MAT4", [...IDENTITY, ...IDENTITY]);
  const { input } = model.sampler;
  json.animations.push({
    samplers: [
      { input, output: model.accessor("VEC4", [...TURNS, ...TURNS, ...TURNS]), interpolation: "CUBICSPLINE" },
      { input, output: model.accessor("SCALAR", [0, 1]), interpolation: "STEP" },
      { input, output: model.accessor("VEC4", TURNS) },
    ],
    channels: [
      { sampler: 0, target: { node: 2, path: "rotation" } },
      { sampler: 1, target: { node: 0, path: "weights" } },
      { sampler: 2, target: { node: 0, path: "rotation" } },
    ],
  });
}

export async function modelSeeds() {
  const rich = modelWith(addEverything);
  return [
    seedOf("model.glb", rich.glb(), { "page.png": PAGE }),
    seedOf("model.gltf", rich.gltf("model.bin"), { "model.bin": rich.binary, "page.png": PAGE }),
    seedOf("model.gltf", new Model().gltf()),
    seedOf("model.glb", await packedModel("draco")),
    seedOf("model.glb", await packedModel("meshopt")),
  ];
}
