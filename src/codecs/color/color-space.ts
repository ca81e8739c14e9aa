import { OPAQUE } from "../encoding/pixel-grid.js";

/** How much a squared error in each channel shows. */
export const RED_WEIGHT = 3;
export const GREEN_WEIGHT = 4;
export const BLUE_WEIGHT = 2;

/** Colours are gathered into cells of 4 levels of red and blue, and 2 of green, where bands show most. */
export const CELL_COUNT = 1 << 19;
/** The bits of a colour that say where it lies within its cell. */
export const WITHIN_CELL = 0x030103;

export function cellOf(color: number): number {
  return ((color >>> 2) & 0x3f) | ((color >>> 3) & 0x1fc0) | ((color >>> 5) & 0x7e000);
}

export function redOf(color: number): number {
  return color & 255;
}

export function greenOf(color: number): number {
  return (color >>> 8) & 255;
}

export function blueOf(color: number): number {
  return (color >>> 16) & 255;
}

/** Channels are in 0..255, and are rounded. */
export function opaqueColor(red: number, green: number, blue: number): number {
  return OPAQUE | (Math.round(blue) << 16) | (Math.round(green) << 8) | Math.round(red);
}

/** The weighted square of a difference between colours. */
export function squaredLength(red: number, green: number, blue: number): number {
  return RED_WEIGHT * red * red + GREEN_WEIGHT * green * green + BLUE_WEIGHT * blue * blue;
}

export function squaredDistance(color: number, other: number): number {
  const red = redOf(color) - redOf(other);
  return squaredLength(red, greenOf(color) - greenOf(other), blueOf(color) - blueOf(other));
}
