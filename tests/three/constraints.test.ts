import { readFileSync } from "node:fs";
import { Crowd, RigPlayer } from "celwork/rig";
import { CrowdMesh, ModelDriver, rigFromModel } from "celwork/three";
import * as THREE from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { expect, test } from "vitest";
import { expectClose } from "../rig/support.js";

const bytes = readFileSync(new URL("../../examples/knight/knight.glb", import.meta.url));
const loadKnight = () => new GLTFLoader().parseAsync(new Uint8Array(bytes).buffer, "");

test("a driven model takes the constrained pose in the scene's world, and gives it back", async () => {
  const gltf = await loadKnight();
  const driver = new ModelDriver(new RigPlayer(rigFromModel(gltf)), gltf);
  const { player } = driver;
  new THREE.Group().add(gltf.scene).scale.set(-2, 2, 2);
  gltf.scene.position.set(1, 0, 0);
  gltf.scene.rotation.y = 0.5;
  const expectSamePose = () => {
    driver.update(300);
    gltf.scene.parent.updateMatrixWorld();
    player.rig.bones.forEach((_, bone) => {
      expectClose(driver.object(bone).matrixWorld.elements, [...player.boneMatrix(bone)]);
    });
  };
  player.play("walk", { startTime: 0 });
  const target = new THREE.Vector3(-1.6, 1.4, 0.6);
  // No clip animates the slot, or moves the feet.
  const handles = [
    player.addIk({ bone: "hand.r", target }),
    player.addLookAt({ bone: "handslot.l", target }),
    player.addBonePose({ bone: "head", scale: 2 }),
    player.addFootPlacement({ ground: (x) => 0.3 * (x + 2) }),
  ];
  expectSamePose();
  expectClose(driver.object("hand.r").getWorldPosition(new THREE.Vector3()).toArray(), target.toArray());
  for (const handle of handles) handle.dispose();
  expectSamePose();

  // The bones are the game's again.
  driver.object("head").scale.setScalar(3);
  player.addLookAt({ bone: "head", target });
  driver.update(400);
  expect(driver.object("head").scale.x).toBe(3);
});

test("a ray hits a crowd's character where its constraints have put it", async () => {
  const gltf = await loadKnight();
  const army = new CrowdMesh(new Crowd(rigFromModel(gltf), { capacity: 2 }), gltf);
  army.crowd.add().place(5, 0, 0);
  const guard = army.crowd.add();
  const target = new THREE.Vector3(0.64, 0.82, 0);
  const ray = new THREE.Raycaster(new THREE.Vector3(0.7, 0.82, 5), new THREE.Vector3(0, 0, -1));
  army.update(0);
  expect(ray.intersectObject(army)).toEqual([]);
  guard.addIk({ bone: "hand.l", target });
  army.update(0);
  expect(ray.intersectObject(army)[0].instanceId).toBe(guard.index);
});
