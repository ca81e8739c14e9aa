import { MaxRectsBin, Rectangle } from "maxrects-packer/dist/maxrects-packer.mjs";
import { CelworkError } from "../../base/errors.js";
import type { Point, Rect } from "../../base/geometry.js";
import type { Picture } from "../../draw/picture.js";
import { readBordered, textureBox } from "../../draw/texels.js";
import { CanvasOverlay } from "./canvas-overlay.js";

/** Offscreen only in a worker, since Phaser takes no other than an element. */
export type PageCanvas = HTMLCanvasElement | OffscreenCanvas;

/** A host's texture of a canvas, which pictures are copied onto as they are first shown. */
export interface HostTexture<Frame> {
  /** Notes that the canvas now holds the `part` of a picture at `area`, and makes what the host draws that with. */
  addFrame(area: Rect, part: Rect, picture: Picture): Frame;
  destroy(): void;
}

/** A picture's page, its frame there, and where the corner of the untrimmed picture would be. */
type Place<Frame> = readonly [page: Page<Frame>, frame: Frame, origin: Point];

export interface Page<Frame> {
  readonly texture: HostTexture<Frame>;
  readonly context: CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;
  readonly room: MaxRectsBin;
  readonly smooth: boolean;
  readonly places: WeakMap<Picture, Place<Frame>>;
  readonly pixels: number;
  /** How many sprites hold it. */
  holders: number;
}

/** Short of a power of two, so that no host makes mipmaps, which would mix neighbours. */
const PAGE_SIDE = 1020;
/** The width of the border that `readBordered` adds. */
const RIM = 1;

/** The pages that all of a host's sprites share. Hosts start a new draw call when a batch has too many textures. */
export class TextureStore<Frame> {
  private pages: Page<Frame>[] = [];
  private readonly overlays = new Map<CanvasRenderingContext2D, CanvasOverlay>();

  constructor(private readonly makeTexture: (canvas: PageCanvas, smooth: boolean) => HostTexture<Frame>) {}

  /** The caller is to hold the page. */
  find(picture: Picture): Place<Frame> {
    for (const page of this.pages) {
      const place = page.places.get(picture);
      if (place !== undefined) {
        return place;
      }
    }
    return this.add(picture);
  }

  /** What paints skeletons on a host's 2D canvas. It goes with the last page. */
  overlayFor(context: CanvasRenderingContext2D): CanvasOverlay {
    const overlay = this.overlays.get(context) ?? new CanvasOverlay(context);
    this.overlays.set(context, overlay);
    return overlay;
  }

  release(page: Page<Frame>): void {
    if (--page.holders === 0) {
      this.pages = this.pages.filter((other) => other !== page);
      page.texture.destroy();
      // Browsers are slow to collect a canvas's memory by themselves.
      page.context.canvas.width = 0;
    }
    if (this.pages.length === 0) {
      for (const overlay of this.overlays.values()) overlay.dispose();
      this.overlays.clear();
    }
  }

  private add(picture: Picture): Place<Frame> {
    const box = textureBox(picture);
    const [width, height] = [box.right - box.left, box.bottom - box.top];
    // A large picture gets a page of just its size, which may be all that the device allows. It needs no rim there.
    const rim = Math.max(width, height) + 2 * RIM > PAGE_SIDE ? 0 : RIM;
    const place = new Rectangle(width + 2 * rim, height + 2 * rim);
    const page =
      rim === 0
        ? this.addPage(place, width, height, picture.smooth)
        : (this.pages.find(({ smooth, room }) => smooth === picture.smooth && room.add(place)) ??
          this.addPage(place, PAGE_SIDE, PAGE_SIDE, picture.smooth));
    const [x, y] = [place.x + rim, place.y + rim];

    const texels = new Uint8ClampedArray(readBordered(picture, box, true).buffer);
    page.context.putImageData(new ImageData(texels, width + 2 * RIM), x - RIM, y - RIM);
    const part = { x: box.left, y: box.top, width, height };
    const frame = page.texture.addFrame({ x, y, width, height }, part, picture);
    const found = [page, frame, { x: x - box.left, y: y - box.top }] as const;
    page.places.set(picture, found);
    return found;
  }

  /** A new page, with `first` placed on it. */
  private addPage(first: Rectangle, width: number, height: number, smooth: boolean): Page<Frame> {
    const canvas =
      typeof document === "undefined" ? new OffscreenCanvas(1, 1) : document.createElement("canvas");
    canvas.width = width;
    canvas.height = height;
    // This keeps the canvas in memory, where it outlives a lost GPU context.
    const context = canvas.getContext("2d", { willReadFrequently: true });
    if (context === null || !("putImageData" in context)) {
      const reason = `the browser gave no canvas of ${width}×${height} for a picture; use smaller ones`;
      throw new CelworkError("limit-exceeded", reason);
    }
    const room = new MaxRectsBin(width, height, 0, { smart: false, pot: false, square: false });
    room.add(first);
    const texture = this.makeTexture(canvas, smooth);
    const places = new WeakMap<Picture, Place<Frame>>();
    const page = { texture, context, room, smooth, places, pixels: width * height, holders: 0 };
    this.pages.push(page);
    return page;
  }
}
