import { Matrix } from "../../base/matrix.js";
import type { OwnClip } from "../../compile/compiled-animation.js";
import { PathCursor } from "../../paths/trajectory.js";
import { type Playhead, ROW_LENGTH, toLocalTime } from "../../playback/playhead.js";
import { ROTATION, X, Y } from "../../pose/place-layers.js";
import type { Scene } from "../scene.js";
import { type Mark, skeletonOf } from "../skeletal.js";
import type { Sprite } from "../sprite.js";
import { carrierOf, findToWorld, LocalMatrix } from "../tree.js";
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
  /** Left by `findChange`: the time to the next jump, that of the next step of springs that swing, and whether a hidden box may show sooner. */
  private wait = 0;
  private nextStep = Infinity;
  private mayAppear = false;
  private readonly space = new Matrix();
  private readonly local = new LocalMatrix();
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
    const shows = this.sample(sprite, this.shape, false);
    if (shows && this.nextStep < Infinity) {
      this.until = Math.max(Math.min(this.until, this.nextStep), this.time + 2 * slack);
      this.isSmooth = true;
    }
    // A hit box is hidden for most of the time, and then there is nothing to follow.
    this.isSmooth &&= shows || this.mayAppear || !this.shape.isRough;
  }

  /**
   * With `peeks`, motions that turn the carrier or move an attached player are taken to that time too. Returns whether
   * the box shows.
   */
  sample(sprite: Sprite, shape: Shape, peeks: boolean): boolean {
    const { scene, cursor } = this;
    const { now, isUpdating } = scene;
    let hasAims = false;
    shape.isRough = false;
    for (let member: Sprite | undefined = sprite; member; member = member.extras?.attachments?.parent) {
      shape.isRough ||= skeletonOf(member) !== undefined;
      hasAims ||= isAimed(member);
    }
    scene.now = this.time;
    // A player that is aimed at would otherwise catch up with this time when its place is read.
    scene.isUpdating = false;
    const mark = this.pose(sprite, sprite, peeks || hasAims, hasAims);
    scene.now = now;
    scene.isUpdating = isUpdating;
    if (mark === undefined) {
      shape.clear();
      return false;
    }
    shape.set(mark.matrix, mark.numbers, mark.polygon);
    if (hasAims) {
      // It was posed where it stands, since it aims at the world.
      const { space } = this;
      const carrier = carrierOf(sprite);
      cursor.time = this.time;
      peekPlace(carrier, cursor);
      findToWorld(carrier.space, space, this.local);
      shape.x -= space.a * cursor.pathX + space.c * cursor.pathY;
      shape.y -= space.b * cursor.pathX + space.d * cursor.pathY;
    }
    return true;
  }

  /** Sets up `member` and those that hold it, poses `sprite`, and puts all back. */
  private pose(sprite: Sprite, member: Sprite, peeks: boolean, hasAims: boolean): Mark | undefined {
    const { numbers, extras, crossfade } = member;
    const at = member.row * ROW_LENGTH;
    const x = numbers[at + X];
    const y = numbers[at + Y];
    const rotation = numbers[at + ROTATION];
    const parent = extras?.attachments?.parent;
    const targets = hasAims ? this.moveTargets(member) : undefined;
    if (peeks && extras?.follower?.course.motion !== undefined) {
      const { cursor } = this;
      this.moveAhead(member);
      // One that was turned by hand stays so until its motion turns.
      const turns = extras.follower.orients && cursor.pathAngle !== extras.follower.at.pathAngle;
      numbers[at + ROTATION] = turns ? cursor.pathAngle : rotation;
    }
    if (parent === undefined && !hasAims) {
      numbers[at + X] = 0;
      numbers[at + Y] = 0;
    }
    const posed =
      parent === undefined
        ? this.scene.evaluator.findMark(sprite, "boxes", this.layers.name)
        : this.pose(sprite, parent, peeks, hasAims);
    targets?.reverse().forEach(({ row, place }) => {
      numbers.set(place, row * ROW_LENGTH + X);
    });
    numbers[at + X] = x;
    numbers[at + Y] = y;
    numbers[at + ROTATION] = rotation;
    // The evaluator drops one that is over by then.
    member.crossfade = crossfade;
    return posed;
  }

  /** Puts a player where its motion will have it, and leaves that in the cursor. */
  private moveAhead(sprite: Sprite): void {
    const { cursor } = this;
    cursor.time = this.time;
    peekPlace(sprite, cursor);
    sprite.numbers[sprite.row * ROW_LENGTH + X] = cursor.pathX;
    sprite.numbers[sprite.row * ROW_LENGTH + Y] = cursor.pathY;
  }

  /** Does that for the players of the scene that a sprite aims at. Returns where they were. */
  private moveTargets(sprite: Sprite): { row: number; place: Float64Array }[] {
    return (skeletonOf(sprite)?.aimsOf(sprite.extras) ?? []).flatMap(({ target }) => {
      const player = target as unknown as Sprite;
      if (player.clock !== this.scene) {
        return [];
      }
      const { row, numbers } = player;
      const place = numbers.slice(row * ROW_LENGTH + X, row * ROW_LENGTH + Y + 1);
      this.moveAhead(player);
      return [{ row, place }];
    });
  }

  private findChange(sprite: Sprite): void {
    let { layers } = this;
    this.wait = this.nextStep = Infinity;
    this.isSmooth = this.mayAppear = false;
    for (let member: Sprite | undefined = sprite; member !== undefined; ) {
      const extras: Sprite["extras"] = member.extras;
      // Any layer of one playhead may replace or carry a layer of another.
      const isLayered = (extras?.layers?.length ?? 0) > 0;
      this.addPlayhead(member, isLayered ? undefined : layers);
      if (isLayered) {
        for (const layer of extras?.layers ?? []) this.addPlayhead(layer, undefined);
      }
      if (skeletonOf(member) !== undefined) {
        const isNested = layers.mayBeNested(member.schedule.firstClip);
        this.mayAppear ||= isNested;
        this.isSmooth ||= isNested || isAimed(member);
        this.nextStep = Math.min(this.nextStep, extras?.springs?.nextStep ?? Infinity);
      }
      const attachments: NonNullable<Sprite["extras"]>["attachments"] = extras?.attachments;
      member = attachments?.parent;
      layers = attachments === undefined || member === undefined ? layers : this.socket(attachments.socket);
    }
    this.until = roundTime(this.time + this.wait);
  }

  private addPlayhead(head: Playhead<OwnClip>, layers: MarkedLayers | undefined): void {
    const { next } = this;
    const rate = head.localClock?.rate ?? 1;
    if (rate > 0) {
      next.time = toLocalTime(head, this.time);
      next.find(head, layers);
      this.wait = Math.min(this.wait, next.wait / rate);
      this.isSmooth ||= next.isSmooth || (next.isFading && layers === undefined);
      this.mayAppear ||= next.isFading;
    }
  }

  private socket(name: string): MarkedLayers {
    const layers = this.sockets.get(name) ?? new MarkedLayers("sockets", name);
    this.sockets.set(name, layers);
    return layers;
  }
}

export function isAimed(sprite: Sprite): boolean {
  return sprite.extras?.skeleton !== undefined && (skeletonOf(sprite)?.aimsOf(sprite.extras).length ?? 0) > 0;
}
