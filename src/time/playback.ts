import { finite, knownOptions, oneOf, refuse } from "../base/arguments.js";
import { EVENT_TYPES, type EventType, type PlayerEvents } from "./events.js";
import { type DueEvent, Listeners } from "./listeners.js";
import {
  ADRIFT,
  AT_REST,
  BASE,
  type Clock,
  DISPOSED,
  FIRST_OWN_SLOT,
  FRESH,
  FROM_PLAY,
  PAUSED,
  Playhead,
  SINCE,
  SPEED,
  STOPPED,
} from "./playhead.js";
import type { Cue, Schedule, TimedClip } from "./schedule.js";

/** How a clip is started. */
export interface PlayOptions {
  /**
   * When the clip starts, on the clock that `update` is given; until then it waits on its first picture.
   * Default: the time of the latest update, or else of the next one.
   */
  readonly startTime?: number;
}

/**
 * What most players never use, kept apart so that they do not pay for it. Subclasses add their own.
 * @internal
 */
export interface PlaybackExtras {
  listeners: Listeners | undefined;
}

/** The commands and the events that every kind of player has. */
export abstract class Playback<
  Events extends Partial<Record<EventType, unknown>> = PlayerEvents,
> extends Playhead {
  /** @internal */
  protected extras: PlaybackExtras | undefined = undefined;

  /**
   * `extras`, made if need be.
   * @internal
   */
  protected abstract get ownExtras(): PlaybackExtras;

  /**
   * The schedule for some cues. A name that the data lacks is an error if it is the last, newly asked for.
   * @internal
   */
  protected abstract scheduleFor(cues: readonly Cue[], origin: number): Schedule<TimedClip>;

  /** Plays a clip from its start, or from its end if `speed` is negative. Default: the data's default clip. */
  play(clip?: string, options: PlayOptions = {}): void {
    this.checkAlive();
    knownOptions(options, ["startTime"]);
    if (typeof clip === "object") {
      refuse("the clip", "a name, or undefined for the default one", clip);
    }
    const since = options.startTime === undefined ? this.now : finite(options.startTime, "startTime");
    const name = this.checkedName(clip);
    // A restart that goes no further in time than the last could go on for ever.
    if (since < this.now && since > this.numbers[this.at + SINCE]) {
      this.catchUpFrom(since);
    }
    this.schedule = this.scheduleFor([{ name, loops: 1 }], 0);
    this.numbers[this.at + SINCE] = since;
    this.numbers[this.at + BASE] = this.entry;
    this.setFlags(FROM_PLAY | FRESH);
  }

  /**
   * The name to play for what the user asked for. Throws if there is no such clip.
   * @internal
   */
  protected abstract checkedName(clip: string | undefined): string;

  /**
   * Plays a clip when the current one, and any queued before, has ended. An endless clip first completes its
   * loop. A player that is stopped or finished starts at once.
   */
  queue(clip: string): void {
    this.checkAlive();
    if (this.flags & STOPPED || (this.hasRunOut && !(this.flags & FRESH))) {
      this.startOver(clip);
      return;
    }
    const name = this.checkedName(clip);
    const { cues, origin } = this.schedule.cuesThen(name, this.time);
    this.changeCourse(this.scheduleFor(cues, origin), this.speed);
  }

  /** Goes back to the first picture of the clip that was played, stays there and forgets the queue. */
  stop(): void {
    this.checkAlive();
    this.schedule = this.scheduleFor([{ name: this.schedule.played, loops: 1 }], 0);
    this.numbers[this.at + SINCE] = this.now;
    this.numbers[this.at + BASE] = 0;
    this.setFlags(STOPPED);
  }

  /** Holds the playhead where the latest update left it. */
  pause(): void {
    if (!(this.flags & (STOPPED | PAUSED))) {
      this.rebase();
      this.stopCoasting();
      this.flags |= PAUSED;
    }
  }

  /** Goes on from where it was paused. A stopped player starts its clip. */
  resume(): void {
    if (this.flags & STOPPED) {
      this.replay(this.schedule.played);
    } else if (this.flags & PAUSED) {
      this.rebase();
      this.flags &= ~PAUSED;
    }
  }

  /** Jumps to a time since `play`, in milliseconds, and delivers no events. A stopped player becomes paused. */
  seek(time: number): void {
    this.checkAlive();
    this.moveTo(finite(time, "time"));
    this.setFlags((this.flags & ADRIFT) | (this.flags & (STOPPED | PAUSED) ? PAUSED : 0));
  }

  /**
   * Listens to one type of event, and returns the function that unsubscribes.
   * @example player.on("event", ({ name }) => sounds.play(name));
   */
  on<Type extends keyof Events & EventType>(type: Type, listener: (event: Events[Type]) => void): () => void {
    this.checkAlive();
    oneOf(type, EVENT_TYPES, "the event type");
    this.stopCoasting();
    this.ownExtras.listeners ??= new Listeners();
    return this.ownExtras.listeners.add(type, listener);
  }

  /** Stops for good and drops all listeners. */
  dispose(): void {
    this.extras?.listeners?.clear();
    this.setFlags(STOPPED | DISPOSED);
  }

  /**
   * Follows the clock to its new time: notes whether the playhead moved, and collects the events it passed.
   * @internal
   */
  advance(clock: Clock): void {
    const { flags } = this;
    if (Number.isNaN(clock.previous) && Number.isNaN(this.numbers[this.at + SINCE])) {
      this.numbers[this.at + SINCE] = clock.now;
    }
    if (flags & (STOPPED | PAUSED) || (flags & AT_REST && clock.now >= clock.previous)) {
      return;
    }
    if (!this.runsUnheard) {
      this.sweep(clock);
    } else if (clock.now !== clock.previous) {
      this.touchPicture();
    }
  }

  /**
   * Whether it moves on for ever, with no events to deliver.
   * @internal
   */
  protected get runsUnheard(): boolean {
    const { end, tick } = this.schedule;
    const neverRests = end === Infinity && tick === 0 && this.numbers[this.at + SPEED] > 0;
    return neverRests && this.extras?.listeners === undefined && !(this.flags & (FRESH | STOPPED | PAUSED));
  }

  private sweep(clock: Clock): void {
    const { numbers, at, schedule } = this;
    const listeners = this.extras?.listeners;
    const { cursor } = clock;
    cursor.time = clock.previous;
    this.position(cursor);
    const from = cursor.time;
    cursor.time = clock.now;
    this.position(cursor);
    const to = cursor.time;
    if (from !== to) {
      this.touch();
    }

    const begins = this.flags & FRESH || (this.flags & FROM_PLAY && clock.previous < numbers[at + SINCE]);
    if (begins && this.isWaiting) {
      return;
    }
    const isOver = numbers[at + SPEED] < 0 ? to === schedule.start : to === schedule.end;
    this.flags = (this.flags & ~(FRESH | AT_REST)) | (isOver ? AT_REST : 0);
    // A clock that goes back is a seek, and delivers nothing.
    if (listeners === undefined || (!begins && (from === to || clock.now < clock.previous))) {
      return;
    }
    const known = listeners.quietIn === schedule && listeners.quietBackward === numbers[at + SPEED] < 0;
    const quiet = Math.min(from, to) > listeners.quietFrom && Math.max(from, to) < listeners.quietUntil;
    if (begins || !known || !quiet) {
      this.collectEvents(listeners, begins ? this.entry : from, to, Boolean(begins), clock.delivery.due);
    }
  }

  private collectEvents(
    listeners: Listeners,
    from: number,
    to: number,
    first: boolean,
    due: DueEvent[],
  ): void {
    if (listeners.isEmpty) {
      this.ownExtras.listeners = undefined;
      return;
    }
    const [since, base, speed] = this.numbers.slice(this.at, this.at + FIRST_OWN_SLOT);
    const timeAt = (position: number): number => (speed === 0 ? since : since + (position - base) / speed);
    listeners.collect(this.schedule, { from, to, first, backward: speed < 0, timeAt }, due);
  }

  /**
   * Starts over in a schedule of other data. A stopped or paused player stays so.
   * @internal
   */
  protected restartIn(schedule: Schedule<TimedClip>): void {
    this.schedule = schedule;
    if (this.flags & STOPPED) {
      this.stop();
    } else {
      this.startOver(schedule.played);
    }
  }

  /** If a listener is running, has this update also deliver the events of the run that starts at `startTime`. */
  private catchUpFrom(startTime: number): void {
    const { clock } = this;
    const listeners = this.extras?.listeners;
    if (clock !== undefined && listeners !== undefined) {
      const sweep = (): void => {
        if (this.clock === clock && (this.flags & (FRESH | PAUSED)) === FRESH) {
          this.sweep(clock);
        }
      };
      clock.delivery.restarts?.push({ listeners, startTime, sweep });
    }
  }

  /**
   * Plays a name that a schedule holds. That is "" for data with no clips.
   * @internal
   */
  protected replay(name: string): void {
    this.play(name || undefined);
  }

  /** Like `play`, but a paused player stays paused. */
  private startOver(clip: string): void {
    const paused = this.flags & PAUSED;
    this.replay(clip);
    this.flags |= paused;
  }
}
