// Bends a chain until its ends are a distance apart. Each function works in the space of the chain's parent, sets the
// links' spans to what they should be, and returns the axis about which the chain bends.
import { Chain } from "./constraint-records";
import {
  across,
  addScaled,
  angleBetween,
  atAngle,
  dotOf,
  lengthOf,
  perpendicular,
  ramp,
  scaled,
  unit,
  Vector,
} from "./vectors";

/** A joint that is bent by less than the first of these radians folds its usual way, and by more than the second as it is. */
const NEARLY_STRAIGHT: f32 = 0.1;
const CLEARLY_BENT: f32 = 0.2;
/** Radians. A limb that folded flat would have no direction left. */
const MOST_FOLD: f32 = 3.11;
/** The same, as 1 over the square of the half angle's tangent. */
const LEAST_OPEN: f32 = 2.5e-4;
const BISECTIONS = 20;

/** By the law of cosines. The first link stays as it is. */
export function bendTwo(chain: Chain, distance: f32, fold: v128): v128 {
  const upper = unit(chain.link(0).span);
  const lower = unit(chain.link(1).span);
  const first = lengthOf(chain.link(0).span);
  const second = lengthOf(chain.link(1).span);
  // These are as the squares of the half angle's sine and cosine, and stay precise for a limb that is nearly straight.
  const short = max<f32>((first + second - distance) * (first + second + distance), 0);
  const long = max<f32>((distance - first + second) * (distance + first - second), short * LEAST_OPEN);
  const cosine = (long - short) / (long + short);
  const sine: f32 = (sqrt(long) * sqrt(short) * 2) / (long + short);
  let way = across(lower, upper);
  const given = lengthOf(way);
  if (given < 1e-4 || (given < CLEARLY_BENT && dotOf(upper, lower) > 0)) {
    // Only what it bends beyond the given pose goes the usual way, so a target that it has reached changes nothing.
    const further = max<f32>((cosine > 0 ? sine : 1) - given, 2e-4);
    way = addScaled(way, perpendicular(upper, fold), further * ramp(given, CLEARLY_BENT, NEARLY_STRAIGHT));
  }
  way = unit(way);
  chain.link(1).span = addScaled(scaled(upper, cosine * second), way, sine * second);
  return Vector.cross(upper, way);
}

/** Scratch for `bendMany`: a vector for each link. */
const LEANS = memory.data(64 * 16, 16);

/**
 * Keeps the chain's shape, and finds by bisection how far to straighten it, or to curl it into a circle. Unlike
 * methods that move one joint after another, this reaches the distance at a fixed cost and never jitters.
 */
export function bendMany(chain: Chain, chord: v128, length: f32, distance: f32, fold: v128): v128 {
  // A link's lean is its angle from the chord, times the direction in which it leaves that.
  let bulge = f32x4.splat(0);
  let passed: f32 = 0;
  let given: f32 = 0;
  for (let index = 0; index < chain.count; index++) {
    const span = chain.link(index).span;
    const share = lengthOf(span) / length;
    const lean = scaled(unit(across(span, chord)), angleBetween(unit(span), chord));
    const fromMiddle: f32 = 0.5 - passed - share / 2;
    v128.store(LEANS + (index << 4), f32x4.replace_lane(lean, 3, fromMiddle));
    // For an even curve, this adds up to its whole angle.
    bulge = addScaled(bulge, lean, 12 * share * fromMiddle);
    passed += share;
    given += dotOf(span, chord);
  }
  const usual = CLEARLY_BENT * ramp(lengthOf(bulge), CLEARLY_BENT, NEARLY_STRAIGHT);
  bulge = perpendicular(chord, addScaled(bulge, perpendicular(chord, fold), -usual));

  let straighter: f32 = distance < given * 0.99999 ? 0 : -1;
  let rounder: f32 = straighter + 1;
  for (let step = 0; step < BISECTIONS; step++) {
    const curl = (straighter + rounder) / 2;
    let reach = f32x4.splat(0);
    for (let index = 0; index < chain.count; index++) {
      reach = f32x4.add(reach, curledSpan(chain, index, chord, bulge, curl));
    }
    if (lengthOf(reach) > distance) {
      straighter = curl;
    } else {
      rounder = curl;
    }
  }
  for (let index = 0; index < chain.count; index++) {
    chain.link(index).span = curledSpan(chain, index, chord, bulge, distance < length ? straighter : -1);
  }
  return Vector.cross(bulge, chord);
}

/** A `curl` of -1 is straight, 0 is the given shape, and 1 is nearly a whole circle. */
function curledSpan(chain: Chain, index: i32, chord: v128, bulge: v128, curl: f32): v128 {
  const stored = v128.load(LEANS + (index << 4));
  const given = f32x4.replace_lane(stored, 3, 0);
  const round: f32 = MOST_FOLD * 2 * f32x4.extract_lane(stored, 3);
  const lean =
    curl < 0 ? scaled(given, 1 + curl) : addScaled(scaled(given, 1 - curl * curl), bulge, round * curl);
  return scaled(atAngle(chord, unit(lean), lengthOf(lean)), lengthOf(chain.link(index).span));
}
