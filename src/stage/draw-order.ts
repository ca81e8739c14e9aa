import { BucketSort } from "../base/bucket-sort.js";
import { ROW_LENGTH } from "../playback/playhead.js";
import type { Rows } from "../playback/rows.js";
import { Y } from "../pose/place-layers.js";
import type { Space } from "./space.js";
import { type Sprite, Z } from "./sprite.js";
import type { TreeOrder } from "./tree-order.js";

/** It is there once there are groups or sockets. The layers of a player show nothing, so their order does not matter. */
export const ordering: { TreeOrder?: typeof TreeOrder } = {};

/** What a scene has ever had. Most scenes never need the work that these bring. */
export interface OrderNeeds {
  /** A sprite with a `z`. */
  hasDepth: boolean;
  /** A group, or an attached sprite. */
  hasTree: boolean;
  /** Counts the changes of any space's `sortsByY`. */
  sortChanges: number;
}

/**
 * Puts rows in drawing order, bottom first. The members of a space go by `z`, then by `y` if it sorts by that, and then
 * by when they were added. A group's members take its place, and what is attached is drawn next to its parent.
 */
export class DrawOrder {
  /** The first `count` are in use. */
  rows: Int32Array = new Int32Array(0);
  count = 0;
  /** Whether the order depends on any `y`. */
  sortsByY = false;
  private sorted = new Int32Array(0);
  private readonly sorter = new BucketSort();
  /** By row, in a scene with depth: 1 if its `z` is not 0. */
  private hasZ = new Uint8Array(0);
  private withZ = new Int32Array(0);
  private tree: TreeOrder | undefined = undefined;

  constructor(private readonly needs: OrderNeeds) {}

  /** Takes the rows to put in order, which rise and include each one's parent. Call it again if they or their spaces change. */
  choose({ members, numbers }: Rows<Sprite>, chosen: Int32Array, count: number, root: Space<Sprite>): void {
    this.count = count;
    this.sortsByY = root.sortsByY;
    if (this.needs.hasDepth) {
      this.hasZ = this.hasZ.length === members.length ? this.hasZ : new Uint8Array(members.length);
      for (let index = 0; index < count; index++) {
        this.hasZ[chosen[index]] = +(numbers[chosen[index] * ROW_LENGTH + Z] !== 0);
      }
    }
    if (this.needs.hasTree && ordering.TreeOrder !== undefined) {
      this.tree ??= new ordering.TreeOrder();
      this.sortsByY = this.tree.choose(members, chosen, count, this.needs.sortChanges) || this.sortsByY;
    }
  }

  /** Sets `rows`, for the same `chosen`. */
  sort(numbers: Float64Array, chosen: Int32Array): void {
    const { count, sortsByY, tree } = this;
    const { hasDepth } = this.needs;
    this.rows = chosen;
    if (!(sortsByY || hasDepth || tree)) {
      return;
    }
    if (this.sorted.length !== chosen.length) {
      this.sorted = new Int32Array(chosen.length);
    }
    const { sorted } = this;
    this.rows = sorted;
    if (tree === undefined) {
      sorted.set(chosen.subarray(0, count));
    }
    const byY = tree?.putSortedFirst(chosen, sorted, count) ?? (sortsByY ? count : 0);
    this.sorter.sort(sorted, byY, numbers, ROW_LENGTH, Y);
    if (hasDepth) {
      this.sortByZ(numbers);
    }
    tree?.flatten(sorted, count, numbers);
  }

  /** Most rows have a `z` of 0, so only the others are read and sorted. */
  private sortByZ(numbers: Float64Array): void {
    const { sorted, count, hasZ, sorter } = this;
    if (this.withZ.length !== sorted.length) {
      this.withZ = new Int32Array(sorted.length);
    }
    const { withZ } = this;
    let [zeros, below, rest] = [0, 0, 0];
    for (let index = 0; index < count; index++) {
      const row = sorted[index];
      if (hasZ[row] === 0) {
        sorted[zeros++] = row;
      } else {
        withZ[rest++] = row;
      }
    }
    sorter.sort(withZ, rest, numbers, ROW_LENGTH, Z);
    while (below < rest && sorter.keys[below] < 0) {
      below++;
    }
    sorted.copyWithin(below, 0, zeros);
    sorted.set(withZ.subarray(0, below));
    sorted.set(withZ.subarray(below, rest), below + zeros);
  }
}
