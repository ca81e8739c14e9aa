import { CLOSES, OPENS } from "../../draw/shape-table.js";
import { OVERHANG_SLACK } from "../../draw/shapes.js";
import { BLOCK_QUADS, DATA_SIDE, PAGE_UNITS } from "./layout.js";
import type { ShaderParts } from "./shaders.js";

/** `darkAndMask` is the dark colour, times the opacity, and the mask's row or 0. */
export const SHAPES: ShaderParts = {
  head: /* glsl */ `
FLAT vec4 darkAndMask;
SMOOTH vec2 meshAt;
uniform Table shapes;
vec4 readShape(float index) {
  return fetch(shapes, rows.z, index);
}`,
  vertexHead: /* glsl */ `uniform Table blocks, meshes;`,
  findItem: /* glsl */ `
  bool isMesh = false;
  vec4 block = vec4(0), vertex = vec4(0), shape = vec4(0), dark = vec4(0);
  if (canvas.w > 0. && fill.a == 0. && item >= 0.) {
    float first = floor(item / ${BLOCK_QUADS}.), quad = item - first * ${BLOCK_QUADS}.;
    block = fetch(blocks, canvas.w, first);
    if (quad >= block.y) {
      gl_Position = vec4(2, 2, 2, 1);
      return;
    }
    isMesh = block.z >= 0.;
    item = isMesh ? block.x : block.x + quad;
    if (isMesh) vertex = fetch(meshes, rows.w, 4. * (block.z + quad) + corner.x + 2. * corner.y);
  }`,
  placeMesh: /* glsl */ `
  if (picture < 0.) {
    shape = readShape(-picture);
    picture = colorAndPicture(shapes, rows.z, -picture, dark);
  }
  vec2 meshPlace = vec2(0);
  if (isMesh) {
    vec4 pair = readShape(shape.x + 1. + floor(vertex.z / 2.));
    meshPlace = toCanvas * (fract(vertex.z / 2.) > 0. ? pair.zw : pair.xy) + origin;
    level = block.ww;
    area = 1.;
  }`,
  passOn: /* glsl */ `
  style += (float(isMesh) + vertex.w) * ${4 * PAGE_UNITS}.;
  darkAndMask = vec4(dark.rgb * tint.rgb * color.a, shape.y);
  meshAt = vertex.xy * frame.zw;
  if (isMesh) place = meshPlace;`,
  fragmentHead: /* glsl */ `
bool isMasked(float mask, vec2 pixel) {
  float count = readShape(mask).x;
  bool isInside = false;
  vec2 last = vec2(0);
  LOOP(index, count, ${DATA_SIDE ** 2 / 4}.)
    vec4 point = readShape(mask + 1. + index);
    vec2 next = (view * vec3(point.xy, 1)).xy;
    vec4 edge = last.y < next.y ? vec4(last, next) : vec4(next, last);
    if (point.z == ${OPENS}.) isInside = false;
    else if (edge.y <= pixel.y && pixel.y < edge.w) {
      isInside = isInside != (edge.x + (pixel.y - edge.y) / (edge.w - edge.y) * (edge.z - edge.x) <= pixel.x);
    }
    if (point.z == ${CLOSES}. && !isInside) return true;
    last = next;
  }
  return false;
}`,
  cover: /* glsl */ `
  float mask = whole(darkAndMask.w);
  if (mask > 0. && isMasked(mask, pixel)) discard;
  if (mode.w != 0.) {
    at = meshAt;
    ahead = at + .001;
    cover = mode.w == 1. ? vec2(1) : step(-${OVERHANG_SLACK}, at) - step(size + ${OVERHANG_SLACK}, at);
  } else`,
  darken: /* glsl */ `+ vec4((sum.a - sum.rgb) * darkAndMask.rgb, 0)`,
};
