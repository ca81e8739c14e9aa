import type { DrawList } from "../../draw/draw-list.js";
import { FRINGE } from "../../draw/footprint.js";
import { RUN, RUN_END, RUN_ITEMS, RUN_PART, RUN_START } from "../../draw/scenery.js";
import type { Sprite } from "../sprite.js";
import type { Snapshot } from "./snapshot.js";

/** Pixels of the screen: half of the pixel itself, and twice the rounding to whole ones. */
const REACH = FRINGE + 3;

/** A search for the topmost sprite that draws a pixel. */
export interface PickSearch {
  readonly x: number;
  readonly y: number;
  /** Takes the items of one sprite at a time, for `isHit`. */
  readonly own: DrawList;
  isHit(sprite: Sprite): boolean;
}

/** The topmost scenery that is hit, of that which lies above so many items. The snapshot must be the latest. */
export function pickScenery(
  snapshot: Snapshot,
  items: number,
  { x, y, own, isHit }: PickSearch,
  ownerOf: (record: number) => { readonly sprite: Sprite; readonly count: number },
): Sprite | undefined {
  const { runs, parts } = snapshot;
  for (let at = runs.length - RUN; at >= 0 && runs[at + RUN_ITEMS] >= items; at -= RUN) {
    const part = parts[runs[at + RUN_PART]];
    const { a, b, c, d, e, f } = part.toScreen;
    const area = a * d - b * c;
    const spaceX = (d * (x - e) - c * (y - f)) / area;
    const spaceY = (a * (y - f) - b * (x - e)) / area;
    const reach = (REACH * Math.hypot(a, b, c, d)) / Math.abs(area);
    const start = runs[at + RUN_START];
    for (let end = runs[at + RUN_END]; end > start; ) {
      const last = part.source.findNear(start, end, spaceX, spaceY, reach);
      if (last < start) {
        break;
      }
      // The records of a sprite share a circle, and follow each other.
      const { sprite, count } = ownerOf(part.order[last]);
      end = last + 1 - count;
      own.clear();
      for (let place = end; place <= last; place++) {
        snapshot.place(part.order[place], part, own);
      }
      if (isHit(sprite)) {
        return sprite;
      }
    }
  }
  return undefined;
}
