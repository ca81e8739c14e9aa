import { groupBy } from "../../base/group-by.js";
import type { RigMesh } from "../data/meshes.js";
import type { Heap } from "./heap.js";

/** A posed mesh in world space: three numbers of each for every vertex. */
export interface SkinnedVertices {
  /** In the model's units. */
  readonly positions: Float32Array;
  /** Of length 1. They are right under uneven scale too. */
  readonly normals: Float32Array;
}

/** A position and a normal. */
const VERTEX_BYTES = 24;
/** Vertices are skinned this many at a time, into scratch that stays in the fastest cache. */
const CHUNK = 1024;

interface Influence {
  readonly joint: number;
  readonly weight: number;
}

/** The addresses between which a chunk's `Run` records lie. */
interface Chunk {
  readonly firstRun: number;
  readonly runsEnd: number;
}

/**
 * Skins one mesh. A chunk's vertices are kept in the order of its runs, and put back in the mesh's own on the way out.
 * @internal
 */
export class Skinner {
  private readonly chunks: Chunk[] = [];
  private readonly count: number;
  private readonly vertices: number;
  private readonly targets: readonly number[];
  private readonly morphed: number;
  /** The addresses of one chunk's results. */
  private readonly positions: number;
  private readonly normals: number;
  /** Views of those, as long as each chunk, and the memory that they are of. */
  private results: readonly SkinnedVertices[] = [];
  private viewed: Heap["space"] | undefined = undefined;

  constructor(
    private readonly heap: Heap,
    mesh: RigMesh,
    private readonly matrixCount: number,
  ) {
    const order: number[] = [];
    this.count = mesh.positions.length / 3;
    for (let start = 0; start < this.count; start += CHUNK) {
      this.chunks.push(this.writeChunk(mesh, start, order));
    }
    this.vertices = this.writeVertices(mesh, order);
    this.targets = mesh.targets.map((target) => this.writeVertices(target, order));
    this.morphed = heap.allocate(mesh.targets.length > 0 ? this.count * VERTEX_BYTES : 0);
    this.positions = heap.allocate(Math.min(this.count, CHUNK) * 12);
    this.normals = heap.allocate((Math.min(this.count, CHUNK) + 4) * 12);
  }

  /** The numbers are addresses. `normalMatrices` is 0 if the skin matrices serve for normals too. */
  run(matrices: number, normalMatrices: number, morphWeights: number, into: SkinnedVertices): void {
    const { heap, positions, normals } = this;
    const { kernel } = heap.space;
    const vertices = this.morph(morphWeights);
    if (this.viewed !== heap.space) {
      this.viewed = heap.space;
      this.results = this.makeViews();
    }
    const { results } = this;
    for (let chunk = 0; chunk < this.chunks.length; chunk++) {
      const { firstRun, runsEnd } = this.chunks[chunk];
      const first = vertices + chunk * CHUNK * VERTEX_BYTES;
      kernel.skin(firstRun, runsEnd, first, matrices, normalMatrices, positions, normals);
      kernel.normalize(normals, results[chunk].normals.length / 3);
      into.positions.set(results[chunk].positions, chunk * CHUNK * 3);
      into.normals.set(results[chunk].normals, chunk * CHUNK * 3);
    }
  }

  private makeViews(): SkinnedVertices[] {
    return this.chunks.map((_, chunk) => {
      const length = Math.min(this.count - chunk * CHUNK, CHUNK) * 3;
      return {
        positions: this.heap.view(this.positions, length),
        normals: this.heap.view(this.normals, length),
      };
    });
  }

  /** The address of the vertices with their targets added. */
  private morph(weights: number): number {
    const { kernel, floats } = this.heap.space;
    const bytes = this.count * VERTEX_BYTES;
    let vertices = this.vertices;
    for (let target = 0; target < this.targets.length; target++) {
      const weight = floats[(weights >> 2) + target];
      if (weight !== 0) {
        if (vertices !== this.morphed) {
          floats.copyWithin(this.morphed >> 2, vertices >> 2, (vertices + bytes) >> 2);
          vertices = this.morphed;
        }
        kernel.addTarget(vertices, this.targets[target], bytes, weight);
      }
    }
    return vertices;
  }

  /**
   * Adds the chunk's vertices to `order`, run by run. A run has the vertices that the same joints move, so that the
   * kernel fetches those joints' matrices once for all of them.
   */
  private writeChunk(mesh: RigMesh, start: number, order: number[]): Chunk {
    const length = Math.min(CHUNK, this.count - start);
    const influences = Array.from({ length }, (_, vertex) => influencesOf(mesh, start + vertex));
    const byJoints = groupBy(influences.keys(), (vertex) =>
      influences[vertex].map(({ joint }) => joint).join(),
    );
    const jointsOf = (run: number[]): Influence[] => influences[run[0]];
    // Runs with as many joints are neighbours, which keeps the kernel's branches predictable.
    const runs = [...byJoints.values()].sort(
      (first, second) => jointsOf(first).length - jointsOf(second).length,
    );
    const size = runs.reduce((sum, run) => sum + 2 + jointsOf(run).length * (1 + run.length), 0);
    const firstRun = this.heap.allocate(size * 4);
    const { words, floats } = this.heap.space;
    let at = firstRun >> 2;
    for (const run of runs) {
      words[at++] = run.length;
      words[at++] = jointsOf(run).length;
      for (const { joint } of jointsOf(run)) {
        // The mesh's arrays are public, and may have been written to since they were checked.
        words[at++] = Math.min(mesh.firstMatrix + joint, this.matrixCount - 1) * 64;
      }
      for (const vertex of run) {
        words[at++] = vertex * 12;
        let sum = influences[vertex][0].weight;
        for (const { weight } of influences[vertex].slice(1)) {
          sum += weight;
          floats[at++] = weight / sum;
        }
        order.push(start + vertex);
      }
    }
    return { firstRun, runsEnd: at * 4 };
  }

  private writeVertices(
    { positions, normals }: RigMesh["targets"][number],
    order: readonly number[],
  ): number {
    const address = this.heap.allocate(order.length * VERTEX_BYTES);
    const { floats } = this.heap.space;
    order.forEach((vertex, place) => {
      for (let axis = 0; axis < 3; axis++) {
        floats[(address >> 2) + place * 6 + axis] = positions?.[vertex * 3 + axis] ?? 0;
        floats[(address >> 2) + place * 6 + 3 + axis] = normals?.[vertex * 3 + axis] ?? 0;
      }
    });
    return address;
  }
}

/** Those with a weight above 0, by joint. A rigid mesh has the one joint 0. */
function influencesOf({ influences, joints, weights }: RigMesh, vertex: number): Influence[] {
  const used: Influence[] = [];
  for (let at = vertex * influences; at < (vertex + 1) * influences; at++) {
    if (weights[at] > 0) {
      used.push({ joint: joints[at], weight: weights[at] });
    }
  }
  return used.length > 0
    ? used.sort((first, second) => first.joint - second.joint)
    : [{ joint: 0, weight: 1 }];
}
