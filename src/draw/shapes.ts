import { levelFor, type Picture } from "./picture.js";

/** What never changes in a mesh of textured triangles. All that show the mesh share it. */
export interface Mesh {
  /** `u, v` for each vertex: from 0 to 1 across and down the whole, untrimmed picture. */
  readonly uvs: Float32Array;
  /** Three vertices for each triangle, bottom first, in either winding. */
  readonly indices: Int32Array;
  /** Whether a `u` or a `v` lies outside the picture. Nothing shows there. */
  readonly overhangs: boolean;
  /** The indices of a few triangles, evenly spread, which stand for all when a mipmap is chosen. */
  readonly sample: Int32Array;
  /** Twice their area in `u, v`. */
  readonly sampleArea: number;
}

/** In texels: how far past its picture's edge an overhanging mesh still shows, so that rounding cuts nothing off. */
export const OVERHANG_SLACK = 0.01;
const SAMPLED_TRIANGLES = 8;

export function makeMesh(uvList: ArrayLike<number>, indexList: ArrayLike<number>): Mesh {
  const uvs = Float32Array.from(uvList);
  const indices = Int32Array.from(indexList).subarray(0, indexList.length - (indexList.length % 3));
  const count = Math.min(indices.length / 3, SAMPLED_TRIANGLES);
  const sample = new Int32Array(3 * count).map(
    (_, at) => indices[3 * Math.floor((Math.floor(at / 3) * indices.length) / (3 * count)) + (at % 3)],
  );
  const overhangs = uvs.some((share) => share < 0 || share > 1);
  return { uvs, indices, overhangs, sample, sampleArea: areaOf(sample, uvs, 0) };
}

/**
 * The mipmap level of a mesh whose `sample` has twice this area on the canvas. There is one for the whole mesh, so that no
 * seam shows between triangles.
 */
export function levelOfMesh({ sampleArea }: Mesh, { width, height }: Picture, pixels: number): number {
  return pixels > 0 ? levelFor(Math.sqrt((sampleArea * width * height) / pixels)) : 0;
}

/** Twice the area of some triangles, whose `x, y` pairs start at `points[from]`. */
export function areaOf(indices: Int32Array, points: Float32Array, from: number): number {
  let area = 0;
  for (let at = 0; at < indices.length; at += 3) {
    const p = from + 2 * indices[at];
    const q = from + 2 * indices[at + 1];
    const r = from + 2 * indices[at + 2];
    area += Math.abs(
      (points[q] - points[p]) * (points[r + 1] - points[p + 1]) -
        (points[q + 1] - points[p + 1]) * (points[r] - points[p]),
    );
  }
  return area;
}
