import { loadRig } from "celwork/node";
import { RigPlayer } from "celwork/rig";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { folderWith, SHEET } from "../loading/support.js";
import {
  Model,
  modelWith,
  PATH,
  packedModel,
  placeOf,
  playerAt,
  rigWith,
  rounded,
  TRIANGLE,
} from "./support.js";

const AT_HALF = [0, 0, 0, 1, 0, 0, 2, 2, 0];
const normalized = true;

describe("storage", () => {
  const model = new Model();
  test.each([
    ["a GLB", model.glb(), "glb"],
    ["a data: URI", model.gltf(), "gltf"],
    ["a byte order mark", Buffer.concat([Buffer.from("\ufeff"), model.gltf()]), "gltf"],
    ["a buffer in memory", model.gltf("my%20data.bin"), "gltf"],
  ])("%s", async (_, bytes, format) => {
    const rig = await loadRig(bytes, { path: PATH, files: { "my data.bin": model.binary } });
    expect([rig.format, rig.warnings]).toEqual([format, []]);
    // Absent inverse bind matrices are the identity, so the tip's whole place is added.
    expect(rounded(playerAt(rig, 500).skin(0).positions)).toEqual(AT_HALF);
  });

  test.each([
    ["B%C3%A4r%201.bin", "Bär 1.bin", 0],
    ["100%.bin", "100%.bin", 0],
    ["a%20b.bin", "a%20b.bin", 1],
    ["DATA.bin", "data.bin", 1],
  ])("the URI %s finds %s", async (uri, name, warnings) => {
    const rig = await loadRig(folderWith({ "m.gltf": model.gltf(uri), [name]: model.binary })("m.gltf"));
    expect(rounded(rig.meshes[0].positions)).toEqual(TRIANGLE);
    expect(rig.warnings.length).toBeLessThanOrEqual(warnings);
  });

  test.each(["draco", "meshopt"])("%s", async (method) => {
    const { positions } = playerAt(await loadRig(await packedModel(method)), 500).skin(0);
    const corners = [0, 3, 6].map((at) => rounded(positions.subarray(at, at + 3)));
    expect(corners.sort().flat()).toEqual(AT_HALF);
  });

  test("sparse values over interleaved, normalised integers", async () => {
    const rig = await rigWith((model) => {
      const stored = Int16Array.of(9, 9, 0, 0, 0, 9, 9, 9, 32767, 0, 0, 9, 9, 9, 0, -32768, 0, 9);
      const sparse = {
        count: 1,
        indices: { bufferView: model.view(Uint8Array.of(0)), componentType: 5121 },
        values: { bufferView: model.view(Int16Array.of(0, 0, 32767)) },
      };
      const bufferView = model.view(stored, { byteStride: 12 });
      model.json.accessors[0] = {
        bufferView,
        byteOffset: 4,
        componentType: 5122,
        normalized,
        count: 3,
        type: "VEC3",
        sparse,
      };
    });
    expect([...rig.meshes[0].positions]).toEqual([0, 0, 1, 1, 0, 0, 0, -1, 0]);
  });

  test("an abort ends the load", async () => {
    const control = new AbortController();
    const work = rigWith(() => {}, { signal: control.signal });
    control.abort();
    await expect(work).rejects.toMatchObject({ code: "aborted" });
  });
});

describe("nodes and meshes", () => {
  test("a node's matrix, mirrored", async () => {
    const matrix = [0, 2, 0, 0, 3, 0, 0, 0, 0, 0, 1, 0, 5, 6, 7, 1];
    const rig = await rigWith(({ json }) => Object.assign(json.nodes[1], { matrix }));
    expect(rounded(new RigPlayer(rig).boneMatrix(1))).toEqual(matrix);
  });

  test("a second set of joints, with weights in bytes", async () => {
    const rig = await rigWith((model) => {
      const weights = (first) =>
        model.accessor(
          "VEC4",
          new Uint8Array(12).map((_, at) => (at % 4 ? 0 : first[at / 4])),
          { normalized },
        );
      Object.assign(model.primitive.attributes, {
        JOINTS_0: model.accessor("VEC4", new Uint8Array(12)),
        JOINTS_1: model.accessor("VEC4", new Uint8Array(12).fill(1)),
        WEIGHTS_0: weights([255, 204, 0]),
        WEIGHTS_1: weights([0, 51, 255]),
      });
    });
    expect(rounded(playerAt(rig, 500).skin(0).positions)).toEqual([0, 0, 0, 1.4, 0.2, 0, 2, 2, 0]);
  });

  test.each([
    ["strip", 5, [0, 1, 2, 1, 3, 2, 2, 3, 4]],
    ["fan", 6, [1, 2, 0, 2, 3, 0, 3, 4, 0]],
  ])("a %s", async (_, mode, indices) => {
    const rig = await rigWith((model) => {
      model.json.nodes[0].skin = undefined;
      Object.assign(model.primitive, {
        mode,
        attributes: { POSITION: model.accessor("VEC3", new Float32Array(15)) },
      });
    });
    expect([...rig.meshes[0].indices]).toEqual(indices);
  });

  test("only the default scene's meshes, but every node", async () => {
    const rig = await rigWith(({ json }) => {
      json.nodes.push({ children: [4] }, { mesh: 0 });
      Object.assign(json, { scene: 1, scenes: [...json.scenes, { nodes: [3] }] });
    });
    expect([rig.bones.length, rig.meshes.map(({ bone }) => bone)]).toEqual([5, [4]]);
  });

  test("morph weights come from the node, or else the mesh, and animate in bytes", async () => {
    const rig = await rigWith((model) => {
      model.primitive.targets = [{ POSITION: model.accessor("VEC3", [0, 0, 10, 0, 0, 0, 0, 0, 0]) }];
      model.json.meshes[0].weights = [0.5];
      model.json.scenes[0].nodes.push(model.json.nodes.push({ mesh: 0, weights: [0.25] }) - 1);
      model.channel.target = { node: 3, path: "weights" };
      model.sampler.output = model.accessor("SCALAR", Uint8Array.of(0, 51), { normalized });
    });
    const depths = (player) => rounded([0, 1].map((mesh) => player.skin(mesh).positions[2]));
    expect([depths(new RigPlayer(rig)), depths(playerAt(rig, 500))]).toEqual([
      [5, 2.5],
      [5, 1],
    ]);
  });

  test("a material, with its texture's own set and transform", async () => {
    const rig = await rigWith((model) => {
      const KHR_texture_transform = {
        texCoord: 1,
        offset: [0, 1],
        rotation: Math.PI / 2,
        scale: [0.5, 0.25],
      };
      const pbrMetallicRoughness = {
        baseColorFactor: [1, 0.5, 0, 1],
        baseColorTexture: { index: 0, extensions: { KHR_texture_transform } },
      };
      Object.assign(model.json, {
        materials: [
          {
            pbrMetallicRoughness,
            alphaMode: "MASK",
            doubleSided: true,
            extensions: { KHR_materials_unlit: {} },
          },
        ],
        textures: [{ source: 0, sampler: 0 }],
        samplers: [{ magFilter: 9728, wrapS: 33648, wrapT: 33071 }],
        images: [{ bufferView: model.view(SHEET) }],
      });
      model.primitive.material = 0;
      Object.assign(model.primitive.attributes, {
        TEXCOORD_0: model.accessor("VEC2", new Float32Array(6)),
        TEXCOORD_1: model.accessor("VEC2", [0, 0, 1, 0, 0, 1]),
        COLOR_0: model.accessor("VEC3", Uint8Array.of(255, 0, 0, 0, 51, 0, 0, 0, 255), { normalized }),
      });
    });
    const [{ material, uvs, colors }] = rig.meshes;
    const texture = { image: new Uint8Array(SHEET), wrap: ["mirror", "clamp"], filter: "nearest" };
    expect(material).toEqual({
      color: [1, 0.5, 0, 1],
      texture,
      alphaMode: "mask",
      alphaCutoff: 0.5,
      doubleSided: true,
      unlit: true,
    });
    expect(rounded(uvs)).toEqual([0, 1, 0, 0.5, 0.25, 1]);
    expect(rounded(colors)).toEqual([1, 0, 0, 1, 0, 0.2, 0, 1, 0, 0, 1, 1]);
  });

  test("a missing texture only warns, and progress still ends", async () => {
    const heard = [];
    const materials = [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }];
    const parts = { materials, textures: [{ source: 0 }], images: [{ uri: "skin.png" }] };
    const rig = await rigWith(({ json }) => Object.assign(json, parts), {
      onProgress: (...counts) => heard.push(counts),
    });
    expect(rig.warnings).toEqual([expect.stringMatching(/^images\[0\]: "skin.png" cannot be loaded/)]);
    expect(heard.at(-1)).toEqual([2, 2]);
  });
});

describe("clips", () => {
  const withTimes = (times) =>
    rigWith((model) => Object.assign(model.sampler, { input: model.accessor("SCALAR", times) }));

  test("whole milliseconds and frames lose the rounding of single floats", async () => {
    const exact = fc.tuple(fc.integer({ min: 1, max: 600 }), fc.constantFrom(10, 24, 25, 30, 60, 1000));
    const keepsTime = fc.asyncProperty(exact, async ([frame, rate]) => {
      expect((await withTimes([0, frame / rate])).clips[0].duration).toBe((frame * 1000) / rate);
    });
    await fc.assert(keepsTime);
  });

  test("a clip that starts late holds its first key", async () => {
    const rig = await withTimes([2, 3]);
    expect([1000, 2500].map((time) => placeOf(playerAt(rig, time), "tip")[0])).toEqual([0, 2]);
  });

  test("STEP changes exactly at its key", async () => {
    const rig = await rigWith((model) => {
      const [input, output] = [model.accessor("SCALAR", [0, 0.1, 1]), model.accessor("VEC3", TRIANGLE)];
      Object.assign(model.sampler, { input, output, interpolation: "STEP" });
    });
    expect([99.99, 100].map((time) => placeOf(playerAt(rig, time), "tip")[0])).toEqual([0, 1]);
  });

  test("CUBICSPLINE tangents are in units a second", async () => {
    const rig = await rigWith((model) => {
      const output = model.accessor(
        "VEC3",
        [9, 0, 4, 0, 1, 9].flatMap((x) => [x, 0, 0]),
      );
      Object.assign(model.sampler, {
        input: model.accessor("SCALAR", [0, 2]),
        output,
        interpolation: "CUBICSPLINE",
      });
    });
    // Half way, each value counts 1/2, and the tangent out 1/8 of the 2 s.
    expect(placeOf(playerAt(rig, 1000), "tip")).toEqual([1.5, 0, 0]);
  });

  test("every clip gets a name of its own", async () => {
    const rig = await rigWith(({ json }) => {
      json.animations = [undefined, "a", "a", "a 2", "", "animation_0"].map((name) => ({
        ...json.animations[0],
        name,
      }));
    });
    expect(rig.clips.map(({ name }) => name)).toEqual([
      "animation_0 2",
      "a",
      "a 3",
      "a 2",
      "animation_4",
      "animation_0",
    ]);
  });
});

test.each([
  [/^meshes\[0\].primitives\[0\]: .*lines/, ({ primitive }) => Object.assign(primitive, { mode: 1 })],
  [/^animations\[0\].channels\[0\]: names no node/, ({ channel }) => delete channel.target.node],
  [/KHR_animation_pointer/, ({ channel }) => Object.assign(channel, { target: { path: "pointer" } })],
  [/no morph targets/, ({ channel }) => Object.assign(channel.target, { path: "weights" })],
  [/no JOINTS_0/, ({ primitive }) => delete primitive.attributes.JOINTS_0],
  [/^extensionsUsed\[0\]: .*ACME_fur/, ({ json }) => Object.assign(json, { extensionsUsed: ["ACME_fur"] })],
])("warns of %s", async (warning, edit) => {
  const rig = await loadRig(modelWith(edit).gltf());
  expect(rig.warnings).toEqual([expect.stringMatching(warning)]);
  expect(rig.clips[0].duration).toBe(1000);
});
