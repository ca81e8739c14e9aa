// The shaders are written once, in what GLSL ES 3.00 and 1.00 have in common. A dialect supplies the rest.

import { ROW_BITS } from "../../draw/draw-list.js";

/** The most texels along a side of a data texture: all that WebGL2 promises. */
export const DATA_SIDE = 2048;
/** The data textures, in the order of their units, which follow the pages'. */
export const DATA_SAMPLERS = ["items", "sprites", "shapes", "blocks", "meshes"] as const;

export type TableName = (typeof DATA_SAMPLERS)[number];

export interface Dialect {
  /** Defines `Table`, `fetch`, `colorAndPicture`, `whole` and `sampleAt`. A picture word that leads to a shape is read as minus its row. */
  readonly head: string;
  /** Defines `vertexId`. */
  readonly vertexHead: string;
  /** Defines `result`. */
  readonly fragmentHead: string;
  varying(direction: "in" | "out", isFlat: boolean): string;
  /** Opens a loop in which the float `name` counts from 0 up to `count`, which is at most `most`. */
  loop(name: string, count: string, most: number): string;
}

/** For WebGL2. A table's texel holds four words. */
export const glsl3 = (): Dialect => ({
  head: `#version 300 es
precision highp float;precision highp int;precision highp isampler2D;
#define Table isampler2D
#define whole(value) value
#define sampleAt(page, at) textureLod(page, at, 0.)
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
  vertexHead: "#define vertexId float(gl_VertexID)",
  fragmentHead: "out vec4 result;",
  varying: (direction, isFlat) => (isFlat ? `flat ${direction}` : direction),
  loop: (name, count) => `for (float ${name} = 0.; ${name} < ${count}; ${name}++) {`,
});

/**
 * For WebGL1, which has no integer textures. A table's texel holds the four bytes of one word, and the shader puts
 * floats together from them. Nothing is `flat`, so whole numbers are rounded again after interpolation.
 */
export const glsl1 = (): Dialect => ({
  head: `precision highp float;precision highp int;precision highp sampler2D;
#define Table sampler2D
#define whole(value) floor(value + .5)
#define sampleAt texture2D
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
  return vec4(${[0, 1, 2, 3].map((word) => `fetchFloat(table, rows, 4. * index + ${word}.)`).join()});
}
float colorAndPicture(Table table, float rows, float index, out vec4 color) {
  color = fetchBytes(table, rows, 4. * index + 2.) / 255.;
  vec4 bytes = fetchBytes(table, rows, 4. * index + 3.);
  return dot(bytes.xyz, vec3(1, 256, 65536)) * (bytes.w < 128. ? 1. : -1.);
}`,
  vertexHead: "attribute float vertexId;",
  fragmentHead: "#define result gl_FragColor",
  varying: () => "varying",
  loop: (name, count, most) =>
    `for (float ${name} = 0.; ${name} < ${most}.; ${name}++) { if (${name} >= ${count}) break;`,
});
