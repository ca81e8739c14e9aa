// Oklab is a colour space in which equal distances look about equally different.

import { RGB_MASK } from "../../base/color.js";

/** Lightness from 0 to 1, then green to red and blue to yellow, each within about 0.3 of 0. */
export type Lab = readonly [number, number, number];

/** Linear light. */
export type Rgb = readonly [number, number, number];

export function toLinear(value: number): number {
  return value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;
}

export function rgbOf(color: number): Rgb {
  const channel = (shift: number): number => toLinear(((color >>> shift) & 255) / 255);
  return [channel(0), channel(8), channel(16)];
}

/** An opaque colour, packed. Each channel is cut off at 0 and 1. */
export function packRgb([red, green, blue]: readonly number[]): number {
  const byte = (value: number): number =>
    value > 0.0031308
      ? Math.round(255 * (1.055 * Math.min(value, 1) ** (1 / 2.4) - 0.055))
      : Math.round(255 * 12.92 * Math.max(value, 0));
  return (byte(red) | (byte(green) << 8) | (byte(blue) << 16) | (255 << 24)) >>> 0;
}

export function labOf(color: number): Lab {
  const [red, green, blue] = rgbOf(color);
  const long = Math.cbrt(0.4122214708 * red + 0.5363325363 * green + 0.0514459929 * blue);
  const medium = Math.cbrt(0.2119034982 * red + 0.6806995451 * green + 0.1073969566 * blue);
  const short = Math.cbrt(0.0883024619 * red + 0.2817188376 * green + 0.6299787005 * blue);
  return [
    0.2104542553 * long + 0.793617785 * medium - 0.0040720468 * short,
    1.9779984951 * long - 2.428592205 * medium + 0.4505937099 * short,
    0.0259040371 * long + 0.7827717662 * medium - 0.808675766 * short,
  ];
}

export function packLab([lightness, redness, yellowness]: Lab): number {
  const long = (lightness + 0.3963377774 * redness + 0.2158037573 * yellowness) ** 3;
  const medium = (lightness - 0.1055613458 * redness - 0.0638541728 * yellowness) ** 3;
  const short = (lightness - 0.0894841775 * redness - 1.291485548 * yellowness) ** 3;
  return packRgb([
    4.0767416621 * long - 3.3077115913 * medium + 0.2309699292 * short,
    -1.2684380046 * long + 2.6097574011 * medium - 0.3413193965 * short,
    -0.0041960863 * long - 0.7034186147 * medium + 1.707614701 * short,
  ]);
}

/** A wrong hue is worse than a wrong lightness, in a picture of few colours. */
export const CHROMA_WEIGHT = 2;

/** The same for base colours, whose lightness is often only shading that was painted on. */
export const BASE_CHROMA_WEIGHT = 3;

export function distanceOf(first: Lab, second: Lab, chromaWeight = CHROMA_WEIGHT): number {
  const chroma = (first[1] - second[1]) ** 2 + (first[2] - second[2]) ** 2;
  return Math.sqrt((first[0] - second[0]) ** 2 + chromaWeight ** 2 * chroma);
}

/** The index of the nearest of some colours. */
export function nearestTo(wanted: Lab, choices: readonly Lab[], chromaWeight = CHROMA_WEIGHT): number {
  let [nearest, least] = [0, Infinity];
  for (let index = 0; index < choices.length; index++) {
    const distance = distanceOf(wanted, choices[index], chromaWeight);
    if (distance < least) {
      nearest = index;
      least = distance;
    }
  }
  return nearest;
}

/** The nearest of some packed colours. Alpha does not count. */
export function nearestColor(color: number, choices: readonly number[]): number {
  return choices[nearestTo(labOf(color), choices.map(labOf))];
}

export function withAlpha(color: number, alpha: number): number {
  return ((color & RGB_MASK) | (alpha << 24)) >>> 0;
}
