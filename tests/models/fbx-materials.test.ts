import { join } from "node:path";
import { loadRig } from "celwork/node";
import { expect, test } from "vitest";
import { rounded } from "../gltf/support.js";
import { folderWith } from "../loading/support.js";
import { addTriangle, fbxRig, fbxWith, PNG } from "./support.js";

const textured = (path, content, given, slot) => (fbx) =>
  fbx.texture(fbx.material(addTriangle(fbx).node, { DiffuseColor: [0.5, 0, 0] }), path, content, given, slot);

test.each([
  [
    "a colour and its factor",
    { DiffuseColor: [1, 0.5, 0], DiffuseFactor: 0.5 },
    { color: [0.5, 0.25, 0, 1], alphaMode: "opaque" },
  ],
  ["opacity", { Opacity: 0.25 }, { color: [1, 1, 1, 0.25], alphaMode: "blend" }],
  ["transparency", { TransparentColor: [1, 1, 1], TransparencyFactor: 0.75 }, { color: [1, 1, 1, 0.25] }],
  ["Maya's solid default", { TransparentColor: [0, 0, 0], TransparencyFactor: 1 }, { alphaMode: "opaque" }],
  [
    "full transparency, which exporters write for solid",
    { TransparentColor: [1, 1, 1], TransparencyFactor: 1 },
    { alphaMode: "opaque" },
  ],
  ["emission", { EmissiveColor: [1, 0, 0.5], EmissiveFactor: 2 }, { emissive: [2, 0, 1] }],
])("a material with %s", async (_, given, material) => {
  expect(
    (await fbxRig((fbx) => fbx.material(addTriangle(fbx).node, given))).meshes[0].material,
  ).toMatchObject(material);
});

test("a texture takes the place of the colour, and has its wrap and its placement", async () => {
  const given = { WrapModeU: 1, Translation: [0.25, 0, 0], Scaling: [2, 0.5, 1] };
  const [{ material, uvs }] = (await fbxRig(textured("skin.png", PNG, given))).meshes;
  expect(material).toMatchObject({ color: [1, 1, 1, 1], texture: { wrap: ["clamp", "repeat"] } });
  expect(rounded(uvs)).toEqual([0.25, 1, 2.25, 1, 0.25, 0.5]);
});

test("a texture for transparency makes cut-outs", async () => {
  expect((await fbxRig(textured("hair.png", PNG, {}, "TransparentColor"))).meshes[0].material.alphaMode).toBe(
    "mask",
  );
});

test("an image that is embedded once serves each texture that names it", async () => {
  const { meshes, warnings } = await fbxRig((fbx) =>
    [undefined, PNG].map((content) => textured("skin.png", content)(fbx)),
  );
  expect([meshes[0].material.texture.image, warnings]).toEqual([PNG, []]);
  expect(meshes[0].material.texture.image).toBe(meshes[1].material.texture.image);
});

test.each([
  ["maps\\skin.png", "art/maps/skin.png", 0],
  ["G:\\Projects\\Hero\\skin.png", "art/skin.png", 1],
  ["..\\..\\..\\..\\..\\..\\home\\app\\tmp\\skin.png", "art/hero.fbm/skin.png", 1],
  ["/Users/artist/Desktop/skin.png", "textures/skin.png", 1],
  ["\\\\server\\share\\skin.png", "art/Textures/skin.png", 1],
  ["SKIN.PNG", "art/skin.png", 1],
  ["skin.tga", "art/skin.png", 1],
])("the texture %s is found at %s", async (path, found, warnings) => {
  const folder = folderWith({ "art/hero.fbx": fbxWith(textured(path)).ascii(), [found]: PNG })();
  const rig = await loadRig(join(folder, "art/hero.fbx"));
  expect(rig.meshes[0].material.texture?.image).toEqual(PNG);
  expect(rig.warnings).toHaveLength(warnings);
});

test.each([
  [
    "is missing",
    "gone.png",
    undefined,
    /texture "gone.png" cannot be loaded: there is no file .*gone.png.*without it/,
  ],
  [
    "is no known image",
    "skin.tga",
    new Uint8Array(40),
    /texture "skin.tga" cannot be loaded: it is not a PNG.*save a PNG/,
  ],
])("a texture that %s is named, and the colour stands in", async (_, path, content, warning) => {
  const progress = [];
  const { meshes, warnings } = await fbxRig(textured(path, content), {
    onProgress: (...step) => progress.push(step),
  });
  expect(warnings).toEqual([expect.stringMatching(warning)]);
  expect(meshes[0].material).toMatchObject({ color: [0.5, 0, 0, 1], texture: undefined });
  expect(progress.at(-1)[0]).toBe(progress.at(-1)[1]);
});

test("a texture that is out of reach is read only if it is allowed", async () => {
  const folder = folderWith({
    "a/b/c/hero.fbx": fbxWith(textured("../../../secret/skin.png")).binary(),
    "secret/skin.png": PNG,
  })();
  const file = join(folder, "a/b/c/hero.fbx");
  const [refused, allowed] = [await loadRig(file), await loadRig(file, { allow: [folder] })];
  expect([refused.meshes[0].material.texture, refused.warnings]).toEqual([
    undefined,
    [expect.stringContaining("--allow")],
  ]);
  expect(allowed.meshes[0].material.texture.image).toEqual(PNG);
});
