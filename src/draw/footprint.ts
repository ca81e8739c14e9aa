import type { Box } from "./dirty-rects.js";
import { type DrawList, ITEM_WORDS } from "./draw-list.js";

import { levelFor, mipmapOf, type Picture } from "./picture.js";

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
export const FARTHEST_ORIGIN = -65_536;
/** In pixels: enough to outweigh the rounding of single floats. The WebGL shader uses the same. */
export const NUDGE = 0.002;
/** In texels. A shrunken picture's nudge must not reach further into it than a tie can lie. */
export const LONGEST_NUDGE = 0.001;

function nudgeAlong(texelsPerPixel: number): number {
  return Math.min(Math.max(texelsPerPixel * NUDGE, -LONGEST_NUDGE), LONGEST_NUDGE);
}

/**
 * Where one item of a draw list lands on the canvas, and how each pixel there maps back into its picture. Drawing,
 * damage, bounds and picking all go through this, which is why they agree to the pixel.
 *
 * `measure` finds the item's box. Then `map` gives each of its `parts` in turn: a whole picture, or a triangle.
 * Meshes and masks need a `ShapeFootprint`.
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
  /** Whether the item has no mesh, no mask and no dark colour. */
  protected isPlain = true;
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
    return this.measureItem(list, index);
  }

  /** After `map`, whether the part may draw the pixel at whole `x, y`. */
  covers(x: number, y: number): boolean {
    return this.holds(x, y);
  }

  /** Whether the box holds that pixel. */
  holds(x: number, y: number): boolean {
    return x >= this.left && x < this.right && y >= this.top && y < this.bottom;
  }

  /** The second half of `measure`, here for a whole picture. */
  protected measureItem(_list: DrawList, _index: number): boolean {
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

  /** Changes to a mipmap, if the levels call for one. */
  protected reduce(levelX: number, levelY: number): void {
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

  protected setBox({ left, top, right, bottom }: Box): void {
    this.left = left;
    this.top = top;
    this.right = right;
    this.bottom = bottom;
  }

  /** Keeps the pixels whose centres lie within these edges, and returns whether there are any. */
  protected narrow(left: number, top: number, right: number, bottom: number): boolean {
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
  map(_part: number): boolean {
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
}

export const EVERYWHERE: Box = { left: -FAR, top: -FAR, right: FAR, bottom: FAR };

/** The class that `makeFootprint` uses. It is replaced by `ShapeFootprint` once some data needs that. */
export const measuring = { Footprint };

/** One that can measure any item that there may be. */
export function makeFootprint(): Footprint {
  return new measuring.Footprint();
}
