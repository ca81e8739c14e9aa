import TinyQueue from "tinyqueue";
import { grown } from "../../base/grown.js";
import type { Scene } from "../scene.js";
import type { Sprite } from "../sprite.js";
import {
  AIMED,
  ATTACHED,
  BoxTable,
  DETAIL,
  FOLLOWS,
  PLACE,
  RESTARTED,
  SEARCHED,
  SEARCHED_BEFORE,
} from "./box-table.js";
import * as Tracing from "./box-tracer.js";
import type { Instant } from "./instant.js";
import type { Journal } from "./journal.js";

/** Boxes whose horizons lie at one time. Some may have been given another since. */
interface Expiry {
  readonly time: number;
  readonly slots: number[];
}

/** Beside the reasons for a look: the box is in `due`. */
const DUE = 128;

/** The players of a scene that can show a box of one name, and which of them need a look. */
export class BoxSet {
  readonly table = new BoxTable();
  readonly tracer: Tracing.BoxTracer;
  readonly slots = new Map<Sprite, number>();
  /** The slots that have changed since the latest search for pairs; `marks` is not 0 for them. */
  due = new Int32Array(0);
  dueCount = 0;
  marks = new Uint8Array(0);
  /** No horizon that `expiries` lacks is earlier than this. */
  unlisted = Infinity;
  /** Those of `due` that are still to be worked out. */
  private stale = new Int32Array(0);
  private staleCount = 0;
  private slotOfRow = new Int32Array(0);
  private readonly free: number[] = [];
  /** The horizons up to the look-ahead. */
  private expiries = new TinyQueue<Expiry>([], (first, second) => first.time - second.time);
  private latestExpiry: Expiry | undefined = undefined;

  constructor(
    readonly name: string,
    private readonly scene: Scene<Sprite>,
    private readonly instant: Instant,
  ) {
    this.tracer = new Tracing.BoxTracer(name, this.table, scene, instant);
  }

  /** The next time at which a box must be worked out. */
  get horizon(): number {
    return Math.min(this.unlisted, this.expiries.peek()?.time ?? Infinity);
  }

  /** Takes up the rows that a journal lists. */
  read({ rows: listed, count, marks, isWhole }: Journal): void {
    const { members } = this.scene.rows;
    if (isWhole) {
      this.slotOfRow.fill(-1);
      for (const slot of this.slots.values()) {
        this.releaseIfGone(slot);
      }
    }
    if (this.slotOfRow.length < members.length) {
      this.slotOfRow = grown(this.slotOfRow, members.length, -1);
    }
    const { slotOfRow, table, tracer } = this;
    for (let index = 0; index < count; index++) {
      const row = listed[index];
      const reasons = marks[row] & (2 * Tracing.RESTARTED - 1);
      const slot = reasons & Tracing.TOUCHED ? this.slotFor(row) : slotOfRow[row];
      if (slot < 0) {
        continue;
      }
      // A game moves most of its players in every frame.
      if (
        reasons === Tracing.MOVED &&
        this.marks[slot] === 0 &&
        !(table.traits[slot] & (FOLLOWS | ATTACHED | AIMED))
      ) {
        this.marks[slot] = DUE;
        this.due[this.dueCount++] = slot;
        tracer.readPlace(slot);
        table.refile(slot);
      } else {
        this.mark(slot, reasons);
      }
    }
  }

  /** Goes through all horizons, and takes up those up to the look-ahead. */
  scan(): void {
    const { horizons, sprites } = this.table;
    const { lookAhead } = this.instant;
    let unlisted = Infinity;
    this.expiries.data = [];
    this.expiries.length = 0;
    this.latestExpiry = undefined;
    for (let slot = 0; slot < sprites.length; slot++) {
      const horizon = horizons[slot];
      if (horizon > lookAhead) {
        unlisted = horizon < unlisted ? horizon : unlisted;
      } else if (this.marks[slot] !== 0 || this.tracer.canLookAhead(slot)) {
        this.mark(slot, Tracing.EXPIRED);
      } else {
        this.list(slot);
      }
    }
    this.unlisted = unlisted;
  }

  /** Works out the boxes that were marked, and those whose horizon has come. */
  refresh(): void {
    const { expiries, table, instant } = this;
    const soon = instant.now + instant.slack;
    while ((expiries.peek()?.time ?? Infinity) <= soon) {
      const { slots } = expiries.pop() as Expiry;
      this.latestExpiry = undefined;
      for (let index = 0; index < slots.length; index++) {
        if (table.horizons[slots[index]] <= soon) {
          this.mark(slots[index], Tracing.EXPIRED);
        }
      }
    }
    const { stale, marks, tracer } = this;
    const { horizons, details } = table;
    const { lookAhead } = instant;
    let { unlisted } = this;
    for (let index = 0; index < this.staleCount; index++) {
      const slot = stale[index];
      const reasons = marks[slot] & ~DUE;
      marks[slot] = DUE;
      if (table.sprites[slot] === undefined) {
        continue;
      }
      if (reasons & Tracing.RESTARTED) {
        details[slot * DETAIL + RESTARTED] = ++instant.search;
      }
      tracer.refresh(slot, reasons);
      if (horizons[slot] <= lookAhead) {
        this.list(slot);
      } else if (horizons[slot] < unlisted) {
        unlisted = horizons[slot];
      }
    }
    this.unlisted = unlisted;
    this.staleCount = 0;
  }

  /** Notes that the pairs of all due boxes have been searched for. */
  endSearch(): void {
    const { due, marks } = this;
    const { places } = this.table;
    const { search, firstSearch } = this.instant;
    for (let index = 0; index < this.dueCount; index++) {
      const at = due[index] * PLACE;
      if (places[at + SEARCHED] < firstSearch) {
        places[at + SEARCHED_BEFORE] = places[at + SEARCHED];
      }
      places[at + SEARCHED] = search;
      marks[due[index]] = 0;
    }
    this.dueCount = 0;
  }

  private list(slot: number): void {
    const time = this.table.horizons[slot];
    if (this.latestExpiry?.time === time) {
      this.latestExpiry.slots.push(slot);
    } else {
      this.latestExpiry = { time, slots: [slot] };
      this.expiries.push(this.latestExpiry);
    }
  }

  private mark(slot: number, reasons: number): void {
    const old = this.marks[slot];
    if (old === 0) {
      this.due[this.dueCount++] = slot;
    }
    if ((old & ~DUE) === 0) {
      this.stale[this.staleCount++] = slot;
    }
    this.marks[slot] = old | reasons | DUE;
  }

  /** Gives a row's player a slot, or takes it away, as it can show the box or not. Returns it, or -1. */
  private slotFor(row: number): number {
    const { slotOfRow } = this;
    const sprite = this.scene.rows.members[row];
    let slot = slotOfRow[row];
    if (sprite === undefined) {
      slotOfRow[row] = -1;
      this.releaseIfGone(slot);
      return -1;
    }
    // One that is put back within an instant, as in another group, keeps its slot and with that its contacts.
    slot = slot >= 0 ? slot : (this.slots.get(sprite) ?? -1);
    if (this.tracer.shapes.layers.canShow(sprite)) {
      slot = slot >= 0 ? slot : this.take(sprite);
    } else if (slot >= 0) {
      this.release(slot);
      slot = -1;
    }
    slotOfRow[row] = slot;
    return slot;
  }

  private take(sprite: Sprite): number {
    const { table } = this;
    const slot = this.free.pop() ?? table.sprites.length;
    if (slot === this.marks.length) {
      const capacity = Math.max(2 * slot, 8);
      table.grow(capacity);
      this.marks = grown(this.marks, capacity);
      this.due = grown(this.due, capacity);
      this.stale = grown(this.stale, capacity);
    }
    const search = ++this.instant.search;
    table.sprites[slot] = sprite;
    table.places[slot * PLACE + SEARCHED] = search;
    table.places[slot * PLACE + SEARCHED_BEFORE] = search;
    this.slots.set(sprite, slot);
    return slot;
  }

  private releaseIfGone(slot: number): void {
    const sprite = slot < 0 ? undefined : this.table.sprites[slot];
    if (sprite !== undefined && sprite.clock !== this.scene) {
      this.release(slot);
    }
  }

  private release(slot: number): void {
    const { table } = this;
    this.slots.delete(table.sprites[slot] as Sprite);
    table.sprites[slot] = undefined;
    table.horizons[slot] = Infinity;
    table.grid.remove(slot);
    table.polygons.delete(slot);
    this.tracer.flipped.close(slot);
    this.tracer.aimed.delete(slot);
    this.free.push(slot);
    this.mark(slot, Tracing.EXPIRED);
  }
}
