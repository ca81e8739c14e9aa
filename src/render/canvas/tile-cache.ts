import { type PackedColor, RGB_MASK } from "../../base/color.js";
import type { Box } from "../../draw/dirty-rects.js";
import type { Picture } from "../../draw/picture.js";
import { readBordered, textureBox } from "../../draw/texels.js";

/** One picture in one tint, in a bitmap of its own, so that no filter can reach a neighbour. */
export interface Tile {
  /** It holds `box`, and a border of one texel. */
  readonly bitmap: ImageBitmap;
  /** Made when a mesh first needs it. */
  pattern?: CanvasPattern;
  readonly pixels: number;
  readonly box: Box;
  /** Its tint, and above that its dark colour. */
  readonly tint: number;
  /** All the tiles of its picture, by tint. */
  readonly byTint: Map<number, Tile>;
  /** The number of the latest frame that drew it. */
  lastUse: number;
}

const DARK_UNIT = 2 ** 24;
/** A bitmap has a cost however small it is. */
const MOST_TILES = 8192;
/** A tile that has not been drawn for this many frames makes way for a new one: 10 s at 60 a second. */
const IDLE_AFTER = 600;

/** Keeps the tiles that were drawn most recently. */
export class TileCache {
  frame = 0;
  private readonly tilesByPicture = new WeakMap<Picture, Tile["byTint"]>();
  /** The stalest first. */
  private readonly tiles = new Set<Tile>();
  private pixels = 0;
  private scratch: OffscreenCanvas | undefined;

  /** Only what the latest two frames drew may take it past `mostPixels`. */
  constructor(
    private readonly mostPixels: number,
    private readonly settings: CanvasRenderingContext2DSettings,
  ) {}

  obtain(picture: Picture, light: PackedColor, dark: PackedColor): Tile {
    const tint = light + dark * DARK_UNIT;
    const tile = this.tilesByPicture.get(picture)?.get(tint) ?? this.add(picture, tint);
    if (tile.lastUse !== this.frame) {
      tile.lastUse = this.frame;
      this.tiles.delete(tile);
      this.tiles.add(tile);
    }
    return tile;
  }

  dispose(): void {
    for (const tile of this.tiles) {
      this.free(tile);
    }
    this.scratch = undefined;
  }

  private add(picture: Picture, tint: number): Tile {
    const box = textureBox(picture);
    const image = tileImage(picture, box, tint);
    const pixels = image.width * image.height;
    for (const tile of this.tiles) {
      const isSpare = tile.lastUse < this.frame - (this.pixels + pixels > this.mostPixels ? 1 : IDLE_AFTER);
      if (!isSpare && this.tiles.size < MOST_TILES) {
        break;
      }
      this.free(tile);
    }
    if (this.scratch === undefined) {
      this.scratch = new OffscreenCanvas(1, 1);
      // Its bitmaps are lost with it.
      this.scratch.oncontextlost = () => this.dispose();
    }
    this.scratch.width = image.width;
    this.scratch.height = image.height;
    // On the GPU if the canvas is: Chromium blurs any other bitmap that is drawn at half its size or less.
    this.scratch.getContext("2d", this.settings)?.putImageData(image, 0, 0);
    const byTint = this.tilesByPicture.get(picture) ?? new Map<number, Tile>();
    const tile = { bitmap: this.scratch.transferToImageBitmap(), pixels, box, tint, byTint, lastUse: -1 };
    this.pixels += pixels;
    this.tilesByPicture.set(picture, byTint.set(tint, tile));
    return tile;
  }

  private free(tile: Tile): void {
    this.pixels -= tile.pixels;
    this.tiles.delete(tile);
    tile.byTint.delete(tile.tint);
    tile.bitmap.close();
  }
}

/**
 * A smooth picture's border repeats its edge, for the filter to read. Any other's is clear, so that the browser's
 * antialiasing falls on nothing and the edge stays hard.
 */
function tileImage(picture: Picture, box: Box, tint: number): ImageData {
  const texels = readBordered(picture, box, picture.smooth);
  if (tint !== RGB_MASK) {
    const [red, green, blue] = [0, 8, 16].map((shift) => {
      const [light, dark] = [tint % DARK_UNIT, tint / DARK_UNIT].map((color) => (color >> shift) & 255);
      return new Int32Array(256).map(
        (_, level) => Math.round(dark + ((light - dark) * level) / 255) << shift,
      );
    });
    for (let at = 0; at < texels.length; at++) {
      const texel = texels[at];
      texels[at] =
        (texel & ~RGB_MASK) | red[texel & 255] | green[(texel >> 8) & 255] | blue[(texel >> 16) & 255];
    }
  }
  return new ImageData(new Uint8ClampedArray(texels.buffer), box.right - box.left + 2);
}
