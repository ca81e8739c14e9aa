import { refuse } from "../../base/arguments.js";
import { type Point, rectContains } from "../../base/geometry.js";
import { AnimationData } from "../../model/animation-data.js";
import { DrawList, ITEM_WORDS } from "../../stage/drawing/draw-list.js";
import { Footprint } from "../../stage/drawing/footprint.js";
import { drawnAlpha, readHit } from "../../stage/hit-test.js";
import { Player } from "../../stage/player.js";
import { type Affine, extentOf, itemMatrix, product } from "./affine.js";

/** A point on a pixel's edge may come back from a host's inverse matrix just short of it. */
const SLACK = 1e-3;

/** A player on a host's clock, and the picture that the host shows of it. */
export class HostedPlayer {
  readonly player: Player;
  /** The picture as of the latest `refresh`. */
  list = new DrawList().hold();
  private readonly ownsPlayer: boolean;
  /** The player has another once it is disposed, attached or put on a stage. Then the sprite shows nothing. */
  private clock: Player["clock"];
  private time: number;

  constructor(source: AnimationData | Player) {
    if (!(source instanceof Player || source instanceof AnimationData)) {
      refuse("what a CelSprite shows", "an AnimationData or a Player", source);
    }
    this.player = source instanceof Player ? source : new Player(source);
    this.ownsPlayer = this.player !== source;
    // A player that has run before goes on from its own time. One that has not has NaN.
    this.time = this.player.clock?.now || 0;
    this.player.update(this.time);
    this.clock = this.player.clock;
  }

  get isShown(): boolean {
    return this.clock !== undefined && this.player.clock === this.clock;
  }

  /** What a listener throws is reported as uncaught, since throwing it on would end the host's loop. */
  advance(milliseconds: number): void {
    if (this.isShown) {
      this.time += milliseconds;
      try {
        this.player.update(this.time);
      } catch (error) {
        reportError(error);
      }
    }
  }

  /** Brings `list` up to date, and returns whether it changed. */
  refresh(): boolean {
    const previous = this.list;
    const latest = this.isShown ? this.clock?.picture() : undefined;
    if (latest === undefined ? previous.count === 0 : latest.equals(previous)) {
      return false;
    }
    this.list = (latest ?? new DrawList()).hold();
    previous.release();
    return true;
  }

  /** Whether it draws the pixel of the screen that holds a point of its own space. `threshold` is 0..1. */
  hits({ x, y }: Point, toScreen: Affine, threshold: number): boolean {
    const { list } = this;
    const column = Math.floor(toScreen.a * x + toScreen.c * y + toScreen.tx + SLACK);
    const row = Math.floor(toScreen.b * x + toScreen.d * y + toScreen.ty + SLACK);
    const { x: left, y: top, width, height } = extentOf(list, toScreen);
    if (!rectContains({ x: left - 1, y: top - 1, width: width + 2, height: height + 2 }, column, row)) {
      return false;
    }
    const onScreen = new DrawList();
    onScreen.append(list, 0, list.count);
    for (let index = 0; index < list.count; index++) {
      const { a, b, c, d, tx, ty } = product(toScreen, itemMatrix(list, index));
      onScreen.floats.set([a, b, c, d, tx, ty], index * ITEM_WORDS);
    }
    return drawnAlpha(onScreen, new Footprint(), column, row) > readHit(column, row, { threshold });
  }

  /** A player that was handed in stays usable. */
  dispose(): void {
    this.clock = undefined;
    this.refresh();
    if (this.ownsPlayer) {
      this.player.dispose();
    }
  }
}
