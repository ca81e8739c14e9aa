import { DrawList } from "../draw/draw-list.js";
import { PictureTable } from "../draw/picture-table.js";
import { CHANGED, CULLED, type Rows } from "../playback/rows.js";
import { Culler } from "./culler.js";
import { DrawOrder, type OrderNeeds } from "./draw-order.js";
import { gather } from "./gather.js";
import { ItemUpdater } from "./item-updater.js";
import { CORNER_X, COUNT, FIRST, RECORD, Records } from "./records.js";
import type { Spaces } from "./spaces.js";
import type { Sprite } from "./sprite.js";

/** One for the latest update, one for the update before, one for a change in between, and one to sort from. */
const KEPT_LISTS = 4;

/** Makes each draw list of a scene from the one before: it has its items updated, and then puts them in drawing order. */
export class Composer {
  /** The latest list. */
  list = new DrawList().hold();
  /** Set when a sprite has come, gone or changed its `z`, or a space its way of sorting. */
  isOrderStale = true;
  readonly culler: Culler;
  private readonly order: DrawOrder;
  private updater: ItemUpdater | undefined = undefined;
  private records = new Records(0, undefined);
  private lists = [this.list];
  private marks: Uint8Array | undefined = undefined;
  private isRenewing = false;
  private now = 0;

  constructor(
    private readonly rows: Rows<Sprite>,
    private readonly spaces: Spaces,
    needs: OrderNeeds,
  ) {
    this.culler = new Culler(rows, spaces);
    this.order = new DrawOrder(needs);
  }

  /** Has the next list start a new table, which lets go of the pictures that no longer show. */
  renewPictures(): void {
    this.isRenewing = true;
  }

  /** Has `isDue` look again although the time is the same, for what is read at each update. */
  forgetTime(): void {
    this.now = NaN;
  }

  /** Whether time alone has changed the picture. */
  isDue(now: number): boolean {
    const { stillUntil } = this.rows;
    const { shown, count } = this.culler;
    let index = now === this.now ? count : 0;
    while (index < count && stillUntil[shown[index]] >= now) {
      index++;
    }
    this.now = now;
    return index < count && !Number.isNaN(now);
  }

  /** Call it after the spaces' `update`. `hasMoves` is whether any sprite was given a new place, and `hasChanges` another command. */
  compose(hasMoves: boolean, hasChanges: boolean): void {
    const { rows, spaces, culler, order, list: previous } = this;
    let list = this.freeList().hold();
    list.clear(this.isRenewing ? new PictureTable() : previous.pictures);
    this.now = spaces.now;
    const keepsRecords =
      this.marks === rows.marks && (!spaces.hasGroups || this.records.spaces !== undefined);
    if (this.updater === undefined || this.isRenewing || !keepsRecords) {
      this.updater = this.startAfresh();
    } else {
      list.inherit(previous);
    }
    culler.isStale ||= this.isOrderStale;
    culler.restore(hasMoves || hasChanges);
    let isReordered = culler.list();
    const hasGaps = this.updater.update(list, hasMoves);
    isReordered = culler.list() || isReordered;
    if (isReordered) {
      order.choose(rows, culler.shown, culler.count, spaces.root);
    }
    isReordered ||= hasMoves && order.sortsByY;
    if (isReordered) {
      order.sort(rows.numbers, culler.shown);
    }
    const keepsLayout = !isReordered && !hasGaps;
    if (!keepsLayout && !this.trimIfInOrder(list)) {
      const unordered = list;
      list = this.freeList().hold();
      gather(unordered, list, order, this.records);
      unordered.release();
    }
    if (previous.hasShapes) {
      this.keepShapes(previous, list);
    }
    list.layout = keepsLayout ? previous.layout : (previous.layout + 1) & 0xfffffff;
    list.scenery = culler.scenery?.set.snapshot(list, order, this.records);
    this.isRenewing = this.isOrderStale = false;
    this.list = list;
    previous.release();
  }

  /** The sprite that has an item of the list, and all of its items. */
  ownerOf(item: number): { sprite: Sprite; first: number; count: number } {
    const { rows, count } = this.order;
    const { words } = this.records;
    let [low, high] = [0, count - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      [low, high] = words[rows[middle] * RECORD + FIRST] <= item ? [middle, high] : [low, middle - 1];
    }
    const at = rows[low] * RECORD;
    return {
      sprite: this.rows.members[rows[low]] as Sprite,
      first: words[at + FIRST],
      count: words[at + COUNT],
    };
  }

  /** A scene that has gone still would otherwise keep the images of players that are long gone. */
  emptySpareLists(): void {
    for (let index = 0; index < this.lists.length; index++) {
      if (this.lists[index].isFree) {
        this.lists[index].clear(this.list.pictures);
      }
    }
  }

  /** Brings along the shapes of the sprites that were not drawn again. */
  private keepShapes(previous: DrawList, list: DrawList): void {
    const { words, floats } = this.records;
    const { shown, count } = this.culler;
    for (let index = 0; index < count; index++) {
      const at = shown[index] * RECORD;
      if (Number.isNaN(floats[at + CORNER_X])) {
        previous.shapes?.keepIn(list, words[at + FIRST], words[at + FIRST] + words[at + COUNT]);
      }
    }
  }

  /** Whether the items are in drawing order with no gaps. If so, drops those after them. */
  private trimIfInOrder(list: DrawList): boolean {
    const { words: records } = this.records;
    const { rows, count } = this.order;
    let end = 0;
    for (let index = 0; index < count; index++) {
      const at = rows[index] * RECORD;
      if (records[at + COUNT] === 0) {
        records[at + FIRST] = end;
      } else if (records[at + FIRST] !== end) {
        return false;
      }
      end += records[at + COUNT];
    }
    list.count = end;
    return true;
  }

  /** Has every sprite looked at again, for an empty list. */
  private startAfresh(): ItemUpdater {
    const { members, marks, length } = this.rows;
    const { hasGroups, root } = this.spaces;
    this.records = new Records(members.length, hasGroups ? root : undefined);
    this.marks = marks;
    this.culler.reset(this.records);
    this.isOrderStale = true;
    for (let row = 0; row < length; row++) {
      const contents = members[row]?.extras?.contents;
      marks[row] = members[row] === undefined ? CULLED : CHANGED;
      if (contents !== undefined) {
        this.spaces.add(contents);
      }
    }
    return new ItemUpdater(this.rows, this.spaces, this.culler, this.records);
  }

  /** A list that a renderer never gives back just drops out. */
  private freeList(): DrawList {
    let list = this.lists.find((candidate) => candidate.isFree);
    if (list === undefined) {
      list = new DrawList();
      this.lists = [...this.lists.slice(1 - KEPT_LISTS), list];
    }
    return list;
  }
}
