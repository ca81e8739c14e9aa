import { grown } from "../../base/grown.js";
import type { DrawList } from "../../draw/draw-list.js";
import { EXACT_STEPS, MOST_TEXELS, RECORD_LINKS, RECORD_PHASES, TIME_UNIT } from "../../draw/scenery.js";
import { BASE, DELIVERED, ROW_LENGTH, SINCE, SPEED } from "../../playback/playhead.js";
import { ALPHA, Pose, type PosedLayer, placeLayers, X, Y } from "../../pose/place-layers.js";
import { NO_CHOICE } from "../../pose/sample-layer.js";
import type { LayerTable } from "../../tables/layer-table.js";
import type { Sprite } from "../sprite.js";
import { LocalMatrix } from "../tree.js";
import type { Motion, MotionTable } from "./motion-table.js";
import { loopsOf, type SteadyState } from "./steady-state.js";
import { TexelTable } from "./texel-table.js";

// The CPU keeps a copy of its sprite's row for each record, and then these. A still sprite has its time as BASE.
const ANCHOR_X = ROW_LENGTH;
const ANCHOR_Y = ROW_LENGTH + 1;
const TINT = ROW_LENGTH + 2;
const COPY_LENGTH = ROW_LENGTH + 3;

/**
 * The records of a scene's scenery, as the shader reads them and at full precision. A record never changes, so a draw
 * list can be worked out after its sprites have gone on to other things.
 */
export class RecordTable {
  readonly texels = new TexelTable();
  /** The number of records. */
  count = 0;
  private copies = new Float64Array(0);
  private readonly row = new Float64Array(COPY_LENGTH);
  private readonly pose = new Pose();
  private readonly axes = new LocalMatrix();
  private readonly layers: LayerTable[] = [];
  private readonly choices = [{ ...NO_CHOICE }];

  /** The number of the record at an address. */
  numberOf(record: number): number {
    return this.texels.floats[4 * (record + RECORD_LINKS) + 1];
  }

  motionOf(record: number, motions: MotionTable): Motion {
    return motions.byAddress.get(this.texels.floats[4 * (record + RECORD_LINKS)]) as Motion;
  }

  /** A column of the row that a record was made from. */
  column(record: number, column: number): number {
    return this.copies[this.numberOf(record) * COPY_LENGTH + column];
  }

  /** The address of the record after it. */
  next(record: number, motions: MotionTable): number {
    return record + RECORD_PHASES + this.motionOf(record, motions).tracks.length;
  }

  /**
   * Adds a record for each layer that a sprite shows, or else none. Returns how many. `epoch` is the local time that
   * the shader takes as 0.
   */
  add(sprite: Sprite, state: SteadyState, epoch: number, motions: MotionTable): number {
    const { pose, row } = this;
    const { clip, choices, isStill } = state;
    this.readRow(sprite, state);
    const [x, y] = [row[X], row[Y]];
    row[X] = row[Y] = pose.count = 0;
    pose.time = state.time;
    pose.anchorX = state.anchorX;
    pose.anchorY = state.anchorY;
    pose.hasParent = pose.snaps = false;
    placeLayers(clip.layers, choices, row, 0, pose, undefined);
    [row[X], row[Y]] = [x, y];

    const found: Motion[] = [];
    for (let index = 0; index < pose.count; index++) {
      const { layer, frame, cell, index: place } = pose.layers[index];
      const choice = choices?.[place] ?? NO_CHOICE;
      const tracks = isStill ? [] : loopsOf(layer).tracks;
      const motion = motions.find(layer, tracks.length > 0 ? choice : { ...choice, frame, cell }, tracks);
      if (motion === undefined) {
        return 0;
      }
      found.push(motion);
    }
    if (this.texels.count + 2 * found.length * (RECORD_PHASES + 1) > MOST_TEXELS) {
      return 0;
    }
    this.axes.read(sprite);
    for (const [index, motion] of found.entries()) {
      row[TINT] = (choices?.[pose.layers[index].index] ?? NO_CHOICE).tint;
      this.write(motion, pose.layers[index], epoch);
    }
    return found.length;
  }

  /** Whether a record was made from the numbers that a sprite has now. */
  matches(record: number, sprite: Sprite, state: SteadyState): boolean {
    const at = this.numberOf(record) * COPY_LENGTH;
    this.readRow(sprite, state);
    let column = 0;
    while (column < TINT && this.copies[at + column] === this.row[column]) {
      column++;
    }
    return column === TINT;
  }

  /** Adds a record's item to a list, just as the evaluator would. `pose` has its space, and `now` is that space's time. */
  place(record: number, now: number, motions: MotionTable, pose: Pose, list: DrawList): void {
    const { copies, layers, choices } = this;
    const { layer, choice } = this.motionOf(record, motions);
    const at = this.numberOf(record) * COPY_LENGTH;
    const own = choices[0];
    layers[0] = layer;
    own.frame = choice.frame;
    own.cell = choice.cell;
    own.visible = true;
    own.tint = copies[at + TINT] | 0;
    own.recoloring = choice.recoloring;
    pose.time = copies[at + BASE] + (now - copies[at + SINCE]) * copies[at + SPEED];
    pose.anchorX = copies[at + ANCHOR_X];
    pose.anchorY = copies[at + ANCHOR_Y];
    list.reserve(list.count + 1);
    placeLayers(layers, choices, copies, at, pose, list);
  }

  forgetLastRead(): void {
    this.pose.layers.length = this.layers.length = 0;
    this.choices[0].recoloring = undefined;
  }

  private readRow({ numbers, row: number }: Sprite, state: SteadyState): void {
    const { row } = this;
    for (let column = 0; column < ROW_LENGTH; column++) {
      row[column] = numbers[number * ROW_LENGTH + column];
    }
    if (state.isStill) {
      row[BASE] = state.time;
      row[SINCE] = row[SPEED] = 0;
    }
    row[DELIVERED] = 0;
    row[ANCHOR_X] = state.anchorX;
    row[ANCHOR_Y] = state.anchorY;
  }

  private write(motion: Motion, { matrix, alpha }: PosedLayer, epoch: number): void {
    const { texels, row } = this;
    const { layer, tracks } = motion;
    if (this.copies.length === this.count * COPY_LENGTH) {
      this.copies = grown(this.copies, Math.ceil(1.5 * this.count + 64) * COPY_LENGTH);
    }
    this.copies.set(row, this.count * COPY_LENGTH);
    const wholeX = Math.fround(Math.floor(row[X]));
    const wholeY = Math.fround(Math.floor(row[Y]));
    const { a, b, c, d } = tracks.length > 0 ? this.axes : matrix;
    texels.add(wholeX, wholeY, row[X] - wholeX, row[Y] - wholeY);
    texels.add(a, b, c, d);
    if (tracks.length > 0) {
      const [x, y] = [-row[ANCHOR_X], -row[ANCHOR_Y]];
      texels.add(a * x + c * y, b * x + d * y, row[ALPHA], row[TINT]);
    } else {
      texels.add(matrix.e, matrix.f, alpha, row[TINT]);
    }
    texels.add(motion.address, this.count++);
    const time = row[BASE] + (epoch - row[SINCE]) * row[SPEED] - layer.delay;
    for (const { period } of tracks) {
      const rate = (row[SPEED] * TIME_UNIT) / period;
      const coarse = Math.round(fraction(rate) * EXACT_STEPS) / EXACT_STEPS;
      texels.add(fraction(time / period), rate, coarse, fraction(rate) - coarse);
    }
    motion.users++;
  }
}

function fraction(value: number): number {
  return value - Math.floor(value);
}
