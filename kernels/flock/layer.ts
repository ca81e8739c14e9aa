// `CompiledLayer.sample` and `Placed.place`, sum for sum, for the members of one clip.

import { sampleCurve, sampleSteps } from "./channels";
import {
  ANGLES,
  CELLS,
  CHANNEL_BYTES,
  DIRECTIONS,
  FRAMES,
  ITEMS,
  LAYER_TIMES,
  PICTURES,
  PLAYER_TURNS,
  TURNS,
  VALUES,
} from "./columns";
import { Pair } from "./pair";
import { Clip, CURVE_BYTES, Curve, EPSILON, FRAME_BYTES, Frame, Layer, Member, Steps } from "./records";
import { solveTurns } from "./turns";

export const ITEM_BYTES = 28;
export const COLOR_BYTE = 24;
const WHITE = 0xffffff;
const ALPHAS = VALUES;
const OWN_ANGLES = VALUES + CHANNEL_BYTES;
const SCALES = VALUES + 2 * CHANNEL_BYTES;
const PATHS = VALUES + 3 * CHANNEL_BYTES;

/** Writes each member's item for one layer. One that does not show gets an opacity of 0. */
export function composeLayer(
  clip: Clip,
  layer: Layer,
  index: i32,
  clipTimes: usize,
  seats: usize,
  count: i32,
): bool {
  const isPlain =
    layer.isEndless && layer.delay === 0 && layer.freezeAt === Infinity && layer.hideAt === Infinity;
  const times = isPlain ? clipTimes : enter(layer, clipTimes, count);
  fillSteps(layer.playlist, 0, times, count, FRAMES);
  fillSteps(layer.cells, layer.cell, times, count, CELLS);
  // A channel that stands still has one value, which all members read.
  v128.store(ALPHAS, layer.alpha);
  v128.store(OWN_ANGLES, layer.angle);
  v128.store(SCALES, layer.scale);
  v128.store(PATHS, layer.path);
  let moving = 0;
  for (let address = layer.firstCurve; address < layer.endOfCurves; address += CURVE_BYTES) {
    const curve = changetype<Curve>(address);
    sampleCurve(
      curve,
      times,
      count,
      VALUES + <usize>curve.channel * CHANNEL_BYTES,
      (curve.hasDirection & layer.orients) !== 0,
    );
    moving |= 1 << curve.channel;
  }
  const orients = layer.orients !== 0 && (moving & 8) !== 0;
  const turning = orients || moving & 2 ? count : 1;
  for (let at = 0; at < turning; at++) {
    const angle = load<f64>(OWN_ANGLES + ((at << 4) & maskOf(moving, 1)));
    store<f64>(ANGLES + (at << 3), orients ? angle + load<f64>(DIRECTIONS + (at << 3)) : angle);
  }
  solveTurns(ANGLES, turning, TURNS);
  const allShow = writeItems(clip, layer, index, seats, count, turning > 1 ? moving | 2 : moving & ~2);
  return isPlain ? allShow : hideAbsent(layer, index, clipTimes, seats, count) && allShow;
}

function maskOf(moving: i32, channel: i32): i32 {
  return -((moving >> channel) & 1);
}

function fillSteps(steps: usize, still: i32, times: usize, count: i32, items: usize): void {
  if (steps) {
    sampleSteps(changetype<Steps>(steps), times, count, items);
  } else {
    for (let at = 0; at < count; at += 4) {
      v128.store(items + (at << 2), i32x4.splat(still));
    }
  }
}

/** Gives the column of the channels' own times. */
function enter(layer: Layer, clipTimes: usize, count: i32): usize {
  for (let at = 0; at < count << 3; at += 8) {
    const clipTime = load<f64>(clipTimes + at);
    const early = layer.isEndless ? clipTime : 0;
    store<f64>(
      LAYER_TIMES + at,
      clipTime + EPSILON < 0 ? early : min(clipTime - layer.delay, layer.freezeAt),
    );
  }
  return LAYER_TIMES;
}

function hideAbsent(layer: Layer, index: i32, clipTimes: usize, seats: usize, count: i32): bool {
  let allShow = true;
  for (let at = 0; at < count << 3; at += 8) {
    const clipTime = load<f64>(clipTimes + at);
    const time = clipTime - layer.delay + EPSILON;
    if (clipTime + EPSILON < 0 ? !layer.isEndless && layer.delay !== 0 : time < 0 || time >= layer.hideAt) {
      store<i32>(ITEMS + (load<i32>(seats + at, 4) + index) * ITEM_BYTES, 0, COLOR_BYTE);
      allShow = false;
    }
  }
  return allShow;
}

function writeItems(clip: Clip, layer: Layer, index: i32, seats: usize, count: i32, moving: i32): bool {
  let allShow = 1;
  let at = 0;
  do {
    const member = load<Member>(seats + (at << 3));
    const slot = load<i32>(seats + (at << 3), 4) + index;
    const frame = changetype<Frame>(layer.frames + load<i32>(FRAMES + (at << 2)) * FRAME_BYTES);
    const pair = at << 4;
    const playerTurn = v128.load(PLAYER_TURNS + pair);
    const across = Pair.times(playerTurn, member.scaleX);
    const down = Pair.times(Pair.turned(playerTurn), member.scaleY);
    const moved = f64x2.sub(
      v128.load(changetype<usize>(member), offsetof<Member>("x")),
      Pair.times(across, clip.anchorX),
    );
    const origin = f64x2.sub(moved, Pair.times(down, clip.anchorY));

    const turn = v128.load(TURNS + (pair & maskOf(moving, 1)));
    const scale = v128.load(SCALES + (pair & maskOf(moving, 2)));
    const scaled = f64x2.mul(f64x2.sub(frame.offset, layer.scaleCenter), scale);
    const corner = f64x2.sub(f64x2.add(scaled, layer.scaleCenter), layer.rotateCenter);
    const turned = f64x2.add(Pair.mapped(corner, turn, Pair.turned(turn)), layer.rotateCenter);
    const place = f64x2.add(turned, f64x2.add(layer.origin, v128.load(PATHS + (pair & maskOf(moving, 3)))));
    const first = f64x2.mul(turn, f64x2.shuffle(scale, scale, 0, 0));
    const second = f64x2.mul(Pair.turned(turn), f64x2.shuffle(scale, scale, 1, 1));
    const item = ITEMS + slot * ITEM_BYTES;
    storePoint(item, Pair.mapped(first, across, down));
    storePoint(item + 8, Pair.mapped(second, across, down));
    storePoint(item + 16, f64x2.add(Pair.mapped(place, across, down), origin));

    const alpha = frame.ignoresFade
      ? 1
      : Pair.x(Pair.saturate(v128.load(ALPHAS + (pair & maskOf(moving, 0)))));
    const opacity = i32x4.extract_lane(
      Pair.bits(f64x2.floor(f64x2.splat(alpha * member.alpha * 255 + 0.5))),
      0,
    );
    store<i32>(item, WHITE | (opacity << 24), COLOR_BYTE);
    store<i32>(PICTURES + (slot << 2), frame.picture + load<i32>(CELLS + (at << 2)));
    allShow &= <i32>(opacity !== 0);
    at++;
  } while (at < count);
  return allShow !== 0;
}

/** Adding 0 turns -0 into 0, so that equal items have equal bits. */
function storePoint(address: usize, point: v128): void {
  v128.store64_lane(address, f32x4.demote_f64x2_zero(f64x2.add(point, f64x2.splat(0))), 0);
}
