import type { PackedColor } from "../../base/color.js";
import type { Rect } from "../../base/geometry.js";
import { grown } from "../../base/grown.js";
import { type DrawList, ITEM_WORDS } from "../../draw/draw-list.js";
import { shapesOf } from "../../draw/shape-table.js";
import { darkAt, maskAt, meshAt, polygonsAt, verticesAt } from "../../draw/shaped-items.js";
import type { Affine } from "./affine.js";
import type { Cutout } from "./cutout.js";
import type { PagedPicture } from "./layer.js";
import { type Trapezoid, type TriangleCutter, trapezoidsOf } from "./trapezoids.js";

/** Neighbouring triangles with one page, one blend mode and the same colours. */
export class Run<Frame> {
  next: Run<Frame> | undefined = undefined;
  tint: PackedColor = 0;
  dark: PackedColor = 0;
  firstVertex = 0;
  endVertex = 0;
  firstIndex = 0;
  endIndex = 0;

  /** `shown` is the first of its pictures. */
  constructor(public shown: PagedPicture<Frame>) {}
}

/** The pictures of a list on their pages. */
export interface PagedList<Frame> {
  readonly list: DrawList;
  readonly cutter: TriangleCutter;
  pagedAt(id: number): PagedPicture<Frame>;
}

const NO_TRAPEZOIDS: readonly Trapezoid[] = [];

/** What a sprite with a skeleton shows, as triangles in its own space. It is written over for each pose. */
export class Triangles<Frame> {
  /** The bottom run. */
  first: Run<Frame> | undefined = undefined;
  /** Whether any run has a dark colour. */
  hasDark = false;
  /** `x, y` for each vertex. */
  positions = new Float32Array(0);
  /** As in a `Cutout`. */
  uvs = new Float32Array(0);
  indices = new Int32Array(0);
  private vertexCount = 0;
  private indexCount = 0;
  private isRegrouped = false;
  /** By item: what `uvs` and `indices` were written from, unless that was masked. */
  private readonly cutouts: (Cutout | undefined)[] = [];

  /** Returns false if only the vertices and the colours have changed. The caller is to hold the runs' pages. */
  fill(source: PagedList<Frame>): boolean {
    const { list } = source;
    const { cutouts, hasDark } = this;
    let run: Run<Frame> | undefined;
    let mask = 0;
    let trapezoids = NO_TRAPEZOIDS;
    // Up to the first item that differs from last time, only the positions need writing.
    let isAsBefore = true;
    this.vertexCount = this.indexCount = 0;
    this.isRegrouped = this.hasDark = false;
    for (let item = 0; item < list.count; item++) {
      const shown = source.pagedAt(list.pictureIdAt(item));
      const cutout = shown.cutoutFor(meshAt(list, item));
      const tint = list.colorAt(item);
      const dark = darkAt(list, item);
      if (
        run?.shown.page !== shown.page ||
        run.tint !== tint ||
        run.dark !== dark ||
        run.shown.picture.blend !== shown.picture.blend
      ) {
        run = this.startRun(run, shown);
        run.tint = tint;
        run.dark = dark;
        this.hasDark ||= dark !== 0;
      }
      if (maskAt(list, item) !== mask) {
        mask = maskAt(list, item);
        trapezoids = trapezoidsOf(polygonsAt(list, item));
      }
      isAsBefore &&= mask === 0 && cutouts[item] === cutout;
      cutouts[item] = mask === 0 ? cutout : undefined;
      this.place(list, item, cutout);
      if (mask === 0) this.addWhole(cutout, isAsBefore);
      else this.addMasked(cutout, trapezoids, source.cutter);
    }
    cutouts.length = list.count;
    this.endRun(run);
    this.isRegrouped ||= (run === undefined ? this.first : run.next) !== undefined;
    if (run === undefined) this.first = undefined;
    else run.next = undefined;
    return this.isRegrouped || this.hasDark !== hasDark;
  }

  /** The upright rectangle around them once they are mapped. */
  extent({ a, b, c, d, tx, ty }: Affine): Rect {
    const { positions, vertexCount } = this;
    let left = Infinity;
    let top = Infinity;
    let right = -Infinity;
    let bottom = -Infinity;
    for (let at = 0; at < 2 * vertexCount; at += 2) {
      const x = a * positions[at] + c * positions[at + 1];
      const y = b * positions[at] + d * positions[at + 1];
      if (x < left) left = x;
      if (x > right) right = x;
      if (y < top) top = y;
      if (y > bottom) bottom = y;
    }
    return left <= right
      ? { x: tx + left, y: ty + top, width: right - left, height: bottom - top }
      : { x: tx, y: ty, width: 0, height: 0 };
  }

  private startRun(below: Run<Frame> | undefined, shown: PagedPicture<Frame>): Run<Frame> {
    const old = below === undefined ? this.first : below.next;
    const run = old ?? new Run(shown);
    this.endRun(below);
    this.isRegrouped ||= old?.shown.page !== shown.page || old.shown.picture.blend !== shown.picture.blend;
    if (below === undefined) this.first = run;
    else below.next = run;
    run.shown = shown;
    run.firstVertex = this.vertexCount;
    run.firstIndex = this.indexCount;
    return run;
  }

  private endRun(run: Run<Frame> | undefined): void {
    if (run !== undefined) {
      this.isRegrouped ||= run.endVertex !== this.vertexCount || run.endIndex !== this.indexCount;
      run.endVertex = this.vertexCount;
      run.endIndex = this.indexCount;
    }
  }

  /** Writes an item's positions after those that count so far. */
  private place(list: DrawList, item: number, { uvs, indices, corners, added }: Cutout): void {
    this.reserve(uvs.length >> 1, indices.length);
    const { positions } = this;
    const { floats } = list;
    const points = corners ?? shapesOf(list).floats;
    const a = floats[item * ITEM_WORDS];
    const b = floats[item * ITEM_WORDS + 1];
    const c = floats[item * ITEM_WORDS + 2];
    const d = floats[item * ITEM_WORDS + 3];
    const e = floats[item * ITEM_WORDS + 4];
    const f = floats[item * ITEM_WORDS + 5];
    const start = 2 * this.vertexCount;
    const end = start + uvs.length - 2 * ((added.length / 5) | 0);
    let to = start;
    for (let from = corners === undefined ? verticesAt(list, item) : 0; to < end; from += 2, to += 2) {
      const x = points[from];
      const y = points[from + 1];
      positions[to] = a * x + c * y + e;
      positions[to + 1] = b * x + d * y + f;
    }
    for (let at = 0; at < added.length; at += 5) {
      for (let axis = start; axis < start + 2; axis++) {
        const base = positions[axis + 2 * (added[at] | 0)];
        positions[to++] =
          base +
          (positions[axis + 2 * (added[at + 1] | 0)] - base) * added[at + 3] +
          (positions[axis + 2 * (added[at + 2] | 0)] - base) * added[at + 4];
      }
    }
  }

  private addWhole({ uvs, indices }: Cutout, isWritten: boolean): void {
    if (isWritten) {
      this.indexCount += indices.length;
    } else {
      this.uvs.set(uvs, 2 * this.vertexCount);
      for (let at = 0; at < indices.length; at++) {
        this.addIndex(this.vertexCount + indices[at]);
      }
    }
    this.vertexCount += uvs.length >> 1;
  }

  /** Puts the parts of the placed item that a mask lets through in the place of its own vertices. */
  private addMasked(
    { uvs, indices }: Cutout,
    trapezoids: readonly Trapezoid[],
    cutter: TriangleCutter,
  ): void {
    const { triangle, corners } = cutter;
    const start = this.vertexCount;
    const own = uvs.length >> 1;
    this.vertexCount += own;
    for (let at = 0; at < indices.length; at += 3) {
      for (let corner = 0; corner < 3; corner++) {
        const vertex = indices[at + corner];
        triangle[4 * corner] = this.positions[2 * (start + vertex)];
        triangle[4 * corner + 1] = this.positions[2 * (start + vertex) + 1];
        triangle[4 * corner + 2] = uvs[2 * vertex];
        triangle[4 * corner + 3] = uvs[2 * vertex + 1];
      }
      for (const trapezoid of trapezoids) {
        const count = cutter.cut(trapezoid);
        const first = this.vertexCount - own;
        this.reserve(count, 3 * count);
        for (let corner = 0; corner < count; corner++, this.vertexCount++) {
          this.positions[2 * this.vertexCount] = corners[4 * corner];
          this.positions[2 * this.vertexCount + 1] = corners[4 * corner + 1];
          this.uvs[2 * (first + corner)] = corners[4 * corner + 2];
          this.uvs[2 * (first + corner) + 1] = corners[4 * corner + 3];
          if (corner >= 2) {
            this.addIndex(first);
            this.addIndex(first + corner - 1);
            this.addIndex(first + corner);
          }
        }
      }
    }
    this.positions.copyWithin(2 * start, 2 * (start + own), 2 * this.vertexCount);
    this.vertexCount -= own;
  }

  private addIndex(vertex: number): void {
    if (this.indices[this.indexCount] !== vertex) {
      this.indices[this.indexCount] = vertex;
      this.isRegrouped = true;
    }
    this.indexCount++;
  }

  /** Makes room for so many more. */
  private reserve(vertices: number, indices: number): void {
    if (2 * (this.vertexCount + vertices) > this.positions.length) {
      const length = 2 * Math.ceil(1.25 * (this.vertexCount + vertices));
      this.positions = grown(this.positions, length);
      this.uvs = grown(this.uvs, length);
    }
    if (this.indexCount + indices > this.indices.length) {
      this.indices = grown(this.indices, Math.ceil(1.25 * (this.indexCount + indices)));
    }
  }
}
