import { loadRig } from "celwork/node";
import { RigData } from "celwork/rig";
import { expect, test } from "vitest";
import { placeOf, rigWith } from "../gltf/support.js";
import { avatar, PARTS, posed, verticesOf } from "./support.js";

test.each([
  ["1.0", 1],
  ["0.x", -1],
])("an avatar of VRM %s needs no other extension, and has MToon's base colour", async (version, side) => {
  const rig = await loadRig(avatar(version).glb());
  expect([rig.format, rig.warnings, rig.meshes[0].material.color]).toEqual(["vrm", [], [1, 0.5, 0, 1]]);
  expect(verticesOf(posed(rig)).slice(3, 6)).toEqual([side, 0, 0]);
  expect(placeOf(posed(rig, 500), "tip")).toEqual([2 * side, 1, 0]);
});

test.each(["1.0", "0.x"])("an avatar of VRM %s faces +z, and takes clips by its own map", async (version) => {
  const rig = await loadRig(avatar(version).glb());
  const [hand, foot] = ["leftHand", "leftToes"].map((part) => `n${Object.keys(PARTS).indexOf(part)}`);
  expect([placeOf(posed(rig), hand)[0], placeOf(posed(rig), foot)[2]]).toEqual([0.7, 0.1]);
  const bones = Object.entries(PARTS).map(([name, [parent, translation]]) => ({ name, parent, translation }));
  const raised = {
    bone: "leftUpperArm",
    property: "rotation",
    times: [0],
    values: [0, 0, Math.SQRT1_2, Math.SQRT1_2],
  };
  const humanoid = Object.fromEntries(bones.map(({ name }) => [name, name]));
  rig.addClips(new RigData({ bones, humanoid, clips: [{ name: "raise", tracks: [raised], duration: 100 }] }));
  expect(placeOf(posed(rig, 50, "raise"), hand)).toEqual(
    [0.2, 1.9, 0].map((part) => expect.closeTo(part, 2)),
  );
});

test("the keys and the matrix of a root of VRM 0.x are turned too", async () => {
  const rig = await rigWith(({ json, channel }) => {
    json.extensions = { VRM: {} };
    json.nodes[0].matrix = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 3, 1];
    channel.target.node = 1;
  });
  expect([placeOf(posed(rig, 500), "body"), placeOf(posed(rig, 500), "hip")]).toEqual([
    [0, 0, -3],
    [-2, 1, 0],
  ]);
});

test("a bad entry of the map is left out, with a warning", async () => {
  const humanBones = {
    hips: { node: 1 },
    spine: { node: 1 },
    head: { node: 99 },
    tail: { node: 2 },
    neck: null,
  };
  const { warnings } = await rigWith(({ json }) =>
    Object.assign(json, { extensions: { VRMC_vrm: { humanoid: { humanBones } } } }),
  );
  expect(warnings).toEqual(
    [/spine is left out: nodes\[1\] is already/, /head is left out: there is no nodes\[99\]/].map((each) =>
      expect.stringMatching(each),
    ),
  );
});
