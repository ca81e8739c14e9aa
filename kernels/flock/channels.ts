// `Steps` and `CurveSampler`, sum for sum, so that the results have the same bits.

import { DIRECTIONS, EASED } from "./columns";
import { Pair } from "./pair";
import { Breakpoints, Curve, EPSILON, ROW_BYTES, Row, Steps } from "./records";

/** Easings stay in JavaScript, so that each is written once. */
declare function easeInPlace(easing: i32, address: usize): void;

/** The numbers go through memory, since JavaScript would box them as arguments. */
function ease(easing: i32, progress: f64, slack: f64): f64 {
  v128.store(EASED, f64x2(progress, slack));
  easeInPlace(easing, EASED);
  return load<f64>(EASED);
}

/** From a column of times to one of the items that show then. */
export function sampleSteps(steps: Steps, times: usize, count: i32, items: usize): void {
  const end = times + (count << 3);
  const table = steps.items;
  if (steps.stepsPerUnit === 0 || steps.end < Infinity) {
    for (; times < end; times += 8, items += 4) {
      store<i32>(items, load<i32>(table + (stepAt(steps, load<f64>(times)) << 2)));
    }
    return;
  }
  const period = f64x2.splat(steps.period);
  const stepsPerUnit = f64x2.splat(steps.stepsPerUnit);
  const last = i32x4.splat(steps.lastItem);
  do {
    const time = f64x2.add(v128.load(times), f64x2.splat(EPSILON));
    const probe = f64x2.sub(time, f64x2.mul(f64x2.floor(f64x2.div(time, period)), period));
    const wholes = Pair.bits(f64x2.floor(f64x2.mul(probe, stepsPerUnit)));
    const step = i32x4.min_s(i32x4.max_s(wholes, i32x4.splat(0)), last);
    store<i32>(items, load<i32>(table + (i32x4.extract_lane(step, 0) << 2)));
    store<i32>(items, load<i32>(table + (i32x4.extract_lane(step, 2) << 2)), 4);
    times += 16;
    items += 8;
  } while (times < end);
}

function stepAt(steps: Steps, now: f64): i32 {
  const time = (now < 0 && steps.end < Infinity ? 0 : now) + EPSILON;
  if (time >= steps.end) {
    return steps.lastStep;
  }
  const probe = time - floor<f64>(time / steps.period) * steps.period;
  return steps.stepsPerUnit > 0
    ? min(max(<i32>(probe * steps.stepsPerUnit), 0), steps.lastItem)
    : find(steps.starts, probe);
}

/** From a column of times to one of pairs. `orients` also asks for `DIRECTIONS`. */
export function sampleCurve(curve: Curve, times: usize, count: i32, values: usize, orients: bool): void {
  if (curve.evenStretches === 0) {
    for (let at = 0; at < count; at++) {
      sampleAny(curve, load<f64>(times + (at << 3)), values + (at << 4), DIRECTIONS + (at << 3));
    }
    return;
  }
  const rate = f64x2.splat(curve.rate);
  const duration = f64x2.splat(curve.duration);
  const stretches = f64x2.splat(curve.evenStretches);
  const slack = f64x2.splat(EPSILON * curve.rate * curve.evenStretches);
  const turns = i32x4.splat(curve.turns);
  const firstWay = i32x4.splat(curve.firstWay);
  const last = i32x4.splat(<i32>curve.evenStretches);
  const table = curve.table;
  let at = 0;
  do {
    const time = v128.load(times + at);
    const pass = f64x2.floor(f64x2.mul(f64x2.add(time, f64x2.splat(EPSILON)), rate));
    const bits = Pair.bits(pass);
    const isForward = i32x4.eq(v128.and(i32x4.shuffle(bits, bits, 0, 0, 2, 2), turns), firstWay);
    const progress = Pair.saturate(f64x2.mul(f64x2.sub(time, f64x2.mul(pass, duration)), rate));
    const place = f64x2.mul(
      v128.bitselect(progress, f64x2.sub(f64x2.splat(1), progress), isForward),
      stretches,
    );
    const stretch = f64x2.floor(f64x2.add(place, slack));
    const along = f64x2.sub(place, stretch);
    const indices = i32x4.min_u(Pair.bits(stretch), last);
    const first = changetype<Row>(table + i32x4.extract_lane(indices, 0) * ROW_BYTES);
    const second = changetype<Row>(table + i32x4.extract_lane(indices, 2) * ROW_BYTES);
    v128.store(values, f64x2.add(first.from, f64x2.mul(first.change, f64x2.shuffle(along, along, 0, 0))));
    v128.store(
      values,
      f64x2.add(second.from, f64x2.mul(second.change, f64x2.shuffle(along, along, 1, 1))),
      16,
    );
    if (orients) {
      const turned = f64x2.add(
        f64x2(first.direction, second.direction),
        f64x2.mul(f64x2(first.turn, second.turn), along),
      );
      v128.store(DIRECTIONS + at, f64x2.add(turned, v128.andnot(f64x2.splat(180), isForward)));
    }
    values += 32;
    at += 16;
  } while (at < count << 3);
}

function find(starts: Breakpoints, probe: f64): i32 {
  const scaled = probe * starts.bucketsPerUnit;
  const bucket = starts.lastBefore + ((<i32>(scaled < 0 ? 0 : Math.min(scaled, starts.lastBucket))) << 2);
  let low = load<i32>(bucket);
  let high = load<i32>(bucket, 4);
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (load<f64>(starts.positions + (middle << 3)) <= probe) {
      low = middle;
    } else {
      high = middle - 1;
    }
  }
  return low;
}

function sampleAny(curve: Curve, now: f64, values: usize, direction: usize): void {
  const time = now < 0 && curve.lastPass < Infinity ? 0 : now;
  let pass = floor<f64>((time + EPSILON) * curve.rate);
  let progress: f64 = 1;
  if (pass > curve.lastPass) {
    pass = curve.lastPass;
  } else {
    const elapsed = time - pass * curve.duration;
    progress = elapsed > 0 ? elapsed / curve.duration : 0;
  }
  const backward = <f64>((<i32>(<i64>pass) & curve.turns) ^ curve.firstWay);
  const slack = EPSILON * curve.rate;
  progress = backward + progress * (1 - 2 * backward);
  if (curve.passEasing >= 0) {
    progress = ease(curve.passEasing, progress, slack);
  }
  const stretch = find(curve.starts, progress + slack);
  const row = changetype<Row>(curve.table + stretch * ROW_BYTES);
  let along = (progress - row.start) * row.rate;
  if (curve.hasDirection) {
    store<f64>(direction, row.direction + row.turn * min(max(along, 0), 1) + 180 * backward);
  } else if (along < 0) {
    along = 0;
  }
  if (curve.firstEasing >= 0) {
    along = ease(curve.firstEasing + stretch, along, slack * row.rate);
  }
  v128.store(values, f64x2.add(row.from, Pair.times(row.change, along)));
}
