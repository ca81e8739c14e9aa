import type { Device } from "./device.js";
import { DATA_SIDE } from "./layout.js";

/** A table of floats that is filled a part at a time. In WebGL1 it needs `OES_texture_float`. */
export class FloatTexture {
  rows = 0;
  private texture: WebGLTexture | null = null;

  constructor(
    private readonly device: Device,
    private readonly unit: number,
  ) {}

  bind(): void {
    this.device.bind(this.unit, this.texture);
  }

  /** Makes room for so many texels. Returns false if what it held is lost. */
  reserve(texels: number): boolean {
    const { gl } = this.device;
    if (texels <= this.rows * DATA_SIDE) {
      return true;
    }
    this.bind();
    this.dispose();
    this.rows = 2 ** Math.ceil(Math.log2(Math.ceil(texels / DATA_SIDE)));
    this.texture = this.device.makeTexture("RGBA32F", DATA_SIDE, this.rows, gl.NEAREST);
    return false;
  }

  /** Writes whole texels from an address on. */
  write(address: number, floats: Float32Array): void {
    const { gl } = this.device;
    const count = floats.length / 4;
    // The end of a row, the whole rows, and then the rest.
    for (let done = 0; done < count; ) {
      this.bind();
      const x = (address + done) % DATA_SIDE;
      const width = Math.min(count - done, DATA_SIDE - x);
      const rows = width < DATA_SIDE ? 1 : Math.floor((count - done) / width);
      const texels = floats.subarray(4 * done, 4 * (done + width * rows));
      gl.texSubImage2D(
        gl.TEXTURE_2D,
        0,
        x,
        (address + done - x) / DATA_SIDE,
        width,
        rows,
        gl.RGBA,
        gl.FLOAT,
        texels,
      );
      done += width * rows;
    }
  }

  dispose(): void {
    this.device.gl.deleteTexture(this.texture);
  }
}
