import { ROW_LENGTH } from "../playback/playhead.js";
import { type Sprite, Z } from "./sprite.js";

const NONE = -1;
// What holds a row.
const UNKNOWN = 0;
const PLAIN_SPACE = 1;
const SORTED_SPACE = 2;
const SOCKET = 3;

/** The part of the draw order that groups and sockets bring. */
export class TreeOrder {
  private sortChanges = 0;
  /** A row keeps its holder for as long as the rows keep this array. */
  private members: unknown = undefined;
  // By row.
  private holders = new Uint8Array(0);
  private parents = new Int32Array(0);
  private firstChildren = new Int32Array(0);
  private nextSiblings = new Int32Array(0);

  /** Notes what holds each chosen row. Returns whether any of those sorts by `y`. */
  choose(
    members: readonly (Sprite | undefined)[],
    chosen: Int32Array,
    count: number,
    sortChanges: number,
  ): boolean {
    let sortsByY = false;
    if (this.members !== members || this.sortChanges !== sortChanges) {
      this.members = members;
      this.sortChanges = sortChanges;
      this.holders = new Uint8Array(members.length);
      this.parents = new Int32Array(members.length);
      this.firstChildren = new Int32Array(members.length);
      this.nextSiblings = new Int32Array(members.length);
    }
    for (let index = 0; index < count; index++) {
      const row = chosen[index];
      if (this.holders[row] === UNKNOWN) {
        const { extras, space } = members[row] as Sprite;
        const parent = extras?.attachments?.parent;
        this.parents[row] = (parent ?? space?.node)?.row ?? NONE;
        this.holders[row] = parent !== undefined ? SOCKET : space?.sortsByY ? SORTED_SPACE : PLAIN_SPACE;
      }
      sortsByY ||= this.holders[row] === SORTED_SPACE;
    }
    return sortsByY;
  }

  /** Only siblings are ever compared, so the rows that sort by `y` can all go first. Returns how many those are. */
  putSortedFirst(chosen: Int32Array, sorted: Int32Array, count: number): number {
    const { holders } = this;
    let byY = 0;
    for (let index = 0; index < count; index++) {
      sorted[byY] = chosen[index];
      byY += +(holders[chosen[index]] === SORTED_SPACE);
    }
    for (let index = 0, end = byY; end < count; index++) {
      sorted[end] = chosen[index];
      end += +(holders[chosen[index]] !== SORTED_SPACE);
    }
    return byY;
  }

  /** Chains the children of each row in their sorted order. Returns the first row that has no parent. */
  private link(sorted: Int32Array, count: number): number {
    const { parents, firstChildren, nextSiblings } = this;
    let first = NONE;
    for (let index = 0; index < count; index++) {
      firstChildren[sorted[index]] = NONE;
    }
    for (let index = count - 1; index >= 0; index--) {
      const row = sorted[index];
      const parent = parents[row];
      nextSiblings[row] = parent === NONE ? first : firstChildren[parent];
      if (parent === NONE) {
        first = row;
      } else {
        firstChildren[parent] = row;
      }
    }
    return first;
  }

  /** Walks the tree depth first. A parent goes before its children, but after those on its sockets that have a `z` below 0. */
  flatten(sorted: Int32Array, count: number, numbers: Float64Array): void {
    const { holders, parents, firstChildren, nextSiblings } = this;
    const isBehind = (row: number): boolean =>
      row !== NONE && holders[row] === SOCKET && numbers[row * ROW_LENGTH + Z] < 0;
    let end = 0;
    for (let row = this.link(sorted, count); row !== NONE; ) {
      const child = firstChildren[row];
      if (!isBehind(child)) {
        sorted[end++] = row;
      }
      let next = child;
      for (; next === NONE && row !== NONE; row = parents[row]) {
        next = nextSiblings[row];
        if (isBehind(row) && !isBehind(next)) {
          sorted[end++] = parents[row];
        }
      }
      row = next;
    }
  }
}
