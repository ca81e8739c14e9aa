import { CelworkError } from "../../base/errors.js";
import { mipmapOf, type Picture } from "../../draw/picture.js";
import { readTexels, textureBox } from "../../draw/texels.js";
import type { Device } from "./device.js";
import { PAGE_UNITS, STORED_LEVEL, UPLOAD_UNIT } from "./layout.js";

/** A texture that pictures are copied into, on shelves, as they are first drawn. */
export interface Page {
  readonly texture: WebGLTexture;
  readonly width: number;
  readonly height: number;
  /** The texture unit that it is always read from. */
  readonly unit: number;
  readonly shelves: { readonly top: number; readonly height: number; used: number }[];
  /** The number of the latest frame that drew from it. */
  lastUse: number;
  isFreed: boolean;
}

/** A picture on a page. */
export interface Sprite {
  readonly page: Page;
  /** What the vertex shader reads of it. */
  readonly entry: readonly number[];
  /** On the same page, or on one with another unit. */
  readonly mipmap?: Sprite;
}

/** The first page is small, since most stages need little. */
const PAGE_SIDES = [1024, 2048];
/** Past this, pages that the current frame does not need are freed, the stalest first: 256 MB. */
const MOST_PIXELS = 2 ** 26;
/** A page that has not been drawn from for this many frames makes way for a new one: 10 s at 60 a second. */
export const IDLE_AFTER = 600;
/** Keeps neighbours apart, whatever the precision of a device's filter. */
const GAP = 1;

/** The pictures that a renderer has on its GPU. Sharing pages is what lets any number of images share a draw call. */
export class SpriteAtlas {
  frame = 0;
  private readonly sprites = new WeakMap<Picture, Sprite>();
  private pages: Page[] = [];

  constructor(private readonly device: Device) {}

  has(picture: Picture): boolean {
    return this.sprites.get(picture)?.page.isFreed === false;
  }

  /** Whether one draw call could still read every page after the picture is added. */
  hasRoomFor({ width, height }: Picture): boolean {
    return this.pages.length < PAGE_UNITS && Math.max(width, height) <= PAGE_SIDES[1];
  }

  /** Uploads the picture if need be. */
  spriteOf(picture: Picture): Sprite {
    let sprite = this.sprites.get(picture);
    if (sprite === undefined || sprite.page.isFreed) {
      sprite = this.upload(picture, undefined);
    } else if (sprite.mipmap?.page.isFreed) {
      sprite = { ...sprite, mipmap: undefined };
    } else {
      return sprite;
    }
    this.sprites.set(picture, sprite);
    return sprite;
  }

  /** Returns whether the picture had none so far. */
  storeMipmap(picture: Picture): boolean {
    const sprite = this.spriteOf(picture);
    if (sprite.mipmap === undefined) {
      const mipmap = this.upload(mipmapOf(picture, STORED_LEVEL, STORED_LEVEL), sprite.page);
      this.sprites.set(picture, { ...sprite, mipmap });
    }
    return sprite.mipmap === undefined;
  }

  /** Call it between frames. */
  trim(): void {
    let pixels = this.pages.reduce((sum, page) => sum + page.width * page.height, 0);
    if (pixels > MOST_PIXELS) {
      for (const page of this.pages.toSorted((first, second) => first.lastUse - second.lastUse)) {
        if (pixels > MOST_PIXELS && page.lastUse < this.frame) {
          pixels -= page.width * page.height;
          this.free(page);
        }
      }
    }
  }

  dispose(): void {
    for (const page of this.pages) {
      this.free(page);
    }
  }

  private free(page: Page): void {
    this.device.gl.deleteTexture(page.texture);
    this.pages = this.pages.filter((other) => other !== page);
    page.isFreed = true;
  }

  /** The result can be bound together with `partner`. */
  private upload(picture: Picture, partner: Page | undefined): Sprite {
    const { gl } = this.device;
    const box = textureBox(picture);
    const { left, top, right, bottom } = box;
    const [width, height] = [right - left, bottom - top];
    this.device.bind(UPLOAD_UNIT, null);
    const [page, x, y] = this.findRoom(width, height, partner);
    const bytes = new Uint8Array(readTexels(picture, box).buffer);
    gl.bindTexture(gl.TEXTURE_2D, page.texture);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
    gl.texSubImage2D(gl.TEXTURE_2D, 0, x, y, width, height, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
    const { region, levelX, levelY, smooth, blend } = picture;
    const frame = [x - left, y - top, region.width / 2 ** levelX, region.height / 2 ** levelY];
    const style = [page.unit, Number(smooth), Number(blend === "add"), 0];
    return { page, entry: [left, top, right, bottom, ...frame, ...style] };
  }

  private findRoom(
    width: number,
    height: number,
    partner: Page | undefined,
  ): [page: Page, x: number, y: number] {
    for (const page of this.pages) {
      const place =
        page === partner || page.unit !== partner?.unit ? placeOn(page, width, height) : undefined;
      if (place !== undefined) {
        return [page, ...place];
      }
    }
    const page = this.addPage(width, height, partner?.unit);
    placeOn(page, width, height);
    return [page, 0, 0];
  }

  private addPage(leastWidth: number, leastHeight: number, takenUnit: number | undefined): Page {
    const { gl } = this.device;
    const most: number = gl.getParameter(gl.MAX_TEXTURE_SIZE) ?? Infinity;
    if (Math.max(leastWidth, leastHeight) > most) {
      const reason = `a picture is ${leastWidth}×${leastHeight}, and this device's textures have at most ${most} pixels a side`;
      throw new CelworkError("limit-exceeded", `${reason}; cut it up, or use CanvasRenderer`);
    }
    for (const page of this.pages) {
      if (page.lastUse < this.frame - IDLE_AFTER) this.free(page);
    }
    const { pages } = this;
    const side = PAGE_SIDES[Math.min(pages.length, 1)];
    const [width, height] =
      Math.max(leastWidth, leastHeight) > side ? [leastWidth, leastHeight] : [side, side];
    const uses = Array.from({ length: PAGE_UNITS }, (_, unit) =>
      unit === takenUnit ? Infinity : pages.filter((page) => page.unit === unit).length,
    );
    const unit = uses.indexOf(Math.min(...uses));
    const texture = this.device.makeTexture("RGBA8", width, height, gl.LINEAR);
    const page = { texture, width, height, unit, shelves: [], lastUse: this.frame, isFreed: false };
    pages.push(page);
    return page;
  }
}

/** Takes room on a shelf that is not much too tall, or on a new one. */
function placeOn(page: Page, width: number, height: number): [x: number, y: number] | undefined {
  const { shelves } = page;
  const suits = (shelf: Page["shelves"][number]): boolean =>
    shelf.height >= height && shelf.height <= 1.5 * height + 4 && shelf.used + width <= page.width;
  let shelf = shelves.find(suits);
  if (shelf === undefined) {
    const last = shelves.at(-1);
    const top = last === undefined ? 0 : last.top + last.height + GAP;
    if (width > page.width || top + height > page.height) {
      return undefined;
    }
    shelf = { top, height, used: 0 };
    shelves.push(shelf);
  }
  shelf.used += width + GAP;
  return [shelf.used - width - GAP, shelf.top];
}
