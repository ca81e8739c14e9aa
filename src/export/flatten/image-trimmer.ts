import { RGB_MASK } from "../../base/color.js";
import { ContentMap } from "../../base/content-map.js";
import { CelworkError, grouped } from "../../base/errors.js";
import { LIMITS } from "../../base/limits.js";
import type { RgbaImage } from "../../base/rgba-image.js";
import { Bitmap } from "../../image/bitmap.js";
import { blankBitmap, visibleArea } from "../../image/pixels.js";
import type { TrimmedImage } from "./flat-animation.js";

/** Trims pictures, and keeps one copy of each that differs. */
export class ImageTrimmer {
  private readonly bitmaps = new ContentMap<Bitmap>();
  private totalPixels = 0;

  /** `x, y` is the place of the image's corner. The image is not kept. */
  trim(image: RgbaImage, x: number, y: number, smooth: boolean): TrimmedImage {
    const { width, height, pixels } = new Bitmap(image);
    const box = { x, y, width, height };
    const area = visibleArea(pixels, width, height);
    if (area === undefined) {
      return { bitmap: undefined, trim: [0, 0], box, smooth };
    }
    const bitmap = blankBitmap(area.width, area.height);
    for (let row = area.y, at = 0; row < area.y + area.height; row++) {
      for (let from = row * width + area.x, end = from + area.width; from < end; from++) {
        // A colour that cannot be seen must not keep equal pictures apart.
        bitmap.pixels[at++] = pixels[from] > RGB_MASK ? pixels[from] : 0;
      }
    }
    return { bitmap: this.keep(bitmap), trim: [area.x, area.y], box, smooth };
  }

  private keep(bitmap: Bitmap): Bitmap {
    const admit = (): Bitmap => {
      this.totalPixels += bitmap.pixels.length;
      if (this.totalPixels > LIMITS.totalPixels) {
        const reason = `the frames hold more than the limit of ${grouped(LIMITS.totalPixels)} pixels in all`;
        throw new CelworkError(
          "limit-exceeded",
          `${reason}; pack fewer clips, or lower the scale or the frame rate`,
        );
      }
      return bitmap;
    };
    return this.bitmaps.obtain(bitmap.data, admit, String(bitmap.width));
  }
}
