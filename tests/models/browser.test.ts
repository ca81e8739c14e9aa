import { expect, test } from "vitest";
import { Model } from "../gltf/support.js";
import { useSite } from "../web/load-support.js";
import { addTriangle, avatar, bvhText, fbxWith, hero, PNG } from "./support.js";

const site = useSite();
const fetchedModules = () => site.requests.flatMap((url) => site.chunks.get(url)?.modules ?? []).join();
const textured = (path) => fbxWith((fbx) => fbx.texture(fbx.material(addTriangle(fbx).node), path)).binary();

test("the reader of FBX is fetched for the first FBX file, and for no other", async () => {
  site.serve({
    "a.glb": new Model().glb(),
    "b.vrm": avatar("1.0").glb(),
    "walk.bvh": bvhText(),
    "Jump%20Down.fbx": fbxWith(hero).binary(),
    "text.fbx": fbxWith(hero).ascii(),
  });
  const open = (names) =>
    site.run(async ({ loadRig }, names) => {
      const rigs = await Promise.all(names.map((name) => loadRig(name)));
      return rigs.map(({ format, clips }) => `${format} ${clips[0].name}`);
    }, names);
  expect(await open(["a.glb", "b.vrm", "walk.bvh"])).toEqual(["glb slide", "vrm slide", "bvh walk"]);
  expect(fetchedModules()).toContain("read-gltf");
  expect(fetchedModules()).not.toMatch(/fbx|earcut/i);
  expect(await open(["Jump Down.fbx", "text.fbx"])).toEqual(["fbx Jump Down", "fbx text"]);
  expect(fetchedModules()).toContain("read-fbx");
});

test.each([
  ["maps\\skin.png", "maps/skin.png"],
  ["G:\\Projects\\skin.png", "skin.png"],
  ["..\\..\\..\\tmp\\skin.png", "skin.png"],
])("a served model's texture %s is fetched from %s", async (path, served) => {
  site.serve({ "hero.fbx": textured(path), [served]: Buffer.from(PNG) });
  const size = await site.run(
    async ({ loadRig }) => (await loadRig("hero.fbx")).meshes[0].material.texture?.image.length,
  );
  expect(size).toBe(PNG.length);
});

test("among dropped files, the model is chosen and its texture is found", async () => {
  const files = {
    "a.bvh": [...Buffer.from(bvhText())],
    "skin.png": [...PNG],
    "hero.fbx": [...textured("G:\\art\\skin.png")],
  };
  const size = await site.run(async ({ loadRig }, files) => {
    const rig = await loadRig(
      Object.entries(files).map(([name, bytes]) => new File([Uint8Array.from(bytes)], name)),
    );
    return rig.meshes[0].material.texture?.image.length;
  }, files);
  expect(size).toBe(PNG.length);
});
