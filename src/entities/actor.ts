import { refuse } from "../base/arguments.js";
import { CelworkError, messageOf } from "../base/errors.js";
import { quote, suggest } from "../base/suggest.js";
import type { AnimationData } from "../model/animation-data.js";
import { FixedVersions, PlayableData } from "../model/playable-data.js";
import type { Motion } from "../paths/motion.js";
import { type BlendOptions, blendedNames, type PlayOptions, type QueueOptions } from "../playback/cue.js";
import { Player } from "../stage/player.js";
import type { FollowOptions } from "../stage/player-options.js";
import { DEFAULT_ACTION, Entity } from "./entity.js";
import type { EntityState } from "./entity-events.js";
import { EntityLink } from "./entity-link.js";

/** A weight for each clip, by its name. */
type Weights = Readonly<Record<string, number>>;
type Queued = readonly [action: string, options: QueueOptions | undefined];

/** What an actor was asked to do before its look arrived, besides the entity's action. */
interface Early {
  readonly options?: PlayOptions;
  readonly blend?: readonly [weights: Weights, options: BlendOptions | undefined];
  readonly queued: Queued[];
}

/**
 * A player that shows an entity. Setting a property of the entity drives it, and what it does itself is written back.
 *
 * @example
 * const hero = new Entity({ x: 40, y: 60 });
 * stage.add(new Actor(hero, load("hero.xml")));
 * hero.action = "run"; // starts when the look has arrived
 */
export class Actor extends Player {
  /** The entity that it shows. */
  readonly entity: Entity;
  /** Settles when the look has arrived, or has failed to. It need not be awaited: a failure also warns the entity. */
  readonly ready: Promise<void>;
  private readonly link: EntityLink;
  /** The action that it last took or reported, and its schedule's name for that. They differ only for "default". */
  private action = DEFAULT_ACTION;
  private clipName = "";
  /** Undefined once the look is here. */
  private early: Early | undefined = { queued: [] };

  /** The actions that were asked for before the look arrived, oldest first. */
  private readonly asked = new Set<string>();

  /** `look` is the data to show. Until a promised one arrives, the actor draws nothing. */
  constructor(entity: Entity, look: PlayableData | PromiseLike<PlayableData>) {
    super(new PlayableData(new FixedVersions()));
    this.entity = entity instanceof Entity ? entity : refuse("the entity", "an Entity", entity);
    this.link = new EntityLink(entity);
    this.takePlace(entity.toJSON());
    // The entity hears of each action at the instant at which it takes over.
    this.on("end", () => this.reportProgress());
    // Playing the empty stand-in lets `pause` and `stop` be remembered.
    super.play();
    this.asked.add(entity.action);
    if (look instanceof PlayableData) {
      look.document.checkAlive();
    } else if (typeof look?.then !== "function") {
      refuse("the look", "an AnimationData, or a promise of one", look);
    }
    entity.views = [...entity.views, this];
    if (look instanceof PlayableData) {
      this.animation = look;
    }
    this.ready = look instanceof PlayableData ? Promise.resolve() : this.waitFor(look);
    this.ready.catch(() => undefined);
  }

  /** Like a player's, and the entity follows. */
  override get x(): number {
    return super.x;
  }

  override set x(x: number) {
    super.x = x;
    this.link.report({ x });
  }

  /** Like a player's, and the entity follows. */
  override get y(): number {
    return super.y;
  }

  override set y(y: number) {
    super.y = y;
    this.link.report({ y });
  }

  /** Like a player's, and the entity follows. */
  override get heading(): number {
    return super.heading;
  }

  override set heading(heading: number) {
    super.heading = heading;
    this.link.report({ heading });
  }

  /** Like a player's, and the entity follows. */
  override get anchor(): readonly [number, number] {
    return super.anchor;
  }

  override set anchor(anchor: readonly [number, number] | undefined) {
    super.anchor = anchor;
    this.link.report({ anchor: this.extras?.anchor });
  }

  /** Like a player's, and the entity follows. */
  override follow(motion: Motion | null, options?: FollowOptions): void {
    this.link.quietly(() => super.follow(motion, options));
    this.link.report(this.link.movement(this));
  }

  /** @internal */
  takePlace(changes: Partial<EntityState>): void {
    super.x = changes.x ?? super.x;
    super.y = changes.y ?? super.y;
    super.heading = changes.heading ?? super.heading;
    if ("anchor" in changes) {
      super.anchor = changes.anchor;
    }
  }

  /** Its look: empty data until that has arrived. Setting another plays the entity's action in it. */
  override get animation(): AnimationData {
    return super.animation;
  }

  override set animation(animation: PlayableData) {
    const { state, early } = this;
    const asked = [...this.asked];
    const hadAction = early === undefined && this.entity.action === this.action;
    const name = this.reachedName();
    this.link.quietly(() => {
      super.animation = animation;
    });
    this.early = undefined;
    if (!hadAction || this.reachedName() !== name) {
      this.begin(early?.options, asked);
      this.link.quietly(() => this.restore(state, early));
      this.link.report({});
    }
    this.asked.clear();
  }

  /** Like a player's, and the entity and its other actors follow. */
  override play(action: string = DEFAULT_ACTION, options?: PlayOptions): void {
    this.start(action, options);
    for (const actor of this.othersThatKnow(action)) {
      actor.start(action, options);
    }
    this.link.report({ action });
  }

  /** Like a player's, and the entity's other actors queue it too. */
  override queue(action: string, options?: QueueOptions): void {
    for (const actor of [this, ...this.othersThatKnow(action)]) {
      actor.enqueue(action, options);
    }
    this.reportProgress();
  }

  /** Like a player's. The entity's action becomes the first of the clips, and its other actors follow as far as they can. */
  override blend(weights: Weights, options?: BlendOptions): void {
    const action = this.startBlend(weights, options);
    for (const actor of this.othersThatKnow(action)) {
      if (actor.knowsAll(weights)) {
        actor.startBlend(weights, options);
      } else {
        actor.takeAction(action);
      }
    }
    this.link.report({ action });
  }

  /** Like a player's, and the entity's action follows. */
  override stop(): void {
    super.stop();
    this.early &&= { queued: [] };
    this.reportProgress();
  }

  /** Goes on from where it was paused. A stopped actor plays its action. */
  override resume(): void {
    if (this.state === "stopped") {
      this.play(this.early === undefined ? this.action : this.entity.action);
    } else {
      super.resume();
    }
  }

  /** Like a player's, and the entity's action follows. */
  override seek(time: number): void {
    super.seek(time);
    this.reportProgress();
  }

  /** Also lets go of the entity, which stays usable. */
  override dispose(): void {
    this.link.isReporting = false;
    this.early = undefined;
    this.entity.views = this.entity.views.filter((view) => view !== this);
    super.dispose();
  }

  /** @internal */
  get isAhead(): boolean {
    return super.isWatched && this.clock?.isUpdating === true;
  }

  /** @internal */
  override afterUpdate(): void {
    if (this.link.hasMoved(this) || (this.early === undefined && this.reachedName() !== this.clipName)) {
      this.reportProgress();
    }
  }

  /**
   * Motion, edits and a clock that goes back all change what it has to report.
   * @internal
   */
  override get isWatched(): boolean {
    return true;
  }

  /** @internal */
  objectionTo(action: string): string | undefined {
    const { index } = this.animation.resolved;
    if (this.early !== undefined || action === DEFAULT_ACTION || index.has(action)) {
      return undefined;
    }
    return `its look has no action ${quote(action)}; ${suggest(action, index.keys())}`;
  }

  /** @internal */
  takeAction(action: string): void {
    const isSame = action === this.action && this.reachedName() === this.clipName;
    if (!isSame || this.state === "finished" || this.state === "stopped") {
      this.start(action, undefined);
    }
  }

  /** @internal */
  protected override answersTo(action: string): boolean {
    return super.answersTo(this.early === undefined ? this.nameOf(action) : action);
  }

  /** @internal */
  protected override get keepsToDefault(): boolean {
    return this.action === DEFAULT_ACTION;
  }

  /** Tells the entity where time and motion have brought it. Of several actors, the first to move on counts. */
  private reportProgress(): void {
    if (!this.link.isReporting) {
      return;
    }
    const name = this.early === undefined ? this.reachedName() : this.clipName;
    // Data with no clips, such as disposed data, has no action to report.
    const leads = name !== this.clipName && name !== "" && this.entity.action === this.action;
    if (name !== this.clipName) {
      this.action = name;
      this.clipName = name;
    }
    this.link.report(leads ? { ...this.link.movement(this), action: name } : this.link.movement(this));
  }

  private async waitFor(look: PromiseLike<PlayableData>): Promise<void> {
    try {
      const animation = await look;
      // It may have been disposed, or given another look, since.
      if (this.early !== undefined) {
        this.animation = animation;
      }
    } catch (error) {
      const code = error instanceof CelworkError ? error.code : "io-failed";
      if (this.early !== undefined && code !== "aborted") {
        this.entity.warn(code, `its look did not load: ${messageOf(error)}`);
        this.link.report({});
      }
      throw error;
    }
  }

  /** Starts the entity's action in a new look. If no actor has it, the entity goes back to one that is shown. */
  private begin(options: PlayOptions | undefined, asked: readonly string[]): void {
    const { entity } = this;
    const objection = this.objectionTo(entity.action);
    if (objection === undefined) {
      this.start(entity.action, options);
      return;
    }
    const earlier = asked.findLast((action) => this.objectionTo(action) === undefined);
    const isShown = this.othersThatKnow(entity.action).length > 0;
    const shown = this.othersThatKnow(DEFAULT_ACTION)[0]?.action ?? earlier ?? DEFAULT_ACTION;
    this.start(isShown || this.objectionTo(shown) !== undefined ? DEFAULT_ACTION : shown, options);
    entity.warn("unknown-name", objection);
    this.link.report(isShown ? {} : { action: shown });
  }

  private restore(state: Player["state"], early: Early | undefined): void {
    if (early?.blend !== undefined && this.knowsAll(early.blend[0])) {
      this.startBlend(...early.blend);
    }
    for (const [action, options] of early?.queued ?? []) {
      const objection = this.objectionTo(action);
      if (objection === undefined) {
        this.enqueue(action, options);
      } else {
        this.entity.warn("unknown-name", objection);
      }
    }
    if (state === "paused") {
      this.pause();
    } else if (state === "stopped") {
      super.stop();
    }
  }

  private start(action: string, options: PlayOptions | undefined): void {
    if (typeof action !== "string") {
      refuse("the action", "text", action);
    }
    if (this.early === undefined) {
      super.play(this.nameOf(action), options);
    } else {
      // The clip that is to follow can be checked only once the look is here.
      super.play(undefined, options?.next === undefined ? options : { ...options, next: undefined });
      this.early = { options, queued: [] };
      this.asked.delete(action);
      this.asked.add(action);
    }
    this.action = action;
    this.clipName = this.schedule.played.clips[0];
  }

  /** Returns the action that stands for the blend. */
  private startBlend(weights: Weights, options: BlendOptions | undefined): string {
    const [action] = blendedNames(weights);
    if (this.early === undefined) {
      const named = Object.entries(weights).map(([name, weight]) => [this.nameOf(name), weight]);
      super.blend(Object.fromEntries(named), options);
      [this.action, this.clipName] = [action, this.reachedName()];
    } else {
      this.start(action, undefined);
      this.early = { blend: [{ ...weights }, options], queued: [] };
    }
    return action;
  }

  private knowsAll(weights: Weights): boolean {
    return Object.keys(weights).every((action) => this.objectionTo(action) === undefined);
  }

  private enqueue(action: string, options: QueueOptions | undefined): void {
    if (this.early === undefined) {
      const before = { action: this.action, clipName: this.clipName };
      this.link.quietly(() => super.queue(this.nameOf(action), options));
      // A queue that starts at once is still news to the entity.
      Object.assign(this, before);
    } else {
      this.early.queued.push([action, options]);
    }
  }

  /** Every look has a default action, whatever that is called. */
  private nameOf(action: string): string {
    return action === DEFAULT_ACTION ? this.checkedName(undefined) : action;
  }

  /** The name by which its clip was reached. A clip that follows itself keeps the name that it began with. */
  private reachedName(): string {
    const { time, schedule } = this;
    const { mixes } = schedule;
    let index = schedule.indexOf(schedule.spanNumberAt(time));
    while (index > 0 && mixes[index - 1].lead.clip === mixes[index].lead.clip) {
      index--;
    }
    return mixes[index].cue.clips[0];
  }

  private othersThatKnow(action: string): Actor[] {
    const actors = this.link.isReporting ? this.entity.views.filter((view) => view instanceof Actor) : [];
    return actors.filter((actor) => actor !== this && actor.objectionTo(action) === undefined);
  }
}
