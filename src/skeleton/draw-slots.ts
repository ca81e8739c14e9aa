import { multiplyTints, RGB_MASK } from "../base/color.js";
import { Matrix } from "../base/matrix.js";
import { COLOR_WORD, type DrawList, ITEM_WORDS, PICTURE_WORD } from "../draw/draw-list.js";
import type { NestedAttachmentSpec } from "../model/skeleton-spec.js";
import { type LayerChoice, NO_CHOICE } from "../pose/sample-layer.js";
import type { NestedSkeletons } from "./nested.js";
import {
  ITEM_BLEND,
  ITEM_COLOR,
  ITEM_DARK,
  ITEM_FRAME,
  ITEM_NAME,
  ITEM_VERTICES,
  type Poser,
  readMatrix,
} from "./poser.js";
import { type AttachmentTable, NESTED } from "./tables/attachment-table.js";
import { KERNEL_ITEM_WORDS } from "./tables/skeleton-table.js";

/** Takes the kernel's items into a draw list. */
export class SlotDrawer {
  /** Whether each picture shows as a silhouette in its choice's tint, as in a solid flash. */
  isSolid = false;
  /** Set when a nested skeleton is drawn. */
  hasNested = false;
  private readonly matrix = new Matrix();

  constructor(private readonly nested: NestedSkeletons) {}

  /** `choices` has one for each slot. Without it, all slots take the `common` one. */
  draw(
    poser: Poser,
    count: number,
    choices: readonly LayerChoice[] | undefined,
    common: LayerChoice,
    list: DrawList,
  ): void {
    const { shown } = poser.binding;
    const { names } = poser.table.index;
    const { pictures, words } = list;
    let { words: source, floats } = poser.arena.space;
    // The open clipping's item, and the first in the list that it masks.
    let clipping = -1;
    let clipped = 0;
    for (let at = poser.firstItem, end = at + count * KERNEL_ITEM_WORDS; at < end; at += KERNEL_ITEM_WORDS) {
      const name = source[at + ITEM_NAME];
      if (name < 0) {
        this.clip(poser, clipping, clipped, list);
        clipping = -1;
        continue;
      }
      const attachment = shown[name] as AttachmentTable;
      const choice = choices === undefined ? common : choices[names[name].slot];
      if (choice.visible === false) {
        continue;
      }
      if (attachment.kind > NESTED) {
        clipping = at;
        clipped = list.count;
        continue;
      }
      if (attachment.kind === NESTED) {
        this.drawNested(poser, at, choice, list);
        // Compiling it may have replaced the memory.
        ({ words: source, floats } = poser.arena.space);
        continue;
      }
      let color = source[at + ITEM_COLOR];
      let dark = source[at + ITEM_DARK] & RGB_MASK;
      let picture = attachment.pictureOf(source[at + ITEM_FRAME], source[at + ITEM_BLEND]);
      if (choice !== NO_CHOICE) {
        color = (color & ~RGB_MASK) | (this.isSolid ? choice.tint : multiplyTints(color, choice.tint));
        dark = this.isSolid || dark === 0 ? 0 : multiplyTints(dark, choice.tint);
        picture = choice.recoloring?.variantOf(picture) ?? picture;
      }
      const item = list.count++;
      const to = item * ITEM_WORDS;
      words[to] = source[at];
      words[to + 1] = source[at + 1];
      words[to + 2] = source[at + 2];
      words[to + 3] = source[at + 3];
      words[to + 4] = source[at + 4];
      words[to + 5] = source[at + 5];
      words[to + COLOR_WORD] = color;
      words[to + PICTURE_WORD] = pictures.idOf(picture);
      if (attachment.mesh !== undefined) {
        list.setMesh(item, attachment.mesh, floats, source[at + ITEM_VERTICES] >> 2);
      } else if (attachment.regions.length > 1) {
        fitToFirst(list.floats, to, picture, attachment.regions[0]);
      }
      if (dark !== 0) {
        list.setDark(item, dark);
      }
    }
    this.clip(poser, clipping, clipped, list);
  }

  private clip(poser: Poser, at: number, first: number, list: DrawList): void {
    if (at >= 0 && first < list.count) {
      const { words, floats } = poser.arena.space;
      const start = words[at + ITEM_VERTICES] >> 2;
      const { vertexCount } = poser.binding.shown[words[at + ITEM_NAME]] as AttachmentTable;
      list.clip(first, readMatrix(floats, at, this.matrix), floats.subarray(start, start + 2 * vertexCount));
    }
  }

  private drawNested(outer: Poser, at: number, choice: LayerChoice, list: DrawList): void {
    const { words, floats } = outer.arena.space;
    const name = words[at + ITEM_NAME];
    const color = words[at + ITEM_COLOR];
    const spec = outer.binding.shown[name]?.spec as NestedAttachmentSpec;
    const poser = this.nested.pose(outer, outer.table.index.names[name].slot, spec);
    const count = poser.listItems(readMatrix(floats, at, this.matrix), color, (color >>> 24) / 255, false);
    this.hasNested = true;
    this.draw(poser, count, undefined, choice, list);
  }
}

/** Scales an item so that a frame of a sequence covers what the first does. */
function fitToFirst(
  floats: Float32Array,
  at: number,
  own: { width: number; height: number },
  first: typeof own,
): void {
  for (let index = 0; index < 4; index++) {
    floats[at + index] *= index < 2 ? first.width / own.width : first.height / own.height;
  }
}
