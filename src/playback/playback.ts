import { finite, oneOf, refuse } from "../base/arguments.js";
import { CelworkError } from "../base/errors.js";
import { EVENT_TYPES, type EventType, type PlayerEvents } from "../time/events.js";
import {
  BLEND_OPTIONS,
  type BlendOptions,
  blendCue,
  blendedNames,
  type Cue,
  checkOptions,
  normalize,
  PLAY_OPTIONS,
  type PlayOptions,
  QUEUE_OPTIONS,
  type QueueOptions,
} from "./cue.js";
import { clearListeners, type Listeners, subscribe } from "./listeners.js";
import type { LocalClock } from "./local-clock.js";
import type { MixableClip } from "./mix.js";
import * as mixer from "./mixer.js";
import {
  type Crossfade,
  DISPOSED,
  type Driver,
  hasRunOut,
  localStart,
  nowOf,
  PAUSED,
  type PlayheadClock,
  positionAt,
  ROW_LENGTH,
  SINCE,
  SPEED,
  STOPPED,
  speedOf,
} from "./playhead.js";
import type { Schedule } from "./schedule.js";

/** A player is "stopped" when new and after `stop`, and "finished" once its last clip has run out. */
export type PlayState = "stopped" | "playing" | "paused" | "finished";

/**
 * The commands and the events that every kind of player has. They all mean "now": in a listener the event's time,
 * and otherwise that of the latest update.
 */
export abstract class Playback<
  Events extends Partial<Record<EventType, unknown>> = PlayerEvents,
  Clip extends string = string,
> {
  // These fields are a `Playhead`. The mixer's functions do all the work on them.
  /** @internal */
  numbers = new Float64Array(ROW_LENGTH);
  /** @internal */
  row = 0;
  /** @internal */
  clock: PlayheadClock | undefined = undefined;
  /** @internal */
  flags = STOPPED;
  /** @internal */
  schedule: Schedule<MixableClip>;
  /** @internal */
  abstract crossfade: Crossfade<MixableClip> | undefined;
  /** @internal */
  listeners: Listeners = undefined;
  /**
   * Only a player that has a state machine gets this field.
   * @internal
   */
  declare driver: Driver | undefined;

  /** @internal */
  constructor(schedule: Schedule<MixableClip>) {
    this.schedule = schedule;
    this.numbers[SINCE] = NaN;
    this.numbers[SPEED] = 1;
  }

  /**
   * 1 is the data's own pace, and a negative speed runs backwards. On a `Player`, its size also applies to what it
   * follows, to its flash, and to what is attached to it.
   */
  get speed(): number {
    return this.driver === undefined ? speedOf(this) : this.driver.speed;
  }

  set speed(speed: number) {
    if (finite(speed, "speed") === this.speed) {
      return;
    }
    if (this.driver === undefined) {
      mixer.setSpeed(this, speed);
    } else {
      this.driver.speed = speed;
    }
  }

  /** The playhead, in milliseconds since `play`, counted across `next` and the queue. `seek` takes the same scale. */
  get time(): number {
    this.catchUp();
    return positionAt(this, nowOf(this));
  }

  /**
   * The name of the clip under the playhead, or of the heaviest in a blend. It is never an alias, so it may be
   * "walk_90" after `play("walk")`: see `isPlaying`.
   */
  get clip(): Clip {
    const { time } = this;
    return this.schedule.spanAt(time).mix.name as Clip;
  }

  /** Whether it moves, and if not, why. */
  get state(): PlayState {
    if (this.flags & (STOPPED | PAUSED)) {
      return this.flags & STOPPED ? "stopped" : "paused";
    }
    return hasRunOut(this) ? "finished" : "playing";
  }

  /** Whether `state` is "paused". A `pauseFor`, or a pause further up, does not count. */
  get paused(): boolean {
    return this.state === "paused";
  }

  /**
   * Whether `state` is "playing", and the clip under the playhead has this name or alias.
   * @example if (!hero.isPlaying("walk")) hero.play("walk");
   */
  isPlaying(clip: Clip): boolean {
    if (typeof clip !== "string") {
      refuse("the clip", "a name", clip);
    }
    return this.state === "playing" && this.answersTo(clip);
  }

  /**
   * Plays a clip in place of what was playing and queued: from its start, or from its end if `speed` is negative.
   * Default: the data's default clip.
   * @example guard.play("attack", { next: "idle", crossfade: 150 });
   */
  play(clip?: Clip, options?: PlayOptions<Clip>): void {
    if (typeof clip === "object") {
      refuse("the clip", "a name, or undefined for the default one", clip);
    }
    mixer.play(this, this.cueFor([clip], [1], options, PLAY_OPTIONS), startOf(this, options));
  }

  /**
   * Plays a clip when the current one, and any queued before, has ended, in place of that one's `next`. An endless clip
   * first completes its loop. A player that is stopped or finished starts at once.
   */
  queue(clip: Clip, options?: QueueOptions<Clip>): void {
    mixer.queue(this, this.cueFor([clip], [1], options, QUEUE_OPTIONS));
  }

  /**
   * Plays up to 16 clips at once, by weights of any sum above 0. Called again with the same clips and no
   * `startTime`, it changes only their weights and keeps the phase. The name and the events are those of the heaviest clip.
   * @example guard.blend({ walk: 0.3, run: 0.7 });
   */
  blend(weights: { readonly [Name in Clip]?: number }, options?: BlendOptions<Clip>): void {
    const given = weights as Readonly<Record<string, number>>;
    const names = blendedNames(given);
    const cue = this.cueFor(names, normalize(names.map((name) => given[name])), options, BLEND_OPTIONS);
    if (options?.startTime !== undefined || !mixer.reweight(this, cue)) {
      mixer.play(this, cue, startOf(this, options));
    }
  }

  /** Goes back to the first picture of what was played, stays there, and forgets the queue and any crossfade. */
  stop(): void {
    this.checkAlive();
    mixer.stop(this);
  }

  /** Holds the playhead and any crossfade. A `Player` also holds what it follows, its flash, and what is attached to it. */
  pause(): void {
    mixer.setPaused(this, true);
  }

  /** Goes on from where it was paused. A stopped player starts its clip. */
  resume(): void {
    if (this.flags & STOPPED) {
      this.checkAlive();
      mixer.play(this, this.schedule.played);
    } else {
      mixer.setPaused(this, false);
    }
  }

  /** Jumps to a time since `play`, in milliseconds. It delivers no events and ends any crossfade. A stopped player becomes paused. */
  seek(time: number): void {
    this.checkAlive();
    mixer.seek(this, finite(time, "time"));
  }

  /**
   * Listens to one type of event, and returns the function that unsubscribes.
   * @example player.on("event", ({ name }) => sounds.play(name));
   */
  on<Type extends keyof Events & EventType>(type: Type, listener: (event: Events[Type]) => void): () => void {
    this.checkAlive();
    oneOf(type, EVENT_TYPES, "the event type");
    mixer.settle(this);
    const unsubscribe = subscribe(this, type, listener);
    this.clock?.plan(this);
    return unsubscribe;
  }

  /** Stops for good and drops all listeners. */
  dispose(): void {
    this.driver?.dispose();
    clearListeners(this);
    this.crossfade = undefined;
    this.flags = STOPPED | DISPOSED;
  }

  /** @internal */
  checkAlive(): void {
    if (this.flags & DISPOSED) {
      throw new CelworkError("disposed", "this player was disposed; make a new one");
    }
  }

  /** @internal */
  get outgoing(): Schedule<MixableClip> {
    return this.schedule;
  }

  /** @internal */
  get localClock(): LocalClock | undefined {
    return undefined;
  }

  /** @internal */
  passOnPace(): void {}

  /** @internal */
  catchUp(): void {}

  /** @internal */
  nextOwnWake(): number {
    return Infinity;
  }

  /** @internal */
  afterUpdate(): void {}

  /** @internal */
  abstract scheduleFor(cues: readonly Cue[], origin: number): Schedule<MixableClip>;

  /**
   * The name to play for what the user asked for. Throws if there is no such clip.
   * @internal
   */
  abstract checkedName(clip: string | undefined): string;

  /**
   * Whether the clip under the playhead goes by a name.
   * @internal
   */
  protected answersTo(name: string): boolean {
    return this.clip === name;
  }

  private cueFor(
    clips: readonly (string | undefined)[],
    weights: number[],
    options: BlendOptions | undefined,
    known: readonly string[],
  ): Cue {
    this.checkAlive();
    const names = clips.map((clip) => this.checkedName(clip));
    if (options === undefined) {
      return blendCue(names, weights);
    }
    checkOptions(options, known);
    const { repeat, direction, next, crossfade, sync } = options;
    return blendCue(names, weights, {
      repeat,
      direction,
      next: next === undefined ? undefined : this.checkedName(next),
      // A crossfade takes its time on the clock at any speed.
      crossfade: crossfade ? crossfade * (Math.abs(speedOf(this)) || 1) : undefined,
      sync,
    });
  }
}

function startOf(
  { clock, localClock }: Playback<object>,
  options: PlayOptions | undefined,
): number | undefined {
  const time = options?.startTime;
  return time === undefined ? undefined : localStart(clock, localClock, finite(time, "startTime"));
}
