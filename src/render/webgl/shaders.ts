// There are no vertices to fill in: the draw list is uploaded as it is, and each vertex reads its own item. That
// leaves the main thread no work for each sprite, and avoids instancing, which software GPUs are slow at.
// The shaders follow `Footprint`, so that their pixels are those that picking and damage expect.

import { NUDGE } from "../../draw/footprint.js";
import { LAST_LEVEL, MOST_TEXELS_PER_PIXEL } from "../../draw/picture.js";
import type { Dialect } from "./device.js";
import { PAGE_UNITS, SPRITE_TEXELS, STORED_LEVEL } from "./layout.js";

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

/** The places in the shaders at which meshes, masks, dark colours and scenery join in. */
export type ShaderParts = Partial<
  Record<
    | "head"
    | "vertexHead"
    | "findItem"
    | "placeMesh"
    | "passOn"
    | "fragmentHead"
    | "cover"
    | "darken"
    | "sceneryHead"
    | "findScenery"
    | "placeScenery",
    string
  >
>;

export const NO_SHAPES: ShaderParts = {};

// All vertices of a triangle give the same `flat` values, so either provoking vertex will do. `placing` is the
// picture's origin and its span. `style` is the page's unit, and whether the item is smooth, upright and a mesh
// (2 for one that overhangs).
const HEAD = /* glsl */ `
uniform vec4 canvas, toPixel, fill, rows;
FLAT vec4 toTexel, box, color, frame, placing;
FLAT float style;
uniform mat3 view;`;

export const vertexShader = (
  dialect: Dialect,
  {
    head = "",
    vertexHead = "",
    findItem = "",
    placeMesh = "",
    passOn = "",
    sceneryHead = "",
    findScenery = "",
    placeScenery = "",
  }: ShaderParts,
): string => /* glsl */ `${dialect.head}${dialect.vertexHead}${HEAD}${head}${vertexHead}${sceneryHead}
uniform Table items, sprites;
uniform vec4 tint, fillBox;
vec4 readSprite(float index) {
  return fetch(sprites, rows.y, index);
}
void main() {
  float item = floor(vertexId / 4.);
  vec2 corner = floor(fract(vertexId / vec2(2, 4)) * 2.);
  ${findScenery}${findItem}
  vec4 own, axes;
  vec2 offset;
  float picture;
  ${placeScenery} {
    picture = colorAndPicture(items, rows.x, 2. * item + 1., own);
    axes = fetch(items, rows.x, 2. * item);
    offset = fetch(items, rows.x, 2. * item + 1.).xy;
  }
  mat2 toCanvas = mat2(view[0].xy, view[1].xy) * mat2(axes.xy, axes.zw);
  vec2 origin = (view * vec3(offset, 1)).xy;
  float area = abs(toCanvas[0].x * toCanvas[1].y - toCanvas[0].y * toCanvas[1].x);
  vec2 shrink = vec2(length(toCanvas[1]), length(toCanvas[0])) / area / ${MOST_TEXELS_PER_PIXEL};
  vec2 level = clamp(floor(log2(shrink)) + 1., 0., ${LAST_LEVEL}.);
  ${placeMesh}

  float sprite = picture * ${2 * SPRITE_TEXELS}.;
  vec4 kind = readSprite(sprite + 2.);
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
  style = dot(vec4(kind.x, isSmooth, isUpright, 0), ${STYLE_PLACES});
  color = own * tint;
  color.rgb *= color.a;

  vec2 reach = clamp(mix(box.xy, box.zw, corner) + (corner * 4. - 2.) * (span - 1.), vec2(0), frame.zw);
  vec2 fringe = vec2(length(toTexel.xz), length(toTexel.yw)) * (corner * 2. - 1.) * .6;
  vec2 place = toCanvas * (reach + fringe) + origin;
  ${passOn}
  if (kind.z != 0.) color.a *= canvas.z;
  place = fill.a > 0. ? mix(fillBox.xy, fillBox.zw, corner) : place / canvas.xy;
  gl_Position = fill.a > 0. || area > 1e-12 ? vec4((place * 2. - 1.) * toPixel.xy, 0, 1) : vec4(2, 2, 2, 1);
}`;

const readPage = (_: unknown, unit: number): string =>
  /* glsl */ `if (unit == ${unit}.) return sampleAt(pages[${unit}], at / pageSizes[${unit}]);`;

// `tap` gives the place and the weight of one reading along an axis. Together they mix the two nearest texels of a
// mipmap, each the mean of `span` stored texels. The device's filter reads two of those at a time.
export const fragmentShader = (
  dialect: Dialect,
  { head = "", fragmentHead = "", cover = "", darken = "" }: ShaderParts,
): string => /* glsl */ `${dialect.head}${dialect.fragmentHead}${HEAD}${head}${fragmentHead}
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
  mat2 back = mat2(toTexel.xy, toTexel.zw);
  vec2 at = back * (pixel - origin), ahead = back * (pixel - origin + ${NUDGE} * mode.z);
  vec2 cover = step(0., ahead) - step(size, ahead);
  ${cover} if (mode.y != 0. && mode.z == 0.) {
    vec2 pixels = inversesqrt(toTexel.xy * toTexel.xy + toTexel.zw * toTexel.zw);
    cover = clamp(min(at, size - at) * pixels + .5, vec2(0), min(size * pixels, 1.));
  }
  if (mode.y == 0.) at = floor(ahead) + .5;
  vec4 sum = vec4(0);
  if (span == vec2(1)) sum = texel(mode.x, at);
  else {
    vec2 count = min(span, ${MOST_TAPS}.);
    LOOP(y, count.y, ${MOST_TAPS}.)
      vec2 down = tap(y, count.y, at.y, span.y, size.y);
      LOOP(x, count.x, ${MOST_TAPS}.)
        vec2 across = tap(x, count.x, at.x, span.x, size.x);
        sum += texel(mode.x, vec2(across.x, down.x)) * across.y * down.y;
      }
    }
  }
  result = (sum * color ${darken}) * cover.x * cover.y;
}`;
