import { type PackedColor, RGB_MASK } from "../base/color.js";
import { ContentMap } from "../base/content-map.js";
import type { Rect } from "../base/geometry.js";
import type { RgbaImage } from "../base/rgba-image.js";
import { Bitmap } from "./bitmap.js";
import type { Cutout } from "./reel.js";
import { type Region, readRegion } from "./region.js";
import { checkTotalPixels } from "./resolve-images.js";

/** Trims pictures, and keeps one copy of each that differs. */
export class TileStore {
  private readonly tiles = new ContentMap<Bitmap>();
  private totalPixels = 0;

  /** `x, y` is the place of the image's corner. The image is not kept. */
  cut(image: RgbaImage, x: number, y: number, smooth: boolean): Cutout {
    const { width, height, pixels } = new Bitmap(image);
    const box = { x, y, width, height };
    const area = visibleArea(pixels, width, height);
    if (area === undefined) {
      return { tile: undefined, trim: [0, 0], box, smooth };
    }
    const { x: left, y: top } = area;
    const [right, bottom] = [left + area.width, top + area.height];
    const tile = blankBitmap(right - left, bottom - top);
    for (let row = top, at = 0; row < bottom; row++) {
      for (let column = left; column < right; column++) {
        // A colour that cannot be seen must not keep equal pictures apart.
        const color = pixels[row * width + column];
        tile.pixels[at++] = color > RGB_MASK ? color : 0;
      }
    }
    return { tile: this.keep(tile), trim: [left, top], box, smooth };
  }

  private keep(tile: Bitmap): Bitmap {
    const admit = (): Bitmap => {
      this.totalPixels += tile.pixels.length;
      checkTotalPixels(this.totalPixels);
      return tile;
    };
    return this.tiles.obtain(tile.data, admit, String(tile.width));
  }
}

/** The box around the pixels that are not clear, if there are any. Only those `within` are looked at. */
export function visibleArea(
  pixels: Uint32Array,
  width: number,
  height: number,
  within: Rect = { x: 0, y: 0, width, height },
): Rect | undefined {
  let [left, top, right, bottom] = [width, height, 0, 0];
  for (let row = within.y; row < within.y + within.height; row++) {
    const start = row * width;
    let first = within.x;
    let end = within.x + within.width;
    while (first < end && pixels[start + first] <= RGB_MASK) first++;
    while (end > first && pixels[start + end - 1] <= RGB_MASK) end--;
    if (first < end) {
      left = Math.min(left, first);
      right = Math.max(right, end);
      top = Math.min(top, row);
      bottom = row + 1;
    }
  }
  return right === 0 ? undefined : { x: left, y: top, width: right - left, height: bottom - top };
}

export function blankBitmap(width: number, height: number): Bitmap {
  return new Bitmap({ width, height, data: new Uint8ClampedArray(width * height * 4) });
}

/** A region upright and untrimmed, with the key's pixels clear. `isOpaque` makes all others opaque. */
export function pixelsOf(region: Region, colorKey: PackedColor | undefined, isOpaque = false): Bitmap {
  const { width, height } = region;
  const data = new Uint8ClampedArray(readRegion(region, colorKey, isOpaque).buffer);
  return new Bitmap({ width, height, data });
}
