import type { Matrix } from "../base/matrix.js";
import { ITEM_WORDS } from "../draw/draw-list.js";
import { endOf } from "../model/timed-layer.js";
import type { TimelineSpec } from "../model/timeline-spec.js";
import { EPSILON } from "../time/cursor.js";
import { Arena } from "./arena.js";
import { Binding } from "./tables/binding.js";
import { type SkeletonTable, WORLD_FLOATS } from "./tables/skeleton-table.js";

let sharedArena: Arena | undefined;

/** The time within a timeline's pass, for a clip's time. A clip that has reached its `length` stays at the end of its pass. */
export function timeInPass(timeline: TimelineSpec, time: number, length = Infinity): number {
  const { duration } = timeline;
  const end = endOf(timeline);
  if (time + EPSILON >= end || (time < 0 && end < Infinity)) {
    return time < 0 ? 0 : duration;
  }
  const passes = Math.floor((time + (time + EPSILON >= length ? -EPSILON : EPSILON)) / duration);
  return Math.max(time - passes * duration, 0);
}

/** Runs the kernel for one skeleton, whose latest pose it holds. */
export class Poser {
  readonly arena: Arena;
  /** That of the skins that the data wears. */
  readonly ownBinding: Binding;
  /** These are of the latest pose. */
  binding: Binding;
  address = 0;
  /** The timeline that leads, and its clip's time, which nested skeletons go by. */
  timeline: TimelineSpec | undefined = undefined;
  time = 0;
  /** The layers and the slots that `Overrides` chooses for. */
  readonly slots: { readonly layers: readonly { name: string }[]; readonly areSlots: true };

  constructor(readonly table: SkeletonTable) {
    sharedArena ??= new Arena();
    this.arena = sharedArena;
    this.ownBinding = this.binding = new Binding(table, table.index.spec.wears ?? []);
    this.slots = { layers: table.index.slots, areSlots: true };
  }

  /** Starts a pose from the set-up pose, with one timeline applied. `time` and `length` are its clip's. */
  begin(binding: Binding, timeline: TimelineSpec | undefined, time: number, length: number): void {
    const { arena, table } = this;
    const clip = timeline === undefined ? 0 : arena.addressOf(table.clip(timeline));
    const bound = arena.addressOf(binding.block);
    this.address = arena.addressOf(table.block);
    this.binding = binding;
    this.timeline = timeline;
    this.time = time;
    arena.space.kernel.begin(
      this.address,
      bound,
      clip,
      timeline === undefined ? 0 : timeInPass(timeline, time, length),
    );
  }

  /** Sets a matrix from a bone to clip space. */
  readBone(bone: number, matrix: Matrix): Matrix {
    const at = ((this.address + this.table.worlds) >> 2) + bone * WORLD_FLOATS;
    return readMatrix(this.arena.space.floats, at, matrix);
  }

  /** The index in the arena's words of the first item that `listItems` left. */
  get firstItem(): number {
    return (this.address + this.table.items) >> 2;
  }

  /** The words from an item to its details. */
  get toDetails(): number {
    return 2 * ITEM_WORDS * this.table.index.slots.length;
  }

  /** Returns how many. A query also lists boxes and clear pictures. */
  listItems({ a, b, c, d, e, f }: Matrix, tint: number, alpha: number, isQuery: boolean): number {
    return this.arena.space.kernel.listItems(this.address, a, b, c, d, e, f, tint, alpha, Number(isQuery));
  }
}

// The words of the kernel's `Details`. Its items are laid out like those of a draw list.
export const DETAIL_NAME = 0;
export const DETAIL_DARK = 1;
export const DETAIL_VERTICES = 2;
export const DETAIL_FRAME = 3;
export const DETAIL_BLEND = 4;

export function readMatrix(floats: Float32Array, at: number, matrix: Matrix): Matrix {
  matrix.a = floats[at];
  matrix.b = floats[at + 1];
  matrix.c = floats[at + 2];
  matrix.d = floats[at + 3];
  matrix.e = floats[at + 4];
  matrix.f = floats[at + 5];
  return matrix;
}
