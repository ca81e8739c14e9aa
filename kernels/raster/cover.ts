// Finds which faces each sample of a band sees. Nothing is shaded until that is known.

import { ALPHA_MASK, ALPHA_OPAQUE, Face, LAYER_BYTES, MOST_LAYERS, Scene } from "./records";
import { Shade } from "./shade";
import { sampleFrom, Vector } from "./vector";

/** From here up, a blended surface hides all that lies behind it. */
const SOLID: f32 = 0.999;

/**
 * Rows are in samples. An edge is always followed from its upper end, so the two faces that share it agree
 * on where it is, and each sample along it goes to exactly one of them.
 */
export function cover(scene: Scene, face: Face, bandTop: i32, bandBottom: i32): void {
  const first = face.first.position;
  const middle = face.middle.position;
  const last = face.last.position;
  const longSlope = slopeOf(first, last);
  const upperSlope = slopeOf(first, middle);
  const lowerSlope = slopeOf(middle, last);
  const left = scene.left * scene.samples;
  const right = scene.right * scene.samples;
  const end = min(face.bottom, bandBottom);
  for (let row = max(face.top, bandTop); row < end; row++) {
    const y = <f32>row + 0.5;
    const long = sampleFrom(Vector.x(first) + (y - Vector.y(first)) * longSlope);
    const short = sampleFrom(
      y < Vector.y(middle)
        ? Vector.x(first) + (y - Vector.y(first)) * upperSlope
        : Vector.x(middle) + (y - Vector.y(middle)) * lowerSlope,
    );
    const from = max(min(long, short), left);
    const count = min(max(long, short), right) - from;
    if (count > 0) {
      const sample = (row - bandTop) * (right - left) + from - left;
      const x = <f32>from + 0.5;
      const across = Vector.z(face.perX) * (x - Vector.x(first));
      const depth = Vector.z(first) + across + Vector.z(face.perY) * (y - Vector.y(first));
      if (face.part.alphaMode === ALPHA_OPAQUE) {
        coverOpaque(scene, face, sample, count, depth);
      } else {
        coverByAlpha(scene, face, sample, count, depth, x, y);
      }
    }
  }
}

function slopeOf(upper: v128, lower: v128): f32 {
  return (Vector.x(lower) - Vector.x(upper)) / (Vector.y(lower) - Vector.y(upper));
}

/** Of two faces at one depth, the later wins. */
function coverOpaque(scene: Scene, face: Face, sample: i32, count: i32, depth: f32): void {
  const owner = i32x4.splat(changetype<i32>(face));
  let steps = f32x4(0, 1, 2, 3);
  for (let at = sample << 2, end = (sample + count) << 2; at < end; at += 16) {
    const depths = f32x4.add(f32x4.splat(depth), Vector.times(steps, Vector.z(face.perX)));
    const earlier = v128.load(scene.depths + at);
    const wins = v128.and(f32x4.ge(depths, earlier), f32x4.lt(steps, f32x4.splat(<f32>count)));
    v128.store(scene.depths + at, v128.bitselect(depths, earlier, wins));
    v128.store(scene.owners + at, v128.bitselect(owner, v128.load(scene.owners + at), wins));
    steps = f32x4.add(steps, f32x4.splat(4));
  }
}

function coverByAlpha(scene: Scene, face: Face, first: i32, count: i32, start: f32, x: f32, y: f32): void {
  const isMask = face.part.alphaMode === ALPHA_MASK;
  const cutoff = isMask ? face.part.alphaCutoff : SOLID;
  for (let step = 0; step < count; step++) {
    const at = (first + step) << 2;
    const depth = start + <f32>step * Vector.z(face.perX);
    if (depth >= load<f32>(scene.depths + at)) {
      const alpha = Vector.w(Shade.base(scene, face, Shade.weights(face, x + <f32>step, y)));
      if (alpha >= cutoff) {
        store<f32>(scene.depths + at, depth);
        store<usize>(scene.owners + at, changetype<usize>(face));
      } else if (!isMask && alpha > 0) {
        addLayer(scene, face, first + step, depth);
      }
    }
  }
}

/** Keeps a sample's layers sorted, the nearest first. */
function addLayer(scene: Scene, face: Face, sample: i32, depth: f32): void {
  const layers = scene.layers + sample * LAYER_BYTES;
  const count = <i32>load<u8>(scene.layerCounts + sample);
  let place = count;
  for (; place > 0 && load<f32>(layers + (place - 1) * 8) <= depth; place--) {
    if (place < MOST_LAYERS) {
      store<u64>(layers + place * 8, load<u64>(layers + (place - 1) * 8));
    }
  }
  if (place < MOST_LAYERS) {
    store<f32>(layers + place * 8, depth);
    store<usize>(layers + place * 8, changetype<usize>(face), 4);
    store<u8>(scene.layerCounts + sample, <u8>min(count + 1, MOST_LAYERS));
  }
}
