import { finite, knownOptions, within } from "../base/arguments.js";
import { clamp, type Rect, unite } from "../base/geometry.js";
import type { DrawList } from "./draw-list.js";
import { type Footprint, Sampling } from "./footprint.js";
import type { Picture } from "./picture.js";

import { alphaOfTexel } from "./texels.js";

// These sums repeat the kernels' own, rounding included, so that a hit is exact even at the faintest edge.

/** What counts as a hit, for `pick` and `hitTest`. */
export interface HitOptions {
  /** A pixel counts if its alpha is above this: 0..1. Default 0. */
  readonly threshold?: number;
}

const single = Math.fround;

/** Checks the arguments of a hit test, and returns the threshold on the scale 0..255. */
export function readHit(x: number, y: number, options: HitOptions): number {
  finite(x, "x");
  finite(y, "y");
  knownOptions(options, ["threshold"]);
  const { threshold = 0 } = options;
  // The small addition keeps 128/255 from falling just under 128.
  return within(threshold, "threshold", 0, 1) * 255 + 1e-9;
}

/**
 * The alpha, 0..255, that drawing the list on a clear canvas gives the pixel at whole `x, y`.
 * @internal
 */
export function drawnAlpha(list: DrawList, footprint: Footprint, x: number, y: number): number {
  let alpha = 0;
  for (let index = 0; index < list.count; index++) {
    const parts = footprint.measure(list, index) && footprint.holds(x, y) ? footprint.parts : 0;
    for (let part = 0; part < parts; part++) {
      if (footprint.map(part) && footprint.covers(x, y)) {
        const opacity = list.colorAt(index) >>> 24;
        const source = weigh(sampleAlpha(footprint, x, y), opacity + (opacity >> 7));
        alpha =
          footprint.picture.blend === "add"
            ? Math.min(alpha + source, 255)
            : source + Math.round((alpha * (255 - source)) / 255);
      }
    }
  }
  return alpha;
}

/**
 * The whole pixels that the list may draw on; undefined if there are none.
 * @internal
 */
export function boundsOf(list: DrawList, footprint: Footprint): Rect | undefined {
  let bounds: Rect | undefined;
  for (let index = 0; index < list.count; index++) {
    if (footprint.measure(list, index)) {
      const { left, top, right, bottom } = footprint;
      const box = { x: left, y: top, width: right - left, height: bottom - top };
      bounds = unite(bounds ?? box, box);
    }
  }
  return bounds;
}

/** `weight` is 0..256. */
function weigh(alpha: number, weight: number): number {
  return (alpha * weight + 128) >> 8;
}

function sampleAlpha(footprint: Footprint, x: number, y: number): number {
  const { picture } = footprint;
  const { width, height } = picture;
  const across = x - footprint.originX;
  const down = y - footprint.originY;
  const u = single(single(footprint.u + single(down * footprint.uPerY)) + single(across * footprint.uPerX));
  const v = single(single(footprint.v + single(down * footprint.vPerY)) + single(across * footprint.vPerX));

  if (footprint.sampling === Sampling.Direct || footprint.sampling === Sampling.Nearest) {
    if (!footprint.upright && (u < 0 || u >= width || v < 0 || v >= height)) {
      return 0;
    }
    return alphaOfTexel(picture, clamp(Math.floor(u), 0, width - 1), clamp(Math.floor(v), 0, height - 1));
  }
  const alpha = filteredAlpha(picture, in256ths(clamp(u, 0, width - 1)), in256ths(clamp(v, 0, height - 1)));
  if (footprint.upright) {
    return alpha;
  }
  const covered =
    coverage(u, footprint.width, footprint.pixelsPerU) * coverage(v, footprint.height, footprint.pixelsPerV);
  return weigh(alpha, in256ths(single(covered)));
}

/** Rounds as the kernels do: a single float of this size has just eight bits below the point. */
function in256ths(value: number): number {
  return (single(value + 32_768) - 32_768) * 256;
}

function filteredAlpha(picture: Picture, u: number, v: number): number {
  const [x, y, right, below] = [u >> 8, v >> 8, u & 255, v & 255];
  const [nextX, nextY] = [x + Math.sign(right), y + Math.sign(below)];
  const diagonal = (right * below + 128) >> 8;
  const sum =
    alphaOfTexel(picture, x, y) * (256 - right - below + diagonal) +
    alphaOfTexel(picture, nextX, y) * (right - diagonal) +
    alphaOfTexel(picture, x, nextY) * (below - diagonal) +
    alphaOfTexel(picture, nextX, nextY) * diagonal;
  return (sum + 128) >> 8;
}

/** How much of a pixel lies between two opposite edges of the picture: 0..1. */
function coverage(position: number, size: number, pixelsPerTexel: number): number {
  const inside = single(size / 2 - Math.abs(single(position - (size - 1) / 2)));
  return clamp(single(single(inside * pixelsPerTexel) + 0.5), 0, Math.min(single(size * pixelsPerTexel), 1));
}
