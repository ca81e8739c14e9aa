import { Matrix } from "../../base/matrix.js";
import { DrawList, type Scenery } from "../../draw/draw-list.js";
import {
  RUN,
  RUN_END,
  RUN_ITEMS,
  RUN_PART,
  RUN_START,
  type SceneryPart,
  type SceneryTable,
} from "../../draw/scenery.js";
import { Pose } from "../../pose/place-layers.js";
import type { MotionTable } from "./motion-table.js";
import type { RecordTable } from "./record-table.js";
import type { SpaceOrder } from "./space-order.js";

/** Items that are checked at a time for a need of mipmaps, or for damage. */
const SAMPLED_ITEMS = 32;
/** Its multiples are evenly spread from 0 to 1, however few are taken. */
const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;

/** A space as it is at one moment. */
export class Part implements SceneryPart {
  readonly order: Float32Array;
  readonly toScreen = new Matrix();
  readonly alpha: number;
  readonly isPlain: boolean;
  /** On the space's clock. */
  readonly now: number;
  readonly time: number;
  readonly middleX: number;
  readonly middleY: number;

  constructor(
    readonly source: SpaceOrder,
    now: number,
  ) {
    const { toScreen, alpha, isPlain, clock, left, top, right, bottom } = source.space;
    this.order = source.shown;
    this.toScreen.copy(toScreen);
    this.alpha = alpha;
    this.isPlain = isPlain;
    this.now = clock.at(now);
    this.time = this.now - source.epoch;
    this.middleX = Math.fround(Math.round((left + right) / 2));
    this.middleY = Math.fround(Math.round((top + bottom) / 2));
  }
}

/** What a snapshot takes from the scenery that it is of. */
interface Source {
  readonly recordTable: RecordTable;
  readonly motionTable: MotionTable;
  /** Counts the sprites that have come or gone. */
  readonly changes: number;
  /** Hears that the CPU had to work out all items. */
  noteMerge(): void;
}

/** The scenery of one draw list, whose items the CPU can work out for as long as that is held. */
export class Snapshot implements Scenery {
  readonly records: SceneryTable;
  readonly motions: SceneryTable;
  readonly pictureIds: readonly number[];
  private readonly recordTable: RecordTable;
  private readonly motionTable: MotionTable;
  /** Records from this address on came later. */
  private readonly recordsEnd: number;
  private readonly changes: number;
  private readonly pose = new Pose();
  private merged: DrawList | undefined = undefined;

  constructor(
    private readonly source: Source,
    readonly parts: readonly Part[],
    readonly runs: Int32Array,
    readonly snaps: boolean,
  ) {
    this.recordTable = source.recordTable;
    this.motionTable = source.motionTable;
    this.changes = source.changes;
    this.records = this.recordTable.texels;
    this.recordsEnd = this.records.count;
    this.motions = this.motionTable.texels;
    this.pictureIds = this.motionTable.pictureIds;
    this.pose.snaps = snaps;
  }

  /** Adds the item of a record to a list, unless that is clear. */
  place(record: number, { toScreen, alpha, isPlain, now }: Part, list: DrawList): void {
    const { pose } = this;
    pose.hasParent = !isPlain;
    pose.parent = toScreen;
    pose.parentAlpha = alpha;
    this.recordTable.place(record, now, this.motionTable, pose, list);
  }

  /** It is -1 for a record that has left, once its motion has been let go. */
  pictureIdOf(record: number): number {
    const motion = this.recordTable.motionOf(record, this.motionTable);
    return motion === undefined ? -1 : this.motions.floats[4 * motion.firstPicture];
  }

  sample(turn: number): DrawList {
    const list = new DrawList(this.motionTable.pictures);
    for (const [record, part] of this.choose(turn)) {
      this.place(record, part, list);
    }
    return list;
  }

  mergeWith(list: DrawList): DrawList {
    if (this.merged === undefined) {
      const { runs, parts } = this;
      const merged = new DrawList(list.pictures);
      merged.reserve(parts.reduce((sum, { order }) => sum + order.length, list.count));
      merged.layout = list.layout;
      let items = 0;
      for (let at = 0; at < runs.length; at += RUN) {
        const part = parts[runs[at + RUN_PART]];
        merged.append(list, items, runs[at + RUN_ITEMS] - items);
        items = runs[at + RUN_ITEMS];
        for (let place = runs[at + RUN_START]; place < runs[at + RUN_END]; place++) {
          this.place(part.order[place], part, merged);
        }
      }
      merged.append(list, items);
      this.merged = merged;
      this.source.noteMerge();
    }
    return this.merged;
  }

  showsDamage(
    before: DrawList,
    after: DrawList,
    differ: (first: DrawList, second: DrawList) => boolean,
  ): boolean {
    const earlier = before.scenery as Snapshot | undefined;
    if (earlier?.recordTable !== this.recordTable) {
      return false;
    }
    const [first, second] = [new DrawList(after.pictures), new DrawList(after.pictures)];
    for (const [record, part] of this.choose(0)) {
      const earlierPart = earlier.parts.find(({ source }) => source === part.source);
      if (earlierPart !== undefined && record < earlier.recordsEnd) {
        earlier.place(record, earlierPart, first);
        this.place(record, part, second);
      }
    }
    // A sprite that becomes scenery leaves the list, although it looks the same.
    return differ(first, second) || (earlier.changes === this.changes && differ(before, after));
  }

  /** Some records from all over the runs. */
  private choose(turn: number): [record: number, part: Part][] {
    const { runs, parts } = this;
    return Array.from({ length: SAMPLED_ITEMS }, (_, index) => {
      const where = ((((turn * SAMPLED_ITEMS + index) * GOLDEN_RATIO) % 1) * runs.length) / RUN;
      const at = Math.floor(where) * RUN;
      const part = parts[runs[at + RUN_PART]];
      const into = Math.floor((where % 1) * (runs[at + RUN_END] - runs[at + RUN_START]));
      return [part.order[runs[at + RUN_START] + into], part];
    });
  }
}
