import type { Look } from "../raster/scene.js";
import { labOf, packLab, packRgb, rgbOf } from "./oklab.js";

/** How far a colour moves along Oklab's a and b for each halving of its light: shade is violet, and light is yellow. */
const COOLING = [0.005, -0.014];
const WARMING = [-0.004, 0.025];
/** The lightness of a line, as a share of its colour's, and at most. */
const LINE_SHARE = 0.45;
const LIGHTEST_LINE = 0.33;
/** Lightnesses: below the first, no darker line would show, so it has the second. */
const [NEARLY_BLACK, LIGHT_LINE] = [0.27, 0.4];

/** The amount of light in each of some bands, darkest first. */
export function bandLights({ ambient, intensity }: Look, bands: number): number[] {
  return Array.from({ length: bands }, (_, band) => ambient + (intensity * band) / (bands - 1));
}

/** A base colour under an amount of light, as the kernel draws it. */
export function litColor(base: number, light: number, emission = 0): number {
  const added = rgbOf(emission);
  return packRgb(rgbOf(base).map((value, channel) => value * light + added[channel]));
}

/** The same with its hue shifted, as pixel artists shade. Under a light of 1 it is the base colour. */
export function shadeOf(base: number, light: number): number {
  const [lightness, redness, yellowness] = labOf(litColor(base, light));
  const [towardsRed, towardsYellow] = light < 1 ? COOLING : WARMING;
  const shift = Math.min(Math.abs(Math.log2(light)), 2) * Math.min(2 * lightness, 1);
  return packLab([lightness, redness + towardsRed * shift, yellowness + towardsYellow * shift]);
}

/** A dark shade of a colour, for a line along it. A colour that is nearly black gets a lighter one. */
export function lineOf(color: number): number {
  const [lightness, redness, yellowness] = labOf(color);
  const dark = lightness < NEARLY_BLACK ? LIGHT_LINE : Math.min(lightness * LINE_SHARE, LIGHTEST_LINE);
  const share = Math.min((1.25 * dark) / (lightness || 1), 1);
  const shift = 3 * dark;
  return packLab([dark, redness * share + COOLING[0] * shift, yellowness * share + COOLING[1] * shift]);
}
