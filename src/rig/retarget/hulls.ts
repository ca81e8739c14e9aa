import { vec3 } from "gl-matrix";
import type { RigMesh } from "../data/meshes.js";
import { product } from "../data/transforms.js";
import type { Hierarchy } from "./hierarchy.js";
import type { Point, Pose } from "./pose.js";
import { minus, ORIGIN, plus, type Vector } from "./vectors.js";

/** A vertex, as the points that each of its joints takes it to, with their weights. */
export type Vertex = readonly (Point & { readonly weight: number })[];

export function vertexAt(pose: Pose, vertex: Vertex): Vector {
  return vertex.reduce((sum, point) => plus(sum, pose.at(point), point.weight), ORIGIN);
}

/** For each bone, the outermost of the vertices that mainly follow it, in 26 directions. They stand for its flesh. */
export function hullsOf({ rig, positions }: Hierarchy): Vertex[][] {
  const { palette, skeleton, meshes } = rig;
  const matrices = palette.bones.map((bone, at) =>
    product(skeleton.restWorlds[bone], palette.inverseBinds[at]),
  );
  const steps = [-1, 0, 1];
  const directions = steps.flatMap((x) => steps.flatMap((y) => steps.map((z) => [x, y, z]))).toSpliced(13, 1);
  const found: { reach: number; mesh: RigMesh; vertex: number }[][] = skeleton.bones.map(() => []);
  const placeOf = (mesh: RigMesh, vertex: number, matrix: number): Vector =>
    vec3.transformMat4([], mesh.positions.subarray(vertex * 3, vertex * 3 + 3), matrices[matrix]) as Vector;
  for (const mesh of meshes) {
    const { influences, joints, weights, firstMatrix } = mesh;
    for (let vertex = 0; vertex < mesh.positions.length / 3; vertex++) {
      let heaviest = vertex * influences;
      for (let at = heaviest + 1; at < (vertex + 1) * influences; at++) {
        heaviest = weights[at] > weights[heaviest] ? at : heaviest;
      }
      const matrix = firstMatrix + (joints[heaviest] ?? 0);
      const [place, hull] = [placeOf(mesh, vertex, matrix), found[palette.bones[matrix]]];
      for (let side = 0; side < directions.length; side++) {
        const reach = vec3.dot(place, directions[side]);
        if (!(reach <= hull[side]?.reach)) hull[side] = { reach, mesh, vertex };
      }
    }
  }
  return found.map((hull) =>
    hull
      .filter(
        ({ mesh, vertex }, at) =>
          hull.findIndex((other) => other.mesh === mesh && other.vertex === vertex) === at,
      )
      .map(({ mesh, vertex }) =>
        Array.from({ length: mesh.influences || 1 }, (_, influence) => {
          const at = vertex * mesh.influences + influence;
          const matrix = mesh.firstMatrix + (mesh.joints[at] ?? 0);
          const bone = palette.bones[matrix];
          return {
            bone,
            offset: minus(placeOf(mesh, vertex, matrix), positions[bone]),
            weight: mesh.weights[at] ?? 1,
          };
        }).filter(({ weight }) => weight > 0),
      ),
  );
}
