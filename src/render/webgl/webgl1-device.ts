import { CelworkError } from "../../base/errors.js";
import type { AnyContext, Dialect, Format, VertexArrays } from "./device.js";
import { GuestDevice } from "./guest-device.js";
import { DATA_SIDE } from "./layout.js";

/**
 * WebGL1 has no integer textures. A table's texel holds the four bytes of one word, and the shader puts floats together
 * from them. Nothing is `flat`, so whole numbers are rounded again after interpolation.
 */
const GLSL1: Dialect = {
  head: /* glsl */ `precision highp float;precision highp int;precision highp sampler2D;
#define Table sampler2D
#define whole(value) floor(value + .5)
#define sampleAt texture2D
#define FLAT varying
#define SMOOTH varying
#define LOOP(index, count, most) for (float index = 0.; index < most; index++) { if (index >= count) break;
vec4 fetchBytes(Table table, float rows, float word) {
  float row = floor(word / ${DATA_SIDE}.);
  return floor(texture2D(table, (vec2(word - row * ${DATA_SIDE}., row) + .5) / vec2(${DATA_SIDE}, rows)) * 255. + .5);
}
float fetchFloat(Table table, float rows, float word) {
  vec4 bytes = fetchBytes(table, rows, word);
  vec2 high = step(128., bytes.zw);
  float exponent = 2. * bytes.w - 256. * high.y + high.x;
  float fraction = dot(bytes.xyz - vec3(0, 0, 128. * high.x), vec3(1, 256, 65536)) / 8388608.;
  return exponent == 0. ? 0. : (1. - 2. * high.y) * (1. + fraction) * exp2(exponent - 127.);
}
vec4 fetch(Table table, float rows, float index) {
  return vec4(
    fetchFloat(table, rows, 4. * index), fetchFloat(table, rows, 4. * index + 1.),
    fetchFloat(table, rows, 4. * index + 2.), fetchFloat(table, rows, 4. * index + 3.));
}
float colorAndPicture(Table table, float rows, float index, out vec4 color) {
  color = fetchBytes(table, rows, 4. * index + 2.) / 255.;
  vec4 bytes = fetchBytes(table, rows, 4. * index + 3.);
  return dot(bytes.xyz, vec3(1, 256, 65536)) * (bytes.w < 128. ? 1. : -1.);
}`,
  vertexHead: /* glsl */ `attribute float vertexId;`,
  fragmentHead: /* glsl */ `
#define result gl_FragColor
`,
};

/** A host's WebGL1 context. Making one switches on the two extensions that drawing needs. */
export class WebGL1Device extends GuestDevice {
  override readonly dialect = GLSL1;
  override readonly spread = 4;
  private readonly extension: VertexArrays;
  /** WebGL1 does not number vertices, so this holds 0, 1, 2 and so on. */
  private numbers: WebGLBuffer | null = null;
  private numbered = 0;

  constructor(gl: AnyContext) {
    super(gl);
    const extension = gl.getExtension("OES_element_index_uint") && gl.getExtension("OES_vertex_array_object");
    if (!extension) {
      const reason = "this device's WebGL has no vertex arrays or 32-bit indices; use a canvas renderer";
      throw new CelworkError("tool-failed", reason);
    }
    this.extension = {
      createVertexArray: () => extension.createVertexArrayOES(),
      bindVertexArray: (array) => extension.bindVertexArrayOES(array),
      deleteVertexArray: (array) => extension.deleteVertexArrayOES(array),
      VERTEX_ARRAY_BINDING: extension.VERTEX_ARRAY_BINDING_OES,
    };
  }

  override get arrays(): VertexArrays {
    return this.extension;
  }

  override writeRows(words: Int32Array, row: number, width: number, rows: number): void {
    const { gl } = this;
    const bytes = new Uint8Array(words.buffer, words.byteOffset + 4 * row * DATA_SIDE, 4 * width * rows);
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, row, width, rows, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
  }

  override numberVertices(count: number): void {
    const { gl } = this;
    if (count > this.numbered) {
      this.numbered = 2 ** Math.ceil(Math.log2(count));
      this.numbers ??= gl.createBuffer();
      gl.bindBuffer(gl.ARRAY_BUFFER, this.numbers);
      gl.bufferData(
        gl.ARRAY_BUFFER,
        new Float32Array(this.numbered).map((_, at) => at),
        gl.STATIC_DRAW,
      );
      gl.vertexAttribPointer(0, 1, gl.FLOAT, false, 0, 0);
      gl.enableVertexAttribArray(0);
    }
  }

  override dispose(): void {
    this.gl.deleteBuffer(this.numbers);
  }

  /** It holds bytes in place of integers. */
  protected override allocate(format: Format, width: number, height: number): void {
    const { gl } = this;
    const type = format === "RGBA32F" ? gl.FLOAT : gl.UNSIGNED_BYTE;
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, width, height, 0, gl.RGBA, type, null);
  }
}
