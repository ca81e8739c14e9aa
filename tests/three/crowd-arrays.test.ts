import { Crowd } from "celwork/rig";
import { CrowdMesh, rigFromModel } from "celwork/three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { expect, test } from "vitest";
import { makeFigure } from "./figure.js";

async function gather() {
  const gltf = await new GLTFLoader().parseAsync((await makeFigure()).slice().buffer, "");
  const crowd = new Crowd(rigFromModel(gltf), { capacity: 1 });
  const player = crowd.add();
  player.play("sway", { startTime: 0 });
  return { army: new CrowdMesh(crowd, gltf), crowd, player };
}

test("a drawn crowd's arrays are right when first read, and stay so for a program that keeps them", async () => {
  const { army, crowd, player } = await gather();
  army.update(130);
  const { skinMatrices, morphWeights } = crowd;
  expect([skinMatrices, morphWeights]).toEqual([player.skinMatrices, player.morphWeights]);
  army.update(420);
  expect([skinMatrices, morphWeights]).toEqual([player.skinMatrices, player.morphWeights]);
});

test("a crowd's arrays are right after its mesh has gone", async () => {
  const { army, crowd, player } = await gather();
  army.update(130);
  army.dispose();
  expect(crowd.skinMatrices).toEqual(player.skinMatrices);
});

test("the mesh's update throws what a constraint threw, once", async () => {
  const { army, player } = await gather();
  const ground = () => {
    throw new Error("no terrain");
  };
  const feet = player.addFootPlacement({ ground, feet: ["neck"] });
  expect(() => army.update(0)).toThrow("no terrain");
  feet.dispose();
  expect(() => army.update(16)).not.toThrow();
});
