import { refuse } from "../../base/arguments.js";
import type { RigEvents } from "../../time/events.js";
import { Playback, type PlaybackExtras } from "../../time/playback.js";
import { BASE, type Clock, PAUSED, SINCE, STALE, STOPPED } from "../../time/playhead.js";
import type { Cue, Schedule } from "../../time/schedule.js";
import { type Fade, fitted, stillFading } from "./fade.js";
import { isOwn, ownSchedule, spelledOut } from "./own-blend.js";
import type { Performance } from "./performance.js";
import {
  BLEND_OPTIONS,
  checkOptions,
  hasSameClips,
  keepsManner,
  PLAY_OPTIONS,
  QUEUE_OPTIONS,
  REST_RECIPE,
  type Recipe,
  type RigBlendOptions,
  type RigPlayOptions,
  type RigQueueOptions,
  readShares,
  recipeOf,
} from "./recipe.js";
import type { Repertoire } from "./repertoire.js";
import { addSamples, type Sampling } from "./sampler.js";

const NO_OPTIONS: RigBlendOptions = {};

/** A playhead over a rig's clips: a character's own, or that of one of its layers. */
export abstract class RigPlayback extends Playback<RigEvents> {
  /** @internal */
  declare schedule: Schedule<Performance>;
  /** @internal */
  protected readonly repertoire: Repertoire;
  /** @internal */
  protected fade: Fade | undefined = undefined;
  private revision: number;

  /** @internal */
  constructor(repertoire: Repertoire, ownNumbers: readonly number[]) {
    super(repertoire.schedule([{ name: REST_RECIPE, loops: 1 }], 0), ownNumbers);
    this.repertoire = repertoire;
    this.revision = repertoire.rig.revision;
  }

  /**
   * Plays a clip, which loops unless it is given `repeat` or `next`. Default: the rig's first clip.
   * @example guard.play("Attack", { next: "Idle", crossfade: 150 });
   */
  override play(clip?: string, options: RigPlayOptions = {}): void {
    const { rig } = this.repertoire;
    const name = clip ?? rig.clips[0]?.name ?? refuse("the clip", "given, since the rig has none", clip);
    this.perform(recipeOf(rig, [[name, 1]], options, PLAY_OPTIONS), options);
  }

  /** Plays a clip once the current one, or its current loop, has ended. A stopped or finished player starts at once. */
  override queue(clip: string, options: RigQueueOptions = {}): void {
    const recipe = recipeOf(this.repertoire.rig, [[clip, 1]], options, QUEUE_OPTIONS);
    super.queue(JSON.stringify(recipe));
  }

  /**
   * Plays up to 16 clips at once, by weights of any sum above 0. Called again with the same clips and no
   * `startTime`, it changes only their weights and keeps the phase. The name and the events are those of the heaviest clip.
   * @example guard.blend({ Walk: 0.3, Run: 0.7 });
   */
  blend(weights: Readonly<Record<string, number>>, options: RigBlendOptions = NO_OPTIONS): void {
    if (typeof weights !== "object" || weights === null) {
      refuse("the weights", "an object such as { Walk: 0.3, Run: 0.7 }", weights);
    }
    if (this.reweightInPlace(weights, options)) {
      return;
    }
    const recipe = recipeOf(this.repertoire.rig, Object.entries(weights), options, BLEND_OPTIONS);
    const { cues, origin } = this.schedule;
    const number = this.schedule.spanNumberAt(this.time);
    const current = this.schedule.span(number).clip.recipe;
    const isPlaying = !(this.flags & STOPPED) && number < cues.length && this.time < this.schedule.end;
    const isSameBlend = hasSameClips(recipe, current) && keepsManner(recipe, current);
    if (!isPlaying || options.startTime !== undefined || !isSameBlend) {
      this.perform(recipe, options);
      return;
    }
    const name = JSON.stringify({ ...current, clips: recipe.clips });
    if (name === cues[number].name) {
      return;
    }
    const reweighted = this.scheduleFor(cues.with(number, { ...cues[number], name }), origin);
    if (current.sync === false) {
      this.changeCourse(reweighted, this.speed);
    } else {
      const before = this.time;
      this.keepPhaseIn(reweighted);
      this.moveFade(this.time - before);
    }
  }

  /** The quick way to new weights, for a blend that loops with nothing queued. False if it does not apply. */
  private reweightInPlace(weights: Readonly<Record<string, number>>, options: RigBlendOptions): boolean {
    const { rig, shares } = this.repertoire;
    const current = this.schedule.steadyClip;
    if (current === undefined || this.flags & STOPPED || this.revision !== rig.revision) {
      return false;
    }
    if (options !== NO_OPTIONS) {
      checkOptions(options, BLEND_OPTIONS);
      if (options.startTime !== undefined || !keepsManner(options, current.recipe)) {
        return false;
      }
    }
    if (!readShares(weights, current.recipe, shares)) {
      return false;
    }
    if (!current.hasWeights(shares)) {
      if (!isOwn(this.schedule)) {
        this.schedule = ownSchedule(current, rig);
      }
      this.takeShares(this.schedule.clips[0], shares);
    }
    return true;
  }

  private takeShares(own: Performance, shares: Float64Array): void {
    const { lead } = own;
    const pass = lead.passes.duration;
    own.reweight(shares);
    const stretch = own.lead.passes.duration / pass;
    if (own.lead === lead) {
      this.extras?.listeners?.stretchQuiet(stretch);
    } else {
      this.extras?.listeners?.forgetQuiet();
    }
    this.touch();
    if (own.recipe.sync !== false && !this.isJustPlayed) {
      const { cursor } = this.repertoire.poser;
      this.readClock(cursor);
      this.position(cursor);
      const before = cursor.time;
      const after = before * stretch;
      if (after !== before) {
        this.moveTo(after);
        this.moveFade(after - before);
      }
    }
  }

  /** Keeps a crossfade as far on as it was, after the playhead has jumped by `distance`. */
  private moveFade(distance: number): void {
    const { fade } = this;
    this.fade = fade && fitted({ ...fade, entry: fade.entry + distance }, this.schedule, this.speed);
  }

  /** Jumps to a time since `play`, in milliseconds. It delivers no events, and ends any crossfade. */
  override seek(time: number): void {
    super.seek(time);
    this.fade = undefined;
  }

  /** Goes back to the first pose of what was played, stays there, and forgets the queue and any crossfade. */
  override stop(): void {
    super.stop();
    this.fade = undefined;
  }

  /** @internal */
  override advance(clock: Clock): void {
    const { revision } = this.repertoire.rig;
    if (this.revision !== revision) {
      this.revision = revision;
      this.changeCourse(this.scheduleFor(this.schedule.cues, this.schedule.origin), this.speed);
    }
    if (this.fade !== undefined) {
      this.followFade(this.fade, clock);
    }
    super.advance(clock);
  }

  /** A fade is forgotten once an update has shown it over, or else it would return when the playhead does. */
  private followFade({ entry, duration }: Fade, { cursor, previous }: Clock): void {
    cursor.time = previous;
    this.position(cursor);
    if (this.isWaiting) {
      this.touch();
    } else if (Math.abs(cursor.time - entry) >= duration) {
      this.fade = undefined;
    }
  }

  /**
   * Whether it has changed since this was last asked.
   * @internal
   */
  takeChange(): boolean {
    const isStale = (this.flags & STALE) !== 0;
    this.flags &= ~STALE;
    return isStale;
  }

  /**
   * What a crossfade starts from.
   * @internal
   */
  protected get shownSchedule(): Schedule<Performance> {
    return this.schedule;
  }

  /**
   * Starts a recipe, fading from what is playing if it says so.
   * @internal
   */
  protected perform(recipe: Recipe, { startTime }: RigPlayOptions): void {
    const { shownSchedule: schedule, speed } = this;
    const pace = this.flags & (STOPPED | PAUSED) ? 0 : speed;
    const { cursor } = this.repertoire.poser;
    cursor.time = startTime ?? this.now;
    this.position(cursor);
    const position = cursor.time;
    const earlier = stillFading(this.fade, position);
    super.play(JSON.stringify(recipe), { startTime });
    const scale = Math.abs(speed) || 1;
    const duration = (recipe.crossfade ?? 0) * scale;
    const fade = { schedule, position, rate: pace / scale, entry: this.entry, duration, earlier };
    this.fade = fitted(fade, this.schedule, speed);
  }

  /**
   * Turning round just after `play` moves the start of the playhead, and the fade must begin there too.
   * @internal
   */
  protected override changeCourse(schedule: Schedule<Performance>, speed: number): void {
    const base = this.numbers[BASE];
    super.changeCourse(schedule, speed);
    if (this.fade !== undefined && this.numbers[BASE] !== base) {
      this.fade = fitted({ ...this.fade, entry: this.numbers[BASE] }, schedule, speed);
    }
  }

  /**
   * Adds its samples at the clock's time to the poser's steps.
   * @internal
   */
  protected addOwnSamples(sampling: Sampling): void {
    const { poser } = this.repertoire;
    const { cursor } = poser;
    this.readClock(cursor);
    this.position(cursor);
    cursor.share = 1;
    cursor.total = 0;
    cursor.x = 0;
    cursor.y = 0;
    cursor.z = 0;
    const { fade } = this;
    if (fade !== undefined && this.isWaiting) {
      // Until a crossfade's start time, what it fades from plays on.
      cursor.time =
        fade.position + (this.now - this.numbers[SINCE]) * fade.rate * (Math.abs(this.speed) || 1);
      addSamples(poser, fade.schedule, fade.earlier, sampling);
    } else {
      addSamples(poser, this.schedule, fade, sampling);
    }
  }

  /** @internal */
  protected override replay(recipe: string): void {
    this.perform(JSON.parse(recipe), {});
  }

  /** @internal */
  protected scheduleFor(cues: readonly Cue[], origin: number): Schedule<Performance> {
    return this.repertoire.schedule(isOwn(this.schedule) ? spelledOut(cues, this.schedule) : cues, origin);
  }

  /** @internal */
  protected checkedName(recipe: string | undefined): string {
    return recipe ?? REST_RECIPE;
  }

  /** @internal */
  protected get ownExtras(): PlaybackExtras {
    this.extras ??= { listeners: undefined };
    return this.extras;
  }
}
