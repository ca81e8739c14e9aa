import { crossfadeFrom } from "../playback/crossfade.js";
import * as mixer from "../playback/mixer.js";
import {
  DISPOSED,
  type Driver,
  HOLDS_ALL,
  nowOf,
  PAUSED,
  ROW_LENGTH,
  SINCE,
  SPEED,
  STOPPED,
  toClockTime,
} from "../playback/playhead.js";
import { Blender } from "./blender.js";
import type { GraphLayer, Param, State, Transition } from "./graph.js";
import type { Head, Host } from "./host.js";
import { passOf, phaseOf } from "./windows.js";

/** A state of speed 0 has this, which never moves its clip by a visible amount, and lets a crossfade go on. */
const LEAST_PACE = 2 ** -80;
const MOST_PACE = 1e7;

/** What a region needs of its machine. */
export interface Owner {
  readonly host: Host;
  readonly values: readonly number[];
  /** While it is true, `plan` does nothing. */
  isBusy: boolean;
  plan(): void;
  dueIn(region: Region, now: number): Transition | undefined;
  rewind(region: Region): void;
  dispose(): void;
}

/** One layer of a running machine: the state that it is in, and the playhead that shows it. */
export class Region implements Driver {
  state: State;
  blender: Blender | undefined = undefined;
  /** The state's speed. */
  pace = 1;
  /** Its own time at the playhead's SINCE, and the milliseconds of that for each of the playhead's local clock. */
  elapsed = 0;
  rate = 1;
  ownSpeed: number;
  /** A rig's layers do not obey their player, so a machine passes on its speed and whether it is paused. */
  carriedSpeed = 1;
  carriedPause = false;
  /** Set by an endless chain, until the next input. */
  isStuck = false;
  /** The latest transition, the state that it left, and its time. */
  taken: Transition | undefined = undefined;
  left: State | undefined = undefined;
  takenAt = NaN;
  /** The local time of a restore that no update has followed yet. */
  restoredAt = NaN;

  constructor(
    private readonly owner: Owner,
    public layer: GraphLayer,
    readonly head: Head,
  ) {
    this.state = layer.root.first;
    this.ownSpeed = head.speed;
    this.rate = Math.abs(head.speed);
    head.driver = this;
  }

  get speed(): number {
    return this.ownSpeed;
  }

  set speed(speed: number) {
    this.ownSpeed = speed;
    this.setPace(this.pace);
    this.plan();
  }

  /** Milliseconds for which the player has run, at its speed and less its pauses. Buffers and damping go by this. */
  get time(): number {
    return this.timeAt(nowOf(this.head));
  }

  get endsLoop(): boolean {
    const { head, state } = this;
    const mayEnd = state.isTimed && head.schedule.loopsBackward;
    const spec = mayEnd ? this.owner.dueIn(this, head.clock?.now ?? NaN)?.spec : undefined;
    return spec !== undefined && spec.until === undefined && (spec.at === "end" || spec.at === 1);
  }

  /** The time of the clock at which it reaches a time of its own. */
  clockTimeOf(time: number): number {
    const { head, rate } = this;
    return head.flags & (STOPPED | PAUSED) || rate === 0
      ? Infinity
      : toClockTime(head, head.numbers[head.row * ROW_LENGTH + SINCE] + (time - this.elapsed) / rate);
  }

  /** Starts a leaf. It throws, and changes nothing, if the data no longer has its clips. */
  enter(state: State, crossfade: number, keepsPhase: boolean, since = nowOf(this.head)): void {
    const { head, owner } = this;
    for (const clip of state.clips) {
      if (clip !== "") head.checkedName(clip);
    }
    head.catchUp();
    const blender = state.blend && new Blender(state, head, owner.host, owner.values);
    const schedule = blender?.firstSchedule() ?? head.scheduleFor(state.cues, 0);
    const pace = this.paceOf(state.speed);
    const phase = keepsPhase ? phaseOf(head) : 0;
    const fade = crossfade > 0 ? crossfadeFrom(head, since, crossfade * Math.abs(pace)) : undefined;
    const scaled = fade && { ...fade, rate: fade.rate * Math.abs(this.pace / pace) };
    this.state = state;
    this.blender = blender;
    this.pace = pace;
    head.numbers[head.row * ROW_LENGTH + SPEED] = this.ownSpeed * this.carriedSpeed * pace;
    mixer.start(head, schedule, scaled, since, head.flags & HOLDS_ALL ? PAUSED | HOLDS_ALL : 0);
    if (phase > 0 && !(phase === 1 && schedule.loopsBackward)) {
      mixer.moveTo(head, phase * passOf(schedule));
      mixer.interrupt(head, head.flags & (PAUSED | HOLDS_ALL));
    }
  }

  /** Gives a new layer its weight and its speed. */
  setUp(): void {
    if (this.layer.name !== undefined && typeof this.layer.weight === "number") {
      this.head.weight = this.layer.weight;
    }
    this.followPace();
  }

  /** Takes up the parameters that give the state's speed and the layer's weight. */
  followPace(): void {
    const { weight, name } = this.layer;
    const pace = this.paceOf(this.state.speed);
    if (pace !== this.pace) {
      this.setPace(pace);
    }
    if (name !== undefined && typeof weight === "object") {
      this.head.weight = this.owner.values[weight.index];
    }
  }

  /** For a layer that has no clock of its player's to run on. */
  keepUpWith({ ownSpeed, head: { flags } }: Region): void {
    if (this.carriedSpeed !== Math.abs(ownSpeed)) {
      this.carriedSpeed = Math.abs(ownSpeed);
      this.setPace(this.pace);
    }
    if (this.carriedPause !== ((flags & HOLDS_ALL) !== 0)) {
      this.carriedPause = !this.carriedPause;
      mixer.setPaused(this.head, this.carriedPause);
    }
  }

  /** Leaves the playhead to run on by itself, at the player's own speed. */
  release(): void {
    if (!(this.head.flags & DISPOSED) && this.pace !== 1) {
      this.setPace(1);
    }
    this.head.driver = undefined;
  }

  rebase(time: number): void {
    this.elapsed = this.timeAt(time);
  }

  plan(): void {
    this.owner.plan();
  }

  /** What was restored just before the clock went back goes back with it. */
  rewind(): void {
    const { head, restoredAt } = this;
    if (!Number.isNaN(restoredAt)) {
      this.restoredAt = nowOf(head);
      head.numbers[head.row * ROW_LENGTH + SINCE] += this.restoredAt - restoredAt;
    }
    this.owner.rewind(this);
  }

  dispose(): void {
    this.owner.dispose();
  }

  private timeAt(localTime: number): number {
    const { flags, numbers, row } = this.head;
    const run = flags & (STOPPED | PAUSED) ? 0 : (localTime - numbers[row * ROW_LENGTH + SINCE]) * this.rate;
    return this.elapsed + (run || 0);
  }

  private paceOf(speed: number | Param): number {
    const pace = typeof speed === "number" ? speed : this.owner.values[speed.index];
    return Math.abs(pace) < LEAST_PACE ? LEAST_PACE : Math.min(Math.max(pace, -MOST_PACE), MOST_PACE);
  }

  /** A crossfade counts in the playhead's milliseconds, so it is scaled to keep its time. */
  private setPace(pace: number): void {
    const { head, owner } = this;
    const { crossfade: fade } = head;
    const { isBusy } = owner;
    const factor = Math.abs(pace / this.pace);
    owner.isBusy = true;
    mixer.setSpeed(head, this.ownSpeed * this.carriedSpeed * pace);
    owner.isBusy = isBusy;
    head.crossfade = fade && {
      ...fade,
      duration: fade.duration * factor,
      elapsed: fade.elapsed * factor,
      rate: fade.rate / factor,
    };
    this.pace = pace;
    this.rate = Math.abs(this.ownSpeed) * this.carriedSpeed;
  }
}
