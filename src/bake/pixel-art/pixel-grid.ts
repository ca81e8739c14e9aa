import { SURFACE } from "../raster/records.js";
import type { RasterImage } from "../raster/scene.js";

/** A picture's `Surface` records, as they lie in the kernel's memory. */
export interface Surfaces {
  readonly words: Int32Array;
  readonly floats: Float32Array;
}

/** In place of a node, a ramp or a band. */
export const NONE = -(2 ** 15);
/** Clear cells around the picture, so that a look at a pixel's surroundings needs no test of bounds. */
const BORDER = 3;

/** What each pixel of a crisp picture shows, in rows of `stride` cells. */
export class PixelGrid {
  readonly stride: number;
  /** The cell of each opaque pixel, and its index in the picture. */
  readonly cells: Int32Array;
  readonly pixels: Int32Array;
  /** `NONE` where the picture is not opaque. */
  readonly nodes: Int32Array;
  /** In pixels, growing towards the viewer. */
  readonly depths: Float32Array;
  readonly colors: Int32Array;
  /** Indices into the palette's ramps, or `NONE`. */
  readonly ramps: Int16Array;

  constructor({ width, height, colors }: RasterImage, { words, floats }: Surfaces, supersample: number) {
    this.stride = width + 2 * BORDER;
    const size = this.stride * (height + 2 * BORDER);
    this.nodes = new Int32Array(size).fill(NONE);
    this.depths = new Float32Array(size);
    this.colors = new Int32Array(size);
    this.ramps = new Int16Array(size).fill(NONE);
    const [cells, pixels] = [new Int32Array(colors.length), new Int32Array(colors.length)];
    let count = 0;
    for (let y = 0, at = 0; y < height; y++) {
      for (let cell = (y + BORDER) * this.stride + BORDER, end = at + width; at < end; at++, cell++) {
        if (colors[at] >>> 24 === 255) {
          cells[count] = cell;
          pixels[count++] = at;
          this.colors[cell] = colors[at];
          this.nodes[cell] = words[at * SURFACE.words + SURFACE.node];
          this.depths[cell] = floats[at * SURFACE.words + SURFACE.depth] / supersample;
        }
      }
    }
    this.cells = cells.subarray(0, count);
    this.pixels = pixels.subarray(0, count);
  }

  /** The steps to a cell's neighbours: the four at its sides, then the four at its corners. */
  get steps(): Int32Array {
    const { stride } = this;
    return Int32Array.of(-1, 1, -stride, stride, -stride - 1, -stride + 1, stride - 1, stride + 1);
  }
}
