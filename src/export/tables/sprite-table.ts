import { RGB_MASK } from "../../base/color.js";
import type { RgbaImage } from "../../base/rgba-image.js";
import { blankBitmap, pixelsOf, visibleArea } from "../../image/pixels.js";
import { crop, type Region } from "../../image/region.js";
import { BitmapPool } from "../../model/edit/bitmap-pool.js";
import type { Sprite } from "../../model/resolve-images.js";
import type { StoredSprite, StoredTables } from "../../model/stored-tables.js";

/** Numbers distinct values in the order in which they come. */
class Numbering<Key, Value> {
  readonly values: Value[] = [];
  private readonly numbers = new Map<Key, number>();

  numberOf(key: Key, value: Value): number {
    const number = this.numbers.get(key) ?? this.values.push(value) - 1;
    this.numbers.set(key, number);
    return number;
  }
}

/** Gathers the sprites of some data, and cuts out their pixels. Equal ones are held once. */
export class SpriteTable {
  readonly pictures = new Numbering<RgbaImage, RgbaImage>();
  readonly styles = new Numbering<string, StoredTables["styles"][number]>();
  readonly sprites = new Numbering<string, StoredSprite>();
  private readonly pool = new BitmapPool();
  private readonly images = new Numbering<object, object>();
  private readonly known = new Map<string, number>();

  /** The "copy" blend shows the colours of clear pixels, so data that uses it must keep them. */
  constructor(private readonly keepsClearPixels: boolean) {}

  numberOf({ region, pivot }: Sprite): number {
    const { image, ...place } = region;
    const key = [this.images.numberOf(image, image), ...Object.values(place), ...pivot].join();
    const number = this.known.get(key) ?? this.add(region, pivot);
    this.known.set(key, number);
    return number;
  }

  private add(region: Region, pivot: Sprite["pivot"]): number {
    const { width, height, left, top, right, bottom } = region;
    const { smooth, colorKey } = region.image;
    const stored = crop(region, left, top, right - left, bottom - top);
    const whole = { x: 0, y: 0, width: stored.width, height: stored.height };
    const area = this.keepsClearPixels
      ? whole
      : (visibleArea(pixelsOf(stored, undefined).pixels, stored.width, stored.height) ?? {
          ...whole,
          width: 0,
          height: 0,
        });
    const cut =
      area.width * area.height > 0
        ? pixelsOf(crop(stored, area.x, area.y, area.width, area.height), undefined)
        : blankBitmap(1, 1);
    for (let at = 0; at < cut.pixels.length && !this.keepsClearPixels; at++) {
      cut.pixels[at] = cut.pixels[at] > RGB_MASK ? cut.pixels[at] : 0;
    }
    const picture = this.pool.share(cut);
    const [x, y] = [left + area.x, top + area.y];
    const sprite: StoredSprite = [
      this.pictures.numberOf(picture, picture),
      this.styles.numberOf(`${smooth} ${colorKey}`, { smooth, colorKey }),
      width,
      height,
      x,
      y,
      x + area.width,
      y + area.height,
      ...pivot,
    ];
    return this.sprites.numberOf(sprite.join(), sprite);
  }
}
