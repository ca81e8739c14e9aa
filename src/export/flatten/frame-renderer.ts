import { RGB_MASK } from "../../base/color.js";
import type { Rect } from "../../base/geometry.js";
import type { RgbaImage } from "../../base/rgba-image.js";
import { obtainPicture } from "../../compile/picture-pool.js";
import { DrawList } from "../../draw/draw-list.js";
import { makeFootprint } from "../../draw/footprint.js";
import { boundsOf } from "../../draw/hit-test.js";
import type { Picture } from "../../draw/picture.js";
import { readSurface } from "../../draw/surface.js";
import { View } from "../../draw/view.js";
import { pixelsOf } from "../../image/pixels.js";
import { CellGrid } from "../../model/cell-grid.js";
import type { Sprite } from "../../model/resolve-images.js";
import type { ResolvedLayer } from "../../model/timed-layer.js";
import type { SoftwareRenderer } from "../../render/software/software-renderer.js";
import { EMPTY_IMAGE, movedImage, type TrimmedImage } from "./flat-animation.js";
import type { ImageTrimmer } from "./image-trimmer.js";

/** Gives the pixels of one animation's pictures: by copying them where that is enough, and else by drawing them. */
export class FrameRenderer {
  /** Each picture by itself, with its corner at (0, 0). */
  private readonly copies = new Map<Picture, TrimmedImage>();

  /** `scale` is the output's. `baseScale` is the constant scale that all layers have, which copied pictures take on. */
  constructor(
    private readonly renderer: SoftwareRenderer,
    readonly trimmer: ImageTrimmer,
    readonly scale: number,
    readonly baseScale: number,
  ) {}

  pictureOf({ spec, sprites, cells }: ResolvedLayer, frame: number, cell: number): Picture {
    const { region } = sprites[frame];
    const { blend = spec.blend ?? "normal", keyed = spec.keyed } = spec.frames[frame];
    return obtainPicture(cells ? new CellGrid(cells.spec, region).cell(cell) : region, blend, keyed);
  }

  /** The sprite that a frame shows, unless cells, another key or `copy` make other pixels of it. */
  spriteNameOf(layer: ResolvedLayer, frame: number): string | undefined {
    const { blend, colorKey, region } = this.pictureOf(layer, frame, 0);
    const isUnchanged = !layer.cells && blend !== "copy" && colorKey === region.image.colorKey;
    return isUnchanged ? layer.spec.frames[frame].sprite : undefined;
  }

  sprite({ region, pivot }: Sprite): TrimmedImage {
    return this.copy(
      obtainPicture(region, "normal", undefined),
      -pivot[0] * this.baseScale,
      -pivot[1] * this.baseScale,
    );
  }

  /** A picture whole and upright, with its corner at a point of the unscaled clip. */
  copy(picture: Picture, x = 0, y = 0): TrimmedImage {
    const image = this.copies.get(picture) ?? this.copyAnew(picture);
    this.copies.set(picture, image);
    return movedImage(image, x * this.scale, y * this.scale);
  }

  /** What a player shows, on the pixel grid of the scaled clip. With `clearsLight`, the dark parts of a glow stay clear. */
  compose(list: DrawList, clearsLight: boolean): TrimmedImage {
    const area = boundsOf(list, makeFootprint());
    if (area === undefined) {
      return EMPTY_IMAGE;
    }
    const pictures = Array.from({ length: list.count }, (_, item) => list.pictureAt(item));
    const smooth = pictures.some((picture) => picture.smooth);
    const image = this.draw(list, area);
    if (clearsLight && pictures.some(isLight)) {
      const solid = new DrawList(list.pictures);
      for (const [item, picture] of pictures.entries()) {
        if (!isLight(picture)) solid.append(list, item, 1);
      }
      uncoverLight(image, this.draw(solid, area));
    }
    const { bitmap, trim, box } = this.trimmer.trim(image, area.x, area.y, smooth);
    if (bitmap === undefined) {
      return EMPTY_IMAGE;
    }
    const tight = { x: box.x + trim[0], y: box.y + trim[1], width: bitmap.width, height: bitmap.height };
    return { bitmap, trim: [0, 0], box: tight, smooth };
  }

  private copyAnew(picture: Picture): TrimmedImage {
    const { region, colorKey, blend, smooth } = picture;
    const factor = this.scale * this.baseScale;
    if (Math.abs(factor - 1) < 1e-9) {
      return this.trimmer.trim(pixelsOf(region, colorKey, blend === "copy"), 0, 0, smooth);
    }
    const scaled = (length: number): number => Math.max(Math.round(length * factor), 1);
    const area = { x: 0, y: 0, width: scaled(picture.width), height: scaled(picture.height) };
    const list = new DrawList();
    list.add({ a: factor, b: 0, c: 0, d: factor, e: 0, f: 0 }, RGB_MASK | (255 << 24), picture);
    return this.trimmer.trim(this.draw(list, area), 0, 0, smooth);
  }

  private draw(list: DrawList, { x, y, width, height }: Rect): RgbaImage {
    const surface = readSurface(width, height);
    new View(this.renderer, surface, x, y, 1).render(list, surface, true);
    return this.renderer.toImage();
  }
}

function isLight({ blend }: Picture): boolean {
  return blend === "add" || blend === "screen";
}

/**
 * Light only adds colour, but drawing it adds alpha too, so its dark parts would cover the scene. This leaves each pixel
 * the alpha that it has without the light, or just enough more to carry its colour. Over black it looks the same.
 */
function uncoverLight({ data }: RgbaImage, { data: solid }: RgbaImage): void {
  for (let at = 0; at < data.length; at += 4) {
    const drawn = data[at + 3];
    const brightest = Math.max(data[at], data[at + 1], data[at + 2]);
    const alpha = Math.max(solid[at + 3], Math.ceil((brightest * drawn) / 255));
    if (alpha < drawn) {
      for (let channel = at; channel < at + 3; channel++) data[channel] *= drawn / alpha;
      data[at + 3] = alpha;
    }
  }
}
