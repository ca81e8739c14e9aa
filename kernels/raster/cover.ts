// Finds which faces each sample of a band sees. Nothing is shaded until that is known.

import { Band } from "./band";
import { ALPHA_MASK, ALPHA_OPAQUE, Face, LAYER_BYTES, MOST_LAYERS, Scene } from "./records";
import { Shade } from "./shade";
import { Vector } from "./vector";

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
  const left = f32x4.splat(<f32>(scene.left * scene.samples));
  const right = f32x4.splat(<f32>(scene.right * scene.samples));
  const top = max(face.top, bandTop);
  const bottom = min(face.bottom, bandBottom);
  const half = f32x4.splat(0.5);
  // Each lane is a row of a strip.
  for (let strip = Band.stripOf(top); strip < bottom; strip += 4) {
    const y = f32x4.add(f32x4.splat(<f32>strip), f32x4(0.5, 1.5, 2.5, 3.5));
    const belowFirst = f32x4.sub(y, f32x4.splat(Vector.y(first)));
    const belowMiddle = f32x4.sub(y, f32x4.splat(Vector.y(middle)));
    const long = f32x4.add(f32x4.splat(Vector.x(first)), Vector.times(belowFirst, longSlope));
    const short = v128.bitselect(
      f32x4.add(f32x4.splat(Vector.x(first)), Vector.times(belowFirst, upperSlope)),
      f32x4.add(f32x4.splat(Vector.x(middle)), Vector.times(belowMiddle, lowerSlope)),
      f32x4.lt(y, f32x4.splat(Vector.y(middle))),
    );
    const start = f32x4.pmax(left, f32x4.ceil(f32x4.sub(f32x4.pmin(long, short), half)));
    const end = f32x4.pmin(right, f32x4.ceil(f32x4.sub(f32x4.pmax(long, short), half)));
    const isCrossed = v128.and(f32x4.gt(y, f32x4.splat(<f32>top)), f32x4.lt(y, f32x4.splat(<f32>bottom)));
    const isCovered = v128.and(isCrossed, f32x4.lt(start, end));
    const from = v128.bitselect(start, right, isCovered);
    const to = v128.bitselect(end, left, isCovered);
    const across = Vector.times(
      f32x4.sub(f32x4.add(from, half), f32x4.splat(Vector.x(first))),
      Vector.z(face.perX),
    );
    const depth = f32x4.add(
      f32x4.add(f32x4.splat(Vector.z(first)), across),
      Vector.times(belowFirst, Vector.z(face.perY)),
    );
    if (face.part.alphaMode === ALPHA_OPAQUE) {
      coverOpaque(scene, face, Band.sampleAt(scene, bandTop, 0, strip), from, to, depth);
    } else {
      coverByAlpha(scene, face, bandTop, strip, from, to, depth);
    }
  }
}

function slopeOf(upper: v128, lower: v128): f32 {
  return (Vector.x(lower) - Vector.x(upper)) / (Vector.y(lower) - Vector.y(upper));
}

/**
 * Covers each row of a strip between `from` and `to`. `depth` is that at `from`, and `origin` the sample that the
 * canvas's first column would have. Of two faces at one depth, the later wins.
 */
function coverOpaque(scene: Scene, face: Face, origin: i32, from: v128, to: v128, depth: v128): void {
  const owner = i32x4.splat(changetype<i32>(face));
  const slope = f32x4.splat(Vector.z(face.perX));
  const depths = scene.depths;
  const owners = scene.owners;
  const left = Vector.least(from);
  const end = (origin << 2) + ((<i32>Vector.greatest(to)) << 4);
  let column = f32x4.splat(left);
  for (let at = (origin << 2) + ((<i32>left) << 4); at < end; at += 16) {
    const own = f32x4.add(depth, f32x4.mul(f32x4.sub(column, from), slope));
    const earlier = v128.load(depths + at);
    const wins = v128.and(f32x4.ge(own, earlier), v128.and(f32x4.ge(column, from), f32x4.lt(column, to)));
    v128.store(depths + at, v128.bitselect(own, earlier, wins));
    v128.store(owners + at, v128.bitselect(owner, v128.load(owners + at), wins));
    column = f32x4.add(column, f32x4.splat(1));
  }
}

function coverByAlpha(
  scene: Scene,
  face: Face,
  bandTop: i32,
  strip: i32,
  from: v128,
  to: v128,
  depths: v128,
): void {
  const isMask = face.part.alphaMode === ALPHA_MASK;
  const cutoff = isMask ? face.part.alphaCutoff : SOLID;
  for (let row = strip; row < strip + 4; row++) {
    const left = <i32>Vector.x(from);
    for (let column = left, right = <i32>Vector.x(to); column < right; column++) {
      const sample = Band.sampleAt(scene, bandTop, column, row);
      const depth = Vector.x(depths) + <f32>(column - left) * Vector.z(face.perX);
      if (depth >= load<f32>(scene.depths + (sample << 2))) {
        const weights = Shade.weights(face, <f32>column + 0.5, <f32>row + 0.5);
        const alpha = Vector.w(Shade.base(scene, face, weights, face.level));
        if (alpha >= cutoff) {
          store<f32>(scene.depths + (sample << 2), depth);
          store<usize>(scene.owners + (sample << 2), changetype<usize>(face));
        } else if (!isMask && alpha > 0) {
          addLayer(scene, face, sample, depth);
        }
      }
    }
    from = Vector.rotate(from);
    to = Vector.rotate(to);
    depths = Vector.rotate(depths);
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
