import { loadRig } from "celwork/node";
import { RigPlayer } from "celwork/rig";

const COMPONENT_TYPES = {
  Int8Array: 5120,
  Uint8Array: 5121,
  Int16Array: 5122,
  Uint16Array: 5123,
  Uint32Array: 5125,
  Float32Array: 5126,
};
const WIDTHS = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT4: 16 };
const padded = (bytes, filler) => Buffer.concat([bytes, Buffer.alloc(-bytes.length & 3, filler)]);

export const PATH = "no-such-folder/model.gltf";
export const TRIANGLE = [0, 0, 0, 1, 0, 0, 0, 1, 0];

/** Writes glTF by hand, so that tests can break any part. It starts as a triangle on two joints, with the clip "slide". */
export class Model {
  binary = Buffer.alloc(0);
  json = { asset: { version: "2.0" }, bufferViews: [], accessors: [] };

  constructor() {
    const attributes = {
      POSITION: this.accessor("VEC3", TRIANGLE),
      JOINTS_0: this.accessor("VEC4", Uint8Array.of(0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0)),
      WEIGHTS_0: this.accessor("VEC4", [1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0]),
    };
    this.primitive = { attributes };
    this.sampler = {
      input: this.accessor("SCALAR", [0, 1]),
      output: this.accessor("VEC3", [0, 1, 0, 4, 1, 0]),
    };
    this.channel = { sampler: 0, target: { node: 2, path: "translation" } };
    Object.assign(this.json, {
      scenes: [{ nodes: [0, 1] }],
      nodes: [
        { name: "body", mesh: 0, skin: 0 },
        { name: "hip", children: [2] },
        { name: "tip", translation: [0, 1, 0] },
      ],
      skins: [{ joints: [1, 2] }],
      meshes: [{ primitives: [this.primitive] }],
      animations: [{ name: "slide", samplers: [this.sampler], channels: [this.channel] }],
    });
  }

  view(array, fields = {}) {
    const bytes = Buffer.from(array.buffer, array.byteOffset, array.byteLength);
    const view = { buffer: 0, byteOffset: this.binary.length, byteLength: bytes.length, ...fields };
    this.binary = Buffer.concat([this.binary, padded(bytes, 0)]);
    return this.json.bufferViews.push(view) - 1;
  }

  accessor(type, numbers, fields = {}) {
    const array = Array.isArray(numbers) ? new Float32Array(numbers) : numbers;
    const componentType = COMPONENT_TYPES[array.constructor.name];
    const count = array.length / WIDTHS[type];
    return (
      this.json.accessors.push({ bufferView: this.view(array), componentType, count, type, ...fields }) - 1
    );
  }

  gltf(uri = `data:application/octet-stream;base64,${this.binary.toString("base64")}`) {
    return Buffer.from(JSON.stringify({ buffers: [{ uri, byteLength: this.binary.length }], ...this.json }));
  }

  glb() {
    const words = (...numbers) => Buffer.from(Uint32Array.from(numbers).buffer);
    const text = padded(
      Buffer.from(JSON.stringify({ buffers: [{ byteLength: this.binary.length }], ...this.json })),
      " ",
    );
    const chunks = Buffer.concat([
      words(text.length),
      Buffer.from("JSON"),
      text,
      words(this.binary.length),
      Buffer.from("BIN\0"),
      this.binary,
    ]);
    return Buffer.concat([Buffer.from("glTF"), words(2, 12 + chunks.length), chunks]);
  }
}

export function modelWith(edit) {
  const model = new Model();
  edit(model);
  return model;
}

export function rigWith(edit, options = {}) {
  return loadRig(modelWith(edit).glb(), { path: PATH, ...options });
}

export function playerAt(rig, time, clip = rig.clips[0].name) {
  const player = new RigPlayer(rig);
  player.play(clip, { startTime: 0 });
  player.update(time);
  return player;
}

export const rounded = (numbers) => Array.from(numbers, (value) => Number(value.toFixed(4)) + 0);
export const placeOf = (player, bone) => rounded(player.boneMatrix(bone).subarray(12, 15));

/** The starting model, with indices, packed by glTF-Transform's writer. */
export async function packedModel(method) {
  const { NodeIO } = await import("@gltf-transform/core");
  const extensions = await import("@gltf-transform/extensions");
  const { MeshoptEncoder } = await import("meshoptimizer");
  const { default: draco } = await import("draco3dgltf");
  await MeshoptEncoder.ready;
  const io = new NodeIO().registerExtensions(extensions.ALL_EXTENSIONS).registerDependencies({
    "meshopt.encoder": MeshoptEncoder,
    "draco3d.encoder": await draco.createEncoderModule(),
  });
  const model = new Model();
  model.primitive.indices = model.accessor("SCALAR", Uint16Array.of(0, 1, 2));
  const document = await io.readBinary(new Uint8Array(model.glb()));
  document
    .createExtension(
      method === "draco" ? extensions.KHRDracoMeshCompression : extensions.EXTMeshoptCompression,
    )
    .setRequired(true);
  return Buffer.from(await io.writeBinary(document));
}
