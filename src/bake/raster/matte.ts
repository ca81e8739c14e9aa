import { RGB_MASK } from "../../base/color.js";
import type { Rect } from "../../base/geometry.js";
import { reframe } from "./reframe.js";
import type { PieceImage, RasterImage } from "./scene.js";

/** For each pixel of an area: the share that a piece makes up, and its depth there. */
export interface Coverage extends Rect {
  readonly shares: Float32Array;
  readonly depths: Float32Array;
}

const FARTHEST = -3e38;

/**
 * The layer that turns the picture of the `body` into that of the body with a piece on, `dressed`, within `area`. So it
 * has the piece's lines, and nothing of what the body hides. Its lines lie within `reach` pixels of the piece.
 */
export function matte(
  dressed: RasterImage,
  body: RasterImage,
  coverage: Coverage,
  area: Rect,
  reach: number,
): PieceImage {
  const { width, height } = area;
  const [colors, below] = [dressed, body].map((picture) => reframe(picture.colors, picture, area));
  const normals = dressed.normals && reframe(dressed.normals, dressed, area);
  const [shares, ownDepths] = [coverage.shares, coverage.depths].map(
    ({ buffer }) => new Float32Array(reframe(new Uint32Array(buffer), coverage, area).buffer),
  );
  const depths = new Float32Array(colors.length);
  const nearestAround = (x: number, y: number): number => {
    let nearest = FARTHEST;
    for (let row = Math.max(y - reach, 0); row <= Math.min(y + reach, height - 1); row++) {
      for (let column = Math.max(x - reach, 0); column <= Math.min(x + reach, width - 1); column++) {
        const at = row * width + column;
        nearest = shares[at] > 0 ? Math.max(nearest, ownDepths[at]) : nearest;
      }
    }
    return nearest;
  };
  for (let at = 0; at < colors.length; at++) {
    const color =
      shares[at] > 0 || colors[at] !== below[at] ? layerColor(colors[at], below[at], shares[at]) : 0;
    colors[at] = color;
    if (color !== 0) {
      depths[at] = shares[at] > 0 ? ownDepths[at] : nearestAround(at % width, Math.floor(at / width));
    }
    if (normals !== undefined) {
      normals[at] = color && (normals[at] & RGB_MASK) | (color & ~RGB_MASK);
    }
  }
  return { ...area, colors, normals, depths };
}

/** The colour that gives `wanted` when it is laid over `below`. Without a `share`, an opaque pixel is simply replaced. */
function layerColor(wanted: number, below: number, share: number): number {
  const [wantedAlpha, belowAlpha] = [(wanted >>> 24) / 255, (below >>> 24) / 255];
  if (wantedAlpha < belowAlpha) {
    return 0;
  }
  if (belowAlpha === 0 || (wantedAlpha === 1 && (belowAlpha < 1 || share === 0 || share > 0.998))) {
    return wanted;
  }
  let alpha = belowAlpha < 1 ? Math.max((wantedAlpha - belowAlpha) / (1 - belowAlpha), 0) : share;
  // A fainter layer could not change some channel enough.
  for (let shift = 0; shift < 24; shift += 8) {
    const [to, from] = [((wanted >>> shift) & 255) * wantedAlpha, ((below >>> shift) & 255) * belowAlpha];
    alpha = to === from ? alpha : Math.max(alpha, to > from ? (to - from) / (255 - from) : 1 - to / from);
  }
  const byte = Math.min(Math.ceil(alpha * 255 - 1e-6), 255);
  let color = byte << 24;
  for (let shift = 0; shift < 24 && byte > 0; shift += 8) {
    const [to, from] = [((wanted >>> shift) & 255) * wantedAlpha, ((below >>> shift) & 255) * belowAlpha];
    color |= Math.min(Math.max(Math.round(from + ((to - from) * 255) / byte), 0), 255) << shift;
  }
  return color >>> 0;
}
