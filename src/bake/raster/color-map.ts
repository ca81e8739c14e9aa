import { RGB_MASK } from "../../base/color.js";
import { BASE_CHROMA_WEIGHT, distanceOf, type Lab, labOf, nearestTo } from "../palette/oklab.js";
import type { Palette, RasterImage } from "./scene.js";

/** Answers that are remembered, before all are forgotten. */
const MOST_REMEMBERED = 2 ** 17;
/** How much a difference in alpha counts, next to one in Oklab. */
const ALPHA_WEIGHT = 2;
/** Below this, a crisp pixel is left out. */
const LEAST_ALPHA = 26;

/** Finds the palette's colours. The answer depends on the colour alone, so it is the same in every frame. */
export class ColorMap {
  private readonly labs: readonly Lab[];
  private readonly baseLabs: readonly Lab[];
  private readonly colors = new Map<number, number>();
  private readonly ramps = new Map<number, number>();

  /** A crisp pixel takes its alpha from the palette too. Any other keeps its own. */
  constructor(
    readonly palette: Palette,
    private readonly isCrisp: boolean,
  ) {
    this.labs = palette.colors.map(labOf);
    this.baseLabs = palette.ramps.map(({ base }) => labOf(base));
  }

  /** The index of the ramp of a base colour. */
  rampOf(base: number): number {
    const key = base & RGB_MASK;
    return this.ramps.get(key) ?? remember(this.ramps, key, nearestTo(labOf(base), this.baseLabs));
  }

  /** How far apart two ramps' base colours are. */
  gap(first: number, second: number): number {
    return distanceOf(this.baseLabs[first], this.baseLabs[second], BASE_CHROMA_WEIGHT);
  }

  /** Changes each pixel to the nearest colour of the palette. */
  limit({ colors, normals }: RasterImage): void {
    let [given, found] = [0, 0];
    for (let at = 0; at < colors.length; at++) {
      if (colors[at] !== given) {
        given = colors[at];
        found =
          given && (this.colors.get(given | 0) ?? remember(this.colors, given | 0, this.nearest(given)));
      }
      colors[at] = found;
      if (normals !== undefined) {
        normals[at] = found && (normals[at] & RGB_MASK) | (found & ~RGB_MASK);
      }
    }
  }

  private nearest(color: number): number {
    const { colors } = this.palette;
    const [lab, alpha] = [labOf(color), color >>> 24];
    if (!this.isCrisp) {
      return (colors[nearestTo(lab, this.labs)] & RGB_MASK) | (color & ~RGB_MASK);
    }
    const costs = colors.map((other, index) => {
      // An opaque pixel stays opaque, however well a translucent colour would fit.
      const weight = alpha === 255 ? 1000 : ALPHA_WEIGHT;
      return distanceOf(lab, this.labs[index]) + (weight * Math.abs((other >>> 24) - alpha)) / 255;
    });
    return alpha < LEAST_ALPHA ? 0 : colors[costs.indexOf(Math.min(...costs))] | 0;
  }
}

function remember(answers: Map<number, number>, key: number, answer: number): number {
  if (answers.size >= MOST_REMEMBERED) {
    answers.clear();
  }
  answers.set(key, answer);
  return answer;
}
