import type { Rect } from "../../base/geometry.js";
import { chooseColors } from "../color/choose-colors.js";
import { squaredLength } from "../color/color-space.js";
import type { IndexedPixels } from "../encoding/exact-palette.js";
import { countColors } from "./color-histogram.js";
import { DitherPalette } from "./dither-palette.js";
import { CLEAR } from "./gif-blocks.js";

/** One index is kept for `CLEAR`. */
const MOST_COLORS = 255;
/** A palette is judged by one painted pixel in so many. A prime, so as not to follow a column. */
const SAMPLE_STEP = 7;
/** A palette serves until its mean error has grown by this factor, plus one level in each channel. */
const TOLERATED_GROWTH = 1.25;
const TOLERATED_ERROR = squaredLength(1, 1, 1);

/**
 * Approximates patches that have too many colours. It keeps a palette for as long as that fits,
 * which saves most of the work and stops colours from shimmering between frames.
 */
export class Quantizer {
  private palette: DitherPalette | undefined;
  private errorLimit = 0;

  /** `pixels` fill `area` of the canvas. Each is opaque or `CLEAR`, and at least one is opaque. */
  quantize(pixels: Int32Array, area: Rect): IndexedPixels {
    if (!this.palette || meanError(this.palette, pixels) > this.errorLimit) {
      const histogram = countColors(pixels);
      this.palette = new DitherPalette(chooseColors(histogram, MOST_COLORS), histogram.colors);
      this.errorLimit = meanError(this.palette, pixels) * TOLERATED_GROWTH + TOLERATED_ERROR;
    }
    return this.palette.draw(pixels, area);
  }
}

function meanError(palette: DitherPalette, pixels: Int32Array): number {
  let total = 0;
  let samples = 0;
  let at = 0;
  while (at < pixels.length) {
    if (pixels[at] === CLEAR) {
      at++;
    } else {
      total += palette.errorOf(pixels[at]);
      samples++;
      at += SAMPLE_STEP;
    }
  }
  return total / samples;
}
