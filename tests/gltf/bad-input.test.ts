import { CelworkError } from "celwork";
import { loadRigData } from "celwork/formats";
import { load, loadRig } from "celwork/node";
import { RigPlayer } from "celwork/rig";
import fc from "fast-check";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { failureOf, SHEET } from "../loading/support.js";
import { Model, modelWith, PATH, packedModel, playerAt, rigWith } from "./support.js";

const CONSOLE = ["log", "info", "warn", "error", "debug"];
const { assign } = Object;
const SAMPLER = "animations[0].samplers[0]";
const PRIMITIVE = "meshes[0].primitives[0]";

beforeEach(() => {
  for (const method of CONSOLE) vi.spyOn(console, method);
});
afterEach(() => {
  const said = CONSOLE.flatMap((method) => console[method].mock.calls);
  vi.restoreAllMocks();
  expect(said).toEqual([]);
});

const keys = (field, type, numbers) => (model) =>
  assign(model.sampler, { [field]: model.accessor(type, numbers) });
const attribute = (name, type, numbers) => (model) =>
  assign(model.primitive.attributes, { [name]: model.accessor(type, numbers) });

test.each([
  [
    "asset.version",
    /version "1.0".*gltf-pipeline/,
    ({ json }) => assign(json, { asset: { version: "1.0" }, nodes: {} }),
  ],
  ["extensionsRequired[0]", /ACME_fur/, ({ json }) => assign(json, { extensionsRequired: ["ACME_fur"] })],
  ["nodes[2]", /cycle.*"tip" is its own ancestor/, ({ json }) => assign(json.nodes[2], { children: [1] })],
  ["nodes[0]", /cycle/, ({ json }) => assign(json.nodes[0], { children: [0] })],
  [
    "nodes[1].children[0]",
    /already a child of nodes\[0\]/,
    ({ json }) => assign(json.nodes[0], { children: [2] }),
  ],
  ["animations[0].channels[0].sampler", /no samplers\[1\]/, ({ channel }) => assign(channel, { sampler: 1 })],
  ["nodes[1].scale", /3 numbers/, ({ json }) => assign(json.nodes[1], { scale: [1, 1] })],
  ["skins[0].joints[1]", /no nodes\[9\]/, ({ json }) => assign(json.skins[0], { joints: [1, 9] })],
  [
    "skins[0].inverseBindMatrices",
    /1 element.*2 joints/,
    (model) =>
      assign(model.json.skins[0], { inverseBindMatrices: model.accessor("MAT4", new Float32Array(16)) }),
  ],
  [`${PRIMITIVE}.attributes.WEIGHTS_0`, /missing/, ({ primitive }) => delete primitive.attributes.WEIGHTS_0],
  [`${PRIMITIVE}.attributes.NORMAL`, /1 element, but needs 3/, attribute("NORMAL", "VEC3", [0, 0, 1])],
  [`${SAMPLER}.output`, /VEC2, but must be a VEC3/, keys("output", "VEC2", [0, 0, 0, 0])],
  [`${SAMPLER}.output`, /needs 6/, ({ sampler }) => assign(sampler, { interpolation: "CUBICSPLINE" })],
  [
    "accessors[0]",
    /reaches byte 48 of bufferViews\[0\]/,
    ({ json }) => assign(json.accessors[0], { count: 4 }),
  ],
  [
    "accessors[0]",
    /at most 512 MB/,
    ({ json }) => assign(json.accessors[0], { count: 2 ** 40, bufferView: undefined }),
  ],
  ["bufferViews[0]", /of buffers\[0\]/, ({ json }) => assign(json.bufferViews[0], { byteOffset: 1000 })],
  [
    "buffers[0]",
    /"gone.bin" cannot be loaded/,
    ({ json }) => assign(json, { buffers: [{ uri: "gone.bin", byteLength: 999 }] }),
  ],
  ["buffers[0]", /needs 999.*cut off/, ({ json }) => assign(json, { buffers: [{ byteLength: 999 }] })],
])("%s: %s", async (place, reason, edit) => {
  const error = await failureOf(rigWith(edit));
  expect(error).toMatchObject({ file: PATH, place, message: expect.stringMatching(reason) });
  expect(error.faults).toHaveLength(1);
});

test("all the faults of a stage are reported", async () => {
  const error = await failureOf(
    rigWith(({ json }) => assign(json.nodes[0], { mesh: 5, skin: 5, children: [7] })),
  );
  expect(error.faults.map(({ place }) => place)).toEqual([
    "nodes[0].children[0]",
    "nodes[0].mesh",
    "nodes[0].skin",
  ]);
});

test.each([
  [loadRig, new Model().glb().subarray(0, -1), "malformed-file", /cut off/],
  [loadRig, Buffer.from("glTF\x01\0\0\0\x0c\0\0\0"), "unsupported-format", /version "1"/],
  [loadRig, Buffer.from("version https://git-lfs.github.com/spec/v1"), "unsupported-format", /git lfs pull/],
  [loadRig, SHEET, "unsupported-format", /2D animations with load$/],
  [load, new Model().glb(), "unsupported-format", /loadRig/],
  [load, new Model().gltf(), "unsupported-format", /loadRig/],
])("another kind of file %#", async (open, bytes, code, reason) => {
  expect(await failureOf(open(bytes))).toMatchObject({ code, message: expect.stringMatching(reason) });
});

test("an option for images is refused", async () => {
  expect((await failureOf(rigWith(() => {}, { cell: [8, 8] }))).code).toBe("invalid-argument");
});

test("a platform needs no Draco decoder until a file does", async () => {
  const platform = { resolve: expect.unreachable, read: expect.unreachable, decodeImage: expect.unreachable };
  const open = (bytes) => loadRigData({ location: PATH, bytes }, platform);
  expect((await open(new Model().glb())).meshes).toHaveLength(1);
  const packed = await packedModel("draco");
  expect(await failureOf(open(packed))).toMatchObject({ code: "tool-failed", place: PRIMITIVE });
});

async function playsOrIsRefused(bytes) {
  const rig = await loadRig(bytes, { path: PATH }).catch((error) => {
    if (!(error instanceof CelworkError)) throw error;
    expect(error.file).toBe(PATH);
  });
  for (const player of rig
    ? [new RigPlayer(rig), ...rig.clips.map(({ name }) => playerAt(rig, 300, name))]
    : []) {
    for (const [index, { positions }] of rig.meshes.entries()) {
      expect(player.skin(index).positions).toHaveLength(positions.length);
    }
  }
}

test.each([
  ["plain", 400],
  ["meshopt", 200],
  ["draco", 40],
])(
  "a %s GLB that is cut or has bytes changed plays, or is refused",
  { timeout: 60_000 },
  async (method, numRuns) => {
    const whole = method === "plain" ? new Model().glb() : await packedModel(method);
    const binaryStart = 28 + whole.readUInt32LE(12);
    const places = fc.oneof(
      fc.nat(whole.length - 1),
      fc.integer({ min: binaryStart, max: whole.length - 1 }),
    );
    const changes = fc.array(fc.tuple(places, fc.oneof(fc.nat(255), fc.integer({ min: 48, max: 57 }))), {
      maxLength: 3,
    });
    const survives = fc.asyncProperty(changes, fc.option(places, { freq: 2 }), async (edits, cut) => {
      const bytes = Buffer.from(whole);
      for (const [at, value] of edits) bytes[at] = value;
      await playsOrIsRefused(edits.length < 2 ? bytes.subarray(0, cut ?? undefined) : bytes);
    });
    await fc.assert(survives, { numRuns });
  },
);

test("a model with any field replaced plays, or is refused", { timeout: 60_000 }, async () => {
  const fieldsOf = (value) =>
    typeof value === "object"
      ? Object.keys(value).flatMap((key) => [[value, key], ...fieldsOf(value[key])])
      : [];
  const values = fc.constantFrom(
    undefined,
    null,
    -1,
    0,
    1,
    2,
    3,
    4,
    0.5,
    1e30,
    2 ** 32,
    5120,
    5125,
    "",
    "VEC4",
    "weights",
    "rotation",
    [],
    {},
    [0],
  );
  const survives = fc.asyncProperty(
    fc.array(fc.tuple(fc.nat(9999), values), { minLength: 1, maxLength: 2 }),
    async (edits) => {
      const model = modelWith((draft) => {
        draft.primitive.targets = [{ POSITION: 0 }];
        const fields = fieldsOf(draft.json);
        for (const [pick, value] of edits) {
          const [holder, key] = fields[pick % fields.length];
          holder[key] = value;
        }
      });
      await playsOrIsRefused(model.glb());
    },
  );
  await fc.assert(survives, { numRuns: 600 });
});
