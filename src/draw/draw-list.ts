import { type PackedColor, RGB_MASK } from "../base/color.js";
import { Matrix } from "../base/matrix.js";
import type { Picture } from "./picture.js";
import { PictureTable } from "./picture-table.js";
import type { Affine, Polygon } from "./polygon.js";
import { DARK, MASK, PICTURE, ShapeTable, VERTICES } from "./shape-table.js";
import type { Mesh } from "./shapes.js";

/** An item is six floats `a b c d e f`, which map its picture's pixels to the stage, then a colour and a picture. */
export const ITEM_WORDS = 8;
/** A packed colour: the tint, with the opacity as its alpha. */
export const COLOR_WORD = 6;
/**
 * An id in the list's `pictures`. In an item with a mesh, a mask or a dark colour it is negative, and leads to a row of
 * the list's `shapes`, which holds the id. So writing an id makes an item plain, and a shape moves with its item's words.
 */
export const PICTURE_WORD = 7;
/** The bits of a negative picture word that are the row. */
export const ROW_BITS = 2 ** 29 - 1;
const SHAPED = -(2 ** 30);
/** Differs from one list to the next that inherits from it, which tells their rows apart. */
const GENERATION = 2 ** 29;

/** Making a typed array is slow, even an empty one. */
const NO_FLOATS = new Float32Array(0);
const NO_WORDS = new Int32Array(0);
/** Always empty. */
const NO_SHAPES = new ShapeTable();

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
  shapes = NO_SHAPES;
  /** The bits of its own shapes' picture words, but for the row. */
  private mark = SHAPED;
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

  /**
   * Makes an item a mesh, after its picture word is written. The `x, y` pairs are copied from `source[from]` on, and the
   * item's matrix maps them to the stage.
   */
  setMesh(index: number, mesh: Mesh, source: Float32Array, from: number): void {
    const row = this.shape(index);
    const vertices = this.shapes.addVertices(mesh, source, from);
    this.shapes.floats[4 * row + VERTICES] = vertices;
  }

  /** Gives an item a dark colour, after its picture word is written. A texel `t` becomes `t * tint + (1 - t) * dark`. */
  setDark(index: number, color: PackedColor): void {
    const row = this.shape(index);
    this.shapes.words[4 * row + DARK] = color & RGB_MASK;
  }

  /**
   * Masks the items from `first` to the latest with a polygon of `x, y` pairs, which `matrix` maps to the stage.
   * It may be concave. An item with several masks shows where all of them overlap.
   */
  clip(first: number, matrix: Affine, polygon: ArrayLike<number>): void {
    // Neighbours that shared a mask go on sharing one.
    for (let index = first, inner = -1, mask = 0; index < this.count; index++) {
      const at = 4 * this.shape(index) + MASK;
      const { shapes } = this;
      if (shapes.floats[at] !== inner) {
        inner = shapes.floats[at];
        mask = shapes.addMask(inner, matrix, polygon);
      }
      shapes.floats[at] = mask;
    }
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
      this.copyShapes(other, first, this.count);
    }
    for (let index = 0; other.pictures !== pictures && index < count; index++) {
      const id = pictures.idOf(other.pictureAt(start + index));
      const row = this.shapeAt(first + index);
      if (row === 0) {
        words[(first + index) * ITEM_WORDS + PICTURE_WORD] = id;
      } else {
        this.shapes.words[4 * row + PICTURE] = id;
      }
    }
  }

  /** Starts an empty list with the items of another. Overwrite any of them, and then call `keepShapes`. */
  inherit(previous: DrawList): void {
    this.reserve(previous.count);
    this.words.set(previous.words.subarray(0, previous.count * ITEM_WORDS));
    this.count = previous.count;
    this.mark = previous.mark ^ GENERATION;
  }

  /** Copies the shapes of some inherited items, unless they were overwritten. Either all of them were, or none. */
  keepShapes(previous: DrawList, first: number, end: number): void {
    let index = first;
    while (index < end && this.words[index * ITEM_WORDS + PICTURE_WORD] >= 0) {
      index++;
    }
    if (index < end && (this.words[index * ITEM_WORDS + PICTURE_WORD] & ~ROW_BITS) !== this.mark) {
      this.copyShapes(previous, index, end);
    }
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
    this.shapes.clear();
  }

  /** False if every item is a whole picture, with no mask and no dark colour. */
  get hasShapes(): boolean {
    return !this.shapes.isEmpty;
  }

  /** An item's row in `shapes`, or 0 if it is plain. */
  shapeAt(index: number): number {
    const word = this.words[index * ITEM_WORDS + PICTURE_WORD];
    return word < 0 ? word & ROW_BITS : 0;
  }

  meshAt(index: number): Mesh | undefined {
    const vertices = this.fieldAt(index, VERTICES);
    return vertices === 0 ? undefined : this.shapes.meshAt(vertices);
  }

  /** Where the `x, y` pairs of an item's mesh start in `shapes.floats`. */
  verticesAt(index: number): number {
    return 4 * this.fieldAt(index, VERTICES) + 4;
  }

  /** 0 for an item with no mask. Neighbours with the same masks have the same number. */
  maskAt(index: number): number {
    return this.fieldAt(index, MASK);
  }

  /** An item's masks, on the canvas. By the even-odd rule, each lets through the pixels whose centres it contains. */
  polygonsAt(index: number): Polygon[] {
    const mask = this.maskAt(index);
    return mask === 0 ? [] : this.shapes.polygonsAt(mask, this.view);
  }

  /** Red, green and blue; 0 for none. */
  darkAt(index: number): PackedColor {
    const row = this.shapeAt(index);
    return row === 0 ? 0 : this.shapes.words[4 * row + DARK];
  }

  /** An id in `pictures`. */
  pictureIdAt(index: number): number {
    const word = this.words[index * ITEM_WORDS + PICTURE_WORD];
    return word < 0 ? this.shapes.words[4 * (word & ROW_BITS) + PICTURE] : word;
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
    if (other.count !== count || !this.hasViewOf(other)) {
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
    return (
      this.pictureAt(index) === other.pictureAt(otherIndex) &&
      this.shapes.shapeEquals(this.shapeAt(index), other.shapes, other.shapeAt(otherIndex))
    );
  }

  private fieldAt(index: number, field: number): number {
    const row = this.shapeAt(index);
    return row === 0 ? 0 : this.shapes.floats[4 * row + field] | 0;
  }

  /** An item's row in `shapes`, which it gets if it is plain. */
  private shape(index: number): number {
    const at = index * ITEM_WORDS + PICTURE_WORD;
    if (this.words[at] >= 0) {
      this.shapes = this.shapes === NO_SHAPES ? new ShapeTable() : this.shapes;
      this.words[at] = this.mark | this.shapes.addShape(this.words[at]);
    }
    return this.words[at] & ROW_BITS;
  }

  /** Gives some items, whose words are those of another list, their own copies of their shapes. */
  private copyShapes({ shapes: source }: DrawList, first: number, end: number): void {
    const { words } = this;
    for (let index = first, sourceMask = 0, mask = 0; index < end; index++) {
      const word = words[index * ITEM_WORDS + PICTURE_WORD];
      if (word >= 0) {
        continue;
      }
      const from = 4 * (word & ROW_BITS);
      const vertices = source.floats[from + VERTICES] | 0;
      words[index * ITEM_WORDS + PICTURE_WORD] = source.words[from + PICTURE];
      this.setDark(index, source.words[from + DARK]);
      if (vertices !== 0) {
        this.setMesh(index, source.meshAt(vertices), source.floats, 4 * vertices + 4);
      }
      if (source.floats[from + MASK] !== sourceMask) {
        sourceMask = source.floats[from + MASK];
        mask = sourceMask === 0 ? 0 : this.shapes.copyMask(source, sourceMask);
      }
      this.shapes.floats[4 * this.shapeAt(index) + MASK] = mask;
    }
  }
}
