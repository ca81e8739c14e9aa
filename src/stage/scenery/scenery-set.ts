import type { DrawList } from "../../draw/draw-list.js";
import { PictureTable } from "../../draw/picture-table.js";
import { LATEST_TIME } from "../../draw/scenery.js";
import { ROW_LENGTH } from "../../playback/playhead.js";
import type { Rows } from "../../playback/rows.js";
import { X, Y } from "../../pose/place-layers.js";
import type { DrawOrder } from "../draw-order.js";
import { Reach } from "../reach.js";
import type { Records } from "../records.js";
import type { Space } from "../space.js";
import type { Spaces } from "../spaces.js";
import { type Sprite, Z } from "../sprite.js";
import { Interleaver } from "./interleaver.js";
import { MotionTable } from "./motion-table.js";
import { type PickSearch, pickScenery } from "./pick-scenery.js";
import { RecordTable } from "./record-table.js";
import { Part, Snapshot } from "./snapshot.js";
import { type Entry, SpaceOrder } from "./space-order.js";
import { SteadyState } from "./steady-state.js";
import type { Survey } from "./survey.js";

/** Records of sprites that have left, beyond as many as are in use, that are put up with. */
const SPARE_RECORDS = 1024;

/** A sprite that is scenery, with what its records were made from. */
interface Member extends Pick<SteadyState, "clip" | "choices"> {
  readonly sprite: Sprite;
  readonly order: SpaceOrder;
  /** The address of its first record, and how many it has. */
  readonly record: number;
  readonly count: number;
}

/** What scenery needs of its scene. */
export interface SceneryHost {
  readonly rows: Rows<Sprite>;
  readonly spaces: Spaces;
  /** Counts the times that it has let go of pictures. */
  readonly renewals: number;
  touch(row: number): void;
}

/**
 * The sprites of a scene that are scenery. The composer counts them as culled, and asks `keeps` when one gets a command.
 * One that leaves only leaves a gap, so the set is replaced once it `isWorn`.
 */
export class ScenerySet {
  readonly recordTable = new RecordTable();
  motionTable = new MotionTable(new PictureTable());
  readonly orders = new Map<Space<Sprite>, SpaceOrder>();
  changes = 0;
  /** How many of its lists the CPU has had to complete. */
  merges = 0;
  private liveRecords = 0;
  /** Set when the orders no longer agree with the latest snapshot. */
  private isStale = false;
  private latest: Snapshot | undefined = undefined;
  /** By the number of a record. */
  private readonly owners: (Member | undefined)[] = [];
  private byRow: (Member | undefined)[] = [];
  /** The marks of the rows that `byRow` is for. */
  private marks: Uint8Array | undefined = undefined;
  private state = new SteadyState();
  private readonly reach = new Reach();
  private readonly interleaver: Interleaver;

  constructor(
    private readonly scene: SceneryHost,
    private readonly survey: Survey,
  ) {
    this.interleaver = new Interleaver(scene.rows, this.orders);
  }

  /** Whether most of its records are out of use, or its time has grown too large for the shader. */
  get isWorn(): boolean {
    const { count } = this.recordTable;
    const spare = this.liveRecords === 0 ? 0 : SPARE_RECORDS;
    let isWorn = count > 2 * this.liveRecords + spare;
    for (const { space, epoch } of this.orders.values()) {
      isWorn ||= Math.abs(space.clock.at(this.scene.spaces.now) - epoch) > LATEST_TIME;
    }
    return isWorn;
  }

  /** Whether a sprite could be scenery as it is now. */
  suits(sprite: Sprite): boolean {
    return sprite.clock === (this.scene as unknown) && this.state.read(sprite);
  }

  /** Takes those that it can of some sprites in one space. */
  add(space: Space<Sprite>, sprites: readonly Sprite[]): void {
    const { recordTable, motionTable, state, scene } = this;
    this.followRows();
    const hasTracks = (record: number): boolean =>
      recordTable.motionOf(record, this.motionTable).tracks.length > 0;
    const order =
      this.orders.get(space) ?? new SpaceOrder(space, space.clock.at(scene.spaces.now), hasTracks);
    const entries: Entry[] = [];
    for (const sprite of sprites) {
      const { row, numbers } = sprite;
      const isFree = sprite.space === space && this.suits(sprite) && this.byRow[row] === undefined;
      let record = recordTable.texels.count;
      const count = isFree ? recordTable.add(sprite, state, order.epoch, motionTable) : 0;
      if (count > 0) {
        const member = { sprite, order, record, count, clip: state.clip, choices: state.choices };
        const radius = this.reach.of(sprite);
        const at = row * ROW_LENGTH;
        for (let index = 0; index < count; index++, record = recordTable.next(record, motionTable)) {
          entries.push([numbers[at + Z], numbers[at + Y], row, numbers[at + X], radius, record]);
          this.owners.push(member);
        }
        this.byRow[row] = member;
        this.survey.noteTaken(row);
        scene.touch(row);
      }
    }
    if (entries.length > 0) {
      this.liveRecords += entries.length;
      this.changes++;
      this.orders.set(space, order);
      order.add(entries);
    }
  }

  /** Whether a row is scenery. One whose records no longer hold leaves. */
  keeps(row: number): boolean {
    const { state } = this;
    this.followRows();
    const member = this.byRow[row];
    if (member === undefined) {
      return false;
    }
    const { sprite } = member;
    const isSame =
      state.read(sprite) &&
      state.clip === member.clip &&
      state.choices === member.choices &&
      this.recordTable.matches(member.record, sprite, state);
    if (!isSame) {
      this.remove(member);
    }
    return isSame;
  }

  /** Gives a row back to the composer, if it is scenery. */
  drop(row: number): void {
    this.followRows();
    const member = this.byRow[row];
    if (member !== undefined) {
      this.remove(member);
      this.scene.touch(row);
    }
  }

  /** Gives all sprites back to the composer, and returns them. It is then of no further use. */
  release(): Sprite[] {
    this.followRows();
    const sprites = this.byRow.flatMap((member) => member?.sprite ?? []);
    for (const { row } of sprites) {
      this.survey.noteLeft(row);
      this.scene.touch(row);
    }
    return sprites;
  }

  /** Whether time alone may have changed its picture. */
  isDue(now: number): boolean {
    const hasMoved = (part: Part): boolean =>
      part.source.moves && part.source.space.clock.at(now) !== part.now;
    return this.latest !== undefined && (this.isStale || this.latest.parts.some(hasMoved));
  }

  /** The scenery for a list that has just been composed, of the rows in `drawn`. Undefined if none is in view. */
  snapshot(list: DrawList, drawn: DrawOrder, records: Records): Snapshot | undefined {
    const { root, now, snaps } = this.scene.spaces;
    this.followRows();
    if (this.motionTable.pictures !== list.pictures) {
      this.motionTable = this.motionTable.renewed(list.pictures);
    }
    const runs = this.orders.size > 0 ? this.interleaver.findRuns(drawn, records, root) : undefined;
    const parts = runs?.length ? this.interleaver.parts.map((order) => new Part(order, now)) : undefined;
    this.isStale = false;
    this.latest = runs && parts && new Snapshot(this, parts, runs, snaps);
    return this.latest;
  }

  /** The topmost sprite of the latest snapshot that is hit, of those above so many of its list's items. */
  pick(items: number, search: PickSearch): Sprite | undefined {
    const ownerOf = (record: number): Member => this.owners[this.recordTable.numberOf(record)] as Member;
    return this.latest && pickScenery(this.latest, items, search, ownerOf);
  }

  /** Empties its scratch objects, which hold the data of the sprites that they were last used for. */
  forgetLastRead(): void {
    this.state = new SteadyState();
    this.recordTable.forgetLastRead();
  }

  noteMerge(): void {
    this.merges++;
  }

  /** Takes up the rows as they are now. They are replaced as a stage grows, and renumbered as it shrinks. */
  followRows(): void {
    const { rows } = this.scene;
    if (this.marks === rows.marks) {
      return;
    }
    this.marks = rows.marks;
    this.isStale = true;
    this.byRow = new Array(rows.members.length).fill(undefined);
    this.survey.restart();
    for (const order of this.orders.values()) {
      order.renumber((record) => {
        const member = this.owners[this.recordTable.numberOf(record)] as Member;
        this.byRow[member.sprite.row] = member;
        this.survey.noteTaken(member.sprite.row);
        return member.sprite.row;
      });
    }
  }

  private remove({ sprite: { row }, order, record: first, count }: Member): void {
    const { recordTable, motionTable } = this;
    order.z = recordTable.column(first, Z);
    order.y = recordTable.column(first, Y);
    order.row = row;
    order.remove(count);
    if (order.liveCount === 0) {
      this.orders.delete(order.space);
    }
    for (
      let index = 0, record = first;
      index < count;
      index++, record = recordTable.next(record, motionTable)
    ) {
      this.owners[recordTable.numberOf(record)] = undefined;
      recordTable.motionOf(record, motionTable).users--;
    }
    this.byRow[row] = undefined;
    this.liveRecords -= count;
    this.changes++;
    this.survey.noteLeft(row);
  }
}
