import { Crowd } from "celwork/rig";
import { CrowdMesh, rigFromModel } from "celwork/three";
import { BoxGeometry, Group, Mesh, Raycaster, Vector3 } from "three";
import { expect, test } from "vitest";

test("a crowd's mesh follows a character that is attached while it plays, and detached again", () => {
  const model = new Group().add(Object.assign(new Mesh(new BoxGeometry()), { name: "crate" }));
  const army = new CrowdMesh(new Crowd(rigFromModel(model), { capacity: 2 }), model);
  const [horse, rider] = [army.crowd.add(), army.crowd.add()];
  const hitAt = (x) =>
    new Raycaster(new Vector3(x + 0.1, 5, 9), new Vector3(0, 0, -1)).intersectObject(army)[0]?.instanceId;
  horse.place(100, 0, 0);
  rider.place(0, 5, 0);
  army.update(0);
  horse.attach(rider, "crate");
  army.update(16);
  expect([hitAt(0), hitAt(100)]).toEqual([undefined, rider.index]);
  rider.detach();
  army.update(32);
  expect([hitAt(0), hitAt(100)]).toEqual([rider.index, undefined]);
});
