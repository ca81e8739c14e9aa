import { ROW_BITS } from "../../draw/items.js";
import { DATA_SIDE } from "./layout.js";

/** Our own canvases have WebGL2. A host engine's may have WebGL1. */
export type AnyContext = WebGL2RenderingContext | WebGLRenderingContext;

export type Format = "RGBA8" | "RGBA32I" | "RGBA32F";

/** What both versions offer for vertex array objects. */
export type VertexArrays = Pick<
  WebGL2RenderingContext,
  "createVertexArray" | "bindVertexArray" | "deleteVertexArray" | "VERTEX_ARRAY_BINDING"
>;

/** The shaders are written once, in what GLSL ES 3.00 and 1.00 have in common. A dialect supplies the rest. */
export interface Dialect {
  /**
   * Defines `Table`, `fetch`, `colorAndPicture`, `whole`, `sampleAt` and `LOOP`. A picture word that leads to a shape is
   * read as minus its row. `LOOP` opens a loop in which a float counts from 0 up to `count`, which is at most `most`.
   */
  readonly head: string;
  /** Defines `FLAT` and `SMOOTH` for varyings, and `vertexId`. */
  readonly vertexHead: string;
  /** Defines `FLAT` and `SMOOTH`, and `result`. */
  readonly fragmentHead: string;
}

const GLSL3: Dialect = {
  head: /* glsl */ `#version 300 es
precision highp float;precision highp int;precision highp isampler2D;
#define Table isampler2D
#define whole(value) value
#define sampleAt(page, at) textureLod(page, at, 0.)
#define LOOP(index, count, most) for (float index = 0.; index < count; index++) {
ivec4 fetchWords(Table table, float index) {
  return texelFetch(table, ivec2(int(index) % ${DATA_SIDE}, int(index) / ${DATA_SIDE}), 0);
}
vec4 fetch(Table table, float rows, float index) {
  return intBitsToFloat(fetchWords(table, index));
}
float colorAndPicture(Table table, float rows, float index, out vec4 color) {
  ivec4 words = fetchWords(table, index);
  color = vec4(ivec4(words.z) >> ivec4(0, 8, 16, 24) & 255) / 255.;
  return float(words.w < 0 ? -(words.w & ${ROW_BITS}) : words.w);
}`,
  vertexHead: /* glsl */ `
#define FLAT flat out
#define SMOOTH out
#define vertexId float(gl_VertexID)
`,
  fragmentHead: /* glsl */ `
#define FLAT flat in
#define SMOOTH in
out vec4 result;`,
};

/** A WebGL2 context, with all that the batcher does differently in a host's context or in WebGL1. */
export class Device {
  readonly dialect: Dialect = GLSL3;
  /** The texels that hold four words of a table. */
  readonly spread: number = 1;

  constructor(readonly gl: AnyContext) {}

  get arrays(): VertexArrays {
    return this.gl as WebGL2RenderingContext;
  }

  /** The unit is left active. */
  bind(unit: number, texture: WebGLTexture | null): void {
    const { gl } = this;
    gl.activeTexture(gl.TEXTURE0 + unit);
    gl.bindTexture(gl.TEXTURE_2D, texture);
  }

  /** It is left bound to the active unit. */
  makeTexture(format: Format, width: number, height: number, filter: number): WebGLTexture {
    const { gl } = this;
    const texture = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, texture);
    this.allocate(format, width, height);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, filter);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, filter);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
    return texture;
  }

  /** Fills some rows of the bound table, from its `row` on. `words` has the whole table. */
  writeRows(words: Int32Array, row: number, width: number, rows: number): void {
    const gl = this.gl as WebGL2RenderingContext;
    gl.texSubImage2D(
      gl.TEXTURE_2D,
      0,
      0,
      row,
      width,
      rows,
      gl.RGBA_INTEGER,
      gl.INT,
      words,
      4 * row * DATA_SIDE,
    );
  }

  /** Has `vertexId` count so many vertices in the bound vertex array. WebGL2 does that by itself. */
  numberVertices(_count: number): void {}

  protected allocate(format: Format, width: number, height: number): void {
    const gl = this.gl as WebGL2RenderingContext;
    gl.texStorage2D(gl.TEXTURE_2D, 1, gl[format], width, height);
  }
}
