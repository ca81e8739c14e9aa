import { onDemand } from "../base/on-demand.js";
import { type Damage, LazyDamage } from "../draw/damage.js";
import { Differ } from "../draw/differ.js";
import type { Box } from "../draw/dirty-rects.js";
import type { DrawList } from "../draw/draw-list.js";
import type { Renderer } from "../draw/renderer.js";
import { Clock } from "../playback/clock.js";
import { type Playhead, ROW_LENGTH } from "../playback/playhead.js";
import { CULLED, MOVED } from "../playback/rows.js";
import { Composer } from "./composer.js";
import { DataInUse } from "./data-in-use.js";
import { DrawOrder } from "./draw-order.js";
import { Evaluator } from "./evaluator.js";
import { retimeClocks, retimePair, retimeSprite } from "./retiming.js";
import type { SceneryChooser } from "./scenery/chooser.js";
import { Space } from "./space.js";
import { Spaces } from "./spaces.js";
import type { Springs } from "./springs.js";
import { type Sprite, Z } from "./sprite.js";
import type { StepAlarm } from "./step-alarm.js";

const NO_SPRINGS: readonly Springs[] = [];
/** A stage with fewer sprites has too little to gain from scenery to fetch its code. */
const FEWEST_FOR_SCENERY = 512;
const sceneryCode = /* @__PURE__ */ onDemand(() => import("./scenery/chooser.js"));

/** Hears at once of each sprite that comes, goes, is moved, is given a command, or gets another rate of time. */
export interface SceneObserver {
  /** For a group's node, this stands for all that the group holds. */
  noteRow(row: number, isMove: boolean): void;
  /** A sprite is about to be given this schedule by `play`. */
  notePlay(sprite: Playhead, schedule: Playhead["schedule"]): void;
  /** The clock still has the time of the update before. */
  beginUpdate(): void;
  /** The clock has its first time, or has gone back. */
  jump(): void;
}

/** Sprites on one clock, and their picture. A stage has one, and so has a player that stands alone. */
export class Scene<Member extends Sprite> extends Clock<Member> {
  /** What is on it directly, and not in a group. */
  readonly root = new Space<Member>(undefined, () => this.retimeAll());
  readonly spaces: Spaces;
  readonly data = new DataInUse();
  observer: SceneObserver | undefined = undefined;
  /** Listeners that wait for the code of an observer, oldest first. Each tries to connect, and returns whether it has. */
  waiting: (() => boolean)[] = [];
  /** Made for the first player that follows a mover. */
  steps: StepAlarm | undefined = undefined;
  /** Those of its players that have any. */
  springs: Set<Springs> | undefined = undefined;
  /** Of the latest update. */
  damage: LazyDamage | undefined = undefined;
  /** Counts the times that it has let go of pictures, for a host that keeps a table of its own. */
  renewals = 0;
  private madeComposer: Composer | undefined = undefined;
  private madeDiffer: Differ | undefined = undefined;
  private madeEvaluator: Evaluator | undefined = undefined;
  /** The picture of the latest update. */
  private updated: DrawList | undefined = undefined;
  private readonly orderNeeds = { hasDepth: false, hasTree: false, sortChanges: 0 };
  /** The row that was last given a new place since the latest draw list, or -1. */
  private lastMoved = -1;
  private damagesAll = false;

  /** Damage is clipped to `area`. `isStage` is false for the scene of a player that stands alone. */
  constructor(
    private area: Box,
    readonly isStage: boolean,
  ) {
    super();
    this.spaces = new Spaces(this.root, area);
  }

  get composer(): Composer {
    this.madeComposer ??= new Composer(this.rows, this.spaces, this.orderNeeds);
    return this.madeComposer;
  }

  get scenery(): SceneryChooser | undefined {
    return this.madeComposer?.culler.scenery;
  }

  get differ(): Differ {
    this.madeDiffer ??= new Differ();
    return this.madeDiffer;
  }

  get evaluator(): Evaluator {
    this.madeEvaluator ??= new Evaluator();
    return this.madeEvaluator;
  }

  /** Its players, bottom first, whether or not they are in view. */
  get inDrawOrder(): Member[] {
    const { rows } = this;
    const order = new DrawOrder(this.orderNeeds);
    const all = new Int32Array(rows.members.length);
    let count = 0;
    for (let row = 0; row < rows.length; row++) {
      if (rows.members[row] !== undefined) {
        all[count++] = row;
      }
    }
    this.catchUp();
    order.choose(rows, all, count, this.root);
    order.sort(rows.numbers, all);
    const members = Array.from(order.rows.subarray(0, count), (row) => rows.members[row] as Member);
    return members.filter(({ extras }) => extras?.contents === undefined && !extras?.isLayer);
  }

  override add(member: Member): void {
    const { extras } = member;
    super.add(member);
    this.noteOrder();
    this.orderNeeds.hasDepth ||= member.numbers[member.row * ROW_LENGTH + Z] !== 0;
    this.orderNeeds.hasTree ||= (extras?.attachments ?? extras?.contents) !== undefined;
    if (extras?.contents !== undefined) {
      this.spaces.add(extras.contents);
    }
    if (member.space?.node !== undefined && this.rows.marks[member.space.node.row] & CULLED) {
      this.touch(member.space.node.row);
    }
    this.data.countUser(member.schedule.firstClip.animation.document, 1);
    member.takeUpEdits();
  }

  override remove(member: Member): void {
    const { extras } = member;
    this.observer?.noteRow(member.row, false);
    this.scenery?.set.drop(member.row);
    extras?.springs?.leave();
    super.remove(member);
    this.noteOrder();
    if (extras?.clocks !== undefined) {
      this.setAlarm(extras.clocks, Infinity);
    }
    if (extras?.contents !== undefined) {
      this.spaces.shown.delete(extras.contents);
    }
    this.data.countUser(member.schedule.firstClip.animation.document, -1);
  }

  override touch(row: number): void {
    super.touch(row);
    this.observer?.noteRow(row, false);
  }

  notePlay(sprite: Playhead, schedule: Playhead["schedule"]): void {
    this.observer?.notePlay(sprite, schedule);
  }

  /** Notes that a sprite's `x` or `y` has changed. */
  noteMove(row: number): void {
    // A new `y` mostly follows a new `x`.
    if (row !== this.lastMoved) {
      this.rows.marks[row] |= MOVED;
      this.lastMoved = row;
    }
    this.observer?.noteRow(row, true);
  }

  /** Notes that the place or the look of the group with this node has changed. */
  noteGroup(row: number): void {
    this.spaces.isStale = true;
    this.touch(row);
  }

  /** Notes that a sprite's `z` has changed. */
  noteDepth(row: number): void {
    this.scenery?.set.drop(row);
    this.orderNeeds.hasDepth = true;
    this.noteOrder();
  }

  /** Notes that the `sortsByY` of a space has changed. */
  noteSorting(): void {
    this.orderNeeds.sortChanges++;
    this.noteOrder();
  }

  /** Notes that sprites may have to be drawn in another order. */
  private noteOrder(): void {
    this.changed = true;
    if (this.madeComposer !== undefined) {
      this.madeComposer.isOrderStale = true;
    }
  }

  /** Makes the next update damage all of `area`. */
  reset(area: Box): void {
    this.area = area;
    this.damagesAll = true;
    this.spaces.area = area;
    this.spaces.isStale = true;
  }

  /** Culls nothing that a renderer shows beyond the stage's own edges. */
  widen({ left, top, right, bottom }: Box): void {
    const { spaces } = this;
    spaces.area = {
      left: Math.min(left, spaces.area.left),
      top: Math.min(top, spaces.area.top),
      right: Math.max(right, spaces.area.right),
      bottom: Math.max(bottom, spaces.area.bottom),
    };
    spaces.isStale = true;
  }

  override advance(time: number): unknown[] {
    const failures = super.advance(time);
    for (const springs of this.springs ?? NO_SPRINGS) springs.endUpdate();
    return failures;
  }

  update(time: number): Damage {
    this.updated ??= this.composer.list.hold();
    // Composing last takes in what the listeners change, too.
    const failures = this.advance(time);
    this.damage?.expire();
    const before = this.updated;
    this.composer.forgetTime();
    this.updated = this.compose().hold();
    this.damage = new LazyDamage(this.damagesAll ? undefined : before, this.updated, this.area, this);
    this.damagesAll = false;
    before.release();
    this.composer.emptySpareLists();
    if (failures.length > 0) {
      throw failures[0];
    }
    return this.damage;
  }

  /** The draw list for the clock's time, with every change made so far. */
  picture(): DrawList {
    return this.compose().whole();
  }

  /** The same, but with scenery left to a renderer that can animate it. */
  pictureFor(renderer: Renderer): DrawList {
    const code = this.rows.count >= FEWEST_FOR_SCENERY && renderer.takesScenery?.() && sceneryCode();
    if (!code) {
      return this.picture();
    }
    this.composer.culler.scenery ??= new code.SceneryChooser(this);
    this.scenery?.step();
    return this.compose();
  }

  /** The same, with no items for whatever is scenery. */
  compose(): DrawList {
    const { composer } = this;
    this.updated ??= composer.list.hold();
    this.catchUp();
    const hasNewViews = this.spaces.update(this.now);
    const hasMoves = this.lastMoved >= 0;
    if (this.scenery?.prepare() || hasNewViews || this.changed || hasMoves || composer.isDue(this.now)) {
      const { changed } = this;
      this.changed = false;
      this.lastMoved = -1;
      composer.compose(hasMoves, changed);
    }
    return composer.list;
  }

  connectWaiting(): void {
    while (this.waiting.length > 0 && this.waiting[0]()) {
      this.waiting.shift();
    }
  }

  override takeUpEdits(): void {
    this.connectWaiting();
    const isEdited = this.data.takeEdits();
    for (let row = 0; isEdited && row < this.rows.length; row++) {
      this.rows.members[row]?.takeUpEdits();
    }
  }

  protected override join(member: Member): void {
    retimeClocks(member);
    member.extras?.overrides?.flash?.join(this.now);
    member.extras?.springs?.join();
  }

  protected override jump(): void {
    retimePair(this.root.clocks, this, 1);
    this.spaces.camera?.jump();
    this.observer?.jump();
    for (const springs of this.springs ?? NO_SPRINGS) springs.jump();
  }

  /** Parents have lower rows than their children, so each clock is retimed before those below it. */
  private retimeAll(): void {
    if (!retimePair(this.root.clocks, this, 1)) {
      return;
    }
    for (const member of this.rows.members) {
      if (member !== undefined) {
        retimeSprite(member);
      }
    }
  }

  protected override beforeUpdate(): void {
    this.observer?.beginUpdate();
    for (const springs of this.springs ?? NO_SPRINGS) springs.beginUpdate();
    if (this.data.sweep()) {
      this.renewals++;
      this.changed = true;
      this.madeEvaluator = undefined;
      this.madeComposer?.renewPictures();
    }
  }
}
