import { Matrix } from "../base/matrix.js";
import { solveTurn, type Turn } from "../base/turn.js";
import { COLOR_WORD, type DrawList, ITEM_WORDS, PICTURE_WORD } from "../draw/draw-list.js";
import { FIRST_OWN_COLUMN, ROW_LENGTH } from "../playback/playhead.js";
import * as Value from "../tables/layer-table.js";
import { Cursor } from "../time/cursor.js";
import {
  chosenCell,
  chosenFrame,
  isSwitchedOn,
  type LayerChoice,
  NO_CHOICE,
  sampleLayer,
} from "./sample-layer.js";

// The columns of a player's row that place it.
export const X = FIRST_OWN_COLUMN;
export const Y = X + 1;
export const ROTATION = X + 2;
export const SCALE_X = X + 3;
export const SCALE_Y = X + 4;
export const ALPHA = X + 5;

/** A row that leaves all where it is. */
export const UNPLACED = /* @__PURE__ */ new Float64Array(ROW_LENGTH).fill(1, SCALE_X, ALPHA + 1);

/** One layer of one player, at full precision. */
export class PosedLayer {
  /** Its place in its clip. */
  index = 0;
  frame = 0;
  cell = 0;
  /** From the picture's pixels to the stage. */
  readonly matrix = new Matrix();
  alpha = 0;

  constructor(public layer: Value.LayerTable) {}
}

/** What `placeLayers` works with and leaves. It is used again and again, so that no number is boxed on the way. */
export class Pose extends Cursor implements Turn {
  /** The point of clip space that goes to the player's place. */
  anchorX = 0;
  anchorY = 0;
  /** With `hasParent`, the player's place is relative to this, and its opacity to that. */
  hasParent = false;
  parent = new Matrix();
  parentAlpha = 1;
  /** Whether places are rounded to whole pixels. */
  snaps = false;
  /** The corner of the latest item, from the player's `x, y`. Adding another place gives the item there, to the bit. */
  cornerX = 0;
  cornerY = 0;
  /** The same corner from the anchor, before the player turns and scales it. */
  offsetX = 0;
  offsetY = 0;
  /** Without a draw list, the layers that show are the first `count` of these. */
  readonly layers: PosedLayer[] = [];
  count = 0;
  angle = 0;
  sin = 0;
  cos = 1;
}

/**
 * Samples layers at `pose.time`, and takes those that show to the stage by the placement in the row that starts at
 * `numbers[row]`. They are added to a list, or without one to `pose.layers`. This is the inner loop of a stage, and is
 * one function so that its numbers stay in registers.
 */
export function placeLayers(
  layers: readonly Value.LayerTable[],
  choices: readonly LayerChoice[] | undefined,
  numbers: Float64Array,
  row: number,
  pose: Pose,
  list: DrawList | undefined,
): void {
  let acrossX = numbers[row + SCALE_X];
  let acrossY = 0;
  let downX = 0;
  let downY = numbers[row + SCALE_Y];
  let moveX = numbers[row + X];
  let moveY = numbers[row + Y];
  let ownAlpha = numbers[row + ALPHA];
  if (numbers[row + ROTATION] !== 0) {
    pose.angle = numbers[row + ROTATION];
    solveTurn(pose);
    acrossY = pose.sin * acrossX;
    downX = -pose.sin * downY;
    acrossX *= pose.cos;
    downY *= pose.cos;
  }
  if (pose.hasParent) {
    const { a, b, c, d, e, f } = pose.parent;
    const across = acrossX;
    const down = downX;
    const move = moveX;
    acrossX = a * across + c * acrossY;
    acrossY = b * across + d * acrossY;
    downX = a * down + c * downY;
    downY = b * down + d * downY;
    moveX = a * move + c * moveY + e;
    moveY = b * move + d * moveY + f;
    ownAlpha *= pose.parentAlpha;
  }
  const { snaps } = pose;
  if (snaps) {
    moveX = Math.floor(moveX + 0.5);
    moveY = Math.floor(moveY + 0.5);
  }

  for (let index = 0; index < layers.length; index++) {
    const layer = layers[index];
    const choice = choices === undefined ? NO_CHOICE : choices[index];
    if (!isSwitchedOn(layer, choice) || !sampleLayer(layer, pose)) {
      continue;
    }
    const { values } = layer;
    let frameIndex = values[Value.FRAME] | 0;
    let cell = values[Value.CELL] | 0;
    if (choice !== NO_CHOICE) {
      frameIndex = chosenFrame(layer, frameIndex, choice);
      cell = chosenCell(layer, frameIndex, cell, choice);
    }
    const frame = layer.frames[frameIndex];
    let a = acrossX;
    let b = acrossY;
    let c = downX;
    let d = downY;
    let x = frame.x;
    let y = frame.y;
    let alpha = ownAlpha;
    if (!layer.isFixed) {
      const angle = layer.orients
        ? values[Value.ROTATION] + values[Value.PATH_ANGLE]
        : values[Value.ROTATION];
      const scaleX = values[Value.SCALE_X];
      const scaleY = values[Value.SCALE_Y];
      const fade = values[Value.OPACITY];
      const armX =
        (x - values[Value.SCALE_CENTER_X]) * scaleX +
        values[Value.SCALE_CENTER_X] -
        values[Value.ROTATION_CENTER_X];
      const armY =
        (y - values[Value.SCALE_CENTER_Y]) * scaleY +
        values[Value.SCALE_CENTER_Y] -
        values[Value.ROTATION_CENTER_Y];
      pose.angle = angle;
      solveTurn(pose);
      const { sin, cos } = pose;
      x =
        cos * armX -
        sin * armY +
        values[Value.ROTATION_CENTER_X] +
        (values[Value.ORIGIN_X] + values[Value.PATH_X]);
      y =
        sin * armX +
        cos * armY +
        values[Value.ROTATION_CENTER_Y] +
        (values[Value.ORIGIN_Y] + values[Value.PATH_Y]);
      a = (acrossX * cos + downX * sin) * scaleX;
      b = (acrossY * cos + downY * sin) * scaleX;
      c = (downX * cos - acrossX * sin) * scaleY;
      d = (downY * cos - acrossY * sin) * scaleY;
      alpha *= frame.ignoresFade || fade > 1 ? 1 : fade < 0 ? 0 : fade;
    }
    x -= pose.anchorX;
    y -= pose.anchorY;

    const opacity = (alpha * 255 + 0.5) | 0;
    if (list === undefined) {
      const posed = nextPosed(pose, layer, index, frameIndex, cell);
      const { matrix } = posed;
      posed.alpha = alpha;
      matrix.a = a;
      matrix.b = b;
      matrix.c = c;
      matrix.d = d;
      matrix.e = acrossX * x + downX * y + moveX;
      matrix.f = acrossY * x + downY * y + moveY;
    } else if (opacity !== 0) {
      const { floats, words } = list;
      const at = list.count++ * ITEM_WORDS;
      // A fixed layer's corner comes from the item's own single floats, so that a flipbook can find it again.
      const e = layer.isFixed ? Math.fround(a) * x + Math.fround(c) * y : acrossX * x + downX * y;
      const f = layer.isFixed ? Math.fround(b) * x + Math.fround(d) * y : acrossY * x + downY * y;
      pose.offsetX = x;
      pose.offsetY = y;
      const cornerX = Math.fround(snaps ? Math.floor(e + 0.5) : e);
      const cornerY = Math.fround(snaps ? Math.floor(f + 0.5) : f);
      pose.cornerX = cornerX;
      pose.cornerY = cornerY;
      // Adding 0 turns -0 into 0, so that equal items have equal bits.
      floats[at] = a + 0;
      floats[at + 1] = b + 0;
      floats[at + 2] = c + 0;
      floats[at + 3] = d + 0;
      floats[at + 4] = cornerX + moveX + 0;
      floats[at + 5] = cornerY + moveY + 0;
      words[at + COLOR_WORD] = choice.tint | (opacity << 24);
      const picture = frame.pictureOf(cell);
      words[at + PICTURE_WORD] = list.pictures.idOf(choice.recoloring?.variantOf(picture) ?? picture);
    }
  }
}

function nextPosed(
  pose: Pose,
  layer: Value.LayerTable,
  index: number,
  frame: number,
  cell: number,
): PosedLayer {
  pose.layers[pose.count] ??= new PosedLayer(layer);
  const posed = pose.layers[pose.count++];
  posed.layer = layer;
  posed.index = index;
  posed.frame = frame;
  posed.cell = cell;
  return posed;
}
