import type { RigMesh } from "../data/meshes.js";

/** Vertices that the same joints move, so that the kernel fetches those joints' matrices once for all of them. */
export interface VertexRun {
  /** In rising order. A rigid mesh has the one joint 0. */
  readonly joints: readonly number[];
  readonly vertices: number[];
  /** For each vertex in turn, one above 0 for each of the joints. */
  readonly weights: number[];
}

/** The vertices from `start` up to `end`. Runs with as many joints are neighbours, which keeps the kernel's branches predictable. */
export function runsOf(mesh: RigMesh, start: number, end: number): VertexRun[] {
  const runs = new Map<string, VertexRun>();
  for (let vertex = start; vertex < end; vertex++) {
    const used = usedInfluences(mesh, vertex);
    const joints = used.length > 0 ? used.map((at) => mesh.joints[at]) : [0];
    const key = joints.join();
    let run = runs.get(key);
    if (run === undefined) {
      run = { joints, vertices: [], weights: [] };
      runs.set(key, run);
    }
    run.vertices.push(vertex);
    run.weights.push(...(used.length > 0 ? used.map((at) => mesh.weights[at]) : [1]));
  }
  return [...runs.values()].sort((first, second) => first.joints.length - second.joints.length);
}

/** The places in `joints` and `weights` of those that count for a vertex, by joint. None for a rigid mesh. */
function usedInfluences({ influences, joints, weights }: RigMesh, vertex: number): number[] {
  const used: number[] = [];
  for (let at = vertex * influences; at < (vertex + 1) * influences; at++) {
    if (weights[at] > 0) {
      used.push(at);
    }
  }
  return used.sort((first, second) => joints[first] - joints[second]);
}
