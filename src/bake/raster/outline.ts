import { packedOver, RGB_MASK } from "../../base/color.js";
import { reframe, widened } from "./reframe.js";
import type { RasterImage, RasterScene } from "./scene.js";

/** A normal that points at the viewer, without its alpha. */
export const FACING_VIEWER = 0xff8080;

/** Lays a line around the silhouette, beneath the picture. */
export function withOutline(picture: RasterImage, scene: RasterScene): RasterImage {
  const { outline, outlineColor, isCrisp } = scene.look;
  if (outline === 0 || picture.colors.length === 0) {
    return picture;
  }
  const grown = grow(picture, Math.ceil(outline), scene);
  const { colors, normals } = grown;
  const spread = spreadAlpha(grown, discOf(outline, isCrisp));
  for (let at = 0; at < colors.length; at++) {
    const own = colors[at] >>> 24;
    if (spread[at] > own) {
      // The line only makes up the alpha that the pixel lacks, so it does not show through a translucent figure.
      const alpha = Math.round(((spread[at] - own) * (outlineColor >>> 24)) / (255 - own));
      const color = packedOver(colors[at], (outlineColor & RGB_MASK) | (alpha << 24));
      colors[at] = color;
      if (normals !== undefined) {
        const direction = normals[at] & RGB_MASK || FACING_VIEWER;
        normals[at] = color === 0 ? 0 : direction | (color & ~RGB_MASK);
      }
    }
  }
  return grown;
}

function grow(picture: RasterImage, margin: number, canvas: RasterScene): RasterImage {
  const area = widened(picture, margin, canvas);
  const { colors, normals } = picture;
  return {
    ...area,
    colors: reframe(colors, picture, area),
    normals: normals && reframe(normals, picture, area),
  };
}

/** One pixel of the disc that the silhouette is widened by. */
interface Tap {
  readonly across: number;
  readonly down: number;
  /** 0..1. */
  readonly strength: number;
}

/** A disc. A crisp one of radius 1 has no corners, as pixel artists draw it. */
function discOf(radius: number, isCrisp: boolean): Tap[] {
  const taps: Tap[] = [];
  const spread = Math.ceil(radius);
  for (let down = -spread; down <= spread; down++) {
    for (let across = -spread; across <= spread; across++) {
      const inside = radius + 1 - Math.sqrt(across * across + down * down);
      const strength = isCrisp ? Number(inside > 0.7) : Math.min(inside, 1);
      if (strength > 0) {
        taps.push({ across, down, strength });
      }
    }
  }
  return taps;
}

/** For each pixel, the greatest alpha that the disc around any pixel brings there. */
function spreadAlpha({ width, height, colors }: RasterImage, taps: readonly Tap[]): Uint8ClampedArray {
  const spread = new Uint8ClampedArray(colors.length);
  const isSolid = (at: number): boolean => colors[at] >>> 24 === 255;
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at++) {
      const alpha = colors[at] >>> 24;
      // The pixels at the edge of a solid area cover all that those inside it would.
      if (alpha === 0 || (isSolid(at - 1) && isSolid(at + 1) && isSolid(at - width) && isSolid(at + width))) {
        continue;
      }
      for (const { across, down, strength } of taps) {
        if (x + across >= 0 && x + across < width && y + down >= 0 && y + down < height) {
          const target = at + down * width + across;
          spread[target] = Math.max(spread[target], alpha * strength);
        }
      }
    }
  }
  return spread;
}
