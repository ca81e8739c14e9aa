import { RigData } from "celwork/rig";
import { expect, test } from "vitest";
import { hiddenMeshes, setHidden } from "../../studio/rig/meshes.js";
import { joinPath, relativePath } from "../../studio/rig/paths.js";
import { TRIANGLE } from "../gltf/support.js";

const rig = new RigData({
  bones: [{ name: "body" }, { name: "helmet", parent: 0 }, { name: "plume", parent: 1 }, { name: "plume" }],
  meshes: [0, 1, 2, 3].map((bone) => ({ bone, positions: TRIANGLE })),
});

test.each([
  [{}, []],
  [{ hide: ["helmet"] }, [1, 2]],
  [{ hideMeshes: ["plume"] }, [2, 3]],
  [{ only: ["helmet"], hideMeshes: [2] }, [0, 2, 3]],
])("with %j, an eye switches its own mesh and no other", (settings, hidden) => {
  expect(hiddenMeshes(rig, settings)).toEqual(hidden);
  for (const mesh of [0, 1, 2, 3]) {
    const hides = !hidden.includes(mesh);
    const expected = [0, 1, 2, 3].filter((each) => (each === mesh ? hides : hidden.includes(each)));
    expect(hiddenMeshes(rig, setHidden(rig, settings, [mesh], hides))).toEqual(expected);
  }
});

test("a mesh is hidden by its name where that is its own, and equipment that has nothing else goes with it", () => {
  const equipment = { hat: { meshes: ["helmet"] }, all: { nodes: ["helmet"] } };
  expect(setHidden(rig, { equipment }, [1], true)).toEqual({
    hideMeshes: ["helmet"],
    equipment: { all: equipment.all },
  });
  expect(setHidden(rig, {}, [2], true).hideMeshes).toEqual([2]);
});

test("a path from one folder leads to the same file from another", () => {
  expect(relativePath("bakes/small", joinPath("art", "..\\props/a.glb"))).toBe("../../props/a.glb");
  expect(relativePath("art", joinPath("", "../a.glb"))).toBe("../../a.glb");
  expect(relativePath("art", "art/a.glb")).toBe("a.glb");
});
