import { clamp } from "../base/geometry.js";
import { Matrix } from "../base/matrix.js";
import type { Alarm } from "../playback/alarms.js";
import type { ClockPair } from "../playback/clock-pair.js";
import type { LocalClock } from "../playback/local-clock.js";
import {
  BASE,
  entryOf,
  exactPositionAt,
  FROM_PLAY,
  nowOf,
  PAUSED,
  ROW_LENGTH,
  SINCE,
  STOPPED,
  speedOf,
} from "../playback/playhead.js";
import { Evaluator } from "../stage/evaluator.js";
import type { Scene } from "../stage/scene.js";
import type { SavedSprings, Springs } from "../stage/springs.js";
import type { Sprite } from "../stage/sprite.js";
import { EPSILON, ONE_STEP } from "../time/cursor.js";
import { compare, Placer, SpreadMoves } from "./physics-placement.js";
import { ResetKeys } from "./physics-resets.js";
import type { PhysicsTable } from "./physics-table.js";

/** Milliseconds of its clock. Of a longer gap between two updates, only the end is lived through. */
const LONGEST_GAP = 60_000;
/** Milliseconds that are lived through to find the springs at a time that was jumped to. */
const RUN_UP = 10_000;
const PLACEMENT = ["a", "b", "c", "d", "e", "f"] as const;

/** A `Player`, as its springs see it. */
export interface SprungSprite extends Sprite {
  readonly clock: Scene<Sprite> | undefined;
  readonly clocks: ClockPair;
  readonly skin: string | readonly string[] | undefined;
}

/** What the players of one skeleton with springs share. */
export class Physics {
  readonly placer = new Placer();
  /** These three are about the step that is being taken. */
  readonly toWorld = new Matrix();
  readonly last = new Matrix();
  readonly directions = new Matrix();

  constructor(
    readonly table: PhysicsTable,
    readonly pose: (sprite: SprungSprite) => void,
    /** Whether the skins that a sprite wears leave any spring on. */
    readonly isSprung: (sprite: SprungSprite) => boolean,
  ) {}
}

/**
 * The springs of one player. An alarm stops the clock at each step of a grid on the player's inner clock, so updates
 * have no part in the result. What shows goes from one step's offsets to the next's, and so is a step behind.
 */
export class PlayerSprings implements Springs, Alarm {
  private readonly inner: LocalClock;
  private readonly state: Float32Array;
  /** The grid's start on the inner clock, and the number of the latest step. */
  private origin = NaN;
  private count = 0;
  /** How far that step is over, while the player has no time. */
  private share = 0;
  /** The time since the grid's start, from a restore until the next update. */
  private restoredAge = NaN;
  private isSwinging = false;
  private isStepping = false;
  /** Set until the clock has found the springs for a new start. Queries meanwhile find them for what `guess` says. */
  private mustStart = true;
  private guess: readonly unknown[] | undefined = undefined;
  /** From clip space to the world at the latest step. While it `isHeld`, less what that was when its clock stopped. */
  private readonly before = new Matrix();
  private isHeld = false;
  private readonly moves: SpreadMoves;
  private updateStart = NaN;
  private readonly resets: ResetKeys | undefined;

  constructor(
    private readonly sprite: SprungSprite,
    readonly physics: Physics,
  ) {
    const { table } = physics;
    this.inner = sprite.clocks.inner;
    this.state = table.atRest.slice();
    this.moves = new SpreadMoves(sprite);
    this.resets = table.resets.size > 0 ? new ResetKeys(table) : undefined;
  }

  get until(): number {
    const { clock } = this.sprite;
    return this.isSwinging && this.inner.rate > 0 ? (clock?.now ?? NaN) : Infinity;
  }

  get nextStep(): number {
    return this.until === Infinity ? Infinity : this.timeOf(this.count + 1);
  }

  restart(): void {
    this.mustStart = true;
    this.restoredAge = NaN;
    this.guess = undefined;
    this.retime();
  }

  jump(): void {
    if (Number.isNaN(this.restoredAge)) this.restart();
  }

  save(): SavedSprings | undefined {
    const { sprite, physics, before, count, isSwinging } = this;
    if (this.mustStart) {
      return undefined;
    }
    physics.placer.find(sprite, new Evaluator(), physics.toWorld);
    const moved = PLACEMENT.map((field) => before[field] - (this.isHeld ? 0 : physics.toWorld[field]));
    const age = this.inner.at(sprite.clock?.now ?? NaN) - this.origin;
    return {
      state: [...this.state],
      age: Number.isNaN(age) ? (count + this.share) * physics.table.stepLength : age,
      steps: count,
      isSwinging,
      moved: moved.every(Number.isFinite) ? moved : undefined,
    };
  }

  restore(saved: SavedSprings | undefined): void {
    const { sprite, physics, inner } = this;
    if (saved?.state.length !== this.state.length) {
      this.restart();
      return;
    }
    this.state.set(saved.state);
    this.mustStart = false;
    this.isSwinging = saved.isSwinging;
    this.count = saved.steps;
    this.restoredAge = saved.age;
    this.origin = inner.at(sprite.clock?.now ?? NaN) - saved.age;
    this.share = clamp(saved.age / physics.table.stepLength - saved.steps, 0, 1);
    physics.placer.find(sprite, new Evaluator(), physics.toWorld);
    PLACEMENT.forEach((field, index) => {
      this.before[field] = saved.moved?.[index] ?? NaN;
    });
    this.isHeld = true;
    this.hold(inner.rate === 0);
    this.moves.forget();
    this.moves.endUpdate(physics.placer, true);
    this.retime();
  }

  join(): void {
    const { clock } = this.sprite;
    if (clock !== undefined) {
      clock.springs ??= new Set();
      clock.springs.add(this);
    }
    this.moves.forget();
    this.before.a = NaN;
    this.retime();
  }

  leave(): void {
    this.share = this.shareNow();
    this.sprite.clock?.setAlarm(this, Infinity);
    this.sprite.clock?.springs?.delete(this);
  }

  retime(): void {
    const { clock, flags, numbers, row } = this.sprite;
    // The first update goes back to the start of what was played before it.
    const start = this.mustStart && flags & FROM_PLAY ? numbers[row * ROW_LENGTH + SINCE] : NaN;
    clock?.setAlarm(this, start < clock.now ? start : clock.now);
  }

  beginUpdate(): void {
    this.updateStart = this.sprite.clock?.now ?? NaN;
    this.moves.beginUpdate(this.physics.placer);
  }

  endUpdate(): void {
    this.moves.endUpdate(this.physics.placer, this.sprite.clock?.now !== this.updateStart);
  }

  /** Call it before a pose. */
  prepare(): void {
    const { sprite } = this;
    if (this.mustStart && !this.isStepping) {
      const guess = [sprite.schedule, exactPositionAt(sprite, nowOf(sprite)), sprite.skin?.toString()];
      if (guess.some((part, index) => part !== this.guess?.[index])) {
        this.guess = guess;
        this.physics.placer.find(sprite, new Evaluator(), this.physics.toWorld);
        this.runUp();
      }
    }
  }

  /** Call it just before the pose is solved. */
  load(): void {
    const { table, last, directions } = this.physics;
    if (this.isStepping) {
      table.beginStep(this.state, last, directions);
    } else {
      table.show(this.state, this.isSwinging ? this.shareNow() : 1);
    }
  }

  ring(): void {
    const { sprite, physics, inner, moves } = this;
    const clock = sprite.clock as Scene<Sprite>;
    const { now, target } = clock;
    const length = target - this.updateStart;
    const saved = moves.takeBack(length > 0 ? Math.max(target - now, 0) / length : Number(length === 0));
    try {
      physics.placer.find(sprite, clock.evaluator, physics.toWorld, saved);
      this.advance(clock);
    } finally {
      moves.restore(saved);
    }
    const gap = inner.at(target) - inner.at(now);
    const steps = gap > LONGEST_GAP ? Math.floor((gap - RUN_UP) / physics.table.stepLength) : 1;
    const time = this.timeOf(this.count + steps);
    // On a huge time, adding a step changes nothing.
    clock.setAlarm(this, time > now ? time : Infinity);
  }

  /** Takes the step that is due, if any. If several are, it has skipped a gap, and starts from rest. */
  private advance(clock: Scene<Sprite>): void {
    const { before, physics, inner } = this;
    const { toWorld } = physics;
    if (this.mustStart) {
      this.runUp();
      this.mustStart = false;
      this.guess = undefined;
      clock.touch(this.sprite.row);
    }
    this.hold(false);
    const local = inner.at(clock.now);
    if (!Number.isNaN(this.restoredAge)) {
      this.origin = local - this.restoredAge;
      this.restoredAge = NaN;
    }
    const elapsed = local - this.origin + EPSILON + Math.abs(local) * ONE_STEP;
    const due = Math.floor(elapsed / physics.table.stepLength) - this.count;
    // Rounding may put the clock just short of the latest step.
    if (due !== 0 && due !== -1) {
      if (due !== 1) this.state.set(physics.table.atRest);
      this.count += due;
      compare(before, toWorld, physics.last, physics.directions);
      if (this.step() || due !== 1) clock.touch(this.sprite.row);
      before.copy(toWorld);
    } else if (Number.isNaN(before.a)) {
      before.copy(toWorld);
    }
    this.hold(inner.rate === 0);
  }

  private timeOf(step: number): number {
    const { clock } = this.sprite;
    return this.inner.when(this.origin + step * this.physics.table.stepLength, clock?.now ?? NaN);
  }

  private shareNow(): number {
    const { clock } = this.sprite;
    const elapsed = this.inner.at(clock?.now ?? NaN) - this.origin;
    const share = elapsed / this.physics.table.stepLength - this.count;
    return Number.isNaN(share) ? this.share : clamp(share, 0, 1);
  }

  /** Moves that it makes while its clock stands still are not felt. */
  private hold(isHeld: boolean): void {
    if (isHeld !== this.isHeld) {
      this.isHeld = isHeld;
      for (const field of PLACEMENT)
        this.before[field] += isHeld ? -this.physics.toWorld[field] : this.physics.toWorld[field];
    }
  }

  /** Returns whether the picture changes in a way that `until` did not foresee. */
  private step(): boolean {
    const { sprite, state, physics, resets, isSwinging } = this;
    let hasReset = resets?.apply(sprite, this.pace, state) ?? false;
    for (const layer of (resets && sprite.extras?.layers) ?? []) {
      hasReset = resets?.apply(layer, Math.abs(speedOf(layer)), state) || hasReset;
    }
    resets?.endStep();
    if (!physics.isSprung(sprite)) {
      state.set(physics.table.atRest);
      this.isSwinging = false;
      return isSwinging;
    }
    this.isStepping = true;
    try {
      physics.pose(sprite);
    } finally {
      this.isStepping = false;
    }
    this.isSwinging = physics.table.endStep(state);
    return hasReset || this.isSwinging !== isSwinging;
  }

  /** Milliseconds of its clip in one of its inner clock. */
  private get pace(): number {
    return this.sprite.extras?.paces === "clip" ? Math.abs(speedOf(this.sprite)) || 1 : 1;
  }

  /** Puts the springs where they would be had its clips played on the spot from their start. */
  private runUp(): void {
    const { sprite, physics, pace } = this;
    const { toWorld } = physics;
    const { stepLength, atRest } = physics.table;
    const way = speedOf(sprite) < 0 ? -1 : 1;
    const travel = Math.max((way * (exactPositionAt(sprite, nowOf(sprite)) - entryOf(sprite))) / pace, 0);
    const elapsed = travel < 2 ** 40 ? travel : RUN_UP;
    const layers = (sprite.extras?.layers ?? []).filter(({ flags }) => !(flags & (STOPPED | PAUSED)));
    const heads = [sprite, ...layers].map((head) => ({
      head,
      base: head.numbers[head.row * ROW_LENGTH + BASE],
      speed: head === sprite ? way * pace : speedOf(head),
    }));
    const setBack = (time: number): void => {
      for (const { head, base, speed } of heads) {
        head.numbers[head.row * ROW_LENGTH + BASE] = base - time * speed;
      }
    };
    this.before.copy(toWorld);
    this.isHeld = false;
    this.state.set(atRest);
    this.count = Math.floor((elapsed + EPSILON) / stepLength);
    for (let step = Math.max(this.count - Math.ceil(RUN_UP / stepLength), 0); step <= this.count; step++) {
      setBack(elapsed - step * stepLength);
      compare(toWorld, toWorld, physics.last, physics.directions);
      this.step();
    }
    setBack(0);
    this.origin = this.inner.at(sprite.clock?.now ?? NaN) - elapsed;
    this.share = clamp(elapsed / stepLength - this.count, 0, 1);
  }
}
