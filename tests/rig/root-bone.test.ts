import { RigData, RigPlayer } from "celwork/rig";
import { expect, test } from "vitest";

const slide = (bone) => ({ bone, property: "translation", times: [0, 1000], values: [0, 0, 0, 0, 0, 1] });

/** Feet hang from the top, beside the hips, as rigs with inverse kinematics have them. */
function rootOf(skinnedTo, moved) {
  const rig = new RigData({
    bones: [{ name: "top" }, { name: "foot", parent: "top" }, { name: "hips", parent: "top" }],
    skins: [{ joints: ["foot", "hips"] }],
    meshes: [
      { bone: "top", skin: 0, positions: [0, 0, 0, 1, 0, 0, 0, 1, 0], joints: skinnedTo, weights: [1, 1, 1] },
    ],
    clips: [{ name: "walk", tracks: moved.map(slide) }],
  });
  return rig.bones[new RigPlayer(rig, { rootMotion: true }).rootBone].name;
}

test("the root that is found carries the whole body, and never one limb", () => {
  expect(rootOf([0, 1, 1], ["foot", "hips"])).toBe("top");
});

test("a helper bone that moves no vertex is no part of the body", () => {
  expect(rootOf([1, 1, 1], ["foot", "hips"])).toBe("hips");
});
