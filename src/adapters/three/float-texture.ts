import { DataTexture, FloatType, RGBAFormat } from "three";

/** Every WebGL 2 device takes textures of this size. */
const SAFE_SIZE = 2048;

/**
 * Shows an array to the GPU without copying it, four numbers to a texel. The array need not fill the last row,
 * because only the ranges in use are uploaded.
 */
export class FloatTexture extends DataTexture {
  private used = 4;

  constructor(numbers: Float32Array) {
    const texels = numbers.length / 4;
    const width = Math.min(texels, Math.max(SAFE_SIZE, 2 ** Math.ceil(Math.log2(texels) / 2)));
    super(numbers, width, Math.ceil(texels / width), RGBAFormat, FloatType);
    // three.js forgets the ranges after an upload, but a second renderer or a restored context needs them too.
    this.onUpdate = () => this.markRanges();
  }

  /** Has the first `count` numbers uploaded before the next draw. */
  refresh(count: number): void {
    this.used = Math.max(Math.ceil(count / 4), 1) * 4;
    this.markRanges();
    this.needsUpdate = true;
  }

  /** A range may not span rows. */
  private markRanges(): void {
    const row = this.image.width * 4;
    this.clearUpdateRanges();
    for (let start = 0; start < this.used; start += row) {
      this.addUpdateRange(start, Math.min(row, this.used - start));
    }
  }
}
