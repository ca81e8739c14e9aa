// There are no vertices to fill in: the draw list is uploaded as it is, and each vertex reads its own item. That
// leaves the main thread no work for each sprite, and avoids instancing, which software GPUs are slow at.
// The shaders follow `Footprint`, so that their pixels are those that picking and damage expect.

import { NUDGE } from "../../draw/footprint.js";
import { LAST_LEVEL, MOST_TEXELS_PER_PIXEL } from "../../draw/picture.js";
import { CLOSES, OPENS } from "../../draw/shape-table.js";
import { OVERHANG_SLACK } from "../../draw/shapes.js";
import { DATA_SAMPLERS, DATA_SIDE, type Dialect } from "./dialects.js";

/** Pages that one draw call reads. */
export const PAGE_UNITS = 8;
/** No shader reads this unit, so uploads there disturb nothing. */
export const UPLOAD_UNIT = PAGE_UNITS + DATA_SAMPLERS.length;

/**
 * A picture's id leads to two sprites: the picture, and its stored mipmap or zeros. A sprite is three texels of floats:
 * its box; the step from there to its page, and its size; its page's unit, whether it is smooth, and whether it adds.
 */
export const SPRITE_TEXELS = 3;
/** The one mipmap that is stored. The fragment shader works out the others from it, or from the picture. */
export const STORED_LEVEL = 2;
/** Quads that share one entry of `Blocks`. */
export const BLOCK_QUADS = 16;
/** Along each axis. Only a picture at under 1/256 of its size needs more. */
const MOST_TAPS = 64;
/** Packs four small numbers into one, since some browsers pass only seven vectors from one shader to the other. */
const STYLE_PLACES = `vec4(1, ${PAGE_UNITS}, ${2 * PAGE_UNITS}, ${4 * PAGE_UNITS})`;

/**
 * - `view` maps the stage to the viewport's pixels, and `toBounds` maps those to the unit square that shows.
 * - `canvas` is the viewport's width and height, 0 if adding is done by alpha, and the height of `blocks` if there are meshes.
 * - `toPixel` is a factor and an offset from `gl_FragCoord` to the viewport's pixels, whose y runs down.
 * - `tint` multiplies every item's colour.
 * - `fill` is clear, or else the background, which is then all that is drawn. `fillBox` holds it, in shares of the viewport.
 * - `rows` has the heights of the other data textures.
 */
export const UNIFORMS = [
  "view",
  "toBounds",
  "canvas",
  "toPixel",
  "tint",
  "fill",
  "fillBox",
  "rows",
  "pages",
  "pageSizes",
] as const;

// All vertices of a triangle give the same `flat` values, so either provoking vertex will do. `placing` is the
// picture's origin and its span. `style` is the page's unit, and whether the item is smooth, upright and a mesh
// (2 for one that overhangs). `darkAndMask` is the dark colour, times the opacity, and the mask's row or 0.
const head = ({ head, varying }: Dialect, direction: "in" | "out"): string => `${head}
uniform vec4 canvas, toPixel, fill, rows;
${varying(direction, true)} vec4 toTexel, box, color, frame, placing, darkAndMask;
${varying(direction, true)} float style;
${varying(direction, false)} vec2 meshAt;
uniform mat3 view;
uniform Table shapes;
vec4 readShape(float index) { return fetch(shapes, rows.z, index); }`;

export const vertexShader = (dialect: Dialect): string => `${head(dialect, "out")}
${dialect.vertexHead}
uniform Table items, sprites, blocks, meshes;
uniform vec4 tint, fillBox;
vec4 readSprite(float index) { return fetch(sprites, rows.y, index); }
void main() {
  float item = floor(vertexId / 4.);
  vec2 corner = floor(fract(vertexId / vec2(2, 4)) * 2.);
  bool isMesh = false;
  vec4 block = vec4(0), vertex = vec4(0), shape = vec4(0), dark = vec4(0), own;
  if (canvas.w > 0. && fill.a == 0.) {
    float first = floor(item / ${BLOCK_QUADS}.), quad = item - first * ${BLOCK_QUADS}.;
    block = fetch(blocks, canvas.w, first);
    if (quad >= block.y) {
      gl_Position = vec4(2, 2, 2, 1);
      return;
    }
    isMesh = block.z >= 0.;
    item = isMesh ? block.x : block.x + quad;
    if (isMesh) vertex = fetch(meshes, rows.w, 4. * (block.z + quad) + corner.x + 2. * corner.y);
  }
  float picture = colorAndPicture(items, rows.x, 2. * item + 1., own);
  if (picture < 0.) {
    shape = readShape(-picture);
    picture = colorAndPicture(shapes, rows.z, -picture, dark);
  }
  vec4 axes = fetch(items, rows.x, 2. * item);
  mat2 toCanvas = mat2(view[0].xy, view[1].xy) * mat2(axes.xy, axes.zw);
  vec2 origin = (view * vec3(fetch(items, rows.x, 2. * item + 1.).xy, 1)).xy;
  float area = abs(toCanvas[0].x * toCanvas[1].y - toCanvas[0].y * toCanvas[1].x);
  vec2 meshPlace = vec2(0);
  if (isMesh) {
    vec4 pair = readShape(shape.x + 1. + floor(vertex.z / 2.));
    meshPlace = toCanvas * (fract(vertex.z / 2.) > 0. ? pair.zw : pair.xy) + origin;
  }

  float sprite = picture * ${2 * SPRITE_TEXELS}.;
  vec4 kind = readSprite(sprite + 2.);
  vec2 shrink = vec2(length(toCanvas[1]), length(toCanvas[0])) / area / ${MOST_TEXELS_PER_PIXEL};
  vec2 level = isMesh ? block.ww : clamp(floor(log2(shrink)) + 1., 0., ${LAST_LEVEL}.);
  if (kind.y == 0. && level.x * level.y == 0.) level = vec2(0);
  bool isSmooth = kind.y != 0. || level.x > 0.;
  if (min(level.x, level.y) >= ${STORED_LEVEL}. && readSprite(sprite + ${SPRITE_TEXELS}.).z > 0.) {
    sprite += ${SPRITE_TEXELS}.;
    kind = readSprite(sprite + 2.);
    level -= ${STORED_LEVEL}.;
    toCanvas *= ${2 ** STORED_LEVEL}.;
  }
  vec2 span = floor(exp2(level) + .5), across = toCanvas[0], down = toCanvas[1];
  placing = vec4(origin, span);
  toTexel = vec4(down.y, -across.y, -down.x, across.x) / (across.x * down.y - across.y * down.x);
  box = readSprite(sprite);
  frame = readSprite(sprite + 1.);
  bool isUpright = toTexel.yz == vec2(0) || toTexel.xw == vec2(0);
  style = dot(vec4(kind.x, isSmooth, isUpright, float(isMesh) + vertex.w), ${STYLE_PLACES});
  color = own * tint;
  color.rgb *= color.a;
  darkAndMask = vec4(dark.rgb * tint.rgb * color.a, shape.y);
  if (kind.z != 0.) color.a *= canvas.z;
  meshAt = vertex.xy * frame.zw;

  vec2 reach = clamp(mix(box.xy, box.zw, corner) + (corner * 4. - 2.) * (span - 1.), vec2(0), frame.zw);
  vec2 fringe = vec2(length(toTexel.xz), length(toTexel.yw)) * (corner * 2. - 1.) * .6;
  vec2 place = (isMesh ? meshPlace : toCanvas * (reach + fringe) + origin) / canvas.xy;
  if (fill.a > 0.) place = mix(fillBox.xy, fillBox.zw, corner);
  gl_Position = isMesh || fill.a > 0. || area > 1e-12 ? vec4((place * 2. - 1.) * toPixel.xy, 0, 1) : vec4(2, 2, 2, 1);
}`;

const readPage = (_: unknown, unit: number): string =>
  `if (unit == ${unit}.) return sampleAt(pages[${unit}], at / pageSizes[${unit}]);`;

// `tap` gives the place and the weight of one reading along an axis. Together they mix the two nearest texels of a
// mipmap, each the mean of `span` stored texels. The device's filter reads two of those at a time.
export const fragmentShader = (dialect: Dialect): string => `${head(dialect, "in")}
${dialect.fragmentHead}
uniform sampler2D pages[${PAGE_UNITS}];
uniform vec2 pageSizes[${PAGE_UNITS}];
uniform mat3 toBounds;
vec4 texel(float unit, vec2 at) {
  at = clamp(at, box.xy + .5, box.zw - .5) + frame.xy;
  ${Array.from({ length: PAGE_UNITS }, readPage).join("")}
  return vec4(0);
}
vec2 tap(float index, float count, float at, float span, float size) {
  if (span == 1.) return vec2(at, 1);
  float place = clamp(at / span - .5, 0., ceil(size / span) - 1.), stride = 2. * span / count;
  float second = floor(2. * index / count), start = floor(place) * span + index * stride;
  float covered = clamp(size - start, 0., stride), full = clamp(size - (floor(place) + second) * span, .01, span);
  return vec2(start + .5 + max(covered - 1., 0.) / max(covered, 1.), abs(1. - second - fract(place)) * covered / full);
}
bool isMasked(float mask, vec2 pixel) {
  float count = readShape(mask).x;
  bool isInside = false;
  vec2 last = vec2(0);
  ${dialect.loop("index", "count", DATA_SIDE ** 2 / 4)}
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
}
void main() {
  vec2 pixel = gl_FragCoord.xy * toPixel.xy + toPixel.zw;
  vec2 inBounds = (toBounds * vec3(pixel + ${NUDGE}, 1)).xy;
  if (floor(inBounds) != vec2(0)) discard;
  if (fill.a > 0.) {
    result = fill;
    return;
  }
  vec4 mode = mod(floor(whole(style) / ${STYLE_PLACES}), vec4(${PAGE_UNITS}, 2, 2, 4));
  vec2 origin = placing.xy, span = whole(placing.zw);
  vec2 size = whole(frame.zw * ${2 ** STORED_LEVEL}.) / ${2 ** STORED_LEVEL}.;
  float mask = whole(darkAndMask.w);
  if (mask > 0. && isMasked(mask, pixel)) discard;
  mat2 back = mat2(toTexel.xy, toTexel.zw);
  vec2 at = back * (pixel - origin), ahead = back * (pixel - origin + ${NUDGE} * mode.z);
  vec2 cover = step(0., ahead) - step(size, ahead);
  if (mode.w != 0.) {
    at = meshAt;
    ahead = at + .001;
    cover = mode.w == 1. ? vec2(1) : step(-${OVERHANG_SLACK}, at) - step(size + ${OVERHANG_SLACK}, at);
  } else if (mode.y != 0. && mode.z == 0.) {
    vec2 pixels = inversesqrt(toTexel.xy * toTexel.xy + toTexel.zw * toTexel.zw);
    cover = clamp(min(at, size - at) * pixels + .5, vec2(0), min(size * pixels, 1.));
  }
  if (mode.y == 0.) at = floor(ahead) + .5;
  vec4 sum = vec4(0);
  if (span == vec2(1)) sum = texel(mode.x, at);
  else {
    vec2 count = min(span, ${MOST_TAPS}.);
    ${dialect.loop("y", "count.y", MOST_TAPS)}
      vec2 down = tap(y, count.y, at.y, span.y, size.y);
      ${dialect.loop("x", "count.x", MOST_TAPS)}
        vec2 across = tap(x, count.x, at.x, span.x, size.x);
        sum += texel(mode.x, vec2(across.x, down.x)) * across.y * down.y;
      }
    }
  }
  result = (sum * color + vec4((sum.a - sum.rgb) * darkAndMask.rgb, 0)) * cover.x * cover.y;
}`;
