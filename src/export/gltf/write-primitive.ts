import { vec3 } from "gl-matrix";
import { clamp } from "../../base/geometry.js";
import type { RigMesh } from "../../rig/data/meshes.js";
import { type GlbBuilder, unlessEmpty } from "./glb-builder.js";

/** `targetCount` is that of the whole glTF mesh, which each of its primitives must have. */
export function writePrimitive(
  builder: GlbBuilder,
  mesh: RigMesh,
  targetCount: number,
  material: number,
): object {
  const { positions, indices, colors, isFlat } = mesh;
  const vectors = (numbers: Float32Array, hasBounds = false): number =>
    builder.addAccessor(numbers, "VEC3", "vertices", hasBounds);
  const attributes: Record<string, number | undefined> = {
    POSITION: vectors(positions, true),
    NORMAL: isFlat ? undefined : vectors(unitNormals(mesh.normals)),
    COLOR_0:
      colors &&
      builder.addAccessor(
        colors.map((part) => clamp(part, 0, 1)),
        "VEC4",
        "vertices",
      ),
  };
  for (const [set, uvs] of [mesh.uvs, mesh.emissiveUvs].filter((each) => each !== undefined).entries()) {
    attributes[`TEXCOORD_${set}`] = builder.addAccessor(uvs, "VEC2", "vertices");
  }
  for (const [set, { joints, weights }] of influenceSets(mesh).entries()) {
    attributes[`JOINTS_${set}`] = builder.addAccessor(joints, "VEC4", "vertices");
    attributes[`WEIGHTS_${set}`] = builder.addAccessor(weights, "VEC4", "vertices");
  }
  let zeros: number | undefined;
  const offsets = (numbers: Float32Array | undefined, hasBounds: boolean): number => {
    if (numbers !== undefined) return vectors(numbers, hasBounds);
    zeros ??= vectors(new Float32Array(positions.length), true);
    return zeros;
  };
  const hasNormals = !isFlat && mesh.targets.some(({ normals }) => normals !== undefined);
  const targets = Array.from({ length: targetCount }, (_, target) => ({
    POSITION: offsets(mesh.targets[target]?.positions, true),
    NORMAL: hasNormals ? offsets(mesh.targets[target]?.normals, false) : undefined,
  }));
  const corners = positions.length / 3 < 0xffff ? Uint16Array.from(indices) : indices;
  return {
    attributes,
    indices: builder.addAccessor(corners, "SCALAR", "indices"),
    material,
    targets: unlessEmpty(targets),
  };
}

function unitNormals(given: Float32Array): Float32Array {
  const normals = given.slice();
  for (let at = 0; at < normals.length; at += 3) {
    const normal = normals.subarray(at, at + 3);
    vec3.normalize(normal, vec3.length(normal) > 0 ? normal : [0, 1, 0]);
  }
  return normals;
}

/** Sets of four, heaviest first, since many engines read only one. No vertex may name a joint twice. */
function influenceSets({
  positions,
  influences,
  joints,
  weights,
}: RigMesh): { joints: Uint16Array; weights: Float32Array }[] {
  const count = influences > 0 ? positions.length / 3 : 0;
  const sets: { joints: Uint16Array; weights: Float32Array }[] = [];
  for (let vertex = 0; vertex < count; vertex++) {
    const sums = new Map<number, number>();
    for (let at = vertex * influences; at < (vertex + 1) * influences; at++) {
      if (weights[at] > 0) sums.set(joints[at], (sums.get(joints[at]) ?? 0) + weights[at]);
    }
    for (const [rank, [joint, weight]] of [...sums].sort((first, second) => second[1] - first[1]).entries()) {
      sets[rank >> 2] ??= { joints: new Uint16Array(count * 4), weights: new Float32Array(count * 4) };
      sets[rank >> 2].joints[vertex * 4 + (rank % 4)] = joint;
      sets[rank >> 2].weights[vertex * 4 + (rank % 4)] = Math.min(weight, 1);
    }
  }
  return sets;
}
