import { grown } from "../../base/grown.js";
import { Matrix } from "../../base/matrix.js";
import { isWaiting, PAUSED, positionAt, STOPPED, speedOf, toLocalTime } from "../../playback/playhead.js";
import { isSwitchedOn, NO_CHOICE, sampleLayer } from "../../pose/sample-layer.js";
import { FRAME, type LayerTable } from "../../tables/layer-table.js";
import { Cursor } from "../../time/cursor.js";
import type { Scene } from "../scene.js";
import type { Sprite } from "../sprite.js";
import { LocalMatrix } from "../tree.js";
import { type Instant, roundTime } from "./instant.js";
import { NextChange } from "./next-change.js";
import type { ShapeTracer } from "./shape-tracer.js";

// At the clock's time SINCE, the clip's own was TIME. It gains RATE in a millisecond, until END on the clock.
const SINCE = 0;
const TIME = 1;
const RATE = 2;
const END = 3;
/** From clip space to the world, without the player's place. */
const MATRIX = 4;
const LENGTH = MATRIX + 6;

/**
 * Most boxes lie on one layer that only flips its frames. This finds their next form from a few numbers, without a look
 * at the player, and gives what a `ShapeTracer` would.
 */
export class FlippedBoxes {
  private numbers = new Float64Array(0);
  private readonly layers: (LayerTable | undefined)[] = [];
  private readonly cursor = new Cursor();
  private readonly matrix = new Matrix();
  private readonly local = new LocalMatrix();
  private readonly next = new NextChange();

  constructor(
    private readonly scene: Scene<Sprite>,
    private readonly instant: Instant,
  ) {}

  /** Returns whether a player that is not attached is such a one, from the tracer's time to the end of its clip. */
  open(slot: number, sprite: Sprite, { time, layers: marked }: ShapeTracer): boolean {
    const { cursor, matrix } = this;
    const { schedule } = sprite;
    const rate = speedOf(sprite) * (sprite.localClock?.rate ?? 1);
    const isPlain = schedule.tick === 0 && schedule.longestFade === 0 && sprite.crossfade === undefined;
    if (!isPlain || !(rate > 0) || sprite.flags & (STOPPED | PAUSED) || isWaiting(sprite)) {
      return false;
    }
    cursor.time = positionAt(sprite, toLocalTime(sprite, time));
    const clip = schedule.locate(cursor).direct;
    const layers = clip && marked.of(clip);
    if (!clip?.isFlat || sprite.extras?.layers?.length || layers?.length !== 1 || !layers[0].isFixed) {
      return false;
    }
    const choice = sprite.extras?.overrides?.choicesFor(clip)[clip.layers.indexOf(layers[0])] ?? NO_CHOICE;
    if (choice.frame >= 0 || !isSwitchedOn(layers[0], choice)) {
      return false;
    }
    const { evaluator } = this.scene;
    const { pose } = evaluator;
    const local = this.local.read(sprite);
    evaluator.findParent(sprite);
    local.e = -(local.a * pose.anchorX + local.c * pose.anchorY);
    local.f = -(local.b * pose.anchorX + local.d * pose.anchorY);
    matrix.reset();
    matrix.setProduct(pose.hasParent ? pose.parent : matrix, local);
    if (this.numbers.length <= slot * LENGTH) {
      this.numbers = grown(this.numbers, 2 * (slot + 1) * LENGTH);
    }
    const { a, b, c, d, e, f } = matrix;
    this.numbers.set([time, cursor.time, rate, time + cursor.still / rate, a, b, c, d, e, f], slot * LENGTH);
    this.layers[slot] = layers[0];
    return true;
  }

  close(slot: number): void {
    this.layers[slot] = undefined;
  }

  /** Does the tracer's work. False if the clip has ended, or a change is too near. */
  trace(slot: number, tracer: ShapeTracer): boolean {
    const { numbers, cursor, matrix, next } = this;
    const { time } = tracer;
    const at = slot * LENGTH;
    const layer = this.layers[slot] as LayerTable;
    next.time = cursor.time = numbers[at + TIME] + (time - numbers[at + SINCE]) * numbers[at + RATE];
    next.speed = numbers[at + RATE];
    next.findInLayer(layer);
    tracer.until = roundTime(Math.min(time + next.wait, numbers[at + END]));
    tracer.isSmooth = false;
    if (time < numbers[at + SINCE] || tracer.until <= time + 2 * this.instant.slack) {
      return false;
    }
    const frame = sampleLayer(layer, cursor) ? layer.frames[layer.values[FRAME]] : undefined;
    const box = frame?.marks.boxes?.get(tracer.layers.name);
    if (frame === undefined || box === undefined) {
      tracer.shape.clear();
      return true;
    }
    matrix.a = numbers[at + MATRIX];
    matrix.b = numbers[at + MATRIX + 1];
    matrix.c = numbers[at + MATRIX + 2];
    matrix.d = numbers[at + MATRIX + 3];
    matrix.e = numbers[at + MATRIX + 4] + matrix.a * frame.x + matrix.c * frame.y;
    matrix.f = numbers[at + MATRIX + 5] + matrix.b * frame.x + matrix.d * frame.y;
    tracer.shape.set(matrix, box);
    return true;
  }
}
