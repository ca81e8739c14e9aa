/** Writes the knight, his sword and his moves as GLB files. */
import { type Accessor, Document, type GLTF, type Node, NodeIO, type TypedArray } from "@gltf-transform/core";
import { knightParts, swordParts } from "./body.js";
import { CLIPS, type Clip, MOVES } from "./clips.js";
import { joinParts, tidy } from "./mesh.js";
import { applyPose } from "./pose.js";
import type { Part } from "./shapes.js";
import { BONE_NAMES, createSkeleton } from "./skeleton.js";

function store(file: Document, type: GLTF.AccessorType, values: TypedArray): Accessor {
  const buffer = file.getRoot().listBuffers()[0] ?? file.createBuffer();
  return file.createAccessor().setType(type).setArray(values).setBuffer(buffer);
}

function addModel(file: Document, name: string, parts: readonly Part[]): Node {
  const { positions, normals, colours, joints, weights, indices } = joinParts(parts);
  const primitive = file
    .createPrimitive()
    .setMaterial(file.createMaterial("paint").setMetallicFactor(0).setRoughnessFactor(0.55))
    .setIndices(store(file, "SCALAR", new Uint16Array(indices)))
    .setAttribute("POSITION", store(file, "VEC3", new Float32Array(positions)))
    .setAttribute("NORMAL", store(file, "VEC3", new Float32Array(normals)))
    .setAttribute("COLOR_0", store(file, "VEC4", new Uint8Array(colours)).setNormalized(true));
  if (joints.length > 0) {
    primitive
      .setAttribute("JOINTS_0", store(file, "VEC4", new Uint8Array(joints)))
      .setAttribute("WEIGHTS_0", store(file, "VEC4", new Uint8Array(weights)).setNormalized(true));
  }
  const node = file.createNode(name).setMesh(file.createMesh(name).addPrimitive(primitive));
  file.getRoot().setDefaultScene(file.createScene(name).addChild(node));
  return node;
}

/** Without a model, the skin only marks the nodes as joints. */
function addSkeleton(file: Document, model?: Node): Map<string, Node> {
  const bones = Object.values(createSkeleton());
  const nodes = new Map<string, Node>();
  const inverses = bones.flatMap((bone) => bone.matrixWorld.clone().invert().toArray().map(tidy));
  const skin = file.createSkin("knight");
  skin.setInverseBindMatrices(store(file, "MAT4", new Float32Array(inverses)));
  for (const { name, parent, position, quaternion } of bones) {
    const node = file
      .createNode(name)
      .setTranslation([tidy(position.x), tidy(position.y), tidy(position.z)])
      .setRotation([tidy(quaternion.x), tidy(quaternion.y), tidy(quaternion.z), tidy(quaternion.w)]);
    (nodes.get(parent?.name ?? "") ?? file.getRoot().listScenes()[0]).addChild(node);
    nodes.set(name, node);
    skin.addJoint(node);
  }
  model?.setSkin(skin);
  return nodes;
}

function addClip(
  file: Document,
  nodes: Map<string, Node>,
  { name, seconds, rate, pose, stride }: Clip,
): void {
  const times = Array.from({ length: seconds * rate + 1 }, (_, key) => key / rate);
  const frames = times.map((time) => {
    const bones = createSkeleton();
    applyPose(bones, pose(time / seconds));
    return bones;
  });
  const animation = file.createAnimation(name);
  const input = store(file, "SCALAR", new Float32Array(times));
  const addTrack = (bone: string, path: "translation" | "rotation", values: number[]): void => {
    const output = store(file, path === "rotation" ? "VEC4" : "VEC3", new Float32Array(values.map(tidy)));
    const sampler = file.createAnimationSampler().setInput(input).setOutput(output);
    const channel = file.createAnimationChannel().setSampler(sampler).setTargetPath(path);
    animation.addSampler(sampler).addChannel(channel.setTargetNode(nodes.get(bone) ?? null));
  };
  const places = frames.flatMap(({ hips }) => hips.position.toArray());
  addTrack("hips", "translation", places);
  if (stride !== undefined) {
    addTrack(
      "root",
      "translation",
      times.flatMap((time) => [0, 0, (stride * time) / seconds]),
    );
  }
  for (const bone of BONE_NAMES.filter((bone) => bone !== "root" && !bone.startsWith("handslot"))) {
    const turns = frames.flatMap((bones): number[] => bones[bone].quaternion.toArray());
    addTrack(bone, "rotation", turns);
  }
}

/** The bytes of each file, by its name. */
export async function knightModels(): Promise<Record<string, Uint8Array>> {
  const knight = new Document();
  const nodes = addSkeleton(knight, addModel(knight, "knight", knightParts()));
  for (const clip of CLIPS) {
    addClip(knight, nodes, clip);
  }
  const sword = new Document();
  addModel(sword, "sword", swordParts());
  const moves = new Document();
  moves.getRoot().setDefaultScene(moves.createScene("knight"));
  const joints = addSkeleton(moves);
  for (const clip of MOVES) {
    addClip(moves, joints, clip);
  }
  const io = new NodeIO();
  return {
    "knight.glb": await io.writeBinary(knight),
    "sword.glb": await io.writeBinary(sword),
    "moves.glb": await io.writeBinary(moves),
  };
}
