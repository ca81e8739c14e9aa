// The vertex shader's part for scenery. It follows `placeLayers`, and `draw/scenery.ts` has the layout of its tables.
import { RADIANS_PER_DEGREE } from "../../base/turn.js";
import {
  CHANNELS,
  MOTION_CENTRES,
  MOTION_FADE,
  MOTION_PATH,
  MOTION_SCALE,
  MOTION_TRACKS,
  RECORD_AXES,
  RECORD_LINKS,
  RECORD_LOOK,
  RECORD_PHASES,
} from "../../draw/scenery.js";
import { DATA_SIDE } from "./layout.js";
import type { ShaderParts } from "./shaders.js";

/**
 * `orders` has the parts' orders, four records to a texel. `runs` is made for each frame. It has a texel for each run,
 * and one to end them: its first quad, the scenery below it, its place in `orders`, and the address of its part.
 * A part is three texels: its axes; its middle, and that on the screen; its time, and its opacity. The time is in
 * `TIME_UNIT`s: the whole ones less any `EXACT_STEPS`, the whole ones, and the rest.
 */
export const SCENERY_SAMPLERS = ["records", "motions", "orders", "runs"] as const;

/** Enough to halve any table down to one texel. */
const MOST_HALVINGS = 24;
/**
 * In cycles, and in cycles for each in a `TIME_UNIT`: more than single floats lose. A phase this near to the next piece
 * counts as being there, as it does on the CPU where a frame begins just at an update.
 */
const SLACK = 2e-6;
const SLACK_FOR_RATE = 4e-7;
/** In pixels: the same for a moving corner that is rounded to a whole one. */
const SNAP_SLACK = 2 ** -12;

// `heights` has the rows of the four tables. `scenery` is the number of runs, and 1 if places are rounded.
// A GPU's own sine is too rough, and is not exact at right angles.
export const SCENERY: ShaderParts = {
  sceneryHead: /* glsl */ `
uniform highp sampler2D records, motions, orders, runs;
uniform vec4 heights;
uniform vec2 scenery;
vec2 texelOf(float index, float height) {
  float row = floor(index / ${DATA_SIDE}.);
  return (vec2(index - row * ${DATA_SIDE}., row) + .5) / vec2(${DATA_SIDE}, height);
}
vec4 readRecord(float index) {
  return sampleAt(records, texelOf(index, heights.x));
}
vec4 readMotion(float index) {
  return sampleAt(motions, texelOf(index, heights.y));
}
vec4 readRun(float index) {
  return sampleAt(runs, texelOf(index, heights.w));
}
vec3 sampleTrack(vec4 track, vec4 pace, vec4 time) {
  float slack = ${SLACK} + ${SLACK_FOR_RATE} * abs(pace.y);
  float phase = fract(fract(time.x * pace.z) + fract(time.y * pace.w) + fract(time.z * pace.y) + pace.x + slack);
  float low = 0., high = track.z - 1., guess = min(floor(phase * track.z), high);
  vec4 start = vec4(0), change = vec4(0);
  LOOP(index, ${MOST_HALVINGS}., ${MOST_HALVINGS}.)
    start = readMotion(track.y + 2. * guess);
    change = readMotion(track.y + 2. * guess + 1.);
    if (phase < start.x) high = guess - 1.;
    else if (phase >= change.x) low = guess + 1.;
    else break;
    if (low > high) break;
    guess = floor((low + high) / 2.);
  }
  return start.yzw + change.yzw * clamp((phase - slack - start.x) / max(change.x - start.x, 1e-9), 0., 1.);
}
mat2 turnBy(float degree) {
  float quarters = floor(degree / 90. + .5), rest = (degree - 90. * quarters) * ${RADIANS_PER_DEGREE};
  float square = rest * rest;
  vec2 way = vec2(
    1. - square / 2. * (1. - square / 12. * (1. - square / 30. * (1. - square / 56.))),
    rest * (1. - square / 6. * (1. - square / 20. * (1. - square / 42.))));
  if (fract(quarters / 2.) > 0.) way = vec2(-way.y, way.x);
  if (fract(quarters / 4.) >= .5) way = -way;
  return mat2(way, -way.y, way.x);
}
float placeRecord(float record, float part, out vec4 own, out vec4 axes, out vec2 offset) {
  vec4 time = readRun(part + 2.), look = readRecord(record + ${RECORD_LOOK}.);
  float motion = readRecord(record + ${RECORD_LINKS}.).x;
  vec4 head = readMotion(motion), path = vec4(0), scaling = vec4(0);
  float fade = 1., picture = head.y;
  if (head.w > 0.) {
    path = readMotion(motion + ${MOTION_PATH}.);
    scaling = readMotion(motion + ${MOTION_SCALE}.);
    fade = readMotion(motion + ${MOTION_FADE}.).x;
  }
  LOOP(index, head.x, 6.)
    vec4 track = readMotion(motion + ${MOTION_TRACKS}. + index);
    vec3 sampled = sampleTrack(track, readRecord(record + ${RECORD_PHASES}. + index), time);
    if (track.x == ${CHANNELS.path}.) path.xyz = sampled;
    else if (track.x == ${CHANNELS.scale}.) scaling.xy = sampled.xy;
    else if (track.x == ${CHANNELS.rotation}.) path.w = sampled.x;
    else if (track.x == ${CHANNELS.opacity}.) fade = sampled.x;
    else picture += sampled.x * (track.x == ${CHANNELS.frame}. ? head.z : 1.);
  }
  vec4 shown = readMotion(picture);
  mat2 local = mat2(1);
  offset = shown.yz;
  if (head.w > 0.) {
    vec4 centres = readMotion(motion + ${MOTION_CENTRES}.);
    local = turnBy(path.w + (head.w > 1. ? path.z : 0.));
    offset = local * ((offset - centres.xy) * scaling.xy + centres.xy - centres.zw) + centres.zw + scaling.zw + path.xy;
    local = mat2(local[0] * scaling.x, local[1] * scaling.y);
  }

  axes = readRun(part);
  mat2 toScreen = mat2(axes.xy, axes.zw);
  axes = readRecord(record + ${RECORD_AXES}.);
  mat2 toSpace = mat2(axes.xy, axes.zw);
  local = toScreen * toSpace * local;
  offset = toScreen * (toSpace * offset + look.xy);
  vec4 place = readRecord(record), middle = readRun(part + 1.);
  vec2 coarse = toScreen * (place.xy - middle.xy) + middle.zw;
  vec2 fine = fract(coarse) + toScreen * place.zw;
  if (scenery.y > 0.) offset = floor(offset + .5 + sign(head.w) * ${SNAP_SLACK}) + floor(fine + .5);
  else offset += fine;
  offset += floor(coarse);

  vec3 bytes = floor(look.w / vec3(1, 256, 65536));
  fade = look.z * time.w * (shown.w > 0. ? 1. : clamp(fade, 0., 1.));
  own = vec4(bytes - 256. * vec3(bytes.yz, 0), floor(fade * 255. + .5)) / 255.;
  axes = vec4(local[0], local[1]) * sign(own.a);
  return shown.x;
}`,
  // Scenery leaves `item` at -1. Any other quad gets the number that it would have without scenery.
  findScenery: /* glsl */ `
  float record = 0.;
  vec4 run = vec4(0);
  if (fill.a == 0.) {
    float low = -1., high = scenery.x;
    LOOP(index, ${MOST_HALVINGS}., ${MOST_HALVINGS}.)
      if (high - low < 2.) break;
      float guess = floor((low + high) / 2.);
      if (readRun(guess).x <= item) low = guess;
      else high = guess;
    }
    float below = readRun(high).y;
    run = readRun(max(low, 0.));
    float into = item - run.x;
    item -= below;
    if (low >= 0. && into < below - run.y) {
      into += run.z;
      vec4 four = sampleAt(orders, texelOf(floor(into / 4.), heights.z));
      record = dot(four, vec4(equal(vec4(fract(into / 4.)), vec4(0, .25, .5, .75))));
      item = -1.;
    }
  }`,
  placeScenery: /* glsl */ `
  if (item < 0.) picture = placeRecord(record, run.w, own, axes, offset);
  else`,
};
