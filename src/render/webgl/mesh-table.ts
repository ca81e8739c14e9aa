import type { Mesh } from "../../draw/shapes.js";
import { DataTexture, withRoom } from "./data-texture.js";
import type { Device } from "./device.js";

/** Where a mesh's quads are in the table. */
export interface MeshQuads {
  readonly first: number;
  readonly count: number;
}

/** The table is emptied once it holds this many quads, or twice as many as a frame needed. */
const LEAST_LIMIT = 2 ** 15;

/**
 * What never changes in the meshes that were drawn. Each is cut into quads, so that the index buffer of plain items serves
 * for meshes too. A quad is four texels: for each corner `u, v`, the number of its vertex, and whether the mesh overhangs.
 */
export class MeshTable {
  readonly texture: DataTexture;
  private known = new WeakMap<Mesh, MeshQuads>();
  private words: Int32Array = new Int32Array(0);
  private count = 0;
  private uploaded = 0;
  private limit = LEAST_LIMIT;

  constructor(device: Device) {
    this.texture = new DataTexture(device, "meshes");
  }

  /** Call it before `quadsOf`. */
  begin(): void {
    if (this.count > this.limit) {
      this.known = new WeakMap();
      this.count = this.uploaded = 0;
    }
  }

  quadsOf(mesh: Mesh): MeshQuads {
    return this.known.get(mesh) ?? this.add(mesh);
  }

  /** Call it before drawing. */
  upload(): void {
    if (this.count > this.uploaded) {
      this.limit = this.uploaded === 0 ? Math.max(2 * this.count, LEAST_LIMIT) : this.limit;
      this.texture.upload(this.words, 4 * this.count, 4 * this.uploaded);
      this.uploaded = this.count;
    }
  }

  private add(mesh: Mesh): MeshQuads {
    const { uvs, overhangs } = mesh;
    const corners = cornersOf(mesh);
    const quads = { first: this.count, count: corners.length / 4 };
    this.count += quads.count;
    this.words = withRoom(this.words, 16 * this.count);
    const texels = corners.flatMap((vertex) => [
      uvs[2 * vertex],
      uvs[2 * vertex + 1],
      vertex,
      Number(overhangs),
    ]);
    new Float32Array(this.words.buffer).set(texels, 16 * quads.first);
    this.known.set(mesh, quads);
    return quads;
  }
}

/** Two triangles in a row make a quad if they share an edge. Any other gets a second half with no area. */
function cornersOf({ indices }: Mesh): number[] {
  const corners: number[] = [];
  for (let at = 0; at < indices.length; at += 3) {
    const own = [...indices.subarray(at, at + 3)];
    const next = [...indices.subarray(at + 3, at + 6)];
    const shared = own.filter((vertex) => next.includes(vertex));
    const beyond = next.filter((vertex) => !own.includes(vertex));
    if (shared.length === 2 && shared[0] !== shared[1] && beyond.length === 1) {
      corners.push(...own.filter((vertex) => !shared.includes(vertex)), ...shared, ...beyond);
      at += 3;
    } else {
      corners.push(...own, own[2]);
    }
  }
  return corners;
}
