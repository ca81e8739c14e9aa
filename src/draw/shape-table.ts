import { grown } from "../base/grown.js";
import { ITEM_WORDS, PICTURE_WORD, ROW_BITS, SHAPE_PICTURE } from "./items.js";
import type { Affine, Polygon } from "./polygon.js";
import { areaOf, type Mesh } from "./shapes.js";

// A shape is one row of four words.
/** A float: the row of its mesh's vertices, or 0. */
export const VERTICES = 0;
/** A float: the row of its mask, or 0. */
export const MASK = 1;
/** A packed colour. */
export const DARK = 2;
// The last is `SHAPE_PICTURE`.

/** Marks a mask's point as the first of a polygon, or as the last, which repeats the first. */
export const OPENS = 1;
export const CLOSES = 2;

const NO_WORDS = new Int32Array(0);
const NO_FLOATS = new Float32Array(0);

/** A `DrawList`, as its shapes see it. */
interface Items {
  readonly words: Int32Array;
  shapes: ShapeTable | undefined;
  readonly mark: number;
}

/** A list's table, which it gets if it has none. */
export function shapesOf(list: Items): ShapeTable {
  list.shapes ??= new ShapeTable();
  return list.shapes;
}

/** An item's row in its list's table, which it gets if it is plain. */
export function rowFor(list: Items, index: number): number {
  const { words } = list;
  const at = index * ITEM_WORDS + PICTURE_WORD;
  if (words[at] >= 0) {
    words[at] = list.mark | shapesOf(list).addShape(words[at]);
  }
  return words[at] & ROW_BITS;
}

/**
 * The meshes, masks and dark colours of one draw list, in rows of four words, which WebGL uploads as they are.
 * - Vertices are a row that holds their mesh's index in `meshes` and the area of its `sample`, and then `x, y` pairs.
 * - A mask is a row that holds its number of points, and then a row for each: `x, y` on the stage, and its mark.
 */
export class ShapeTable {
  /** Row 0 stands for none. */
  rows = 1;
  words: Int32Array = NO_WORDS;
  /** The same memory as `words`. */
  floats: Float32Array = NO_FLOATS;
  /** Counts the times that it was emptied. In between, a mask never changes. */
  edition = 0;
  private readonly meshes: (Mesh | undefined)[] = [];
  meshCount = 0;

  get isEmpty(): boolean {
    return this.rows === 1;
  }

  clear(): void {
    if (!this.isEmpty) {
      this.meshes.fill(undefined, 0, this.meshCount);
      this.meshCount = 0;
      this.rows = 1;
      this.edition++;
    }
  }

  /** Whether the shape at a row, which may be 0, is a mesh. */
  isMesh(row: number): boolean {
    return row !== 0 && this.floats[4 * row + VERTICES] !== 0;
  }

  /** The mesh of the vertices at a row. */
  meshAt(vertices: number): Mesh {
    return this.meshes[this.words[4 * vertices]] as Mesh;
  }

  /** Twice the area of the `sample` of the mesh whose vertices are at a row. */
  areaAt(vertices: number): number {
    return this.floats[4 * vertices + 1];
  }

  /** The polygons of the mask at a row, through a view. */
  polygonsAt(mask: number, { a, b, c, d, e, f }: Affine): Polygon[] {
    const { floats } = this;
    const polygons: number[][] = [];
    for (let at = 4 * mask + 4, end = at + 4 * floats[4 * mask]; at < end; at += 4) {
      if (floats[at + 2] === OPENS) {
        polygons.push([]);
      }
      if (floats[at + 2] !== CLOSES) {
        const [x, y] = [floats[at], floats[at + 1]];
        polygons[polygons.length - 1].push(a * x + c * y + e, b * x + d * y + f);
      }
    }
    return polygons;
  }

  // Each `add` returns the row of what it added.

  addShape(picture: number): number {
    const row = this.take(1);
    const { words } = this;
    words[4 * row + VERTICES] = words[4 * row + MASK] = words[4 * row + DARK] = 0;
    words[4 * row + SHAPE_PICTURE] = picture;
    return row;
  }

  addVertices(mesh: Mesh, source: Float32Array, from: number): number {
    const { length } = mesh.uvs;
    const row = this.take(1 + ((length + 3) >> 2));
    const { floats } = this;
    this.words[4 * row] = this.meshCount;
    this.meshes[this.meshCount++] = mesh;
    floats[4 * row + 1] = areaOf(mesh.sample, source, from);
    if (length > 48) {
      floats.set(source.length === length ? source : source.subarray(from, from + length), 4 * row + 4);
    } else {
      for (let at = 0, to = 4 * row + 4; at < length; at += 2) {
        floats[to + at] = source[from + at];
        floats[to + at + 1] = source[from + at + 1];
      }
    }
    return row;
  }

  /** A mask of the polygons of the one at the row `inner`, if that is not 0, and one more. */
  addMask(inner: number, { a, b, c, d, e, f }: Affine, polygon: ArrayLike<number>): number {
    const row = inner === 0 ? this.take(1) : this.copyMask(this, inner);
    const count = Math.max(polygon.length >> 1, 1);
    let at = 4 * this.take(count + 1);
    const { floats } = this;
    for (let point = 0; point <= count; point++, at += 4) {
      const x = polygon[2 * (point % count)] ?? 0;
      const y = polygon[2 * (point % count) + 1] ?? 0;
      floats[at] = a * x + c * y + e;
      floats[at + 1] = b * x + d * y + f;
      floats[at + 2] = point === 0 ? OPENS : point === count ? CLOSES : 0;
      floats[at + 3] = 0;
    }
    floats[4 * row] = this.rows - row - 1;
    return row;
  }

  copyMask(other: ShapeTable, mask: number): number {
    const count = other.floats[4 * mask] + 1;
    const row = this.take(count);
    this.words.set(other.words.subarray(4 * mask, 4 * (mask + count)), 4 * row);
    return row;
  }

  /** Gives some items of a list, whose words lead to this table, their own copies of their shapes. */
  copyTo(list: Items, first: number, end: number): void {
    const { words } = list;
    for (let index = first, sourceMask = 0, mask = 0; index < end; index++) {
      const word = words[index * ITEM_WORDS + PICTURE_WORD];
      if (word >= 0) {
        continue;
      }
      const from = 4 * (word & ROW_BITS);
      const source = this.floats[from + VERTICES] | 0;
      words[index * ITEM_WORDS + PICTURE_WORD] = this.words[from + SHAPE_PICTURE];
      const to = 4 * rowFor(list, index);
      const target = shapesOf(list);
      const vertices =
        source === 0 ? 0 : target.addVertices(this.meshAt(source), this.floats, 4 * source + 4);
      if (this.floats[from + MASK] !== sourceMask) {
        sourceMask = this.floats[from + MASK];
        mask = sourceMask === 0 ? 0 : target.copyMask(this, sourceMask);
      }
      target.words[to + DARK] = this.words[from + DARK];
      target.floats[to + VERTICES] = vertices;
      target.floats[to + MASK] = mask;
    }
  }

  /** Likewise for items that a list inherited, unless they were overwritten. Either all of them were, or none. */
  keepIn(list: Items, first: number, end: number): void {
    const { words } = list;
    let index = first;
    while (index < end && words[index * ITEM_WORDS + PICTURE_WORD] >= 0) {
      index++;
    }
    if (index < end && (words[index * ITEM_WORDS + PICTURE_WORD] & ~ROW_BITS) !== list.mark) {
      this.copyTo(list, index, end);
    }
  }

  /** Whether two shapes draw alike, but for their pictures. */
  shapeEquals(row: number, other: ShapeTable, otherRow: number): boolean {
    const [mine, theirs] = [this.floats, other.floats];
    const [vertices, otherVertices] = [mine[4 * row + VERTICES], theirs[4 * otherRow + VERTICES]];
    const [mask, otherMask] = [mine[4 * row + MASK], theirs[4 * otherRow + MASK]];
    const mesh = vertices === 0 ? undefined : this.meshAt(vertices);
    const points = mask === 0 ? 0 : mine[4 * mask];
    return (
      this.words[4 * row + DARK] === other.words[4 * otherRow + DARK] &&
      mesh === (otherVertices === 0 ? undefined : other.meshAt(otherVertices)) &&
      points === (otherMask === 0 ? 0 : theirs[4 * otherMask]) &&
      this.wordsEqual(4 * vertices + 4, other, 4 * otherVertices + 4, mesh?.uvs.length ?? 0) &&
      this.wordsEqual(4 * mask + 4, other, 4 * otherMask + 4, 4 * points)
    );
  }

  private wordsEqual(start: number, other: ShapeTable, otherStart: number, length: number): boolean {
    const [mine, theirs] = [this.words, other.words];
    let at = 0;
    while (at < length && mine[start + at] === theirs[otherStart + at]) {
      at++;
    }
    return at === length;
  }

  private take(count: number): number {
    const row = this.rows;
    this.rows += count;
    if (4 * this.rows > this.words.length) {
      this.words = grown(this.words, 4 * Math.ceil(1.25 * this.rows));
      this.floats = new Float32Array(this.words.buffer);
    }
    return row;
  }
}
