import { CelworkError } from "../../base/errors.js";
import { grown } from "../../base/grown.js";
import type { Device } from "./device.js";
import { DATA_SAMPLERS, DATA_SIDE, PAGE_UNITS, type TableName } from "./layout.js";

/** A table that the shaders read, in texels of four words. WebGL1 stores each as four texels of bytes. */
export class DataTexture {
  rows = 0;
  private texture: WebGLTexture | null = null;

  constructor(
    private readonly device: Device,
    private readonly name: TableName,
  ) {}

  bind(): void {
    this.device.bind(PAGE_UNITS + DATA_SAMPLERS.indexOf(this.name), this.texture);
  }

  /** Makes it hold the first `count` texels of `words`. Those before the texel `changedFrom` are as they were. */
  upload(words: Int32Array, count: number, changedFrom = 0): void {
    const { device } = this;
    const { spread } = device;
    const stored = count * spread;
    let row = Math.floor((changedFrom * spread) / DATA_SIDE);
    if (stored > DATA_SIDE ** 2) {
      const reason = `a frame has too many ${this.name} for WebGL; use CanvasRenderer`;
      throw new CelworkError("limit-exceeded", reason);
    }
    this.bind();
    if (stored > this.rows * DATA_SIDE) {
      this.dispose();
      this.rows = 2 ** Math.ceil(Math.log2(Math.ceil(stored / DATA_SIDE)));
      this.texture = device.makeTexture("RGBA32I", DATA_SIDE, this.rows, device.gl.NEAREST);
      row = 0;
    }
    // The whole rows, and then the rest.
    while (row * DATA_SIDE < stored) {
      const start = row * DATA_SIDE;
      const width = Math.min(stored - start, DATA_SIDE);
      const rows = Math.floor((stored - start) / width);
      device.writeRows(words, row, width, rows);
      row += rows;
    }
  }

  dispose(): void {
    this.device.gl.deleteTexture(this.texture);
  }
}

/** The array itself if it is long enough, and else a longer copy. */
export function withRoom(words: Int32Array, length: number): Int32Array {
  return length <= words.length ? words : grown(words, Math.max(length, 2 * words.length));
}
