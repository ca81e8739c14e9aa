import { refuse, whole } from "../base/arguments.js";
import type { Poser } from "./kernel/poser.js";
import type { SkinnedVertices } from "./kernel/skinner.js";
import type { RigData } from "./rig-data.js";

/** An upright box in world space. */
export interface RigBounds {
  /** The least x, y and z. */
  readonly min: readonly [number, number, number];
  /** The greatest x, y and z. */
  readonly max: readonly [number, number, number];
}

/**
 * Checks a mesh's index, and gives the arrays that are to hold its vertices: `into`, or new ones.
 * @internal
 */
export function verticesFor(
  { meshes }: RigData,
  mesh: number,
  into: SkinnedVertices | undefined,
): SkinnedVertices {
  if (meshes.length === 0) {
    refuse("the mesh", "one of the rig's, and it has none", mesh);
  }
  const { length } = meshes[whole(mesh, "the mesh", 0, meshes.length - 1)].positions;
  if (into !== undefined && !(hasFloats(into?.positions, length) && hasFloats(into.normals, length))) {
    refuse("into", `positions and normals, each a Float32Array of ${length} numbers`, into);
  }
  return into ?? { positions: new Float32Array(length), normals: new Float32Array(length) };
}

function hasFloats(floats: unknown, length: number): boolean {
  return floats instanceof Float32Array && floats.length === length;
}

/**
 * The box around the vertices of the pose that the poser last ran.
 * @internal
 */
export function boundsOfPose(poser: Poser): RigBounds {
  const box = emptyBox();
  const { meshes } = poser.rig;
  const longest = meshes.reduce((most, { positions }) => Math.max(most, positions.length), 0);
  const scratch = { positions: new Float32Array(longest), normals: new Float32Array(longest) };
  for (const [index, { positions }] of meshes.entries()) {
    poser.skin(index, scratch);
    include(box, scratch.positions.subarray(0, positions.length), 0, 3);
  }
  return box;
}

/**
 * The box around the origins of some matrices.
 * @internal
 */
export function boundsOfPlaces(matrices: ArrayLike<number>): RigBounds {
  return include(emptyBox(), matrices, 12, 16);
}

type Box = Record<"min" | "max", [number, number, number]>;

function emptyBox(): Box {
  return { min: [Infinity, Infinity, Infinity], max: [-Infinity, -Infinity, -Infinity] };
}

function include(box: Box, points: ArrayLike<number>, first: number, stride: number): Box {
  const { min, max } = box;
  for (let axis = 0; axis < 3; axis++) {
    for (let at = first + axis; at < points.length; at += stride) {
      min[axis] = Math.min(min[axis], points[at]);
      max[axis] = Math.max(max[axis], points[at]);
    }
  }
  return box;
}
