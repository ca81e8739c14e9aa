import type { Rect } from "../../base/geometry.js";
import {
  BLUE_WEIGHT,
  blueOf,
  CELL_COUNT,
  cellOf,
  GREEN_WEIGHT,
  greenOf,
  RED_WEIGHT,
  redOf,
  squaredDistance,
  squaredLength,
} from "../color/color-space.js";
import type { IndexedPixels } from "../encoding/exact-palette.js";
import { CLEAR } from "./gif-blocks.js";

/** A 4×4 Bayer matrix in 32nds. Being tied to the canvas, the pattern stays put from frame to frame. */
const THRESHOLDS: readonly number[] = [1, 17, 5, 21, 25, 9, 29, 13, 7, 23, 3, 19, 31, 15, 27, 11];
/** Colours further apart than this would show as speckles, and are not mixed. */
const WIDEST_STEP = 24;
const WIDEST_MIX = squaredLength(WIDEST_STEP, WIDEST_STEP, WIDEST_STEP);
/** How much the contrast within a mix shows, next to an error in its mean. */
const GRAIN_COST = 0.01;

/** Draws any colour as an ordered mix of two near ones out of a fixed list. */
export class DitherPalette {
  /** `CLEAR`, and then the rest in order of green. */
  private readonly colors: Int32Array;
  /** For each cell, the nearest index and, in the high byte, the one to mix in. 0 until first needed. */
  private readonly pairs = new Uint16Array(CELL_COUNT);
  /** For each level of green, the first index with at least that much. */
  private readonly startByGreen = new Uint16Array(257);

  /** Takes 1 to 255 opaque colours, and the colours that best speak for their cells. */
  constructor(colors: readonly number[], typicalColors: Int32Array) {
    const sorted = colors.toSorted((first, second) => greenOf(first) - greenOf(second));
    this.colors = Int32Array.of(CLEAR, ...sorted);
    let passed = 0;
    for (let green = 0; green <= 256; green++) {
      while (passed < sorted.length && greenOf(sorted[passed]) < green) passed++;
      this.startByGreen[green] = 1 + passed;
    }
    for (const color of typicalColors) this.findPair(color);
  }

  /** The squared distance from an opaque colour to the one that mostly stands for it. */
  errorOf(color: number): number {
    const pair = this.pairs[cellOf(color)] || this.findPair(color);
    return squaredDistance(color, this.colors[pair & 255]);
  }

  /** `pixels` fill `area` of the canvas. */
  draw(pixels: Int32Array, area: Rect): IndexedPixels {
    const indices = new Uint8Array(pixels.length);
    for (let row = 0; row < area.height; row++) {
      this.drawRow(pixels, indices, area, row);
    }
    return { colors: Array.from(this.colors), indices };
  }

  private drawRow(pixels: Int32Array, indices: Uint8Array, area: Rect, row: number): void {
    const { colors, pairs } = this;
    const thresholdRow = 4 * ((area.y + row) & 3);
    const end = (row + 1) * area.width;
    for (let at = row * area.width, x = area.x; at < end; at++, x++) {
      const color = pixels[at];
      if (color === CLEAR) continue;
      const pair = pairs[cellOf(color)] || this.findPair(color);
      const near = colors[pair & 255];
      const far = colors[pair >>> 8];
      const red = redOf(far) - redOf(near);
      const green = greenOf(far) - greenOf(near);
      const blue = blueOf(far) - blueOf(near);
      // Over `squaredLength`, this is how far the colour lies along the way from near to far.
      const along =
        RED_WEIGHT * red * (redOf(color) - redOf(near)) +
        GREEN_WEIGHT * green * (greenOf(color) - greenOf(near)) +
        BLUE_WEIGHT * blue * (blueOf(color) - blueOf(near));
      const shortfall = THRESHOLDS[thresholdRow + (x & 3)] * squaredLength(red, green, blue) - 32 * along;
      // The sign picks the byte, because no processor could predict a branch here.
      indices[at] = pair >>> ((shortfall >> 31) & 8);
    }
  }

  /** Settles the pair for the whole of the colour's cell. */
  private findPair(color: number): number {
    const near = this.findNearest(color);
    const pair = near | (this.findPartner(color, near) << 8);
    this.pairs[cellOf(color)] = pair;
    return pair;
  }

  /** Searches outwards by green, until green alone is further off than the best. */
  private findNearest(color: number): number {
    const { colors } = this;
    const start = this.startByGreen[greenOf(color)];
    let best = 0;
    let leastDistance = 2 ** 30;
    for (let step = 1; step >= -1; step -= 2) {
      for (let index = step > 0 ? start : start - 1; index > 0 && index < colors.length; index += step) {
        if (squaredLength(0, greenOf(colors[index]) - greenOf(color), 0) >= leastDistance) break;
        const distance = squaredDistance(color, colors[index]);
        if (distance < leastDistance) {
          leastDistance = distance;
          best = index;
        }
      }
    }
    return best;
  }

  /** The index whose mix with the nearest comes closest to the colour, without much grain. */
  private findPartner(color: number, nearIndex: number): number {
    const near = this.colors[nearIndex];
    const offset = squaredDistance(color, near);
    const start = this.startByGreen[Math.max(greenOf(near) - WIDEST_STEP, 0)];
    const end = this.startByGreen[Math.min(greenOf(near) + WIDEST_STEP, 256)];
    let best = nearIndex;
    let leastCost = offset + GRAIN_COST * WIDEST_MIX;
    for (let index = start; index < end; index++) {
      const span = squaredDistance(near, this.colors[index]);
      if (span === 0 || span > WIDEST_MIX) continue;
      // The law of cosines gives how far the colour lies along the way from one to the other.
      const along = Math.max(0, offset + span - squaredDistance(color, this.colors[index])) / 2;
      const cost = offset - (along * along) / span + GRAIN_COST * span;
      if (cost < leastCost) {
        leastCost = cost;
        best = index;
      }
    }
    return best;
  }
}
