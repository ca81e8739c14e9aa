import { loadRig } from "celwork/node";
import { RigPlayer } from "celwork/rig";
import { encode } from "fast-png";
import { modelWith, rounded, TRIANGLE } from "../gltf/support.js";
import { Fbx, IDENTITY, layer } from "../support/fbx-writer.js";

export const PATH = "no-such-folder/hero.fbx";
export const PNG = encode({
  width: 8,
  height: 8,
  data: new Uint8Array(256).map((_, at) => at * 7),
  channels: 4,
});
export const moved = (x, y, z) => [...IDENTITY.slice(0, 12), x, y, z, 1];
/** Keys from one value to another, over a second. */
export const ramp = (from, to) => [from, to].map((value, time) => [time, value]);

export function fbxWith(edit) {
  const fbx = new Fbx();
  edit(fbx);
  return fbx;
}

export const fbxRig = (edit, options = {}) => loadRig(fbxWith(edit).binary(), { path: PATH, ...options });

/** Adds a node with one triangle. */
export function addTriangle(fbx, given = {}, parent = 0n, name = "body") {
  const node = fbx.node(name, given, parent, "Mesh");
  const uvs = layer("UV", "ByPolygonVertex", { UV: Float64Array.of(0, 0, 1, 0, 0, 1) });
  const normals = layer("Normal", "AllSame", { Normals: Float64Array.of(0, 0, 1) });
  return { node, geometry: fbx.geometry(node, TRIANGLE, [[0, 1, 2]], [uvs, normals]) };
}

/** A textured triangle on two joints. Its clip turns the tip, and swells the first point. */
export function hero(fbx) {
  const hip = fbx.node("hip");
  const tip = fbx.node("tip", { "Lcl Translation": [0, 0.5, 0] }, hip);
  const { node, geometry } = addTriangle(fbx);
  fbx.skin(geometry, [
    { joint: hip, points: [0, 1], weights: [1, 1] },
    { joint: tip, points: [2], weights: [1], bound: moved(0, 0.5, 0), toJoint: moved(0, -0.5, 0) },
  ]);
  fbx.texture(fbx.material(node, { DiffuseColor: [1, 0, 0] }), "C:\\art\\skin.png", PNG);
  const take = fbx.take("mixamo.com", [0, 1]);
  fbx.animate(take, tip, "Lcl Rotation", { Z: ramp(0, 90) });
  fbx.animate(take, fbx.morph(geometry, 0, [[100, [0], [0, 0, 2]]]), "DeformPercent", {
    DeformPercent: ramp(0, 100),
  });
}

/** The same figure as FBX 6.1 has it, with its texture outside. */
export function oldHero() {
  const sixty = (given) => [
    "Properties60",
    [],
    Object.entries(given).map(([name, value]) => ["Property", [name, name, "A+", ...[value].flat()]]),
  ];
  const fields = (given) => Object.entries(given).map(([name, value]) => [name, [value].flat()]);
  const element = (kind, mapping, arrays) => [
    `LayerElement${kind}`,
    [0],
    fields({ MappingInformationType: mapping, ReferenceInformationType: "Direct", ...arrays }),
  ];
  const cluster = (name, Indexes, y) => [
    "Deformer",
    [`SubDeformer::${name}`, "Cluster"],
    fields({
      Indexes,
      Weights: Indexes.map(() => 1),
      Transform: moved(0, -y, 0),
      TransformLink: moved(0, y, 0),
    }),
  ];
  const keys = (to) =>
    fields({ Default: 0, KeyVer: 4005, KeyCount: 2, Key: [0n, 0, "L", 46_186_158_000n, to, "L"] });
  const channel = (name, children) => ["Channel", [name], children];
  const body = [
    ...fields({ Vertices: TRIANGLE, PolygonVertexIndex: [0, 1, -3] }),
    element("UV", "ByPolygonVertex", { UV: [0, 0, 1, 0, 0, 1] }),
    element("Texture", "AllSame", { TextureId: 0 }),
    ["Shape", ["smile"], fields({ Indexes: [0], Vertices: [0, 0, 2] })],
  ];
  const objects = [
    ["Model", ["Model::Producer Top", "Camera"], []],
    ["Model", ["Model::hip", "Limb"], []],
    ["Model", ["Model::tip", "Limb"], [sixty({ "Lcl Translation": [0, 0.5, 0] })]],
    ["Model", ["Model::body", "Mesh"], body],
    ["Texture", ["Texture::skin", "TextureVideoClip"], fields({ RelativeFilename: "skin.png" })],
    ["Deformer", ["Deformer::skin", "Skin"], []],
    cluster("low", [0, 1], 0),
    cluster("high", [2], 0.5),
    ["GlobalSettings", [], [sixty({ UnitScaleFactor: 100 })]],
  ];
  const links =
    "Model::hip Model::Scene,Model::tip Model::hip,Model::body Model::Scene,Texture::skin Model::body,Deformer::skin Model::body," +
    "SubDeformer::low Deformer::skin,SubDeformer::high Deformer::skin,Model::hip SubDeformer::low,Model::tip SubDeformer::high";
  const take = [
    ["LocalTime", [0n, 46_186_158_000n]],
    ["Model", ["Model::tip"], [channel("Transform", [channel("R", [channel("Z", keys(90))])])]],
    ["Model", ["Model::body"], [channel("smile", keys(100))]],
  ];
  return [
    ["FBXHeaderExtension", [], [["FBXVersion", [6100]]]],
    ["Objects", [], objects],
    ["Connections", [], links.split(",").map((pair) => ["Connect", ["OO", ...pair.split(" ")]])],
    ["Takes", [], [["Take", ["Take 001"], take]]],
  ];
}

/** A stick figure, 1.7 m tall if its unit is `1 / size` metres. In its last frame it has walked 1 m and bent a knee. */
export function bvhText({ size = 100, zUp = false } = {}) {
  const vector = (x, y, z) =>
    (zUp ? [x, -z, y] : [x, y, z]).map((part) => Number((part * size).toFixed(5))).join(" ");
  const joint = (name, offset, inner) =>
    `JOINT ${name}\n{\nOFFSET ${vector(...offset)}\nCHANNELS 3 Zrotation Xrotation Yrotation\n${inner}}\n`;
  const end = (offset) => `End Site\n{\nOFFSET ${vector(...offset)}\n}\n`;
  const leg = joint("Left leg", [0.1, 0, 0], joint("Knee", [0, -0.45, 0], end([0, -0.45, 0])));
  const arm = joint("Chest", [0, 0.55, 0], end([0.8, 0, 0]));
  const rows = [0, 0.5, 1].map((share) => `${vector(0, 0.9, share)} 0 0 0 0 0 0 0 ${90 * share} 0 0 0 0\n`);
  const root = "CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation";
  return `HIERARCHY\nROOT Hips\n{\nOFFSET 0 0 0\n${root}\n${leg}${arm}}\nMOTION\nFrames: 3\nFrame Time: 0.033333\n${rows.join("")}`;
}

/** At rest without a time. A clip holds its last pose. */
export function posed(rig, time = undefined, clip = rig.clips[0]?.name) {
  const player = new RigPlayer(rig);
  if (time !== undefined) {
    player.play(clip, { startTime: 0, repeat: 1 });
    player.update(time);
  }
  return player;
}

export const verticesOf = (player, mesh = 0) => rounded(player.skin(mesh).positions);

/** The parent and the place of each part of a body that faces +z. */
export const PARTS = {
  hips: [undefined, [0, 1, 0]],
  spine: ["hips", [0, 0.2, 0]],
  head: ["spine", [0, 0.4, 0]],
  ...Object.fromEntries(
    Object.entries({ left: 1, right: -1 }).flatMap(([side, x]) => [
      [`${side}UpperLeg`, ["hips", [0.1 * x, -0.1, 0]]],
      [`${side}LowerLeg`, [`${side}UpperLeg`, [0, -0.4, 0]]],
      [`${side}Foot`, [`${side}LowerLeg`, [0, -0.4, 0]]],
      [`${side}Toes`, [`${side}Foot`, [0, -0.1, 0.1]]],
      [`${side}UpperArm`, ["spine", [0.2 * x, 0.2, 0]]],
      [`${side}LowerArm`, [`${side}UpperArm`, [0.25 * x, 0, 0]]],
      [`${side}Hand`, [`${side}LowerArm`, [0.25 * x, 0, 0]]],
    ]),
  ),
};

/** The glTF triangle, and a body whose names say nothing, as a VRM of version "1.0" or "0.x". */
export function avatar(version) {
  return modelWith(({ json, primitive }) => {
    const [names, first, side] = [Object.keys(PARTS), json.nodes.length, version === "1.0" ? 1 : -1];
    for (const [index, [, [x, y, z]]] of Object.values(PARTS).entries()) {
      const children = names.flatMap((name, child) => (PARTS[name][0] === names[index] ? first + child : []));
      json.nodes.push({ name: `n${index}`, translation: [x * side, y, z * side], children });
    }
    json.scenes[0].nodes.push(first);
    const list = names.map((bone, index) => ({ bone, node: first + index }));
    const byPart = Object.fromEntries(list.map(({ bone, node }) => [bone, { node }]));
    json.extensions =
      side > 0
        ? { VRMC_vrm: { humanoid: { humanBones: byPart } } }
        : { VRM: { humanoid: { humanBones: list } } };
    json.extensionsRequired = side > 0 ? ["VRMC_vrm", "VRMC_materials_mtoon", "VRMC_springBone"] : ["VRM"];
    json.extensionsUsed = json.extensionsRequired;
    json.materials = [
      { pbrMetallicRoughness: { baseColorFactor: [1, 0.5, 0, 1] }, extensions: { VRMC_materials_mtoon: {} } },
    ];
    primitive.material = 0;
  });
}
