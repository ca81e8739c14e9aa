import { grown } from "../../base/grown.js";
import { RUN, RUN_END, RUN_ITEMS, RUN_PART, RUN_START } from "../../draw/scenery.js";
import { ROW_LENGTH } from "../../playback/playhead.js";
import { ATTACHED, type Rows } from "../../playback/rows.js";
import { Y } from "../../pose/place-layers.js";
import type { DrawOrder } from "../draw-order.js";
import { COUNT, RECORD, type Records } from "../records.js";
import type { Space } from "../space.js";
import { type Sprite, Z } from "../sprite.js";
import { carrierOf } from "../tree.js";
import type { SpaceOrder } from "./space-order.js";

/** A space that the walk is within, and how far it has come in that space's scenery. */
interface Visit {
  readonly space: Space<Sprite>;
  readonly order: SpaceOrder | undefined;
  readonly part: number;
  place: number;
  gap: number;
}

/** Finds where scenery lies among the other sprites. Its time grows with their count, and hardly with the scenery's. */
export class Interleaver {
  /** Left by `findRuns`: the spaces that the runs' parts stand for. */
  parts: SpaceOrder[] = [];
  private runs = new Int32Array(16 * RUN);
  private end = 0;
  private items = 0;

  constructor(
    private readonly rows: Rows<Sprite>,
    private readonly orders: ReadonlyMap<Space<Sprite>, SpaceOrder>,
  ) {}

  /** The runs for a list whose items are those of the rows in `drawn`. */
  findRuns(drawn: DrawOrder, { words, spaces }: Records, root: Space<Sprite>): Int32Array {
    const { members, marks, numbers } = this.rows;
    const above: Visit[] = [];
    this.parts = [];
    this.end = this.items = 0;
    let visit = this.enter(root);
    for (let index = 0; index < drawn.count; index++) {
      const row = drawn.rows[index];
      const count = words[row * RECORD + COUNT];
      const contents = count === 0 ? members[row]?.extras?.contents : undefined;
      if (count === 0 && contents === undefined) {
        continue;
      }
      while (spaces !== undefined && spaces[row] !== visit.space) {
        this.leave(visit);
        visit = above.pop() as Visit;
      }
      const { order } = visit;
      if (order !== undefined && visit.place < order.shown.length) {
        const carrier = marks[row] & ATTACHED ? carrierOf(members[row] as Sprite).row : row;
        order.z = numbers[carrier * ROW_LENGTH + Z];
        order.y = numbers[carrier * ROW_LENGTH + Y];
        order.row = carrier;
        this.advance(visit, order, order.rank(visit.place, Math.ceil(order.shown.length / drawn.count)));
      }
      this.items += count;
      if (contents !== undefined) {
        above.push(visit);
        visit = this.enter(contents);
      }
    }
    for (const open of [visit, ...above.reverse()]) {
      this.leave(open);
    }
    return this.runs.slice(0, this.end);
  }

  private enter(space: Space<Sprite>): Visit {
    const order = space.left < Infinity ? this.orders.get(space) : undefined;
    order?.update();
    return { space, order, part: order ? this.parts.push(order) - 1 : -1, place: 0, gap: 0 };
  }

  private leave(visit: Visit): void {
    if (visit.order !== undefined) {
      this.advance(visit, visit.order, visit.order.shown.length);
    }
  }

  /** Adds the runs up to a place in the order, which leave out its gaps. */
  private advance(visit: Visit, { gaps }: SpaceOrder, end: number): void {
    for (; visit.gap < gaps.length && gaps[visit.gap] < end; visit.gap++) {
      this.addRun(visit, gaps[visit.gap]);
      visit.place++;
    }
    this.addRun(visit, end);
  }

  private addRun(visit: Visit, end: number): void {
    if (end > visit.place) {
      if (this.end === this.runs.length) {
        this.runs = grown(this.runs, 2 * this.end);
      }
      const { runs, end: at } = this;
      runs[at + RUN_ITEMS] = this.items;
      runs[at + RUN_PART] = visit.part;
      runs[at + RUN_START] = visit.place;
      runs[at + RUN_END] = visit.place = end;
      this.end += RUN;
    }
  }
}
