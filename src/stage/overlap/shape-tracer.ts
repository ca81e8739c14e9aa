import { PathCursor } from "../../paths/trajectory.js";
import { ROW_LENGTH, toLocalTime } from "../../playback/playhead.js";
import { ROTATION, X, Y } from "../../pose/place-layers.js";
import type { Scene } from "../scene.js";
import type { Mark } from "../skeletal.js";
import type { Sprite } from "../sprite.js";
import { type Instant, roundTime } from "./instant.js";
import { MarkedLayers } from "./marked-layers.js";
import { NextChange } from "./next-change.js";
import { peekPlace } from "./place-tracer.js";
import { Shape } from "./shape.js";

/** Changes within one instant are taken together, up to this many. */
const MOST_AT_ONCE = 8;

/**
 * Works out a box as `player.box` would at a time that the clock has not reached, and leaves no trace. The box is that
 * of a player whose carrier stands at 0, 0, so it still holds after a move.
 */
export class ShapeTracer {
  /** Given: a time of the clock. `trace` moves it past any other change of the same instant. */
  time = 0;
  /** Left by `trace`: the box, when it next jumps, and whether it changes smoothly until then. */
  readonly shape = new Shape();
  until = 0;
  isSmooth = false;
  readonly layers: MarkedLayers;
  private readonly sockets = new Map<string, MarkedLayers>();
  private readonly next = new NextChange();
  private readonly cursor = new PathCursor();

  constructor(
    name: string,
    private readonly scene: Scene<Sprite>,
    private readonly instant: Instant,
  ) {
    this.layers = new MarkedLayers("boxes", name);
  }

  trace(sprite: Sprite): void {
    const { slack } = this.instant;
    this.findChange(sprite);
    for (let tries = 0; this.until <= this.time + slack && tries < MOST_AT_ONCE; tries++) {
      this.time = this.until > this.time ? this.until : this.time + slack / 4;
      this.findChange(sprite);
    }
    this.until = Math.max(this.until, this.time + 2 * slack);
    this.sample(sprite, this.shape, false);
  }

  /** With `peeks`, motions that turn the carrier or move an attached player are taken to that time too. */
  sample(sprite: Sprite, shape: Shape, peeks: boolean): void {
    const { scene } = this;
    const { now } = scene;
    scene.now = this.time;
    const mark = this.pose(sprite, sprite, peeks);
    scene.now = now;
    if (mark === undefined) {
      shape.clear();
    } else {
      shape.set(mark.matrix, mark.numbers);
    }
  }

  /** Sets up `member` and those that hold it, poses `sprite`, and puts all back. */
  private pose(sprite: Sprite, member: Sprite, peeks: boolean): Mark | undefined {
    const { numbers, extras, crossfade } = member;
    const at = member.row * ROW_LENGTH;
    const x = numbers[at + X];
    const y = numbers[at + Y];
    const rotation = numbers[at + ROTATION];
    const parent = extras?.attachments?.parent;
    if (peeks && extras?.follower?.course.motion !== undefined) {
      const { cursor } = this;
      cursor.time = this.time;
      peekPlace(member, cursor);
      numbers[at + X] = cursor.pathX;
      numbers[at + Y] = cursor.pathY;
      // One that was turned by hand stays so until its motion turns.
      const turns = extras.follower.orients && cursor.pathAngle !== extras.follower.at.pathAngle;
      numbers[at + ROTATION] = turns ? cursor.pathAngle : rotation;
    }
    if (parent === undefined) {
      numbers[at + X] = 0;
      numbers[at + Y] = 0;
    }
    const posed =
      parent === undefined
        ? this.scene.evaluator.findMark(sprite, "boxes", this.layers.name)
        : this.pose(sprite, parent, peeks);
    numbers[at + X] = x;
    numbers[at + Y] = y;
    numbers[at + ROTATION] = rotation;
    // The evaluator drops one that is over by then.
    member.crossfade = crossfade;
    return posed;
  }

  private findChange(sprite: Sprite): void {
    const { next, time } = this;
    let wait = Infinity;
    let { layers } = this;
    this.isSmooth = false;
    for (let member: Sprite | undefined = sprite; member !== undefined; ) {
      const rate = member.localClock?.rate ?? 1;
      if (rate > 0) {
        next.time = toLocalTime(member, time);
        next.find(member, layers);
        wait = Math.min(wait, next.wait / rate);
        this.isSmooth ||= next.isSmooth;
      }
      const attachments: NonNullable<Sprite["extras"]>["attachments"] = member.extras?.attachments;
      member = attachments?.parent;
      layers = attachments === undefined || member === undefined ? layers : this.socket(attachments.socket);
    }
    this.until = roundTime(time + wait);
  }

  private socket(name: string): MarkedLayers {
    const layers = this.sockets.get(name) ?? new MarkedLayers("sockets", name);
    this.sockets.set(name, layers);
    return layers;
  }
}
