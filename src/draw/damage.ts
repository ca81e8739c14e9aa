import { type Rect, rectContains } from "../base/geometry.js";
import type { Differ } from "./differ.js";
import type { Box } from "./dirty-rects.js";
import type { DrawList } from "./draw-list.js";

/**
 * Where the picture changed between one update and the one before. It is worked out only when read, so read
 * it before the next update: after that, one that was never read can only report the whole stage.
 */
export interface Damage {
  /** In whole pixels. They never overlap. */
  readonly rects: readonly Rect[];
  /** Whether nothing changed. */
  readonly isEmpty: boolean;
  /** Whether one of the rectangles holds this point of the stage. */
  contains(x: number, y: number): boolean;
}

/** @internal */
export class LazyDamage implements Damage {
  private known: readonly Rect[] | undefined;
  private lists: { readonly before: DrawList; readonly after: DrawList } | undefined;

  /** All of `area` is damaged if there is no earlier list. */
  constructor(
    before: DrawList | undefined,
    after: DrawList,
    private readonly area: Box,
    private readonly owner: { readonly differ: Differ },
  ) {
    this.known = before === after ? [] : undefined;
    this.lists = before && { before: before.hold(), after: after.hold() };
  }

  get rects(): readonly Rect[] {
    if (this.known === undefined) {
      const { left, top, right, bottom } = this.area;
      const { lists, owner, area } = this;
      const dirty = lists && owner.differ.compare(lists.before.whole(), lists.after.whole(), area);
      this.known = dirty?.toRects() ?? [{ x: left, y: top, width: right - left, height: bottom - top }];
    }
    return this.known;
  }

  get isEmpty(): boolean {
    const { known, lists, owner, area } = this;
    const differ = (first: DrawList, second: DrawList): boolean =>
      owner.differ.compare(first, second, area).toRects().length > 0;
    const isSeen = !known && lists?.after.scenery?.showsDamage(lists.before, lists.after, differ);
    return !isSeen && this.rects.length === 0;
  }

  contains(x: number, y: number): boolean {
    return this.rects.some((rect) => rectContains(rect, x, y));
  }

  toJSON(): Pick<Damage, "rects" | "isEmpty"> {
    return { rects: this.rects, isEmpty: this.isEmpty };
  }

  /** Gives the lists back for reuse. */
  expire(): void {
    this.lists?.before.release();
    this.lists?.after.release();
    this.lists = undefined;
  }
}
