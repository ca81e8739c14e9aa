import { loadRig } from "celwork/node";
import fc from "fast-check";
import { AnimationMixer, Vector3 } from "three";
import { BVHLoader } from "three/addons/loaders/BVHLoader.js";
import { expect, test } from "vitest";
import { placeOf } from "../gltf/support.js";
import { failureOf } from "../loading/support.js";
import { bvhText, posed } from "./support.js";

const TEXT = bvhText();
const bvhRig = (text) => loadRig(Buffer.from(text), { path: "mocap/walk.bvh" });

test.each([
  ["centimetres", TEXT],
  ["metres", bvhText({ size: 1 })],
  ["inches", bvhText({ size: 1 / 0.0254 })],
  ["the CMU library's unit", bvhText({ size: 0.45 / 0.0254 })],
  ["millimetres", bvhText({ size: 1000 })],
  ["metres with z up", bvhText({ size: 1, zUp: true })],
  [
    "Windows line ends, tabs and empty lines",
    `\ufeff${TEXT.replaceAll("\n", " \r\n\r\n").replace(/ (?=\d)/g, "\t")}`,
  ],
  [
    "braces on the same line, and other spellings",
    TEXT.replaceAll("\n{", " {")
      .replace("Frames: ", "frames : ")
      .replace("Time: ", "Time:")
      .replaceAll("End Site", "End site"),
  ],
])("a capture in %s comes out in metres with y up", async (_, text) => {
  const rig = await bvhRig(text);
  expect([rig.format, rig.warnings, rig.clips[0].name]).toEqual(["bvh", [], "walk"]);
  expect(rig.clips[0].duration).toBeCloseTo(2000 / 30, 9);
  expect(rig.bones.map(({ name }) => name)).toEqual([
    "Hips",
    "Left leg",
    "Knee",
    "Knee_end",
    "Chest",
    "Chest_end",
  ]);
  expect([0, 100].map((time) => placeOf(posed(rig, time), "Knee_end"))).toEqual([
    [0.1, 0, 0],
    [0.1, 0.45, 0.55],
  ]);
});

test("any order of channels turns the joints as in three.js", async () => {
  const orders = fc.array(fc.shuffledSubarray(["X", "Y", "Z"], { minLength: 3 }), {
    minLength: 4,
    maxLength: 4,
  });
  const angles = fc.array(fc.integer({ min: -180, max: 180 }), { minLength: 12, maxLength: 12 });
  const property = fc.asyncProperty(orders, angles, async (order, row) => {
    let joint = 0;
    const text = TEXT.replace("Left leg", "Leg")
      .replace(/Zrotation Xrotation Yrotation/g, () =>
        order[joint++].map((axis) => `${axis}rotation`).join(" "),
      )
      .replace(/^0 90 0 .*/m, `5 90 7 ${row.join(" ")}`);
    const { skeleton, clip } = new BVHLoader().parse(text);
    const mixer = new AnimationMixer(skeleton.bones[0]);
    mixer.clipAction(clip).play();
    mixer.update(0);
    const player = posed(await bvhRig(text), 0);
    for (const [index, bone] of skeleton.bones.entries()) {
      const theirs = bone.getWorldPosition(new Vector3()).divideScalar(100);
      expect(theirs.distanceTo(new Vector3(...placeOf(player, index)))).toBeLessThan(1e-3);
    }
  });
  await fc.assert(property);
});

test("a position takes the place of its joint's offset, and the rest pose stands on the ground", async () => {
  const rig = await bvhRig(TEXT.replace("OFFSET 0 0 0", "OFFSET 20 30 40"));
  expect([placeOf(posed(rig), "Hips"), placeOf(posed(rig, 0), "Hips")]).toEqual([
    [0, 0.9, 0],
    [0, 0.9, 0],
  ]);
});

test.each([
  ["one frame too few", TEXT.replace("Frames: 3", "Frames: 4"), /says that it has 4 frames, but has 3/, 2],
  ["a row too many", TEXT.replace("Frames: 3", "Frames: 2"), /line 35: what follows the 2 frames/, 1],
])("%s only warns", async (_, text, warning, steps) => {
  const { warnings, clips } = await bvhRig(text);
  expect([warnings, Math.round(clips[0].duration * 0.03)]).toEqual([[expect.stringMatching(warning)], steps]);
});

test("a skeleton with no frames has no clip", async () => {
  expect((await bvhRig(TEXT.replace(/Frames:.*/s, "Frames: 0\nFrame Time: 0\n"))).clips).toEqual([]);
});

test.each([
  [
    "a short row",
    TEXT.replace("0 45 0", "0 45"),
    /line 34: the row of frame 2 has only 14 numbers, but the joints have 15 channels/,
  ],
  ["a long row", TEXT.replace("0 45 0", "0 45 0 0"), /line 34: the row of frame 2 has more numbers/],
  ["NaN", TEXT.replace("0 45 0", "0 nan 0"), /line 34: number 11 of frame 2 must be finite.*"nan"/],
  [
    "a decimal comma",
    TEXT.replace("0.033333", "0,033333"),
    /line 32: "0,033333" stands in place of the frame time/,
  ],
  ["a frame time of 0", TEXT.replace("0.033333", "0"), /frame time must be above 0/],
  [
    "an unknown channel",
    TEXT.replace("Xposition", "Wposition"),
    /line 5: "Wposition" stands in place of a channel/,
  ],
  ["a missing brace", TEXT.replace("}\nMOTION", "MOTION"), /"MOTION" stands in place of "JOINT"/],
  [
    "many frames missing",
    TEXT.replace("Frames: 3", "Frames: 900000"),
    /900,000 frames, but has 3, so the file is cut off/,
  ],
  ["a cut in a row", TEXT.slice(0, -9), /frame 3 has only 11 numbers.*cut off/],
  ["a cut in the hierarchy", TEXT.slice(0, TEXT.indexOf("JOINT Knee")), /cut off before/],
])("%s is refused", async (_, text, message) => {
  expect(await failureOf(bvhRig(text))).toMatchObject({
    code: "malformed-file",
    message: expect.stringMatching(message),
  });
});
