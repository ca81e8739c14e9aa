import { knownOptions, refuse } from "../../base/arguments.js";
import { throwIfAborted } from "../../base/errors.js";
import { groupBy } from "../../base/group-by.js";
import { RigData } from "../../rig/rig-data.js";
import { GlbBuilder, unlessEmpty } from "./glb-builder.js";
import { writeClip } from "./write-clip.js";
import { MaterialWriter } from "./write-materials.js";
import { writePrimitive } from "./write-primitive.js";

/** Options of `toGlb`. */
export interface ToGlbOptions {
  /** Ends the work, with the error "aborted". */
  readonly signal?: AbortSignal;
}

interface Node {
  readonly name?: string;
  readonly parent: number;
  readonly translation?: readonly number[];
  readonly rotation?: readonly number[];
  readonly scale?: readonly number[];
  mesh?: number;
  skin?: number;
}

/**
 * A rig as one GLB file, with its skins, morph targets, materials, textures and clips. Each bone is the node of the
 * same index. The same rig always gives the same bytes.
 *
 * @example const blob = new Blob([await toGlb(knight)], { type: "model/gltf-binary" });
 */
export async function toGlb(rig: RigData, options: ToGlbOptions = {}): Promise<Uint8Array<ArrayBuffer>> {
  if (!(rig instanceof RigData)) {
    refuse("the rig", "a RigData", rig);
  }
  knownOptions(options, ["signal"]);
  const builder = new GlbBuilder();
  const nodes: Node[] = rig.bones.map(({ name, parent, translation, rotation, scale }) => {
    return { name: name || undefined, parent, translation, rotation, scale };
  });
  const skins = writeSkins(builder, rig, nodes);
  const meshNodes = await writeMeshes(builder, rig, nodes, skins);
  for (const clip of rig.clips) {
    throwIfAborted(options.signal);
    writeClip(builder, clip, rig.skeleton, meshNodes);
  }
  const children = groupBy(nodes.keys(), (node) => nodes[node].parent);
  for (const [index, node] of nodes.entries()) {
    builder.add("nodes", { ...node, parent: undefined, children: children.get(index) });
  }
  throwIfAborted(options.signal);
  const roots = children.get(-1) ?? [];
  // A skin's joints must have one root, and a clip needs a node to hold.
  const needsRoot = hasSplitSkin(rig) || (nodes.length === 0 && rig.clips.length > 0);
  return builder.encode(needsRoot ? [builder.add("nodes", { children: unlessEmpty(roots) })] : roots);
}

function hasSplitSkin({ skins, bones, skeleton }: RigData): boolean {
  const roots: number[] = [];
  for (const bone of skeleton.order) roots[bone] = roots[bones[bone].parent] ?? bone;
  return skins.some(({ joints }) => joints.some((joint) => roots[joint] !== roots[joints[0]]));
}

/** Gives each skin's index in the file. A bone that is in one skin twice gets a child to stand for it. */
function writeSkins(builder: GlbBuilder, { skins, palette }: RigData, nodes: Node[]): (number | undefined)[] {
  return skins.map(({ joints: bones, firstMatrix }) => {
    if (bones.length === 0) {
      return undefined;
    }
    const seen = new Set<number>();
    const joints = bones.map((bone) => {
      const joint = seen.has(bone) ? nodes.push({ parent: bone }) - 1 : bone;
      seen.add(bone);
      return joint;
    });
    const matrices = Float32Array.from(
      palette.inverseBinds.slice(firstMatrix, firstMatrix + bones.length).flat(),
    );
    return builder.add("skins", { joints, inverseBindMatrices: builder.addAccessor(matrices, "MAT4") });
  });
}

/** A node has one skin or none, so a bone whose meshes differ in that gets children. Gives the nodes that have morph targets. */
async function writeMeshes(
  builder: GlbBuilder,
  rig: RigData,
  nodes: Node[],
  skins: readonly (number | undefined)[],
): Promise<Map<number, number[]>> {
  const materials = new MaterialWriter(builder);
  const meshNodes = new Map<number, number[]>();
  const shown = rig.meshes.filter(({ indices }) => indices.length > 0);
  for (const meshes of groupBy(shown, ({ bone, skin }) => `${bone} ${skin}`).values()) {
    const { name, bone, skin = -1 } = meshes[0];
    const weights = rig.bones[bone].morphWeights;
    const primitives: object[] = [];
    for (const mesh of meshes) {
      primitives.push(writePrimitive(builder, mesh, weights.length, await materials.write(mesh)));
    }
    const node = nodes[bone].mesh === undefined ? bone : nodes.push({ parent: bone }) - 1;
    nodes[node].mesh = builder.add("meshes", {
      name: name || undefined,
      primitives,
      weights: unlessEmpty(weights),
    });
    nodes[node].skin = skins[skin];
    if (weights.length > 0) {
      meshNodes.set(bone, [...(meshNodes.get(bone) ?? []), node]);
    }
  }
  return meshNodes;
}
