import { CelworkError, plural, throwFaults, throwIfAborted } from "../../base/errors.js";
import type { SourceFile } from "../../loader/source-file.js";
import type { Scope } from "../../model/scope.js";
import { RIG_LIMITS } from "../../rig/data/checks.js";
import { mergeInstances } from "../../rig/data/instances.js";
import type { BoneSpec, MeshSpec, RigSpec, SkinSpec } from "../../rig/data/spec.js";
import { identity } from "../../rig/data/transforms.js";
import type { RigData } from "../../rig/rig-data.js";
import { buildRig } from "../model/build-rig.js";
import { AccessorReader } from "./accessor-reader.js";
import { type GltfFormat, openContainer } from "./container.js";
import { readClips } from "./read-clips.js";
import { readInstances } from "./read-instances.js";
import { readMaterials } from "./read-materials.js";
import { type MeshContext, readPrimitive } from "./read-primitive.js";
import { checkSizes, readBufferViews } from "./resources.js";
import type { Gltf } from "./schema.js";
import { checkExtensions, findParents, findShownNodes } from "./structure.js";
import { unpackDraco } from "./unpack-draco.js";
import { isVrm, withVrm } from "./vrm.js";

/** Where in the file each mesh of the rig's spec came from, by its place in the spec. */
type Origins = Map<string, string>;

/** Reads in stages: the JSON, the buffers, and the numbers in them. Each stage reports all of its faults. */
export async function readGltf(file: SourceFile, format: GltfFormat): Promise<RigData> {
  const { scope } = file;
  const { gltf, binary } = await openContainer(file, format);
  checkExtensions(gltf, scope);
  checkSizes(gltf, scope);
  const parents = findParents(gltf, scope);
  throwFaults(scope.faults);

  const views = await readBufferViews(gltf, binary, file);
  const accessors = new AccessorReader(gltf, views, await unpackDraco(gltf, views, file), scope);
  const surfaces = await readMaterials(gltf, views, file);
  throwIfAborted(file.options.signal);

  const origins: Origins = new Map();
  const trackSamplers: number[][] = [];
  const bones = readBones(gltf, parents, scope);
  const spec: RigSpec = {
    bones,
    skins: gltf.skins.map((skin, index) => readSkin(skin, accessors, scope.at("skins", index))),
    meshes: readMeshes({ gltf, accessors, surfaces }, origins, scope),
    clips: readClips(gltf, { accessors, bones, trackSamplers }, scope),
  };
  throwFaults(scope.faults);
  const [whole, kind] = isVrm(gltf) ? [withVrm(spec, gltf, scope), "vrm"] : [spec, format];
  return buildRig(whole, kind, file, (place) => locate(place, origins, trackSamplers));
}

function readBones(gltf: Gltf, parents: readonly number[], root: Scope): BoneSpec[] {
  const targetCounts = gltf.meshes.map(({ primitives }) =>
    primitives.reduce((most, { targets }) => Math.max(most, targets.length), 0),
  );
  return gltf.nodes.map(({ name, matrix, translation, rotation, scale, mesh = -1, weights }, index) => {
    const place = root.at("nodes", index);
    const hasParts = (translation ?? rotation ?? scale) !== undefined;
    const usesMatrix = matrix !== undefined && !(hasParts && String(matrix) === String(identity()));
    if (usesMatrix && hasParts) {
      place.warn("has a matrix as well as translation, rotation or scale; the matrix is used");
    }
    const defaults = weights ?? gltf.meshes[mesh]?.weights;
    return {
      name,
      parent: parents[index],
      ...(usesMatrix ? { matrix } : { translation, rotation, scale }),
      morphWeights: Array.from({ length: targetCounts[mesh] ?? 0 }, (_, target) => defaults?.[target] ?? 0),
    };
  });
}

function readSkin(
  { joints, inverseBindMatrices: index }: Gltf["skins"][number],
  accessors: AccessorReader,
  skin: Scope,
): SkinSpec {
  if (index === undefined) {
    return { joints, inverseBindMatrices: joints.flatMap(identity) };
  }
  const place = skin.at("inverseBindMatrices");
  const matrices = accessors.read(index, place, { types: ["MAT4"] });
  if (matrices !== undefined && matrices.length < joints.length * 16) {
    place.fault(
      `accessors[${index}] has ${plural(matrices.length / 16, "element")}, but the skin has ${plural(joints.length, "joint")}`,
    );
  }
  return { joints, inverseBindMatrices: matrices?.subarray(0, joints.length * 16) };
}

function readMeshes(context: MeshContext, origins: Origins, root: Scope): MeshSpec[] {
  const { gltf, accessors } = context;
  const shown = findShownNodes(gltf);
  const meshes: MeshSpec[] = [];
  let uses = 0;
  for (const [bone, { mesh, skin, name, extensions }] of gltf.nodes.entries()) {
    if (mesh === undefined || !shown.has(bone)) {
      continue;
    }
    const { primitives } = gltf.meshes[mesh];
    uses += primitives.length;
    if (uses > RIG_LIMITS.bones) {
      const reason = `the scene may show at most ${RIG_LIMITS.bones} primitives`;
      throw new CelworkError("limit-exceeded", reason, { place: `nodes[${bone}]` });
    }
    const instancing = root.at("nodes", bone, "extensions", "EXT_mesh_gpu_instancing");
    const given = extensions?.EXT_mesh_gpu_instancing?.attributes;
    const instances = given && readInstances(given, accessors, instancing.at("attributes"));
    for (const [primitive, place] of root.at("meshes", mesh, "primitives").each(primitives)) {
      const spec = readPrimitive(primitive, skin, context, place);
      if (spec === undefined || root.faults.length > 0) {
        continue;
      }
      const single = { ...spec, bone, name: name || gltf.meshes[mesh].name };
      const isInstanced = instances !== undefined && spec.skin === undefined;
      if (isInstanced) {
        accessors.spend(instances.length * numbersIn(single), instancing);
      } else if (instances !== undefined) {
        instancing.warn("a skinned mesh cannot have instances, so it is shown once");
      }
      origins.set(`meshes[${meshes.length}]`, place.place);
      meshes.push(isInstanced ? mergeInstances(single, instances, instancing.place) : single);
    }
  }
  return meshes;
}

/** An upper bound. A vertex has 14, and 6 more for each morph target; an index counts double. */
function numbersIn({ positions, indices = [], targets = [] }: MeshSpec): number {
  return (positions.length / 3) * (14 + 6 * targets.length) + 2 * indices.length;
}

function locate(
  place: string,
  origins: Origins,
  trackSamplers: readonly number[][],
): [part: string, field: string] {
  const [, part = place, index, track, field = ""] =
    /^(\w+\[(\d+)\])(?:\.tracks\[(\d+)\])?\.?(.*)/.exec(place) ?? [];
  const sampler = track ? `.samplers[${trackSamplers[Number(index)][Number(track)]}]` : "";
  const origin =
    origins.get(part) ?? part.replace(/^bones/, "nodes").replace(/^clips/, "animations") + sampler;
  return [
    origin,
    field
      .replace(/^times/, "input")
      .replace(/^values/, "output")
      .replace(/^parent/, ""),
  ];
}
