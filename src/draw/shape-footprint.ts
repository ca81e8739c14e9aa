import type { Box } from "./dirty-rects.js";
import type { DrawList } from "./draw-list.js";
import { EVERYWHERE, FARTHEST_ORIGIN, Footprint, LONGEST_NUDGE, Sampling } from "./footprint.js";
import { Mask } from "./mask.js";
import { type ShapeTable, shapesOf } from "./shape-table.js";
import { maskAt, meshAt, polygonsAt, verticesAt } from "./shaped-items.js";
import { levelOfMesh, type Mesh } from "./shapes.js";
import { Spans } from "./spans.js";

const NO_VERTICES = new Float64Array(0);

/** Whether the item that was measured has a mesh or a mask. */
export function isCutOut(footprint: Footprint): footprint is ShapeFootprint {
  return footprint instanceof ShapeFootprint && (footprint.mesh ?? footprint.mask) !== undefined;
}

/** A `Footprint` that also knows meshes and masks. */
export class ShapeFootprint extends Footprint {
  mesh: Mesh | undefined;
  /** The mesh's `x, y` pairs on the canvas. */
  vertices = NO_VERTICES;
  /** After `map` of a mesh: where the triangle's corners are in `vertices`. */
  p = 0;
  q = 0;
  r = 0;
  /** On the canvas. */
  mask: Mask | undefined;
  private meshBox: Box = this;
  /** Neighbours often share a mask. */
  private latest: { list: DrawList; edition: number; row: number; mask: Mask } | undefined;

  readonly spans = new Spans();

  override map(part: number): boolean {
    return this.mesh === undefined ? super.map(part) : this.mapTriangle(this.mesh, part);
  }

  override covers(x: number, y: number): boolean {
    return this.holds(x, y) && this.spans.find(this, y, x, x + 1) > 0;
  }

  protected override measureItem(list: DrawList, index: number): boolean {
    this.parts = 1;
    this.mesh = undefined;
    this.mask = undefined;
    this.isPlain = list.shapeAt(index) === 0;
    return this.isPlain ? super.measureItem(list, index) : this.measureShape(list, index);
  }

  private measureShape(list: DrawList, index: number): boolean {
    const mask = this.maskOf(list, index);
    this.mask = mask;
    this.mesh = meshAt(list, index);
    const shows =
      (this.mesh === undefined
        ? super.measureItem(list, index)
        : this.measureMesh(this.mesh, shapesOf(list), verticesAt(list, index))) &&
      (mask === undefined || this.narrow(mask.left, mask.top, mask.right, mask.bottom));
    this.meshBox = { left: this.left, top: this.top, right: this.right, bottom: this.bottom };
    return shows;
  }

  private maskOf(list: DrawList, index: number): Mask | undefined {
    const { latest } = this;
    const { edition } = shapesOf(list);
    const row = maskAt(list, index);
    if (row !== 0 && !(latest?.row === row && latest.list === list && latest.edition === edition)) {
      this.latest = { list, edition, row, mask: new Mask(polygonsAt(list, index)) };
    }
    return row === 0 ? undefined : this.latest?.mask;
  }

  private measureMesh(mesh: Mesh, shapes: ShapeTable, from: number): boolean {
    const points = shapes.floats;
    const { length } = mesh.uvs;
    if (length > this.vertices.length) {
      this.vertices = new Float64Array(2 * length);
    }
    const { a, b, c, d, e, f, vertices } = this;
    let left = Infinity;
    let top = Infinity;
    let right = -Infinity;
    let bottom = -Infinity;
    for (let at = 0; at < length; at += 2) {
      const x = a * points[from + at] + c * points[from + at + 1] + e;
      const y = b * points[from + at] + d * points[from + at + 1] + f;
      vertices[at] = x;
      vertices[at + 1] = y;
      left = Math.min(left, x);
      top = Math.min(top, y);
      right = Math.max(right, x);
      bottom = Math.max(bottom, y);
    }
    const level = levelOfMesh(mesh, this.picture, shapes.areaAt(from / 4 - 1) * Math.abs(a * d - b * c));
    this.parts = mesh.indices.length / 3;
    this.reduce(level, level);
    this.setBox(EVERYWHERE);
    return this.narrow(left, top, right, bottom);
  }

  private mapTriangle({ uvs, indices }: Mesh, part: number): boolean {
    const { vertices, width, height } = this;
    const p = 2 * indices[3 * part];
    const q = 2 * indices[3 * part + 1];
    const r = 2 * indices[3 * part + 2];
    const px = vertices[p];
    const py = vertices[p + 1];
    this.setBox(this.meshBox);
    const shows = this.narrow(
      Math.min(px, vertices[q], vertices[r]),
      Math.min(py, vertices[q + 1], vertices[r + 1]),
      Math.max(px, vertices[q], vertices[r]),
      Math.max(py, vertices[q + 1], vertices[r + 1]),
    );
    // The edges from `p` to `q` and to `r`, on the canvas and in the picture.
    const qx = vertices[q] - px;
    const qy = vertices[q + 1] - py;
    const rx = vertices[r] - px;
    const ry = vertices[r + 1] - py;
    const qu = (uvs[q] - uvs[p]) * width;
    const qv = (uvs[q + 1] - uvs[p + 1]) * height;
    const ru = (uvs[r] - uvs[p]) * width;
    const rv = (uvs[r + 1] - uvs[p + 1]) * height;
    const area = qx * ry - qy * rx;
    if (!(shows && Math.abs(area) > 1e-9)) {
      return false;
    }
    this.p = p;
    this.q = q;
    this.r = r;
    this.sampling = this.picture.smooth ? Sampling.Linear : Sampling.Nearest;
    this.uPerX = Math.fround((qu * ry - ru * qy) / area);
    this.vPerX = Math.fround((qv * ry - rv * qy) / area);
    this.uPerY = Math.fround((ru * qx - qu * rx) / area);
    this.vPerY = Math.fround((rv * qx - qv * rx) / area);
    this.originX = Math.max(this.left, FARTHEST_ORIGIN);
    this.originY = Math.max(this.top, FARTHEST_ORIGIN);
    const x = this.originX + 0.5 - px;
    const y = this.originY + 0.5 - py;
    const shift = this.picture.smooth ? -0.5 : LONGEST_NUDGE;
    this.u = Math.fround(uvs[p] * width + x * this.uPerX + y * this.uPerY + shift);
    this.v = Math.fround(uvs[p + 1] * height + x * this.vPerX + y * this.vPerY + shift);
    this.pixelsPerU = this.pixelsPerV = 1;
    return true;
  }
}
