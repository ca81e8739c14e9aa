import type { Mesh } from "../data/meshes.js";
import type { Heap } from "./heap.js";

/** A position and a normal, a vector each. */
const VERTEX_BYTES = 32;

/** Vertices that have the same number of influences, so that the kernel's loop over them is predictable. */
interface Batch {
  readonly first: number;
  readonly count: number;
  readonly perVertex: number;
  readonly influences: number;
}

/** Skins one mesh. Its vertices are kept in the order of their batches, and put back in the mesh's own on the way out. */
export class Skinner {
  /** The addresses of the latest result. */
  readonly positions: number;
  readonly normals: number;
  private readonly batches: Batch[] = [];
  private readonly vertices: number;
  private readonly targets: readonly number[];
  private readonly morphed: number;
  private readonly bytes: number;

  constructor(
    private readonly heap: Heap,
    mesh: Mesh,
    private readonly matrixCount: number,
  ) {
    const count = mesh.positions.length / 3;
    const byInfluences: number[][] = Array.from({ length: mesh.influences + 2 }, () => []);
    for (let vertex = 0; vertex < count; vertex++) {
      byInfluences[Math.max(usedInfluences(mesh, vertex).length, 1)].push(vertex);
    }
    const order = byInfluences.flat();
    let first = 0;
    byInfluences.forEach((vertices, perVertex) => {
      if (vertices.length > 0) {
        this.batches.push({
          first,
          count: vertices.length,
          perVertex,
          influences: this.writeInfluences(mesh, vertices, perVertex),
        });
        first += vertices.length;
      }
    });
    this.bytes = count * VERTEX_BYTES;
    this.vertices = this.writeVertices(mesh, order);
    this.targets = mesh.targets.map((target) => this.writeVertices(target, order));
    this.morphed = heap.allocate(mesh.targets.length > 0 ? this.bytes : 0);
    this.positions = heap.allocate(count * 12);
    this.normals = heap.allocate((count + 4) * 12);
  }

  /** The arguments are addresses. `normalMatrices` is 0 if the skin matrices serve for normals too. */
  run(matrices: number, normalMatrices: number, morphWeights: number): void {
    const { kernel, floats } = this.heap.space;
    let vertices = this.vertices;
    for (let target = 0; target < this.targets.length; target++) {
      const weight = floats[(morphWeights >> 2) + target];
      if (weight !== 0) {
        if (vertices !== this.morphed) {
          floats.copyWithin(this.morphed >> 2, vertices >> 2, (vertices + this.bytes) >> 2);
          vertices = this.morphed;
        }
        kernel.addTarget(vertices, this.targets[target], this.bytes, weight);
      }
    }
    for (const { first, count, influences, perVertex } of this.batches) {
      kernel.skin(
        vertices + first * VERTEX_BYTES,
        count,
        influences,
        perVertex,
        matrices,
        normalMatrices,
        this.positions,
        this.normals,
      );
    }
    kernel.normalize(this.normals, this.bytes / VERTEX_BYTES);
  }

  private writeVertices({ positions, normals }: Mesh["targets"][number], order: readonly number[]): number {
    const address = this.heap.allocate(order.length * VERTEX_BYTES);
    const { floats } = this.heap.space;
    order.forEach((vertex, place) => {
      for (let axis = 0; axis < 3; axis++) {
        floats[(address >> 2) + place * 8 + axis] = positions?.[vertex * 3 + axis] ?? 0;
        floats[(address >> 2) + place * 8 + 4 + axis] = normals?.[vertex * 3 + axis] ?? 0;
      }
    });
    return address;
  }

  private writeInfluences(mesh: Mesh, vertices: readonly number[], perVertex: number): number {
    const address = this.heap.allocate(vertices.length * (4 + perVertex * 8));
    const { words, floats } = this.heap.space;
    let at = address >> 2;
    for (const vertex of vertices) {
      const used = usedInfluences(mesh, vertex);
      words[at++] = vertex * 12;
      for (let index = 0; index < perVertex; index++) {
        const matrix = mesh.firstMatrix + (used.length > 0 ? mesh.joints[used[index]] : 0);
        // The mesh's arrays are public, and may have been written to since they were checked.
        words[at++] = Math.min(matrix, this.matrixCount - 1) * 64;
        floats[at++] = used.length > 0 ? mesh.weights[used[index]] : 1;
      }
    }
    return address;
  }
}

/** The places in `joints` and `weights` of those that count for a vertex. None for a rigid mesh. */
function usedInfluences({ influences, weights }: Mesh, vertex: number): number[] {
  const used: number[] = [];
  for (let at = vertex * influences; at < (vertex + 1) * influences; at++) {
    if (weights[at] > 0) {
      used.push(at);
    }
  }
  return used;
}
