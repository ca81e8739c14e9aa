import { DrawList, ITEM_WORDS, PICTURE_WORD } from "../../draw/draw-list.js";
import { FAR } from "../../draw/footprint.js";
import { PictureTable } from "../../draw/picture-table.js";
import { ROW_LENGTH } from "../../playback/playhead.js";
import type { Hosting, HostObject } from "../../stage/host-object.js";
import type { Player } from "../../stage/player.js";
import { reparent } from "../../stage/reparent.js";
import { Scene } from "../../stage/scene.js";
import { Space } from "../../stage/space.js";
import type { Sprite } from "../../stage/sprite.js";
import { carrierOf } from "../../stage/tree.js";
import { type Layer, PagedPicture } from "./layer.js";
import type { TextureStore } from "./texture-store.js";
import { TriangleCutter } from "./trapezoids.js";

/** Rows that are looked at together, so that what is read ahead stays in the processor's cache. */
const CHUNK = 512;

/** What a clock needs of the sprite that shows one of its players, and the players attached to that. */
export interface Owner extends HostObject {
  readonly player: Player;
  /** False once the player is disposed of, attached or put on a stage. */
  readonly isHosted: boolean;
  /** Notes that a command has changed the picture. */
  invalidate(): void;
  /** Reads from the objects that `catchUp` will need, and returns any number. */
  readAhead(): number;
  /** Notes that time has changed the picture. When it evaluates its players, it sets their rows' `stillUntil`. */
  catchUp(): void;
}

/**
 * The one clock of all the sprites of a ticker or a scene. It makes no picture of its own: each sprite draws its rows,
 * and a tick touches only those that are due.
 */
export class HostClock<Frame> extends Scene<Player> implements Hosting {
  /** Sprites evaluate into this in turn. */
  readonly list = new DrawList();
  readonly cutter = new TriangleCutter();
  /** Only there so that reading ahead is not optimised away. */
  touched = 0;
  private readonly owners = new Map<Sprite, Owner>();
  /** By row, as far as they have been looked up. */
  private rowOwners: (Owner | undefined)[] = [];
  private rowGeneration = 0;
  private readonly dueRows = new Int32Array(CHUNK + 1);
  /** By the ids of the list's table. */
  private paged: (PagedPicture<Frame> | undefined)[] = [];
  private renewalsSeen = 0;
  /** Its clock never runs. */
  private readonly held = new Space<Player>(undefined, () => {});
  private readonly nextSpaces = new Map<Owner, Space<Player>>();

  /** `setRunning` starts and ends the host's calls of `tick`. A clock with no sprites needs none, and keeps its time. */
  constructor(
    readonly textures: TextureStore<Frame>,
    private readonly setRunning: (isRunning: boolean) => void,
  ) {
    super({ left: -FAR, top: -FAR, right: FAR, bottom: FAR }, true);
    this.advance(0);
    this.held.clocks.retime(0, 0);
  }

  enter(owner: Owner): void {
    if (this.owners.set(owner.player, owner).size === 1) {
      this.setRunning(true);
    }
  }

  leave(owner: Owner): void {
    this.nextSpaces.delete(owner);
    if (
      this.owners.get(owner.player) === owner &&
      this.owners.delete(owner.player) &&
      this.owners.size === 0
    ) {
      this.setRunning(false);
      this.forgetPictures();
    }
  }

  /** Stops or starts the time of one sprite, from the next tick on. */
  hold(owner: Owner, isHeld: boolean): void {
    if (owner.isHosted) this.nextSpaces.set(owner, isHeld ? this.held : this.root);
  }

  /** What a listener throws is reported as uncaught, since throwing it on would end the host's loop. */
  tick(milliseconds: number): void {
    for (const [{ player, isHosted }, space] of this.nextSpaces) {
      if (isHosted && player.space !== space) reparent<Player>(player, this, space);
    }
    this.nextSpaces.clear();
    for (const failure of this.advance(this.now + milliseconds)) {
      reportError(failure);
    }
    if (this.renewalsSeen !== this.renewals) {
      this.renewalsSeen = this.renewals;
      this.forgetPictures();
    }
    for (let start = 0; start < this.rows.length; start += CHUNK) {
      this.redrawDue(this.findDue(start, Math.min(start + CHUNK, this.rows.length)));
    }
  }

  /** The bottom layer of a list that has no shapes. The caller is to hold the layers' pages. */
  layersOfList(): Layer<Frame> | undefined {
    const { list } = this;
    let layer: Layer<Frame> | undefined;
    for (let at = (list.count - 1) * ITEM_WORDS; at >= 0; at -= ITEM_WORDS) {
      layer = this.pagedAt(list.words[at + PICTURE_WORD]).layerFor(list, at, layer);
    }
    return layer;
  }

  /** A picture of the list. The caller is to hold its page. */
  pagedAt(id: number): PagedPicture<Frame> {
    const known = this.paged[id];
    return known !== undefined && known.page.holders > 0 ? known : this.page(id);
  }

  hostOf({ row }: Sprite): HostObject | undefined {
    return this.ownerOf(row);
  }

  override remove(member: Player): void {
    const { row } = member;
    const owner = this.ownerOf(row);
    super.remove(member);
    this.rowOwners[row] = undefined;
    owner?.invalidate();
  }

  override touch(row: number): void {
    this.rows.stillUntil[row] = -Infinity;
    this.ownerOf(row)?.invalidate();
  }

  override noteMove(row: number): void {
    this.touch(row);
  }

  /** Lists the rows whose picture is out of date, and returns how many. */
  private findDue(start: number, end: number): number {
    const { dueRows, now } = this;
    const { stillUntil, numbers } = this.rows;
    let count = 0;
    for (let row = start; row < end; row++) {
      dueRows[count] = row;
      // Which rows are due is as good as random, so a branch would often be guessed wrong.
      count += +!(stillUntil[row] >= now);
    }
    // Scattered reads in a short loop overlap. Later, among the real work, each would wait for memory in turn.
    let touched = 0;
    for (let index = 0; index < count; index++) {
      const row = dueRows[index];
      touched +=
        numbers[row * ROW_LENGTH] +
        numbers[(row + 1) * ROW_LENGTH - 1] +
        (this.rowOwners[row]?.readAhead() ?? 0);
    }
    this.touched = touched;
    return count;
  }

  private redrawDue(count: number): void {
    for (let index = 0; index < count; index++) {
      const row = this.dueRows[index];
      // A row that is attached to an earlier one has been drawn with that.
      if (!(this.rows.stillUntil[row] >= this.now)) {
        this.rows.stillUntil[row] = Infinity;
        this.ownerOf(row)?.catchUp();
      }
    }
  }

  private ownerOf(row: number): Owner | undefined {
    if (this.rowGeneration !== this.rows.generation) {
      this.rowGeneration = this.rows.generation;
      this.rowOwners = Array.from(this.rows.members, (_, each) => this.findOwner(each));
    }
    this.rowOwners[row] ??= this.findOwner(row);
    return this.rowOwners[row];
  }

  private findOwner(row: number): Owner | undefined {
    const member = this.rows.members[row];
    return member && this.owners.get(carrierOf(member));
  }

  private page(id: number): PagedPicture<Frame> {
    const picture = this.list.pictures.at(id);
    this.paged[id] = new PagedPicture(picture, ...this.textures.find(picture));
    return this.paged[id];
  }

  private forgetPictures(): void {
    this.list.clear(new PictureTable());
    this.paged = [];
  }
}
