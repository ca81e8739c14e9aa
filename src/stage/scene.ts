import { type Advancing, Ticker } from "../time/ticker.js";
import { type Damage, LazyDamage } from "./damage.js";
import { Differ } from "./drawing/differ.js";
import type { Box } from "./drawing/dirty-rects.js";
import { DrawList } from "./drawing/draw-list.js";
import { Pose } from "./pose.js";
import { Roster, type Sortable } from "./roster.js";

/** What a scene needs of a player. */
export interface SceneMember<Self> extends Sortable<Self>, Advancing {
  /** Adds its layers to the list, and returns how many it had in the previous one, where they began at `start`. */
  recompose(list: DrawList, pose: Pose, previous: DrawList | undefined, start: number): number;
}

/** One for the latest update, one for the update before, and one for a change in between. */
const KEPT_LISTS = 3;

/** Players on one clock, and their picture. A stage has one, and so has a player that stands alone. */
export class Scene<Member extends SceneMember<Member>> extends Ticker {
  readonly cursor = new Pose();
  readonly roster = new Roster<Member>();

  private current = new DrawList().hold();
  private lists = [this.current];
  /** The picture of the latest update. Undefined if the next one is to damage everything. */
  private updated: DrawList | undefined;
  /** Of the latest update. */
  damage: LazyDamage | undefined;
  /** The roster's revision when `current` was composed. */
  private composedOrder = -1;
  private madeDiffer: Differ | undefined;

  /** Damage is clipped to `area`. `isStage` is false for the scene of a player that stands alone. */
  constructor(
    private area: Box,
    readonly isStage: boolean,
  ) {
    super();
    this.updated = this.current.hold();
  }

  get differ(): Differ {
    this.madeDiffer ??= new Differ();
    return this.madeDiffer;
  }

  /** Makes the next update damage all of `area`. */
  reset(area: Box): void {
    this.area = area;
    this.updated?.release();
    this.updated = undefined;
  }

  update(time: number): Damage {
    // Composing last takes in what the listeners change, too.
    const failures = this.advanceAll(time, this.roster.members);
    this.damage?.expire();
    const before = this.updated;
    this.updated = this.picture().hold();
    this.damage = new LazyDamage(before, this.updated, this.area, this);
    before?.release();
    if (failures.length > 0) {
      throw failures[0];
    }
    return this.damage;
  }

  /** The draw list for the latest update's time, with every change made since. */
  picture(): DrawList {
    if (this.changed) {
      this.changed = false;
      const previous = this.current;
      this.current = this.freeList().hold();
      this.compose(this.current, previous);
      previous.release();
    }
    return this.current;
  }

  private compose(list: DrawList, previous: DrawList): void {
    const { cursor } = this;
    const members = this.roster.inDrawOrder;
    let layout = this.roster.revision;
    const reusable = layout === this.composedOrder ? previous : undefined;
    let start = 0;
    this.composedOrder = layout;
    list.count = 0;
    list.reserve(members.length);
    for (let index = 0; index < members.length; index++) {
      start += members[index].recompose(list, cursor, reusable, start);
      layout = (Math.imul(layout, 31) + list.count) & 0xfffffff;
    }
    list.layout = layout;
    list.forgetRest();
  }

  /** A list that a renderer never gives back just drops out. */
  private freeList(): DrawList {
    let list = this.lists.find((candidate) => candidate.isFree);
    if (list === undefined) {
      list = new DrawList();
      this.lists = [...this.lists.slice(1 - KEPT_LISTS), list];
    }
    return list;
  }
}
