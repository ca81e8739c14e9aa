import { CelworkError } from "../../base/errors.js";
import { type DrawList, ITEM_WORDS, PICTURE_WORD } from "../../draw/draw-list.js";
import { ROW_BITS } from "../../draw/items.js";
import { shapesOf, VERTICES } from "../../draw/shape-table.js";
import { levelOfMesh } from "../../draw/shapes.js";
import { withRoom } from "./data-texture.js";
import { BLOCK_QUADS } from "./layout.js";
import type { MeshTable } from "./mesh-table.js";

/** The shader numbers vertices with single floats. */
const MOST_BLOCKS = 2 ** 24 / (4 * BLOCK_QUADS);

/**
 * Tells the vertex shader what each quad stands for, in a list with meshes. A block is `BLOCK_QUADS` quads in a row, and is
 * one texel: its first item, and how many of the quads it uses; then -1 if those are whole pictures, one for each item, and
 * else their place in the `MeshTable` and their mesh's mipmap level.
 */
export class Blocks {
  count = 0;
  words: Int32Array = new Int32Array(0);
  private floats: Float32Array = new Float32Array(0);
  /** The blocks that start before the item that `quadOf` was last given. */
  private passed = 0;

  /** For `count` items of a list, which are numbered from its item `first`. */
  fill(list: DrawList, first: number, count: number, meshes: MeshTable): void {
    const { words, floats, view } = list;
    const shapes = shapesOf(list);
    const zoom = view.a * view.d - view.b * view.c;
    let plainFrom = 0;
    this.count = this.passed = 0;
    const end = (first + count) * ITEM_WORDS;
    for (
      let at = nextShaped(words, first * ITEM_WORDS, end);
      at < end;
      at = nextShaped(words, at + ITEM_WORDS, end)
    ) {
      const item = ((at / ITEM_WORDS) | 0) - first;
      const vertices = shapes.floats[4 * (words[at + PICTURE_WORD] & ROW_BITS) + VERTICES] | 0;
      if (vertices !== 0) {
        const mesh = shapes.meshAt(vertices);
        const quads = meshes.quadsOf(mesh);
        const scale = zoom * (floats[at] * floats[at + 3] - floats[at + 1] * floats[at + 2]);
        const level = levelOfMesh(
          mesh,
          list.pictureAt(first + item),
          shapes.areaAt(vertices) * Math.abs(scale),
        );
        this.add(plainFrom, item - plainFrom, -1, 0);
        this.add(item, quads.count, quads.first, level);
        plainFrom = item + 1;
      }
    }
    this.add(plainFrom, count - plainFrom, -1, 0);
  }

  /** The first quad of an item, or the end of them all. After `fill`, ask for items in rising order. */
  quadOf(item: number): number {
    const { floats, count } = this;
    let block = this.passed;
    while (block < count && floats[4 * block] < item) {
      block++;
    }
    this.passed = block;
    // Only a block of whole pictures can hold an item that is not its first.
    const into = block > 0 && floats[4 * block - 2] < 0 ? item - floats[4 * block - 4] : BLOCK_QUADS;
    return (block - 1) * BLOCK_QUADS + Math.min(into, BLOCK_QUADS);
  }

  private add(item: number, quads: number, place: number, level: number): void {
    for (let done = 0; done < quads; done += BLOCK_QUADS) {
      const at = 4 * this.count++;
      if (at === this.words.length) {
        this.grow();
      }
      const { floats } = this;
      floats[at] = place < 0 ? item + done : item;
      floats[at + 1] = quads - done;
      floats[at + 2] = place < 0 ? place : place + done;
      floats[at + 3] = level;
    }
  }

  private grow(): void {
    if (this.count > MOST_BLOCKS) {
      throw new CelworkError(
        "limit-exceeded",
        "a frame has too many triangles for WebGL; use CanvasRenderer",
      );
    }
    this.words = withRoom(this.words, 4 * this.count);
    this.floats = new Float32Array(this.words.buffer);
  }
}

/** Where the first item with a shape starts, from the word `from` on, or else `end`. */
function nextShaped(words: Int32Array, from: number, end: number): number {
  let at = from;
  while (at < end && words[at + PICTURE_WORD] >= 0) {
    at += ITEM_WORDS;
  }
  return at;
}
