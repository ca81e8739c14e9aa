import type { Point } from "../../base/geometry.js";
import type { Picture } from "../../draw/picture.js";
import { type Mesh, OVERHANG_SLACK } from "../../draw/shapes.js";
import { textureBox } from "../../draw/texels.js";
import type { Page } from "./texture-store.js";
import { TriangleCutter } from "./trapezoids.js";

/** The triangles that show a picture from its page, whole or on a mesh. All sprites share them. */
export interface Cutout {
  /** `u, v` for each vertex: from 0 to 1 across and down the page. */
  readonly uvs: Float32Array;
  readonly indices: Int32Array;
  /** For a whole picture, its vertices in its own pixels. */
  readonly corners: Float32Array | undefined;
  /** For each vertex that follows a mesh's own: the three of its triangle, and the weights of the last two. */
  readonly added: Float32Array;
}

/** `origin` is where the corner of the untrimmed picture would be on the page. */
export function cutoutOf(
  picture: Picture,
  mesh: Mesh | undefined,
  page: Page<unknown>,
  origin: Point,
): Cutout {
  const { left, top, right, bottom } = textureBox(picture);
  const { width, height } = page.context.canvas;
  const { texels, indices, added } =
    mesh === undefined
      ? {
          texels: [left, top, right, top, left, bottom, right, bottom],
          indices: [0, 1, 2, 1, 2, 3],
          added: [],
        }
      : trim(mesh, picture);
  return {
    uvs: Float32Array.from(texels, (at, index) =>
      index & 1 ? (origin.y + at) / height : (origin.x + at) / width,
    ),
    indices: Int32Array.from(indices),
    corners: mesh === undefined ? Float32Array.from(texels) : undefined,
    added: Float32Array.from(added),
  };
}

/** Cuts off what a mesh has beyond the stored part of its picture, since other pictures lie there on the page. */
function trim(mesh: Mesh, picture: Picture): Record<"texels" | "indices" | "added", number[]> {
  const box = textureBox(picture);
  const [left, top] = [box.left - OVERHANG_SLACK, box.top - OVERHANG_SLACK];
  const [right, bottom] = [box.right + OVERHANG_SLACK, box.bottom + OVERHANG_SLACK];
  const stored = { top, bottom, topLeft: left, topRight: right, bottomLeft: left, bottomRight: right };
  const texels = Array.from(mesh.uvs, (share, index) => share * (index & 1 ? picture.height : picture.width));
  const isStored = (vertex: number): boolean =>
    texels[2 * vertex] >= left &&
    texels[2 * vertex] <= right &&
    texels[2 * vertex + 1] >= top &&
    texels[2 * vertex + 1] <= bottom;
  const indices: number[] = [];
  const added: number[] = [];
  const cutter = new TriangleCutter();
  for (let at = 0; at < mesh.indices.length; at += 3) {
    const triangle = [...mesh.indices.subarray(at, at + 3)];
    if (triangle.every(isStored)) {
      indices.push(...triangle);
      continue;
    }
    cutter.triangle.set(
      triangle.flatMap((vertex, index) => [
        texels[2 * vertex],
        texels[2 * vertex + 1],
        +(index === 1),
        +(index === 2),
      ]),
    );
    const first = texels.length / 2;
    for (let corner = 0, count = cutter.cut(stored); corner < count; corner++) {
      const [x, y, ...weights] = cutter.corners.subarray(4 * corner, 4 * corner + 4);
      texels.push(x, y);
      added.push(...triangle, ...weights);
      if (corner >= 2) indices.push(first, first + corner - 1, first + corner);
    }
  }
  return { texels, indices, added };
}
