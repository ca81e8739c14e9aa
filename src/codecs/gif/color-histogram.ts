import type { ColorHistogram } from "../color/choose-colors.js";
import {
  blueOf,
  CELL_COUNT,
  cellOf,
  greenOf,
  opaqueColor,
  redOf,
  WITHIN_CELL,
} from "../color/color-space.js";
import { CLEAR } from "./gif-blocks.js";

/** Below 1, so that a wide background does not starve small details of colours. */
const AREA_EXPONENT = 0.75;

/** Gives the mean colour of each occupied cell. */
export function countColors(pixels: Int32Array): ColorHistogram {
  // For each cell: its pixels, then the sums of their red, green and blue above its corner.
  const tallies = new Int32Array(4 * CELL_COUNT);
  const corners: number[] = [];
  for (let at = 0; at < pixels.length; at++) {
    const color = pixels[at];
    if (color === CLEAR) continue;
    const tally = 4 * cellOf(color);
    if (tallies[tally]++ === 0) corners.push(color & ~WITHIN_CELL);
    tallies[tally + 1] += redOf(color & WITHIN_CELL);
    tallies[tally + 2] += greenOf(color & WITHIN_CELL);
    tallies[tally + 3] += blueOf(color & WITHIN_CELL);
  }

  const colors = new Int32Array(corners.length);
  const weights = new Float32Array(corners.length);
  for (let index = 0; index < corners.length; index++) {
    const tally = 4 * cellOf(corners[index]);
    const count = tallies[tally];
    const offset = opaqueColor(
      tallies[tally + 1] / count,
      tallies[tally + 2] / count,
      tallies[tally + 3] / count,
    );
    colors[index] = corners[index] | offset;
    weights[index] = count ** AREA_EXPONENT;
  }
  return { colors, weights };
}
