// Shades what the samples of a band see, and turns them into pixels.

import { Band, Block } from "./band";
import { Fragment } from "./fragment";
import { Face, LAYER_BYTES, ROLE_MARKED, Scene, SURFACE_BYTES, Surface } from "./records";
import { Shade } from "./shade";
import { Texel } from "./texture";
import { Vector } from "./vector";

/** A crisp pixel shows if its centre is covered, or this share of it: a blade thinner than a pixel must not vanish. */
const CRISP_COVERAGE: f32 = 0.4;

/** The sum of the channels, in linear light. Less does not show. */
const LEAST_EMISSION: f32 = 0.01;

/** What the samples of one pixel add up to. Colour and normal are weighted by alpha. */
@unmanaged
class Sum {
  color: v128;
  normal: v128;
  /** The address of the pixel's `Surface`, or 0. */
  surface: usize;
}

/** `top` and `bottom` are the band's rows of pixels. `scratch` has room for a `Sum`. */
export function resolve(scene: Scene, top: i32, bottom: i32, scratch: usize): void {
  const sum = changetype<Sum>(scratch);
  const samples = scene.samples;
  const width = scene.right - scene.left;
  for (let y = top; y < bottom; y++) {
    for (let column = 0; column < width; column++) {
      const left = (scene.left + column) * samples;
      sum.color = f32x4.splat(0);
      sum.normal = f32x4.splat(0);
      const pixel = (y - scene.top) * width + column;
      sum.surface = scene.surfaces && scene.surfaces + pixel * SURFACE_BYTES;
      if (sum.surface) {
        const surface = changetype<Surface>(sum.surface);
        surface.base = 0;
        surface.marked = 0;
      }
      const alpha = scene.isCrisp
        ? pickSample(scene, sum, top * samples, left, y * samples)
        : addSamples(scene, sum, top * samples, left, y * samples);
      writePixel(scene, sum, pixel << 2, alpha);
    }
  }
}

function isCovered(scene: Scene, sample: i32): bool {
  return (
    load<usize>(scene.owners + (sample << 2)) !== 0 ||
    (scene.layers !== 0 && load<u8>(scene.layerCounts + sample) !== 0)
  );
}

/** `left, top` is the pixel's first sample, and `bandTop` the band's first row. Gives the pixel's alpha. */
function addSamples(scene: Scene, sum: Sum, bandTop: i32, left: i32, top: i32): f32 {
  const samples = scene.samples;
  for (let strip = Band.stripOf(top); strip < top + samples; strip += 4) {
    for (let column = left; column < left + samples; column += 4) {
      const mask = Block.maskOf(top - strip, top + samples - strip, left + samples - column);
      const first = Band.sampleAt(scene, bandTop, column, strip);
      addBlock(scene, sum, first, mask, <f32>column + 0.5, <f32>strip + 0.5);
    }
  }
  return Vector.w(sum.color) / <f32>(samples * samples);
}

/** Adds the samples of `mask`, a fragment at a time where it can. `x, y` is the centre of the block's first sample. */
function addBlock(scene: Scene, sum: Sum, first: i32, mask: i32, x: f32, y: f32): void {
  let singles = mask & Block.layered(scene, first);
  let rest = mask & ~singles & ~Block.ownedBy(scene, first, 0);
  while (rest) {
    const face = load<usize>(scene.owners + ((first + ctz(rest)) << 2));
    const own = rest & Block.ownedBy(scene, first, face);
    rest ^= own;
    if (!addFragment(scene, sum, changetype<Face>(face), own, x, y)) {
      singles |= own;
    }
  }
  for (; singles; singles &= singles - 1) {
    const bit = ctz(singles);
    addSample(scene, sum, first + bit, x + <f32>(bit >> 2), y + <f32>(bit & 3));
  }
}

/** False, with nothing added, if its samples must be shaded one by one. */
function addFragment(scene: Scene, sum: Sum, face: Face, mask: i32, x: f32, y: f32): bool {
  if (popcnt(mask) === 1 || scene.bands || face.emissiveLevel || face.part.role === ROLE_MARKED) {
    return false;
  }
  const count = <f32>popcnt(mask);
  const across = <f32>Block.columnSum(mask) / count;
  const down = <f32>Block.rowSum(mask) / count;
  const weights = Shade.weights(face, x + across, y + down);
  const level = face.level && Fragment.levelAt(scene, face, weights);
  if (face.level && !level) {
    return false;
  }
  const facing = Fragment.facing(scene, face, mask, weights, -across, -down) / count;
  const color = Shade.lit(scene, face, Shade.base(scene, face, weights, level), facing, weights);
  sum.color = f32x4.add(sum.color, Vector.times(color, count));
  if (scene.normalPixels) {
    sum.normal = f32x4.add(sum.normal, Vector.times(Shade.normal(face, weights), count));
  }
  return true;
}

/** Takes the covered sample that is nearest to the pixel's centre, so that no colours are mixed. */
function pickSample(scene: Scene, sum: Sum, bandTop: i32, left: i32, top: i32): f32 {
  const samples = scene.samples;
  let column = left + (samples >> 1);
  let row = top + (samples >> 1);
  if (samples % 2 === 0 || !isCovered(scene, Band.sampleAt(scene, bandTop, column, row))) {
    let covered = 0;
    let least = i32.MAX_VALUE;
    for (let down = 0; down < samples; down++) {
      const first = Band.sampleAt(scene, bandTop, left, top + down);
      for (let across = 0; across < samples; across++) {
        if (isCovered(scene, first + (across << 2))) {
          const distance = abs(2 * across + 1 - samples) + abs(2 * down + 1 - samples);
          covered++;
          if (distance < least) {
            least = distance;
            column = left + across;
            row = top + down;
          }
        }
      }
    }
    if (<f32>covered < CRISP_COVERAGE * <f32>(samples * samples)) {
      return 0;
    }
  }
  addSample(scene, sum, Band.sampleAt(scene, bandTop, column, row), <f32>column + 0.5, <f32>row + 0.5);
  return Vector.w(sum.color);
}

/** Goes through a sample's translucent layers from the front, and then to its opaque face. */
function addSample(scene: Scene, sum: Sum, sample: i32, x: f32, y: f32): void {
  const count = scene.layers ? <i32>load<u8>(scene.layerCounts + sample) : 0;
  const depth = load<f32>(scene.depths + (sample << 2));
  let through: f32 = 1;
  for (let index = 0, layer = scene.layers + sample * LAYER_BYTES; ; index++, layer += 8) {
    const isLayer = index < count && load<f32>(layer) >= depth;
    const address = isLayer ? load<usize>(layer, 4) : load<usize>(scene.owners + (sample << 2));
    if (address === 0) {
      return;
    }
    const face = changetype<Face>(address);
    const weights = Shade.weights(face, x, y);
    const base = Shade.base(scene, face, weights, face.level);
    const normal = Shade.normal(face, weights);
    const facing = Shade.facing(scene, normal);
    const share = isLayer ? through * Vector.w(base) : through;
    sum.color = f32x4.add(sum.color, Vector.times(Shade.lit(scene, face, base, facing, weights), share));
    sum.normal = f32x4.add(sum.normal, Vector.times(normal, share));
    if (sum.surface) {
      const surface = changetype<Surface>(sum.surface);
      noteDepth(scene, surface, face, isLayer ? load<f32>(layer) : depth, share);
      if (scene.isCrisp && !isLayer) {
        surface.node = face.part.node;
        surface.facing = facing;
        const isPlain = index === 0 && !face.part.isUnlit && !emits(scene, face, weights);
        surface.base = isPlain ? Texel.pack(scene.encode, f32x4.replace_lane(base, 3, 1)) : 0;
      }
    }
    if (!isLayer) {
      return;
    }
    through -= share;
  }
}

function noteDepth(scene: Scene, surface: Surface, face: Face, depth: f32, share: f32): void {
  if (face.part.role === ROLE_MARKED) {
    surface.depth = surface.marked > 0 ? max(surface.depth, depth) : depth;
    surface.marked += scene.isCrisp ? share : share / <f32>(scene.samples * scene.samples);
  } else if (surface.marked === 0) {
    surface.depth = depth;
  }
}

function emits(scene: Scene, face: Face, weights: v128): bool {
  return Vector.dot(Shade.emission(scene, face, weights), f32x4.splat(1)) > LEAST_EMISSION;
}

function writePixel(scene: Scene, sum: Sum, at: i32, alpha: f32): void {
  let color: u32 = 0;
  if (alpha * 255 > 0.5) {
    const straight = Vector.times(sum.color, 1 / Vector.w(sum.color));
    color = Texel.pack(scene.encode, f32x4.replace_lane(straight, 3, alpha));
  }
  store<u32>(scene.colorPixels + at, color);
  if (scene.normalPixels) {
    const normal = Vector.unit(sum.normal, f32x4(0, 0, 1, 0));
    const bytes = i32x4.trunc_sat_f32x4_s(f32x4.add(Vector.times(normal, 127.5), f32x4.splat(128)));
    const halves = i16x8.narrow_i32x4_s(bytes, bytes);
    const packed = i32x4.extract_lane(i8x16.narrow_i16x8_u(halves, halves), 0);
    store<u32>(scene.normalPixels + at, color && (packed & 0x00ffffff) | (color & 0xff000000));
  }
}
