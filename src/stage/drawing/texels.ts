import { RGB_MASK } from "../../base/color.js";
import type { Box } from "./dirty-rects.js";
import type { Picture } from "./picture.js";

const OPAQUE = 0xff000000;

/**
 * The part of a picture that a texture must hold: what is stored, and one clear texel around it for the filter to
 * fade into, where the picture reaches that far.
 */
export function textureBox({ region, width, height, blend }: Picture): Box {
  // `copy` makes even the trimmed-off part opaque.
  const margin = blend === "copy" ? Infinity : 1;
  return {
    left: Math.max(region.left - margin, 0),
    top: Math.max(region.top - margin, 0),
    right: Math.min(region.right + margin, width),
    bottom: Math.min(region.bottom + margin, height),
  };
}

/** A part of a picture as it is drawn: upright, with its key removed, in straight RGBA. */
export function readTexels({ region, blend, colorKey }: Picture, box: Box): Uint8ClampedArray<ArrayBuffer> {
  const width = box.right - box.left;
  const source = region.image.bitmap.pixels;
  const alpha = blend === "copy" ? OPAQUE : 0;
  const texels = new Uint32Array(width * (box.bottom - box.top)).fill(colorKey === 0 ? 0 : alpha);
  for (let y = region.top; y < region.bottom; y++) {
    for (let x = region.left; x < region.right; x++) {
      const color = source[region.origin + x * region.stepX + y * region.stepY];
      texels[(y - box.top) * width + x - box.left] = (color & RGB_MASK) === colorKey ? 0 : color | alpha;
    }
  }
  return new Uint8ClampedArray(texels.buffer);
}
