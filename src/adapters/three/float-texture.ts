import { DataTexture, FloatType, RGBAFormat } from "three";

/** Every WebGL 2 device takes textures of this size. */
export const SAFE_SIZE = 2048;

/**
 * An array that the GPU can read, four numbers to a texel. It grows on demand, and is also the shader's uniform.
 * It is `SAFE_SIZE` wide, unless it would be higher than that.
 */
export class FloatTexture {
  numbers = new Float32Array(SAFE_SIZE * 4);
  value = this.makeTexture();
  private used = 4;

  /** Makes room for `count` numbers. It may replace `numbers`, so read that only afterwards. */
  reserve(count: number): void {
    if (count > this.numbers.length) {
      const old = this.numbers;
      this.numbers = new Float32Array(2 ** Math.ceil(Math.log2(count)));
      this.numbers.set(old);
      this.value.dispose();
      this.value = this.makeTexture();
      this.markRanges();
    }
  }

  /** Has the first `count` numbers uploaded before the next draw. */
  refresh(count: number): void {
    this.used = Math.max(Math.ceil(count / 4), 1) * 4;
    this.markRanges();
    this.value.needsUpdate = true;
  }

  dispose(): void {
    this.value.dispose();
  }

  private makeTexture(): DataTexture {
    const texels = this.numbers.length / 4;
    const width = Math.max(SAFE_SIZE, 2 ** Math.ceil(Math.log2(texels) / 2));
    const texture = new DataTexture(this.numbers, width, texels / width, RGBAFormat, FloatType);
    // three.js forgets the ranges after an upload, but a second renderer or a restored context needs them too.
    texture.onUpdate = () => this.markRanges();
    texture.needsUpdate = true;
    return texture;
  }

  /** A range may not span rows. */
  private markRanges(): void {
    const row = this.value.image.width * 4;
    this.value.clearUpdateRanges();
    for (let start = 0; start < this.used; start += row) {
      this.value.addUpdateRange(start, Math.min(row, this.used - start));
    }
  }
}
