import type { RgbaImage } from "../../base/rgba-image.js";
import { areaOf, decodeMask, type Layer } from "./document.js";

/** Pixels with their corner at a place in the document. */
export interface Placed extends RgbaImage {
  readonly x: number;
  readonly y: number;
}

/** How much shows at a pixel of the document, from 0 to 1. */
export type Mask = (x: number, y: number) => number;

function channelAt({ x: left, y: top, width, height, data }: Placed, channel: number, outside: number): Mask {
  return (x, y) =>
    x >= left && x < left + width && y >= top && y < top + height
      ? data[4 * ((y - top) * width + x - left) + channel] / 255
      : outside;
}

/** For the layers that are clipped to a picture. */
export const alphaOf = (picture: Placed): Mask => channelAt(picture, 3, 0);

/** A layer with a vector mask may hold that as pixels, and then its painted mask is the "real" one. */
export function masksOf(layer: Layer): Mask[] {
  return [layer.mask, layer.realMask].flatMap((mask) => {
    if (mask === undefined || mask.disabled) {
      return [];
    }
    const outside = (mask.defaultColor ?? 0) / 255;
    const image = decodeMask(layer, mask);
    const shown = image ? channelAt({ ...areaOf(mask), ...image }, 0, outside) : () => outside;
    const density = (mask.fromVectorData ? layer.mask?.vectorMaskDensity : layer.mask?.userMaskDensity) ?? 1;
    return [(x: number, y: number) => 1 - density * (1 - shown(x, y))];
  });
}

export function applyMask({ x: left, y: top, width, data }: Placed, mask: Mask): void {
  for (let at = 3, x = 0, y = 0; at < data.length; at += 4) {
    if (data[at] > 0) data[at] *= mask(left + x, top + y);
    if (++x === width) [x, y] = [0, y + 1];
  }
}
