import type { PackedColor } from "../../base/color.js";
import { type Box, DirtyRects } from "../../draw/dirty-rects.js";
import { COLOR_WORD, DrawList, ITEM_WORDS } from "../../draw/draw-list.js";
import type { Affine } from "../../draw/polygon.js";
import { darkAt, setDark } from "../../draw/shaped-items.js";
import { CanvasCompositor } from "../../render/canvas/compositor.js";
import { multiplyColors } from "./tint.js";

/** Paints draw lists over what a host's 2D canvas already holds. */
export class CanvasOverlay {
  private readonly compositor: CanvasCompositor;

  constructor(readonly context: CanvasRenderingContext2D) {
    this.compositor = new CanvasCompositor(context);
    context.canvas.addEventListener("contextrestored", this.dropTiles);
  }

  /** Normal layers take the context's composite operation. The caller saves the context's state. */
  paint(list: DrawList, view: Affine, color: PackedColor, area: Box): void {
    const dirty = new DirtyRects(area);
    dirty.fill();
    this.compositor.normalOperation = this.context.globalCompositeOperation;
    this.compositor.paint(tinted(list, color).seenThrough(view), dirty, undefined);
  }

  dispose(): void {
    this.context.canvas.removeEventListener("contextrestored", this.dropTiles);
    this.dropTiles();
  }

  private readonly dropTiles = (): void => this.compositor.dispose();
}

function tinted(list: DrawList, color: PackedColor): DrawList {
  if (color >>> 0 === 0xffffffff) {
    return list;
  }
  const copy = new DrawList(list.pictures);
  copy.append(list);
  for (let index = 0; index < list.count; index++) {
    copy.words[index * ITEM_WORDS + COLOR_WORD] = multiplyColors(list.colorAt(index), color);
    if (darkAt(list, index) !== 0) setDark(copy, index, multiplyColors(darkAt(list, index), color));
  }
  return copy.seenThrough(list.view);
}
