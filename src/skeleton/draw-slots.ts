import { multiplyTints, RGB_MASK } from "../base/color.js";
import { Matrix } from "../base/matrix.js";
import { COLOR_WORD, type DrawList, ITEM_WORDS, PICTURE_WORD } from "../draw/draw-list.js";
import type { PictureTable } from "../draw/picture-table.js";
import { maskItems, setDark, setMesh } from "../draw/shaped-items.js";
import type { NestedAttachmentSpec } from "../model/skeleton-spec.js";
import { type LayerChoice, NO_CHOICE } from "../pose/sample-layer.js";
import type { NestedSkeletons } from "./nested.js";
import {
  DETAIL_BLEND,
  DETAIL_DARK,
  DETAIL_FRAME,
  DETAIL_NAME,
  DETAIL_VERTICES,
  type Poser,
  readMatrix,
} from "./poser.js";
import { Subarray } from "./subarray.js";
import { type AttachmentTable, NESTED } from "./tables/attachment-table.js";
import type { Binding } from "./tables/binding.js";

/** Takes the kernel's items into a draw list. */
export class SlotDrawer {
  /** Whether each picture shows as a silhouette in its choice's tint, as in a solid flash. */
  isSolid = false;
  /** Set when a nested skeleton is drawn. */
  hasNested = false;
  private readonly matrix = new Matrix();
  private readonly items = new Subarray<Int32Array>();

  constructor(private readonly nested: NestedSkeletons) {}

  /** `choices` has one for each slot. Without it, all slots take the `common` one. */
  draw(
    poser: Poser,
    count: number,
    choices: readonly LayerChoice[] | undefined,
    common: LayerChoice,
    list: DrawList,
  ): void {
    if (count === 0) {
      return;
    }
    const { binding, firstItem, toDetails } = poser;
    const { names } = poser.table.index;
    const { words } = list;
    const ids = idsOf(binding, choices?.[0] ?? common, list.pictures);
    const isUnchanged = choices === undefined && common === NO_CHOICE;
    const end = firstItem + count * ITEM_WORDS;
    let source = poser.arena.space.words;
    let to = list.count * ITEM_WORDS;
    // All are copied at once, by this many words. Those after one that is dropped, or is a skeleton, are copied again.
    let shift = to - firstItem;
    const copiedTo = end + shift;
    words.set(this.items.of(source, firstItem, end), to);
    // The open clipping's item, and the first in the list that it masks.
    let clipping = -1;
    let clipped = 0;
    // Most slots have one colour, so the latest product is kept.
    let ownColor = 0;
    let tint = RGB_MASK;
    let tinted = 0;
    for (let at = firstItem; at < end; at += ITEM_WORDS) {
      if (isUnchanged && to - at === shift) {
        to = fillIds(words, to, copiedTo, ids);
        at = to - shift;
        if (at === end) break;
      }
      const plainName = source[at + PICTURE_WORD];
      const name = plainName >= 0 ? plainName : source[at + toDetails + DETAIL_NAME];
      const choice = choices === undefined || name < 0 ? common : choices[names[name].slot];
      const isSpecial =
        plainName < 0 && (name < 0 || (binding.shown[name] as AttachmentTable).kind >= NESTED);
      if (choice !== NO_CHOICE && choice.visible === false) {
        continue;
      }
      if (isSpecial) {
        list.count = to / ITEM_WORDS;
        if (name < 0) {
          this.clip(poser, clipping, clipped, list);
          clipping = -1;
        } else if (binding.shown[name]?.kind === NESTED) {
          this.drawNested(poser, at, name, choice, list);
          // Compiling it may have replaced the memory.
          source = poser.arena.space.words;
          to = list.count * ITEM_WORDS;
          shift = -end;
        } else {
          clipping = at;
          clipped = list.count;
        }
        continue;
      }
      for (let word = 0; to - at !== shift && word < PICTURE_WORD; word++) {
        words[to + word] = source[at + word];
      }
      if (choice !== NO_CHOICE) {
        if (source[at + COLOR_WORD] !== ownColor || choice.tint !== tint) {
          ownColor = source[at + COLOR_WORD];
          tint = choice.tint;
          tinted = (ownColor & ~RGB_MASK) | (this.isSolid ? tint : multiplyTints(ownColor, tint));
        }
        words[to + COLOR_WORD] = tinted;
      }
      const id = plainName >= 0 ? ids[plainName] : -1;
      if (id >= 0) {
        words[to + PICTURE_WORD] = id;
      } else {
        this.finishItem(poser, at, name, choice, ids, list, to / ITEM_WORDS);
      }
      to += ITEM_WORDS;
    }
    if (to < copiedTo) {
      // What is left over must not look like shapes.
      words.fill(0, to, copiedTo);
    }
    list.count = to / ITEM_WORDS;
    this.clip(poser, clipping, clipped, list);
  }

  /** Gives an item its picture and any shape. The id of a plain picture that needs nothing more goes into `ids`. */
  private finishItem(
    poser: Poser,
    at: number,
    name: number,
    choice: LayerChoice,
    ids: Int32Array,
    list: DrawList,
    item: number,
  ): void {
    const { words, floats } = poser.arena.space;
    const { index, layout } = poser.table;
    const attachment = poser.binding.shown[name] as AttachmentTable;
    const details = at + poser.toDetails;
    const isPlain = words[at + PICTURE_WORD] >= 0;
    const own = isPlain
      ? attachment.pictureOf(-1, layout.setup[layout.slots + 2 * index.names[name].slot + 1] | 0)
      : attachment.pictureOf(words[details + DETAIL_FRAME], words[details + DETAIL_BLEND]);
    const id = list.pictures.idOf(choice.recoloring?.variantOf(own) ?? own);
    list.words[item * ITEM_WORDS + PICTURE_WORD] = id;
    if (attachment.mesh !== undefined) {
      const start = words[details + DETAIL_VERTICES] >> 2;
      setMesh(
        list,
        item,
        attachment.mesh,
        attachment.posed.of(floats, start, start + 2 * attachment.vertexCount),
        0,
      );
    } else if (attachment.regions.length > 1) {
      fitToFirst(list.floats, item * ITEM_WORDS, own, attachment.regions[0]);
    } else if (isPlain) {
      ids[name] = id;
    }
    const dark = isPlain || this.isSolid ? 0 : multiplyTints(words[details + DETAIL_DARK], choice.tint);
    if (dark !== 0) {
      setDark(list, item, dark);
    }
  }

  private clip(poser: Poser, at: number, first: number, list: DrawList): void {
    if (at >= 0 && first < list.count) {
      const { words, floats } = poser.arena.space;
      const details = at + poser.toDetails;
      const start = words[details + DETAIL_VERTICES] >> 2;
      const { vertexCount } = poser.binding.shown[words[details + DETAIL_NAME]] as AttachmentTable;
      maskItems(
        list,
        first,
        readMatrix(floats, at, this.matrix),
        floats.subarray(start, start + 2 * vertexCount),
      );
    }
  }

  private drawNested(outer: Poser, at: number, name: number, choice: LayerChoice, list: DrawList): void {
    const { words, floats } = outer.arena.space;
    const color = words[at + COLOR_WORD];
    const spec = outer.binding.shown[name]?.spec as NestedAttachmentSpec;
    const poser = this.nested.pose(outer, outer.table.index.names[name].slot, spec);
    const count = poser.listItems(readMatrix(floats, at, this.matrix), color, (color >>> 24) / 255, false);
    this.hasNested = true;
    this.draw(poser, count, undefined, choice, list);
  }
}

/** Replaces the names of copied items with ids, up to the first that needs more. Returns where that is. */
function fillIds(words: Int32Array, start: number, end: number, ids: Int32Array): number {
  let at = start;
  for (; at < end; at += ITEM_WORDS) {
    const name = words[at + PICTURE_WORD];
    const id = name < 0 ? -1 : ids[name];
    if (id < 0) break;
    words[at + PICTURE_WORD] = id;
  }
  return at;
}

/** For each of a binding's names, the id in a table of its usual picture, or -1. All slots of a player have one recolouring. */
function idsOf(binding: Binding, { recoloring }: LayerChoice, { key }: PictureTable): Int32Array {
  let ids = binding.ids.get(recoloring ?? binding);
  if (ids?.tableKey !== key) {
    ids = { tableKey: key, byName: (ids?.byName ?? new Int32Array(binding.shown.length)).fill(-1) };
    binding.ids.set(recoloring ?? binding, ids);
  }
  return ids.byName;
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
