import { type PackedColor, RGB_MASK } from "../../base/color.js";
import { type Mixer, scaled } from "./blend-modes.js";
import { OPAQUE } from "./document.js";

/** Lays `row` over `target` from index `start`. Both have straight alpha, and a clear pixel stays 0. */
export function coverRow(target: Int32Array, start: number, row: Int32Array, opacity: number): void {
  for (let index = 0, at = start; index < row.length; index++, at++) {
    const above = row[index];
    const alpha = scaled(above >>> 24, opacity);
    if (alpha === 0) {
      continue;
    }
    const below = target[at];
    if (alpha === OPAQUE || below === 0) {
      target[at] = (above & RGB_MASK) | (alpha << 24);
      continue;
    }
    const total = (below >>> 24) + alpha - scaled(below >>> 24, alpha);
    const share = shareOf(alpha, total);
    target[at] =
      cover(below & 255, above & 255, share) |
      (cover((below >> 8) & 255, (above >> 8) & 255, share) << 8) |
      (cover((below >> 16) & 255, (above >> 16) & 255, share) << 16) |
      (total << 24);
  }
}

/**
 * The same in a blend mode, by Aseprite's "new blend method": the mode takes over from normal in two steps, as far as
 * there is something below. `mixed` is scratch, as long as `row`.
 */
export function mixRow(
  target: Int32Array,
  start: number,
  row: Int32Array,
  opacity: number,
  mix: Mixer,
  mixed: Int32Array,
): void {
  mix(target, start, row, mixed);
  for (let index = 0, at = start; index < row.length; index++, at++) {
    const above = row[index];
    const alpha = scaled(above >>> 24, opacity);
    if (alpha !== 0) {
      const below = target[at];
      target[at] =
        below === 0 ? (above & RGB_MASK) | (alpha << 24) : mixPixel(below, above, mixed[index], alpha);
    }
  }
}

function mixPixel(below: PackedColor, above: PackedColor, mixed: PackedColor, alpha: number): PackedColor {
  const alphaBelow = below >>> 24;
  const overlap = scaled(alphaBelow, alpha);
  const total = alphaBelow + alpha - overlap;
  const share = shareOf(alpha, total);
  let color = total << 24;
  for (let shift = 0; shift < 24; shift += 8) {
    const from = (below >> shift) & 255;
    const plain = cover(from, (above >> shift) & 255, share);
    const wanted = cover(from, (mixed >> shift) & 255, share);
    const between = plain + scaled(wanted - plain, alphaBelow);
    color |= (between + scaled(wanted - between, overlap)) << shift;
  }
  return color;
}

/** `part` / `whole` in 65,536ths. Rounded up, it gives the same quotient as a division for any difference of two bytes. */
function shareOf(part: number, whole: number): number {
  return (((part << 16) + whole - 1) / whole) | 0;
}

/** The value that lies `share` of the way, rounded towards `from`. */
function cover(from: number, to: number, share: number): number {
  const step = Math.imul(to - from, share);
  return from + ((step + ((step >> 31) & 0xffff)) >> 16);
}
