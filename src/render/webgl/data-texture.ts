import { ROW_LENGTH } from "./shaders.js";

/** A table of whole numbers that the vertex shader reads, with `words` for each entry. */
export class DataTexture {
  private texture: WebGLTexture | null = null;
  private rows = 0;

  constructor(
    private readonly gl: WebGL2RenderingContext,
    private readonly unit: number,
    private readonly words: number,
  ) {}

  /** Replaces its first `count` entries with those of `values` from entry `first`. */
  upload(values: Int32Array, first: number, count: number): void {
    const { gl, words } = this;
    const width = ROW_LENGTH * words;
    const wholeRows = Math.floor(count / ROW_LENGTH);
    const rest = count % ROW_LENGTH;
    const write = (row: number, length: number, rows: number): void =>
      gl.texSubImage2D(
        gl.TEXTURE_2D,
        0,
        0,
        row,
        length,
        rows,
        gl.RED_INTEGER,
        gl.INT,
        values,
        first * words + row * width,
      );
    gl.activeTexture(gl.TEXTURE0 + this.unit);
    if (count > this.rows * ROW_LENGTH) {
      this.dispose();
      this.rows = 2 ** Math.ceil(Math.log2(Math.ceil(count / ROW_LENGTH)));
      this.texture = makeTexture(gl, gl.R32I, width, this.rows, gl.NEAREST);
    }
    if (wholeRows > 0) {
      write(0, width, wholeRows);
    }
    if (rest > 0) {
      write(wholeRows, rest * words, 1);
    }
  }

  dispose(): void {
    this.gl.deleteTexture(this.texture);
  }
}

/** It is left bound to the active unit. */
export function makeTexture(
  gl: WebGL2RenderingContext,
  format: number,
  width: number,
  height: number,
  filter: number,
): WebGLTexture {
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texStorage2D(gl.TEXTURE_2D, 1, format, width, height);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, filter);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, filter);
  return texture;
}
