import { DrawList, ITEM_WORDS } from "../draw/draw-list.js";
import { type Footprint, FRINGE, makeFootprint } from "../draw/footprint.js";
import { drawnAlpha } from "../draw/hit-test.js";
import type { Scene } from "./scene.js";
import type { Sprite } from "./sprite.js";

/** The topmost pickable sprite that draws the pixel at whole `x, y` with an alpha above `threshold`, which is 0..255. */
export function pick<Member extends Sprite>(
  scene: Scene<Member>,
  x: number,
  y: number,
  threshold: number,
): Member | undefined {
  const list = scene.compose();
  const own = new DrawList(list.pictures);
  const footprint = makeFootprint();
  const isHit = ({ extras }: Sprite): boolean =>
    extras?.pickable !== false && drawnAlpha(own, footprint, x, y) > threshold;
  let found: Sprite | undefined;
  let item = nearItem(list, footprint, list.count, x, y);
  while (item >= 0) {
    const { sprite, first, count } = scene.composer.ownerOf(item);
    own.clear();
    own.append(list, first, count);
    if (isHit(sprite)) {
      found = sprite;
      break;
    }
    item = nearItem(list, footprint, first, x, y);
  }
  return (scene.scenery?.set.pick(item + 1, { x, y, own, isHit }) ?? found) as Member | undefined;
}

/** The topmost item below `end` whose upright bounds hold the point, or -1. */
function nearItem(list: DrawList, footprint: Footprint, end: number, x: number, y: number): number {
  const { floats } = list;
  for (let item = end - 1; item >= 0; item--) {
    if (list.shapes?.isMesh(list.shapeAt(item))) {
      if (footprint.measure(list, item) && footprint.holds(x, y)) {
        return item;
      }
      continue;
    }
    const { width, height } = list.pictureAt(item);
    const at = item * ITEM_WORDS;
    const acrossX = floats[at] * width;
    const downX = floats[at + 2] * height;
    if (
      Math.abs(2 * (x - floats[at + 4]) - acrossX - downX) <=
      Math.abs(acrossX) + Math.abs(downX) + 2 * FRINGE
    ) {
      const acrossY = floats[at + 1] * width;
      const downY = floats[at + 3] * height;
      if (
        Math.abs(2 * (y - floats[at + 5]) - acrossY - downY) <=
        Math.abs(acrossY) + Math.abs(downY) + 2 * FRINGE
      ) {
        return item;
      }
    }
  }
  return -1;
}
