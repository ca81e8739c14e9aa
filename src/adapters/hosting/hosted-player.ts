import { refuse } from "../../base/arguments.js";
import type { PackedColor } from "../../base/color.js";
import { CelworkError } from "../../base/errors.js";
import type { Rect } from "../../base/geometry.js";
import type { Matrix } from "../../base/matrix.js";
import type { DrawList } from "../../draw/draw-list.js";
import { type AnimationNames, PlayableData } from "../../model/playable-data.js";
import type { HostObject } from "../../stage/host-object.js";
import { Player } from "../../stage/player.js";
import { reparent } from "../../stage/reparent.js";
import { skeletonOf } from "../../stage/skeletal.js";
import { type Affine, copyAffine, UNMOVED } from "./affine.js";
import type { HostClock, Owner } from "./host-clock.js";
import { extentOf, type Layer } from "./layer.js";
import { ownTimeOf, shiftTime } from "./own-time.js";
import { TextureLease } from "./texture-lease.js";
import { Triangles } from "./triangles.js";

// The bits of a change to a sprite's layers, beyond their pictures and colours.
/** A matrix, or the size of a picture. */
export const RESIZED = 1;
/** A layer's page. */
export const REPAGED = 2;
/** The number of layers or a blend mode, or the sprite has given up a page. */
export const REGROUPED = 4;

/** The player to show for what a sprite is given. Call it before the host's object is made, since it may throw. */
export function playerFor<Names extends AnimationNames>(
  source: PlayableData<Names> | Player<Names>,
): Player<Names> {
  if (source instanceof PlayableData) {
    return new Player(source);
  }
  if (!(source instanceof Player)) {
    refuse("what a CelSprite shows", "the data that `await load(…)` gives, or a Player", source);
  }
  source.checkAlive();
  if (source.clock?.isStage || source.space?.node !== undefined || source.parent !== undefined) {
    const reason =
      "this player is on a stage, in a group, in a CelSprite or attached; give one that stands alone";
    throw new CelworkError("invalid-argument", reason);
  }
  return source;
}

/** A player on a host's clock, and the layers that the host shows of it. */
export abstract class HostedPlayer<Frame> implements Owner {
  /** The bottom layer, as of the latest `redraw`. */
  protected first: Layer<Frame> | undefined = undefined;
  /** In place of the layers, while it shows a skeleton. */
  triangles: Triangles<Frame> | undefined = undefined;
  private isStale = true;
  // Left by `listItems`.
  private hasSkeleton = false;
  /** Whether the pose depends on where the host has the sprite, as one with an aim does. */
  private usesPlacement = false;
  private changes = 0;
  private readonly lease: TextureLease<Frame>;
  /** How far the player's own time is ahead of the clock's. */
  private lead = 0;

  abstract readonly view: HostObject["view"];
  abstract readonly container: unknown;
  /** From the sprite's space to its parent's. */
  protected abstract readonly placement: Affine;

  /** A player that it owns is disposed of with it. Call `start` next. */
  constructor(
    readonly player: Player,
    private readonly ownsPlayer: boolean,
    protected readonly clock: HostClock<Frame>,
  ) {
    this.lease = new TextureLease(clock.textures);
  }

  get isHosted(): boolean {
    return this.player.clock === this.clock && this.player.parent === undefined;
  }

  start(): void {
    const { player, clock } = this;
    if (!this.ownsPlayer) {
      this.lead = ownTimeOf(player) - clock.now;
      shiftTime(player, clock, clock.now + this.lead, clock.now);
      const follower = player.extras?.follower;
      // From here on, what it follows moves the sprite.
      if (follower?.course.motion !== undefined) {
        if (follower.orients) this.view.angle = player.rotation;
        Object.assign(player, { x: 0, y: 0 }, follower.orients && { rotation: 0 });
      }
    }
    clock.enter(this);
    reparent<Player>(player, clock, clock.root);
    this.redraw();
  }

  invalidate(): void {
    this.isStale = true;
  }

  readAhead(): number {
    return this.player.flags + this.changes;
  }

  /** Brings the layers up to date, and returns the first. */
  refresh(): Layer<Frame> | undefined {
    if (this.isStale || this.clock.isUpdating) {
      this.redraw();
    }
    return this.first;
  }

  /** A skeleton waits until it is drawn: the game may yet move it or its aims, or the host may cull it. */
  catchUp(): void {
    if (this.triangles === undefined) this.redraw();
    else this.invalidate();
  }

  /** The upright rectangle around what it shows now, in the sprite's space or through a matrix. */
  extent(matrix?: Affine): Rect {
    const first = this.refresh();
    return this.triangles?.extent(matrix ?? UNMOVED) ?? extentOf(first, matrix);
  }

  /** What it shows now, in the sprite's space. The next sprite reuses the list. */
  listItems(): DrawList {
    const { list } = this.clock;
    list.clear();
    this.hasSkeleton = this.usesPlacement = false;
    if (this.isHosted) {
      this.evaluate(this.player);
    }
    return list;
  }

  /** For a skeleton in a host's canvas renderer, which has no triangles. The caller saves the context's state. */
  paintCanvas(context: CanvasRenderingContext2D, { a, b, c, d, tx, ty }: Affine, color: PackedColor): void {
    const area = { left: 0, top: 0, right: context.canvas.width, bottom: context.canvas.height };
    context.resetTransform();
    context.globalAlpha = 1;
    this.clock.textures
      .overlayFor(context)
      .paint(this.listItems(), { a, b, c, d, e: tx, f: ty }, color, area);
  }

  protected redraw(): void {
    this.listItems();
    this.isStale = this.usesPlacement;
    if (this.hasSkeleton) {
      this.showTriangles();
      return;
    }
    const { first: old, triangles } = this;
    const first = this.clock.layersOfList();
    if (first !== old || triangles !== undefined) {
      const change = triangles === undefined ? changeBetween(old, first) : RESIZED | REGROUPED;
      this.first = first;
      this.triangles = undefined;
      this.changes = (this.changes + 1) | 0;
      const hasReleased = change >= REPAGED && this.lease.cover(first, this.changes);
      this.show(hasReleased ? change | REGROUPED : change);
    }
  }

  /** A player that was handed in stays usable, and goes on from its own time. */
  dispose(): void {
    const { player, clock } = this;
    if (this.ownsPlayer) {
      // A chaser of the player goes on seeing it where the sprite was.
      if (this.isHosted) Object.assign(player, { x: this.view.x, y: this.view.y });
      player.dispose();
    } else if (this.isHosted) {
      shiftTime(player, clock, clock.now, clock.now + this.lead);
    }
    this.redraw();
    this.lease.dispose();
    clock.leave(this);
  }

  findPlacement(matrix: Matrix): void {
    this.usesPlacement = true;
    copyAffine(this.placement, matrix);
  }

  abstract findContainer(matrix: Matrix): void;

  /** Tells the host that `first` or `triangles` is new. */
  protected abstract show(change: number): void;

  private showTriangles(): void {
    const isNew = this.triangles === undefined;
    this.first = undefined;
    this.triangles ??= new Triangles();
    this.changes = (this.changes + 1) | 0;
    const isRegrouped = this.triangles.fill(this.clock) || isNew;
    if (isRegrouped) {
      this.lease.cover(this.triangles.first, this.changes);
    }
    this.show(isRegrouped ? RESIZED | REGROUPED : RESIZED);
  }

  /** Adds the items of a player, and of those attached to it, to the clock's list. */
  private evaluate(player: Player): void {
    const children = player.attachments?.children;
    if (children === undefined) {
      this.evaluateAlone(player);
      return;
    }
    const sorted = [...children].sort((one, other) => one.z - other.z);
    for (const child of sorted) if (child.z < 0) this.evaluate(child);
    this.evaluateAlone(player);
    for (const child of sorted) if (child.z >= 0) this.evaluate(child);
  }

  private evaluateAlone(player: Player): void {
    const { evaluator, list, rows } = this.clock;
    evaluator.draw(player, list);
    rows.stillUntil[player.row] = this.usesPlacement ? -Infinity : evaluator.until;
    this.hasSkeleton ||= skeletonOf(player) !== undefined;
  }
}

function changeBetween<Frame>(before: Layer<Frame> | undefined, after: Layer<Frame> | undefined): number {
  let change = 0;
  let one = before;
  let other = after;
  for (; one !== undefined && other !== undefined; one = one.next, other = other.next) {
    const { picture, page } = one.shown;
    const { width, height, blend } = other.shown.picture;
    const isInPlace =
      one.tx === other.tx && one.ty === other.ty && picture.width === width && picture.height === height;
    change |=
      isInPlace && one.a === other.a && one.b === other.b && one.c === other.c && one.d === other.d
        ? 0
        : RESIZED;
    change |= (page === other.shown.page ? 0 : REPAGED) | (picture.blend === blend ? 0 : REGROUPED);
  }
  return one === other ? change : RESIZED | REGROUPED;
}
