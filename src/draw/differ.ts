import { type Box, DirtyRects } from "./dirty-rects.js";
import type { DrawList } from "./draw-list.js";
import { type Footprint, makeFootprint } from "./footprint.js";
import { ItemMatcher } from "./item-matcher.js";

/** The matcher takes memory for each item, so it is dropped once this many comparisons have done without it. */
const MATCHER_KEPT_FOR = 30;

/**
 * Finds where two draw lists differ. A pixel outside the result is covered by the same items in the same
 * order in both, so it has the same colour, whatever happened to the players in between.
 */
export class Differ {
  private matcher: ItemMatcher | undefined = undefined;
  private sinceMatch = 0;

  /** All of `area` is dirty if there is no earlier list, or the view changed. */
  compare(before: DrawList | undefined, after: DrawList, area: Box): DirtyRects {
    const dirty = new DirtyRects(area);
    const footprint = makeFootprint();
    this.matcher = this.sinceMatch++ < MATCHER_KEPT_FOR ? this.matcher : undefined;
    if (before === undefined || !before.hasViewOf(after)) {
      dirty.fill();
    } else if (before.layout !== after.layout || before.count !== after.count) {
      this.matcher ??= new ItemMatcher();
      this.sinceMatch = 0;
      const twins = this.matcher.match(before, after);
      for (let index = 0, unmatched = 0; index <= after.count && !dirty.isFull; index++) {
        const twin = index < after.count ? twins[index] : before.count;
        if (twin < 0) {
          mark(dirty, footprint, after, index);
          continue;
        }
        for (; unmatched < twin; unmatched++) {
          mark(dirty, footprint, before, unmatched);
        }
        unmatched++;
      }
    } else if (before.words !== after.words) {
      for (let index = 0; index < after.count && !dirty.isFull; index++) {
        if (!after.itemEquals(index, before, index)) {
          mark(dirty, footprint, before, index);
          mark(dirty, footprint, after, index);
        }
      }
    }
    return dirty;
  }
}

function mark(dirty: DirtyRects, footprint: Footprint, list: DrawList, index: number): void {
  if (
    footprint.measure(list, index) &&
    (footprint.upright || footprint.narrowToVisible(list.pictureAt(index)))
  ) {
    dirty.add(footprint);
  }
}
