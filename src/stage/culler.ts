import { ROW_LENGTH } from "../playback/playhead.js";
import { CHANGED, CULLED, MOVED, type Rows } from "../playback/rows.js";
import { X, Y } from "../pose/place-layers.js";
import { Reach } from "./reach.js";
import { CENTRE_X, CENTRE_Y, COUNT, RADIUS, RECORD, Records } from "./records.js";
import type { SceneryChooser } from "./scenery/chooser.js";
import type { Space } from "./space.js";
import type { Spaces } from "./spaces.js";
import type { Sprite } from "./sprite.js";
import { holderOf, subtreeOf } from "./tree.js";

/** Four marks, read as one word. */
const ALL_CULLED = CULLED * 0x01010101;
const ANY_COMMAND = (MOVED | CHANGED) * 0x01010101;
/** Of a coordinate: more than a single float loses. */
const ROUNDING = 2 ** -22;

/**
 * Keeps the list of the rows that are in or near the view. The others are never evaluated, sorted or drawn: each is only
 * a circle, which is looked at when it gets a command, or when the view leaves its margin. The circle of a sprite or of
 * a small group stands for all that hangs from it.
 */
export class Culler {
  /** The first `count` are in use, in rising order. */
  shown = new Int32Array(0);
  count = 0;
  /** Set when the list no longer agrees with the marks. */
  isStale = true;
  /** The rows of its scenery count as culled. */
  scenery: SceneryChooser | undefined = undefined;
  /** The rows below this have been listed or culled. */
  private known = 0;
  private readonly restored: number[] = [];
  private readonly reach = new Reach();
  private records = new Records(0, undefined);
  private markWords = new Int32Array(0);

  constructor(
    private readonly rows: Rows<Sprite>,
    private readonly spaces: Spaces,
  ) {}

  /** Starts afresh, with all rows still to be listed. */
  reset(records: Records): void {
    this.records = records;
    this.markWords = new Int32Array(this.rows.marks.buffer);
    this.shown = new Int32Array(this.rows.members.length);
    this.count = this.known = 0;
    this.isStale = true;
  }

  /** Brings back the culled rows that may now be seen. `hasCommands` is whether any row was moved or given one. */
  restore(hasCommands: boolean): void {
    if (this.count !== this.rows.count || this.isStale) {
      if (hasCommands) {
        this.takeCommands();
      }
      this.showWhatMeets(this.spaces.hasNewViews ? this.rows.length : 0);
    }
  }

  /** Culls a sprite that is out of view, and returns whether it did. Its items are then no longer its own. */
  cull(sprite: Sprite): boolean {
    const { row, numbers } = sprite;
    const holder = holderOf(sprite);
    if (this.scenery?.set.keeps(row) || (holder !== undefined && this.rows.marks[holder.row] & CULLED)) {
      this.hide(sprite);
      return true;
    }
    const x = numbers[row * ROW_LENGTH + X];
    const y = numbers[row * ROW_LENGTH + Y];
    const { left, top, right, bottom, slack, node } = sprite.space as Space<Sprite>;
    if (
      holder !== node ||
      (x >= left - slack && x <= right + slack && y >= top - slack && y <= bottom + slack)
    ) {
      return false;
    }
    const radius = this.reach.of(sprite);
    if (x + radius >= left && x - radius <= right && y + radius >= top && y - radius <= bottom) {
      return false;
    }
    this.hide(sprite);
    this.records.floats[row * RECORD + RADIUS] = radius;
    this.locate(row);
    return true;
  }

  /** Brings `shown` up to date, and returns whether it may have changed. */
  list(): boolean {
    if (!this.isStale) {
      return false;
    }
    const { shown, restored } = this;
    const { marks, length } = this.rows;
    let kept = 0;
    for (let index = 0; index < this.count; index++) {
      shown[kept] = shown[index];
      kept += +(marks[shown[index]] < CULLED);
    }
    // The two are merged from their ends.
    let count = kept + restored.sort((first, second) => first - second).length;
    for (let end = count; restored.length > 0; ) {
      const isKept = kept > 0 && shown[kept - 1] > restored[restored.length - 1];
      shown[--end] = isKept ? shown[--kept] : (restored.pop() as number);
    }
    for (; this.known < length; this.known++) {
      if (marks[this.known] < CULLED) {
        shown[count++] = this.known;
      }
    }
    this.count = count;
    this.isStale = false;
    return true;
  }

  private takeCommands(): void {
    const { markWords } = this;
    const { marks, numbers } = this.rows;
    const { floats, spaces } = this.records;
    const { root } = this.spaces;
    for (let word = 0; word < markWords.length; word++) {
      const mayHaveOne = (markWords[word] & ANY_COMMAND) !== 0 && (markWords[word] & ALL_CULLED) !== 0;
      for (let row = 4 * word; mayHaveOne && row < 4 * word + 4; row++) {
        const at = row * RECORD;
        if (marks[row] === (CULLED | MOVED) && !Number.isNaN(floats[at + RADIUS])) {
          // A game may move all of a large world on every frame, and such a circle only needs its new place.
          floats[at + CENTRE_X] = numbers[row * ROW_LENGTH + X];
          floats[at + CENTRE_Y] = numbers[row * ROW_LENGTH + Y];
          marks[row] = CULLED;
          if (meets(floats, at, spaces === undefined ? root : spaces[row])) {
            this.show(row);
          }
        } else if (marks[row] > CULLED) {
          this.takeCommand(row);
        }
      }
    }
  }

  /** Looks at the circles of the rows below `end`. */
  private showWhatMeets(end: number): void {
    const { marks } = this.rows;
    const { floats, spaces } = this.records;
    const { root } = this.spaces;
    for (let row = 0; row < end; row++) {
      if (marks[row] === CULLED && meets(floats, row * RECORD, spaces === undefined ? root : spaces[row])) {
        this.show(row);
      }
    }
  }

  /** Renews the circle of a culled row, or the one that stands for it. */
  private takeCommand(commanded: number): void {
    const { marks, members } = this.rows;
    const { floats, spaces } = this.records;
    if (this.scenery?.set.keeps(commanded)) {
      marks[commanded] = CULLED;
      floats[commanded * RECORD + RADIUS] = NaN;
      return;
    }
    let sprite = members[commanded] as Sprite;
    marks[commanded] = CULLED;
    for (let holder = holderOf(sprite); holder && marks[holder.row] & CULLED; holder = holderOf(sprite)) {
      sprite = holder;
    }
    const { row } = sprite;
    floats[row * RECORD + RADIUS] = this.reach.of(sprite);
    this.locate(row);
    if (meets(floats, row * RECORD, spaces === undefined ? this.spaces.root : spaces[row])) {
      this.show(row);
    }
  }

  private locate(row: number): void {
    const { numbers } = this.rows;
    const { floats } = this.records;
    floats[row * RECORD + CENTRE_X] = numbers[row * ROW_LENGTH + X];
    floats[row * RECORD + CENTRE_Y] = numbers[row * ROW_LENGTH + Y];
  }

  /** A radius of NaN meets no view. */
  private hide(sprite: Sprite): void {
    for (const { row, extras } of subtreeOf(sprite)) {
      this.rows.marks[row] = CULLED;
      this.records.words[row * RECORD + COUNT] = 0;
      this.records.floats[row * RECORD + RADIUS] = NaN;
      if (extras?.contents !== undefined) {
        this.spaces.shown.delete(extras.contents);
      }
    }
    this.isStale = true;
  }

  private show(top: number): void {
    const { marks, members } = this.rows;
    const sprite = members[top];
    for (const { row, extras } of sprite === undefined ? [] : subtreeOf(sprite)) {
      if (marks[row] & CULLED) {
        marks[row] = CHANGED;
        this.restored.push(row);
        this.isStale = true;
      }
      if (extras?.contents !== undefined) {
        this.spaces.add(extras.contents);
      }
    }
  }
}

/** Whether the circle of a record may reach into a space's culling rectangle. */
function meets(floats: Float32Array, at: number, space: Space<Sprite>): boolean {
  const x = floats[at + CENTRE_X];
  const y = floats[at + CENTRE_Y];
  const radius = floats[at + RADIUS] + (Math.abs(x) + Math.abs(y)) * ROUNDING;
  // Most are far away on one side or another, as good as at random, so a branch for each side would often be guessed wrong.
  return (
    (+(x + radius >= space.left) &
      +(x - radius <= space.right) &
      +(y + radius >= space.top) &
      +(y - radius <= space.bottom)) !==
    0
  );
}
