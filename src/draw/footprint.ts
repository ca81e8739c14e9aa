import type { Box } from "./dirty-rects.js";
import { type DrawList, ITEM_WORDS } from "./draw-list.js";
import { Mask } from "./mask.js";
import { levelFor, mipmapOf, type Picture } from "./picture.js";
import type { ShapeTable } from "./shape-table.js";
import { levelOfMesh, type Mesh } from "./shapes.js";
import { measureVisibleRadius } from "./texels.js";

/** How an item's pixels are found. */
export const Sampling = {
  /** Texel for pixel, with no filtering. */
  Direct: 0,
  /** Unscaled and upright, but between pixels: linear filtering with the same weights throughout. */
  Shifted: 1,
  Nearest: 2,
  Linear: 3,
} as const;

/** Pixel coordinates stay within this, so that they are small integers. */
export const FAR = 2 ** 29;
/** Pixels by which a picture's smoothed edge, and rounding, may reach past its corners. */
export const FRINGE = 2;
/** Single floats count pixels exactly from here to the far side of any canvas. */
const FARTHEST_ORIGIN = -65_536;
/** In pixels: enough to outweigh the rounding of single floats. The WebGL shader uses the same. */
export const NUDGE = 0.002;
/** In texels. A shrunken picture's nudge must not reach further into it than a tie can lie. */
const LONGEST_NUDGE = 0.001;
const NO_VERTICES = new Float64Array(0);

function nudgeAlong(texelsPerPixel: number): number {
  return Math.min(Math.max(texelsPerPixel * NUDGE, -LONGEST_NUDGE), LONGEST_NUDGE);
}

/**
 * Where one item of a draw list lands on the canvas, and how each pixel there maps back into its picture. Drawing,
 * damage, bounds and picking all go through this, which is why they agree to the pixel.
 *
 * `measure` finds the item's box. Then `map` gives each of its `parts` in turn: a whole picture, or a triangle.
 */
export class Footprint {
  /** The pixels that the item, or after `map` the part, may touch. Right and bottom are left out. */
  left = 0;
  top = 0;
  right = 0;
  bottom = 0;
  parts = 1;
  /** False for a whole picture whose edges do not run along the rows and columns, and need a test for each pixel. */
  upright = true;
  /** The item's own, or a mipmap of it. */
  picture!: Picture;
  /** In that picture's texels. A mipmap's last column and row may count only in part. */
  width = 0;
  height = 0;
  /** From those texels to the canvas. */
  a = 1;
  b = 0;
  c = 0;
  d = 1;
  e = 0;
  f = 0;
  mesh: Mesh | undefined;
  /** The mesh's `x, y` pairs on the canvas. */
  vertices = NO_VERTICES;
  /** After `map` of a mesh: where the triangle's corners are in `vertices`. */
  p = 0;
  q = 0;
  r = 0;
  /** On the canvas. */
  mask: Mask | undefined;
  /** Whether the item has no mesh, no mask and no dark colour. */
  private isPlain = true;
  private meshBox: Box = this;
  /** Neighbours often share a mask. */
  private latest: { list: DrawList; edition: number; row: number; mask: Mask } | undefined;

  sampling: number = Sampling.Direct;
  /** The pixel whose centre maps to `u, v`. */
  originX = 0;
  originY = 0;
  /** In texels: from the picture's corner for nearest sampling, and from its first texel's centre for linear. */
  u = 0;
  v = 0;
  uPerX = 0;
  vPerX = 0;
  uPerY = 0;
  vPerY = 0;
  /** Canvas pixels from one texel's edge to the next, measured square to the edge. */
  pixelsPerU = 0;
  pixelsPerV = 0;

  /** Sets the box, and returns whether it holds any pixel. */
  measure(list: DrawList, index: number): boolean {
    const { floats, view } = list;
    const at = index * ITEM_WORDS;
    this.a = Math.fround(view.a * floats[at] + view.c * floats[at + 1]);
    this.b = Math.fround(view.b * floats[at] + view.d * floats[at + 1]);
    this.c = Math.fround(view.a * floats[at + 2] + view.c * floats[at + 3]);
    this.d = Math.fround(view.b * floats[at + 2] + view.d * floats[at + 3]);
    this.e = Math.fround(view.a * floats[at + 4] + view.c * floats[at + 5] + view.e);
    this.f = Math.fround(view.b * floats[at + 4] + view.d * floats[at + 5] + view.f);
    const picture = list.pictureAt(index);
    this.picture = picture;
    this.width = picture.width;
    this.height = picture.height;
    this.upright = true;
    this.parts = 1;
    this.mesh = undefined;
    this.mask = undefined;
    this.isPlain = list.shapeAt(index) === 0;
    return this.isPlain ? this.measureQuad() : this.measureShape(list, index);
  }

  private measureQuad(): boolean {
    const { a, b, c, d, e, f, width, height } = this;
    if (a === 1 && b === 0 && c === 0 && d === 1) {
      this.left = Math.ceil(e - 0.5) | 0;
      this.top = Math.ceil(f - 0.5) | 0;
      this.right = (this.left + width) | 0;
      this.bottom = (this.top + height) | 0;
      return Math.abs(e) < FAR && Math.abs(f) < FAR;
    }
    const area = Math.abs(a * d - b * c);
    this.upright = (b === 0 && c === 0) || (a === 0 && d === 0);
    this.reduce(levelFor(Math.sqrt(c * c + d * d) / area), levelFor(Math.sqrt(a * a + b * b) / area));
    // A smoothed corner reaches up to 0.71 px further.
    const fringe = this.picture.smooth && !this.upright ? 0.75 : 0;
    const centerX = e + (a * width + c * height) / 2;
    const centerY = f + (b * width + d * height) / 2;
    const reachX = (Math.abs(a * width) + Math.abs(c * height)) / 2 + fringe;
    const reachY = (Math.abs(b * width) + Math.abs(d * height)) / 2 + fringe;
    this.setBox(EVERYWHERE);
    const shows = this.narrow(centerX - reachX, centerY - reachY, centerX + reachX, centerY + reachY);
    return shows && area * width * height > 1e-9;
  }

  private measureShape(list: DrawList, index: number): boolean {
    const mask = this.maskOf(list, index);
    this.mask = mask;
    this.mesh = list.meshAt(index);
    const shows =
      (this.mesh === undefined
        ? this.measureQuad()
        : this.measureMesh(this.mesh, list.shapes, list.verticesAt(index))) &&
      (mask === undefined || this.narrow(mask.left, mask.top, mask.right, mask.bottom));
    this.meshBox = { left: this.left, top: this.top, right: this.right, bottom: this.bottom };
    return shows;
  }

  private maskOf(list: DrawList, index: number): Mask | undefined {
    const { latest } = this;
    const { edition } = list.shapes;
    const row = list.maskAt(index);
    if (row !== 0 && !(latest?.row === row && latest.list === list && latest.edition === edition)) {
      this.latest = { list, edition, row, mask: new Mask(list.polygonsAt(index)) };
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

  /** Changes to a mipmap, if the levels call for one. */
  private reduce(levelX: number, levelY: number): void {
    if (levelX + levelY > 0) {
      this.picture = mipmapOf(this.picture, levelX, levelY);
      const across = 1 << this.picture.levelX;
      const down = 1 << this.picture.levelY;
      this.width /= across;
      this.height /= down;
      this.a *= across;
      this.b *= across;
      this.c *= down;
      this.d *= down;
    }
  }

  private setBox({ left, top, right, bottom }: Box): void {
    this.left = left;
    this.top = top;
    this.right = right;
    this.bottom = bottom;
  }

  /** Keeps the pixels whose centres lie within these edges, and returns whether there are any. */
  private narrow(left: number, top: number, right: number, bottom: number): boolean {
    const firstColumn = Math.max(Math.ceil(left - 0.5), this.left);
    const firstRow = Math.max(Math.ceil(top - 0.5), this.top);
    const endColumn = Math.min(Math.ceil(right - 0.5), this.right);
    const endRow = Math.min(Math.ceil(bottom - 0.5), this.bottom);
    this.left = firstColumn | 0;
    this.top = firstRow | 0;
    this.right = endColumn | 0;
    this.bottom = endRow | 0;
    return firstColumn < endColumn && firstRow < endRow;
  }

  /**
   * After `measure` of a turned picture, leaves out of the box what lies beyond its visible pixels. A round sprite
   * that spins then damages its own square, not the larger one that its corners sweep.
   */
  narrowToVisible(original: Picture): boolean {
    const { a, b, c, d, e, f, width, height } = this;
    if (original.visibleRadius < 0) {
      measureVisibleRadius(original);
    }
    this.map(0);
    // A texel shows up to one texel away through the filter, and half a pixel further at a smoothed edge. In a
    // mipmap, a pixel may also lie in the corner of its texel.
    const spread = (this.picture === original ? 1.5 : 2.25) + 0.5 / this.pixelsPerU + 0.5 / this.pixelsPerV;
    const radiusU = (original.visibleRadius * width) / original.width;
    const radiusV = (original.visibleRadius * height) / original.height;
    const centerX = e + (a * width + c * height) / 2;
    const centerY = f + (b * width + d * height) / 2;
    const reachX = Math.sqrt((a * radiusU) ** 2 + (c * radiusV) ** 2) + spread * Math.sqrt(a * a + c * c);
    const reachY = Math.sqrt((b * radiusU) ** 2 + (d * radiusV) ** 2) + spread * Math.sqrt(b * b + d * d);
    return this.narrow(centerX - reachX, centerY - reachY, centerX + reachX, centerY + reachY);
  }

  /**
   * After `measure`, sets the mapping of one part, and returns whether that may touch any pixel. The numbers are
   * single floats, as the kernels use.
   */
  map(part: number): boolean {
    if (this.mesh !== undefined) {
      return this.mapTriangle(this.mesh, part);
    }
    const { a, b, c, d } = this;
    const { smooth } = this.picture;
    const inverse = 1 / (a * d - b * c);
    const uPerX = d * inverse;
    const vPerX = -b * inverse;
    const uPerY = -c * inverse;
    const vPerY = a * inverse;
    this.originX = Math.max(this.left, FARTHEST_ORIGIN);
    this.originY = Math.max(this.top, FARTHEST_ORIGIN);
    const x = this.originX + 0.5 - this.e;
    const y = this.originY + 0.5 - this.f;
    let u = x * uPerX + y * uPerY;
    let v = x * vPerX + y * vPerY;

    let filtered = smooth;
    const uSign = uPerX + uPerY;
    const vSign = vPerX + vPerY;
    const unscaled = this.upright && Math.abs(uSign) === 1 && Math.abs(vSign) === 1;
    // A centre on the line between two texels takes the one that lies ahead, also in a flipped picture.
    if (unscaled) {
      // Snapping to what the filter can tell apart makes every later sum exact, whichever kernel does it.
      u = smooth ? Math.round(u * 256) / 256 : uSign * (Math.floor(uSign * u) + 0.5);
      v = smooth ? Math.round(v * 256) / 256 : vSign * (Math.floor(vSign * v) + 0.5);
      filtered = u - Math.floor(u) !== 0.5 || v - Math.floor(v) !== 0.5;
    } else if (this.upright && !smooth) {
      u += nudgeAlong(uSign);
      v += nudgeAlong(vSign);
    }
    // The direct kernel takes no mask and no dark colour.
    if (unscaled && uPerX === 1 && vPerY === 1 && this.isPlain) {
      this.sampling = filtered ? Sampling.Shifted : Sampling.Direct;
    } else {
      this.sampling = filtered ? Sampling.Linear : Sampling.Nearest;
    }
    this.u = Math.fround(filtered ? u - 0.5 : u);
    this.v = Math.fround(filtered ? v - 0.5 : v);
    this.uPerX = Math.fround(uPerX);
    this.vPerX = Math.fround(vPerX);
    this.uPerY = Math.fround(uPerY);
    this.vPerY = Math.fround(vPerY);
    this.pixelsPerU = unscaled ? 1 : Math.fround(1 / Math.sqrt(uPerX * uPerX + uPerY * uPerY));
    this.pixelsPerV = unscaled ? 1 : Math.fround(1 / Math.sqrt(vPerX * vPerX + vPerY * vPerY));
    return true;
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

const EVERYWHERE: Box = { left: -FAR, top: -FAR, right: FAR, bottom: FAR };
