import type { PackedColor } from "../base/color.js";
import { Matrix } from "../base/matrix.js";
import { COLOR_WORD, ITEM_WORDS, PICTURE_WORD, ROW_BITS, SHAPE_PICTURE } from "./items.js";
import type { Picture } from "./picture.js";
import { PictureTable } from "./picture-table.js";
import type { Affine } from "./polygon.js";
import type { SceneryOf } from "./scenery.js";
import type { ShapeTable } from "./shape-table.js";

export { COLOR_WORD, ITEM_WORDS, PICTURE_WORD };

export type Scenery = SceneryOf<DrawList>;

const SHAPED = -(2 ** 30);
/** Differs from one list to the next that inherits from it, which tells their rows apart. */
const GENERATION = 2 ** 29;

/** Making a typed array is slow, even an empty one. */
const NO_FLOATS = new Float32Array(0);
const NO_WORDS = new Int32Array(0);

/**
 * One picture of a whole stage: what to draw, bottom first. It does not change while anyone holds it, so the
 * damage between two moments is simply the difference between their lists.
 *
 * To fill it in bulk, call `clear` and `reserve`, write `words`, and set `count`, `layout` and `pictures`.
 */
export class DrawList {
  count = 0;
  /** Equal for two lists whose items most likely stand for the same layers, place by place. */
  layout = 0;
  /** From the stage to the canvas. */
  readonly view = new Matrix();
  floats = NO_FLOATS;
  /** The same memory as `floats`. */
  words = NO_WORDS;
  /** The functions of `shaped-items.ts` make it. It brings its own code, which sprites alone do not need. */
  shapes: ShapeTable | undefined = undefined;
  /** The bits of its own shapes' picture words, but for the row. */
  mark = SHAPED;
  /** Sprites that lie among its items, and are not in it. Only a renderer that `takesScenery` gets such a list. */
  scenery: Scenery | undefined = undefined;
  private holders = { count: 0 };

  constructor(public pictures = new PictureTable()) {}

  get isFree(): boolean {
    return this.holders.count === 0;
  }

  hold(): this {
    this.holders.count++;
    return this;
  }

  release(): void {
    this.holders.count--;
  }

  /** Makes room for `count` items in all, keeping those that it has. */
  reserve(count: number): void {
    const { words } = this;
    const capacity = words.length / ITEM_WORDS;
    if (count > capacity) {
      this.floats = new Float32Array(Math.max(count, Math.ceil(capacity * 1.25)) * ITEM_WORDS);
      this.words = new Int32Array(this.floats.buffer);
      this.words.set(words);
    }
  }

  /** Adds a whole picture. The matrix maps its pixels to the stage. */
  add({ a, b, c, d, e, f }: Affine, color: PackedColor, picture: Picture): void {
    this.reserve(this.count + 1);
    const { floats, words } = this;
    const at = this.count++ * ITEM_WORDS;
    // Adding 0 turns -0 into 0, so that equal items have equal bits.
    floats[at] = a + 0;
    floats[at + 1] = b + 0;
    floats[at + 2] = c + 0;
    floats[at + 3] = d + 0;
    floats[at + 4] = e + 0;
    floats[at + 5] = f + 0;
    words[at + COLOR_WORD] = color;
    words[at + PICTURE_WORD] = this.pictures.idOf(picture);
  }

  /** Adds `count` items of another list, from its item `start`. The two may have different tables. */
  append(other: DrawList, start = 0, count = other.count - start): void {
    this.reserve(this.count + count);
    const { words, pictures } = this;
    const shift = (this.count - start) * ITEM_WORDS;
    for (let at = start * ITEM_WORDS; at < (start + count) * ITEM_WORDS; at++) {
      words[at + shift] = other.words[at];
    }
    const first = this.count;
    this.count += count;
    if (other.hasShapes) {
      other.shapes?.copyTo(this, first, this.count);
    }
    for (let index = 0; other.pictures !== pictures && index < count; index++) {
      const id = pictures.idOf(other.pictureAt(start + index));
      const row = this.shapeAt(first + index);
      if (row === 0) {
        words[(first + index) * ITEM_WORDS + PICTURE_WORD] = id;
      } else {
        (this.shapes as ShapeTable).words[4 * row + SHAPE_PICTURE] = id;
      }
    }
  }

  /** Starts an empty list with the items of another. Overwrite any of them, and then call `keepIn` of its shapes. */
  inherit(previous: DrawList): void {
    this.reserve(previous.count);
    this.words.set(previous.words.subarray(0, previous.count * ITEM_WORDS));
    this.count = previous.count;
    this.mark = previous.mark ^ GENERATION;
  }

  /** For a list that takes over another's items, word for word. The other is left without their shapes. */
  takeShapes(other: DrawList): void {
    [this.shapes, other.shapes] = [other.shapes, this.shapes];
    this.mark = other.mark;
  }

  /** Empties it, and changes to another table if one is given. The view stays. */
  clear(pictures = this.pictures): void {
    this.count = 0;
    this.pictures = pictures;
    this.scenery = undefined;
    this.shapes?.clear();
  }

  /** The same picture, with items for its scenery too. */
  whole(): DrawList {
    return this.scenery?.mergeWith(this).seenThrough(this.view) ?? this;
  }

  /** False if every item is a whole picture, with no mask and no dark colour. */
  get hasShapes(): boolean {
    return this.shapes?.isEmpty === false;
  }

  /** An item's row in `shapes`, or 0 if it is plain. */
  shapeAt(index: number): number {
    const word = this.words[index * ITEM_WORDS + PICTURE_WORD];
    return word < 0 ? word & ROW_BITS : 0;
  }

  /** An id in `pictures`. */
  pictureIdAt(index: number): number {
    const word = this.words[index * ITEM_WORDS + PICTURE_WORD];
    return word < 0 ? (this.shapes as ShapeTable).words[4 * (word & ROW_BITS) + SHAPE_PICTURE] : word;
  }

  colorAt(index: number): PackedColor {
    return this.words[index * ITEM_WORDS + COLOR_WORD];
  }

  pictureAt(index: number): Picture {
    return this.pictures.at(this.pictureIdAt(index));
  }

  /** The same items, not copied, with `outer` applied after the view. Holding the result holds this list. */
  seenThrough(outer: Affine): DrawList {
    const seen = new DrawList(this.pictures);
    seen.view.setProduct(outer, this.view);
    seen.count = this.count;
    seen.layout = this.layout;
    seen.floats = this.floats;
    seen.words = this.words;
    seen.shapes = this.shapes;
    seen.scenery = this.scenery;
    seen.mark = this.mark;
    seen.holders = this.holders;
    return seen;
  }

  hasViewOf(other: DrawList): boolean {
    return this.view.equals(other.view);
  }

  /** Stops at the first difference, so it is quick when all moves. */
  equals(other: DrawList): boolean {
    const { count } = this;
    if (other.count !== count || other.scenery !== this.scenery || !this.hasViewOf(other)) {
      return false;
    }
    if (other.words === this.words) {
      return true;
    }
    // Plain lists on one table are equal just if their words are, which is far quicker to find out.
    const [mine, theirs] = [this.words, other.words];
    const byWords = this.pictures === other.pictures && !this.hasShapes && !other.hasShapes;
    for (let at = 0; byWords && at < count * ITEM_WORDS; at += 2) {
      if (((mine[at] ^ theirs[at]) | (mine[at + 1] ^ theirs[at + 1])) !== 0) {
        return false;
      }
    }
    let index = byWords ? count : 0;
    while (index < count && this.itemEquals(index, other, index)) {
      index++;
    }
    return index === count;
  }

  itemEquals(index: number, other: DrawList, otherIndex: number): boolean {
    const mine = this.words;
    const theirs = other.words;
    const at = index * ITEM_WORDS;
    const otherAt = otherIndex * ITEM_WORDS;
    for (let word = 0; word < PICTURE_WORD; word++) {
      if (mine[at + word] !== theirs[otherAt + word]) {
        return false;
      }
    }
    if (this.pictures === other.pictures && (mine[at + PICTURE_WORD] | theirs[otherAt + PICTURE_WORD]) >= 0) {
      return mine[at + PICTURE_WORD] === theirs[otherAt + PICTURE_WORD];
    }
    const row = this.shapeAt(index);
    const otherRow = other.shapeAt(otherIndex);
    return (
      this.pictureAt(index) === other.pictureAt(otherIndex) &&
      (row === 0 || otherRow === 0
        ? row === otherRow
        : (this.shapes as ShapeTable).shapeEquals(row, other.shapes as ShapeTable, otherRow))
    );
  }
}
