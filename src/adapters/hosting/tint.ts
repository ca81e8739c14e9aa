import type { PackedColor } from "../../base/color.js";

/** A packed colour as hosts spell it: 0xRRGGBB. */
export function swapRedAndBlue(color: PackedColor): number {
  return ((color & 0xff) << 16) | (color & 0xff00) | ((color >> 16) & 0xff);
}

/** Multiplies each of three channels. */
export function multiplyTints(first: number, second: number): number {
  let tint = 0;
  for (let shift = 0; shift < 24; shift += 8) {
    tint |= Math.round((((first >> shift) & 0xff) * ((second >> shift) & 0xff)) / 255) << shift;
  }
  return tint;
}
