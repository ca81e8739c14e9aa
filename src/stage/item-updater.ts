import { type DrawList, ITEM_WORDS, PICTURE_WORD } from "../draw/draw-list.js";
import { ROW_LENGTH, SINCE } from "../playback/playhead.js";
import { ATTACHED, CHANGED, CULLED, MOVED, type Rows } from "../playback/rows.js";
import { X, Y } from "../pose/place-layers.js";
import type { Culler } from "./culler.js";
import { Evaluator } from "./evaluator.js";
import { Flipbooks } from "./flipbooks.js";
import { CORNER_X, CORNER_Y, COUNT, DENSE, FIRST, RECORD, type Records } from "./records.js";
import type { Space } from "./space.js";
import type { Spaces } from "./spaces.js";
import type { Sprite } from "./sprite.js";

/** Rows that are looked at together, so that they stay in the processor's cache from one pass to the next. */
const CHUNK = 1024;

/**
 * Brings the items of the sprites in view up to date, where they lie in a list. One that has only moved gets its new
 * place, and one that has only flipped its next picture. The others that have something due, or were given a command,
 * are evaluated. It goes by rows, which reads memory in order, and lasts as long as its records.
 */
export class ItemUpdater {
  /** Only there so that reading ahead is not optimised away. */
  sum = 0;
  private readonly evaluator = new Evaluator(true);
  private readonly flipbooks: Flipbooks;
  /** The rows of a chunk that need a look. */
  private readonly visits: Int32Array;
  /** Set when a sprite's number of items has changed. */
  private hasGaps = false;
  /** Set when `move` leaves a row to the evaluator. */
  private hasMisses = false;

  constructor(
    private readonly rows: Rows<Sprite>,
    private readonly spaces: Spaces,
    private readonly culler: Culler,
    private readonly records: Records,
  ) {
    this.visits = new Int32Array(Math.min(records.capacity, CHUNK) + 1);
    this.flipbooks = new Flipbooks(this.visits.length);
  }

  /** `hasMoves` is whether any sprite was given a new place. Returns whether any now has another number of items. */
  update(list: DrawList, hasMoves: boolean): boolean {
    const { count } = this.culler;
    this.hasGaps = false;
    this.evaluator.pose.snaps = this.spaces.snaps;
    list.reserve(count);
    for (let start = 0; start < count; start += CHUNK) {
      this.refresh(list, start, Math.min(start + CHUNK, count), hasMoves);
    }
    return this.hasGaps;
  }

  /** Brings some of the shown rows up to date, each in the cheapest way that will do. */
  private refresh(list: DrawList, start: number, end: number, hasMoves: boolean): void {
    const { flipbooks, visits, rows, records, spaces } = this;
    const { shown, count: shownCount } = this.culler;
    if (hasMoves || spaces.hasMarks) {
      if (spaces.hasMarks && shownCount * DENSE < records.capacity) {
        this.readAhead(shown, start, end, Y);
      }
      this.moveAll(list, shown, start, end);
    }
    let count = this.findDue(start, end);
    this.readAhead(visits, 0, count, SINCE);
    count = flipbooks.flip(visits, count, list, rows, records, spaces);
    this.hasMisses = false;
    this.moveAll(list, flipbooks.moved, 0, flipbooks.movedCount);
    if (this.hasMisses) {
      count = this.findDue(start, end);
    }
    this.patch(list, count);
  }

  /** Lists the rows that are due, or need more than a new place. Returns how many. */
  private findDue(start: number, end: number): number {
    const { visits } = this;
    const { now } = this.spaces;
    const { stillUntil, marks } = this.rows;
    const { shown } = this.culler;
    let count = 0;
    for (let index = start; index < end; index++) {
      const row = shown[index];
      visits[count] = row;
      // Which sprites are due is as good as random, so a branch would often be guessed wrong.
      count += +(marks[row] > MOVED) | +!(stillUntil[row] >= now);
    }
    return count;
  }

  /** Scattered reads in a short loop overlap. Among the real work, each would wait for memory in turn. */
  private readAhead(rows: Int32Array, start: number, end: number, column: number): void {
    const { numbers, stillUntil } = this.rows;
    const { words } = this.records;
    let sum = 0;
    for (let index = start; index < end; index++) {
      const row = rows[index];
      sum += numbers[row * ROW_LENGTH + column] + stillUntil[row] + words[row * RECORD];
    }
    this.sum = sum;
  }

  private moveAll(list: DrawList, rows: Int32Array, start: number, end: number): void {
    for (let from = start; from < end; ) {
      from = this.move(list, rows, from, end);
    }
  }

  /**
   * Gives each moved row that has one item and is well in view its new place, and marks other moved rows as changed.
   * It stops at a row of another space, and returns its index.
   */
  private move({ floats }: DrawList, rows: Int32Array, start: number, end: number): number {
    const { numbers, marks } = this.rows;
    const { words: records, floats: corners, spaces } = this.records;
    const { snaps } = this.spaces;
    const space = spaces === undefined ? this.spaces.root : spaces[rows[start]];
    const { slack, mark: spaceMark } = space;
    const left = space.left - slack;
    const top = space.top - slack;
    const right = space.right + slack;
    const bottom = space.bottom + slack;
    const { a, b, c, d, e, f } = space.toScreen;
    let index = start;
    for (; index < end; index++) {
      const row = rows[index];
      if (spaces !== undefined && spaces[row] !== space) {
        break;
      }
      const mark = marks[row] | spaceMark;
      if (mark === 0) {
        continue;
      }
      const record = row * RECORD;
      const x = numbers[row * ROW_LENGTH + X];
      const y = numbers[row * ROW_LENGTH + Y];
      const cornerX = corners[record + CORNER_X];
      if (
        mark === MOVED &&
        records[record + COUNT] === 1 &&
        !Number.isNaN(cornerX) &&
        x >= left &&
        x <= right &&
        y >= top &&
        y <= bottom
      ) {
        const at = records[record + FIRST] * ITEM_WORDS;
        let screenX = a * x + c * y + e;
        let screenY = b * x + d * y + f;
        if (snaps) {
          screenX = Math.floor(screenX + 0.5);
          screenY = Math.floor(screenY + 0.5);
        }
        floats[at + 4] = cornerX + screenX + 0;
        floats[at + 5] = corners[record + CORNER_Y] + screenY + 0;
        marks[row] = 0;
      } else if (marks[row] <= MOVED) {
        marks[row] = CHANGED;
        this.hasMisses = true;
      }
    }
    return index;
  }

  /** Brings the items of the visited rows up to date where they are. Those that need more room go to the list's end. */
  private patch(list: DrawList, visitCount: number): void {
    const { visits, evaluator, records } = this;
    const { members, stillUntil, marks } = this.rows;
    const { words, floats, steps } = records;
    const { pose } = evaluator;
    let end = list.count;
    for (let visit = 0; visit < visitCount; visit++) {
      const row = visits[visit];
      const at = row * RECORD;
      const first = words[at + FIRST];
      const count = words[at + COUNT];
      const sprite = members[row] as Sprite;
      if (marks[row] !== 0 && !this.takeUp(sprite)) {
        continue;
      }
      list.count = end;
      const start = evaluator.draw(sprite, list, count > 0 ? first : end, count);
      if (list.count - start !== count) {
        words[at + FIRST] = start;
        words[at + COUNT] = list.count - start;
        end = Math.max(end, list.count);
        this.hasGaps = true;
      } else if (start !== first && count > 0) {
        list.words.copyWithin(first * ITEM_WORDS, start * ITEM_WORDS, list.count * ITEM_WORDS);
      }
      const { loop } = evaluator;
      steps[row] =
        loop === undefined || list.count - start !== 1
          ? 0
          : this.flipbooks.remember(
              loop,
              evaluator.loopChoice,
              pose,
              list.words[start * ITEM_WORDS + PICTURE_WORD],
            );
      floats[at + CORNER_X] = pose.cornerX;
      floats[at + CORNER_Y] = pose.cornerY;
      stillUntil[row] = evaluator.until;
    }
    list.count = end;
  }

  /** Clears the mark of a sprite that was given a command. Returns false if it is now out of view. */
  private takeUp(sprite: Sprite): boolean {
    const { records } = this;
    const { marks } = this.rows;
    if (marks[sprite.row] & CULLED) {
      return false;
    }
    if (records.spaces !== undefined) {
      records.spaces[sprite.row] = sprite.space as Space<Sprite>;
    }
    marks[sprite.row] = sprite.extras?.attachments?.parent === undefined ? 0 : ATTACHED;
    return !this.culler.cull(sprite);
  }
}
