import { CelworkError } from "celwork";
import { Crowd, RigData, RigPlayer } from "celwork/rig";
import fc from "fast-check";
import { expect, test } from "vitest";
import { expectClose, expectFault, randomOf, randomSpec, slide, started, walker } from "./support.js";

const TRACK = slide(0, 100, [0, 0, 0], [1, 0, 0]);
const withClip = (clip) => ({ clips: [{ name: "a", tracks: [], ...clip }] });
const withTrack = (track) => withClip({ tracks: [{ ...TRACK, ...track }] });
const withMesh = (mesh) => ({
  skins: [{ joints: [0] }],
  meshes: [{ bone: 0, skin: 0, positions: [1, 2, 3], joints: [0], weights: [1], ...mesh }],
});

test.each([
  ["bones: must be a list", { bones: undefined }],
  ["the rig.clip: unknown field", { clip: [] }],
  ["makes a cycle", { bones: [{ parent: 1 }, { parent: 2 }, { parent: 1 }] }],
  ["bones[0].parent", { bones: [{ parent: "nobody" }] }],
  ["bones[0].rotation", { bones: [{ rotation: [0, 0, 0, 0] }] }],
  ["bones[0].translation[1]", { bones: [{ translation: [0, NaN, 0] }] }],
  ["bones[0].matrix", { bones: [{ matrix: new Array(16).fill(1) }] }],
  ["skins[0].joints[0]", { skins: [{ joints: [1] }] }],
  ["skins[0].inverseBindMatrices", { skins: [{ joints: [0], inverseBindMatrices: [1] }] }],
  ["skins[0].inverseBindMatrices", { skins: [{ joints: [0], inverseBindMatrices: 0 }] }],
  ["meshes[0]", { meshes: new Array(1) }],
  ["meshes[0].skin", withMesh({ skin: "length" })],
  ["meshes[0].joints[0]", withMesh({ joints: [1] })],
  ["meshes[0].weights[0]", withMesh({ weights: [-1] })],
  ["meshes[0].indices[2]", withMesh({ indices: [0, 0, 1] })],
  ["meshes[0].positions", withMesh({ positions: { length: -3 } })],
  ["meshes[0].uvs", withMesh({ uvs: null })],
  ["meshes[0].targets[0].positions", withMesh({ targets: [{ positions: [1] }] })],
  ["clips[0].tracks[0].times:", withTrack({ times: [], values: [] })],
  ["clips[0].tracks[0].times[1]", withTrack({ times: [5, 4] })],
  ["clips[0].tracks[0].times[0]", withTrack({ times: [NaN, 4] })],
  [
    "clips[0].tracks[0].values[0]",
    withTrack({
      values: [
        [1, 2],
        [3, 4, 5, 6],
      ],
    }),
  ],
  ["clips[0].tracks[0].values:", withTrack({ interpolation: "cubic" })],
  ["clips[0].tracks[0].property", withTrack({ property: "position" })],
  ["clips[0].tracks[0].bone", withTrack({ bone: 7 })],
  ["clips[0].duration", withClip({ duration: -1 })],
  [
    "clips[0].events[1].at",
    withClip({
      events: [
        { at: 0, name: "e" },
        { at: 1, name: "e" },
      ],
    }),
  ],
  ["clips[1].name", { clips: [...withClip({}).clips, ...withClip({}).clips] }],
])("a bad spec names %s", (words, spec) => {
  expectFault(() => new RigData({ bones: [{}], ...spec }), "invalid-data", words);
});

test("scales that multiply out of range are refused, and a bone of next to no size is harmless", () => {
  const bones = [0, 1, 2, 3].map((index) => ({ parent: index - 1, scale: 1e10 }));
  expectFault(() => new RigData({ bones }), "limit-exceeded", "bones[1]");
  const player = new RigPlayer(new RigData({ bones: [{ scale: 1e-40 }], ...withMesh({}) }));
  expectClose(player.skin(0).positions, [0, 0, 0]);
});

test.each([
  ["unknown-name", 'did you mean "pose"', (player) => player.play("pise")],
  ["unknown-name", "no clip", (player) => player.play("x", { next: "none" })],
  ["unknown-name", "no clip", (player) => player.blend({ x: 1, none: 1 })],
  ["unknown-name", 'did you mean "hand"', (player) => player.boneMatrix("hnad")],
  ["unknown-name", "no socket", (player) => player.attach(started(), "none")],
  ["unknown-name", "no bone", (player) => player.addLayer({ mask: ["none"] })],
  ["unknown-name", "no bone", (player) => Object.assign(player, { rootMotion: 9 })],
  ["invalid-argument", "repeat", (player) => player.play("x", { repeat: 0 })],
  ["invalid-argument", "repeat", (player) => player.play("x", { repeat: null })],
  ["invalid-argument", "crossfade", (player) => player.queue("x", { crossfade: -1 })],
  ["invalid-argument", "crossfade", (player) => player.play("x", { crosfade: 1 })],
  ["invalid-argument", "startTime", (player) => player.play("x", { startTime: NaN })],
  ["invalid-argument", "sum", (player) => player.blend({ x: 0 })],
  ["invalid-argument", "sum", (player) => player.blend({ x: 1e308, z: 1e308 })],
  ["invalid-argument", "sync", (player) => player.blend({ x: 1 }, { sync: "no" })],
  ["invalid-argument", "mode", (player) => player.addLayer({ mode: "add" })],
  ["invalid-argument", "finite", (player) => player.place(0, NaN, 0)],
  ["invalid-argument", "the mesh", (player) => player.skin(1)],
  [
    "invalid-argument",
    "into",
    (player) => player.skin(0, { positions: new Array(9), normals: new Array(9) }),
  ],
  ["invalid-argument", "the time", (player) => player.update(Infinity)],
  ["invalid-argument", "prefix", (player) => player.rig.addClips(walker(), { prefix: 5 })],
  ["invalid-argument", "RigData", () => new RigPlayer({})],
  ["invalid-argument", "capacity", (player) => new Crowd(player.rig, { capacity: 0 })],
  ["limit-exceeded", "at most", (player) => new Crowd(player.rig, { capacity: 1e9 })],
  ["invalid-data", "transform.scale", (player) => Object.assign(player, { transform: { scale: [1] } })],
  ["invalid-data", "event.at", (player) => player.rig.addEvent("x", { at: 1001, name: "late" })],
])("a bad call gives %s about %s, and changes nothing", (code, words, call) => {
  const player = started();
  player.play("x");
  expectFault(() => call(player), code, words);
  player.update(500);
  expectClose([player.boneMatrix(0)[12], player.layers.length], [5, 0]);
});

test("a disposed player refuses commands", () => {
  const player = started();
  const layer = player.addLayer();
  player.dispose();
  for (const call of [
    () => player.play(),
    () => player.update(1),
    () => player.addLayer(),
    () => layer.fadeOut(1),
  ]) {
    expectFault(call, "disposed", "disposed");
  }
});

test("a damaged spec gives a CelworkError, or a rig whose numbers are all finite", () => {
  const junk = () => [
    undefined,
    null,
    NaN,
    Infinity,
    -1,
    0,
    0.5,
    2,
    70_000,
    1e12,
    1e-40,
    "",
    "length",
    "cubic",
    "matrix",
    true,
    [],
    [[]],
    new Array(2),
    {},
    { length: -3 },
    { length: 1e15 },
  ];
  const outcomes = new Set();
  fc.assert(
    fc.property(fc.noBias(fc.nat()), (seed) => {
      const spec = randomSpec(seed);
      const { pick, below } = randomOf(seed + 1);
      for (let round = below(3); round >= 0; round--) {
        let [owner, key] = [spec, pick(Object.keys(spec))];
        while (typeof owner[key] === "object" && Object.keys(owner[key] ?? {}).length > 0 && below(8) > 0) {
          [owner, key] = [owner[key], pick(Object.keys(owner[key]))];
        }
        owner[key] = pick(junk());
      }
      let rig: RigData;
      try {
        rig = new RigData(spec);
      } catch (error) {
        expect(error).toBeInstanceOf(CelworkError);
        expect(error.place).toBeTruthy();
        outcomes.add("refused");
        return;
      }
      const player = started(rig, { rootMotion: rig.bones.length > 0 });
      for (const [index, { name }] of rig.clips.entries()) {
        player.play(name, { crossfade: 500 });
        player.update(300 * (index + 1));
        const skinned = rig.meshes.flatMap((_, mesh) => Object.values(player.skin(mesh)));
        const numbers = [player.boneMatrices, player.skinMatrices, player.travel, ...skinned].flatMap(
          (list) => [...list],
        );
        expect(numbers.filter((value) => !Number.isFinite(value))).toEqual([]);
      }
      outcomes.add("played");
    }),
    { numRuns: fc.readConfigureGlobal().numRuns * 6 },
  );
  expect(outcomes.size).toBe(2);
});

test("writing to a mesh afterwards cannot lead a kernel outside its data", () => {
  const rig = new RigData({ bones: [{}], ...withMesh({}) });
  rig.meshes[0].joints.fill(65_535);
  rig.meshes[0].indices.fill(1e9);
  expect(Reflect.set(rig.meshes[0], "firstMatrix", -1e6)).toBe(false);
  expect(Reflect.set(rig.bones[0], "parent", 1e6)).toBe(false);
  expectClose(new RigPlayer(rig).skin(0).positions, [1, 2, 3]);
});
