import type { Numbers } from "../../rig/data/spec.js";
import type { Layer, Polygons } from "./polygons.js";

/** A corner is compared with this many vertices of its point, so that the tip of a huge fan takes linear time. */
const MOST_COMPARED = 16;

/** Makes vertices of corners. Those that have the same point and the same values share one. */
export class Welder {
  /** The latest vertex of each point, plus 1. */
  private readonly latest: Int32Array;

  constructor(private readonly polygons: Polygons) {
    this.latest = new Int32Array(polygons.pointCount);
  }

  /** Gives the vertices of the triangles, and a corner and the point of each vertex. */
  weld(
    triangles: readonly number[],
    layers: readonly Layer[],
  ): { indices: Uint32Array; corners: Int32Array; points: Int32Array } {
    const { latest } = this;
    const { pointOf } = this.polygons;
    const indices = new Uint32Array(triangles.length);
    const [corners, earlier] = [new Int32Array(triangles.length), new Int32Array(triangles.length)];
    let count = 0;
    for (let at = 0; at < triangles.length; at++) {
      const corner = triangles[at];
      let vertex = latest[pointOf[corner]] - 1;
      for (let tries = 1; vertex >= 0 && !agree(layers, corner, corners[vertex]); tries++) {
        vertex = tries < MOST_COMPARED ? earlier[vertex] : -1;
      }
      if (vertex < 0) {
        vertex = count++;
        corners[vertex] = corner;
        earlier[vertex] = latest[pointOf[corner]] - 1;
        latest[pointOf[corner]] = count;
      }
      indices[at] = vertex;
    }
    const points = new Int32Array(count);
    for (let vertex = 0; vertex < count; vertex++) {
      points[vertex] = pointOf[corners[vertex]];
      latest[points[vertex]] = 0;
    }
    return { indices, corners: corners.subarray(0, count), points };
  }
}

function agree(layers: readonly Layer[], first: number, second: number): boolean {
  for (const { values, width, offsets } of layers) {
    for (let part = 0; part < width; part++) {
      if (values[offsets[first] + part] !== values[offsets[second] + part]) {
        return false;
      }
    }
  }
  return true;
}

/** The `width` numbers of each of `items`. They start at its offset, or else at its own multiple of the width. */
export function gather(
  values: Numbers,
  width: number,
  items: Int32Array,
  offsets?: Int32Array,
): Float32Array {
  const gathered = new Float32Array(items.length * width);
  for (let item = 0; item < items.length; item++) {
    const offset = offsets === undefined ? items[item] * width : offsets[items[item]];
    for (let part = 0; part < width; part++) {
      gathered[item * width + part] = values[offset + part];
    }
  }
  return gathered;
}

/** Multiplies vectors by a 4×4 matrix, in place. `w` is 1 for positions, and 0 for offsets. */
export function transformAll(vectors: Float32Array, matrix: readonly number[], w: 0 | 1): Float32Array {
  for (let at = 0; at < vectors.length; at += 3) {
    const x = vectors[at];
    const y = vectors[at + 1];
    const z = vectors[at + 2];
    for (let row = 0; row < 3; row++) {
      vectors[at + row] = matrix[row] * x + matrix[row + 4] * y + matrix[row + 8] * z + matrix[row + 12] * w;
    }
  }
  return vectors;
}

export function normalizeAll(vectors: Float32Array): Float32Array {
  for (let at = 0; at < vectors.length; at += 3) {
    const length = Math.sqrt(vectors[at] ** 2 + vectors[at + 1] ** 2 + vectors[at + 2] ** 2) || 1;
    for (let part = at; part < at + 3; part++) {
      vectors[part] /= length;
    }
  }
  return vectors;
}
