import type { Rect } from "../../base/geometry.js";
import type { PixelGrid } from "./pixel-grid.js";

// BT.709 in limited range, for channels in 0..255, with 16 bits of fraction.
const LUMA_RED = 11_966;
const LUMA_GREEN = 40_254;
const LUMA_BLUE = 4_064;
const LUMA_OFFSET = 16.5 * 65_536;
const CB_RED = -6_596;
const CB_GREEN = -22_188;
const CR_GREEN = -26_145;
const CR_BLUE = -2_639;
const CHROMA_MAIN = 28_784;
const CHROMA_OFFSET = 128.5;

/**
 * A planar 4:2:0 video frame that is brought up to date area by area. That spares converting what stood still,
 * and the planes are well under half the size of the RGBA.
 */
export class YuvFrame {
  /** The planes in turn: luma, blue difference, red difference and, if kept, alpha. */
  readonly bytes: Uint8Array;
  private readonly chromaWidth: number;
  private readonly cbStart: number;
  private readonly crStart: number;
  private readonly alphaStart: number;

  /** For pictures of that size. H.264 in 4:2:0 takes only even sizes, and has no alpha. */
  static for(format: "mp4" | "webm", width: number, height: number): YuvFrame {
    return format === "mp4"
      ? new YuvFrame(width + (width % 2), height + (height % 2), false)
      : new YuvFrame(width, height, true);
  }

  /**
   * The size may be a pixel more than that of the pictures, whose last column or row is then repeated.
   * Unless it `keepsAlpha`, pictures are laid over black.
   */
  constructor(
    readonly width: number,
    readonly height: number,
    readonly keepsAlpha: boolean,
  ) {
    this.chromaWidth = Math.ceil(width / 2);
    const chromaLength = this.chromaWidth * Math.ceil(height / 2);
    this.cbStart = width * height;
    this.crStart = this.cbStart + chromaLength;
    this.alphaStart = this.crStart + chromaLength;
    this.bytes = new Uint8Array(this.alphaStart + (keepsAlpha ? width * height : 0));
  }

  update(picture: PixelGrid, area: Rect): void {
    for (let y = area.y & ~1; y < area.y + area.height; y += 2) {
      this.updateRowPair(picture, y, area.x & ~1, area.x + area.width);
    }
  }

  private updateRowPair(picture: PixelGrid, y: number, left: number, right: number): void {
    const { bytes, keepsAlpha } = this;
    const { pixels } = picture;
    const readDown = y + 1 < picture.height ? picture.width : 0;
    const writeDown = y + 1 < this.height ? this.width : 0;
    for (let x = left; x < right; x += 2) {
      const from = y * picture.width + x;
      const readAcross = x + 1 < picture.width ? 1 : 0;
      const topLeft = pixels[from];
      const topRight = pixels[from + readAcross];
      const bottomLeft = pixels[from + readDown];
      const bottomRight = pixels[from + readDown + readAcross];

      const to = y * this.width + x;
      const writeAcross = x + 1 < this.width ? 1 : 0;
      this.putPixel(to, topLeft);
      this.putPixel(to + writeAcross, topRight);
      this.putPixel(to + writeDown, bottomLeft);
      this.putPixel(to + writeDown + writeAcross, bottomRight);

      // Weighing by alpha lays the block over black or, over its own alpha, keeps edges from going grey.
      const red = weigh(topLeft, 0) + weigh(topRight, 0) + weigh(bottomLeft, 0) + weigh(bottomRight, 0);
      const green = weigh(topLeft, 8) + weigh(topRight, 8) + weigh(bottomLeft, 8) + weigh(bottomRight, 8);
      const blue = weigh(topLeft, 16) + weigh(topRight, 16) + weigh(bottomLeft, 16) + weigh(bottomRight, 16);
      const alpha = (topLeft >>> 24) + (topRight >>> 24) + (bottomLeft >>> 24) + (bottomRight >>> 24);
      const scale = 1 / (65_536 * (keepsAlpha ? Math.max(alpha, 1) : 4 * 255));
      const block = (y >> 1) * this.chromaWidth + (x >> 1);
      bytes[this.cbStart + block] =
        CHROMA_OFFSET + scale * (CB_RED * red + CB_GREEN * green + CHROMA_MAIN * blue);
      bytes[this.crStart + block] =
        CHROMA_OFFSET + scale * (CHROMA_MAIN * red + CR_GREEN * green + CR_BLUE * blue);
    }
  }

  private putPixel(at: number, pixel: number): void {
    const alpha = pixel >>> 24;
    let luma =
      LUMA_RED * (pixel & 255) + LUMA_GREEN * ((pixel >>> 8) & 255) + LUMA_BLUE * ((pixel >>> 16) & 255);
    if (this.keepsAlpha) this.bytes[this.alphaStart + at] = alpha;
    else if (alpha !== 255) luma = ((luma / 255) | 0) * alpha;
    this.bytes[at] = (luma + LUMA_OFFSET) >> 16;
  }
}

/** One channel times alpha. */
function weigh(pixel: number, shift: number): number {
  return ((pixel >>> shift) & 255) * (pixel >>> 24);
}
