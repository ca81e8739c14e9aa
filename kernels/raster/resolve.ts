// Shades what the samples of a band see, and turns them into pixels.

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
      const first = ((y - top) * samples * width + column) * samples;
      const left = <f32>((scene.left + column) * samples) + 0.5;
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
        ? pickSample(scene, sum, first, left, <f32>(y * samples) + 0.5)
        : addSamples(scene, sum, first, left, <f32>(y * samples) + 0.5);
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

/** `x, y` is the centre of the pixel's first sample. Gives the pixel's alpha. */
function addSamples(scene: Scene, sum: Sum, first: i32, x: f32, y: f32): f32 {
  const samples = scene.samples;
  const stride = (scene.right - scene.left) * samples;
  for (let down = 0; down < samples; down++) {
    for (let across = 0; across < samples; across++) {
      const sample = first + down * stride + across;
      if (isCovered(scene, sample)) {
        addSample(scene, sum, sample, x + <f32>across, y + <f32>down);
      }
    }
  }
  return Vector.w(sum.color) / <f32>(samples * samples);
}

/** Takes the covered sample that is nearest to the pixel's centre, so that no colours are mixed. */
function pickSample(scene: Scene, sum: Sum, first: i32, x: f32, y: f32): f32 {
  const samples = scene.samples;
  const stride = (scene.right - scene.left) * samples;
  let covered = 0;
  let least = i32.MAX_VALUE;
  let bestAcross = 0;
  let bestDown = 0;
  for (let down = 0; down < samples; down++) {
    for (let across = 0; across < samples; across++) {
      if (isCovered(scene, first + down * stride + across)) {
        const distance = abs(2 * across + 1 - samples) + abs(2 * down + 1 - samples);
        covered++;
        if (distance < least) {
          least = distance;
          bestAcross = across;
          bestDown = down;
        }
      }
    }
  }
  if (least > 0 && <f32>covered < CRISP_COVERAGE * <f32>(samples * samples)) {
    return 0;
  }
  addSample(scene, sum, first + bestDown * stride + bestAcross, x + <f32>bestAcross, y + <f32>bestDown);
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
    const base = Shade.base(scene, face, weights);
    const normal = Shade.normal(face, weights);
    const share = isLayer ? through * Vector.w(base) : through;
    sum.color = f32x4.add(sum.color, Vector.times(Shade.lit(scene, face, base, normal, weights), share));
    sum.normal = f32x4.add(sum.normal, Vector.times(normal, share));
    if (sum.surface) {
      const surface = changetype<Surface>(sum.surface);
      noteDepth(scene, surface, face, isLayer ? load<f32>(layer) : depth, share);
      if (scene.isCrisp && !isLayer) {
        surface.node = face.part.node;
        surface.facing = Shade.facing(scene, normal);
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
