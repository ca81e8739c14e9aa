import { atLeastZero, finite, unknownName } from "../base/arguments.js";
import { CelworkError } from "../base/errors.js";
import { clamp } from "../base/geometry.js";
import type { CompiledAnimation, OwnClip } from "../compile/compiled-animation.js";
import type { AnimationNames } from "../model/playable-data.js";
import { Attachments, unlink } from "../playback/attachments.js";
import type { ClockPair } from "../playback/clock-pair.js";
import { type Cue, cueOf } from "../playback/cue.js";
import { type LayerOptions, type LayerSettings, readLayerOptions } from "../playback/layer-options.js";
import type { LocalClock } from "../playback/local-clock.js";
import { play } from "../playback/mixer.js";
import { Playback } from "../playback/playback.js";
import { type Crossfade, STOPPED, speedOf } from "../playback/playhead.js";
import type { Schedule } from "../playback/schedule.js";
import type { PlayerEvents } from "../time/events.js";
import { reparent } from "./reparent.js";
import { takeUpEdits } from "./rescheduling.js";
import type { Scene } from "./scene.js";
import { skeletonOf } from "./skeletal.js";
import type { Space } from "./space.js";
import { Extras, type Sprite } from "./sprite.js";

export const MOST_LAYERS = 8;
const NO_CLIP = /* @__PURE__ */ cueOf("");

/** A player, as its layers see it. */
interface Owner extends Sprite {
  readonly ownExtras: Extras<Sprite>;
  readonly ownAttachments: Attachments<Sprite>;
  readonly clocks: ClockPair;
}

/**
 * A playhead of its own that changes a player's pose, or a part of it. While it is stopped it has no effect. Like all
 * that is attached to a player, it obeys that one's `speed` and pauses.
 */
export class PlayerLayer<Names extends AnimationNames = AnimationNames> extends Playback<
  Omit<PlayerEvents<unknown, Names["event"]>, "arrive">,
  Names["clip"]
> {
  // On its scene it is an attached sprite that never shows, which gives it its clock.
  /** @internal */
  declare schedule: Schedule<OwnClip>;
  /** @internal */
  declare clock: Scene<PlayerLayer> | undefined;
  /** @internal */
  crossfade: Crossfade<OwnClip> | undefined = undefined;
  /** @internal */
  readonly extras = new Extras<PlayerLayer>();
  /** @internal */
  space: Space<PlayerLayer> | undefined = undefined;
  /** @internal */
  readonly isWatched = false;
  /** @internal */
  readonly z = 0;
  /** @internal */
  readonly settings: LayerSettings<string>;
  private readonly owner: Owner;
  private ownWeight = 1;

  /** @internal */
  constructor(owner: Owner, options: LayerOptions) {
    super(owner.schedule.firstClip.animation.schedules.get([NO_CLIP], 0));
    const { layers = [] } = owner.ownExtras;
    if (layers.length === MOST_LAYERS) {
      throw new CelworkError("limit-exceeded", `a player may have at most ${MOST_LAYERS} layers`);
    }
    this.owner = owner;
    this.settings = readLayerOptions(options);
    this.weight = this.settings.weight;
    for (const name of this.settings.mask?.keys() ?? []) {
      checkMasked(owner, name);
    }
    const attachments = Object.assign(new Attachments<PlayerLayer>(), { parent: owner });
    Object.assign(this.extras, { visible: false, isLayer: true, attachments });
    owner.ownExtras.layers = [...layers, this];
    owner.ownAttachments.children.add(this);
    reparent<PlayerLayer>(this, owner.clock as this["clock"], owner.space as this["space"]);
  }

  /** How strongly it applies. It is kept within 0..1. */
  get weight(): number {
    return this.ownWeight;
  }

  set weight(weight: number) {
    this.ownWeight = clamp(finite(weight, "weight"), 0, 1);
    this.passOnPace();
  }

  /** Lets go of the pose over some milliseconds, and sends no "end". `play` with a `crossfade` takes hold again. */
  fadeOut(duration: number): void {
    this.checkAlive();
    play(
      this,
      cueOf("", { crossfade: atLeastZero(duration, "the duration") * (Math.abs(speedOf(this)) || 1) }),
    );
  }

  /** Takes the layer off its player. */
  override dispose(): void {
    const { ownExtras } = this.owner;
    const others = ownExtras.layers?.filter((layer) => layer !== this);
    ownExtras.layers = others?.length ? others : undefined;
    unlink<PlayerLayer>(this);
    reparent<PlayerLayer>(this, undefined, undefined);
    this.passOnPace();
    super.dispose();
  }

  /** @internal */
  get attachments(): Attachments<PlayerLayer> | undefined {
    return this.extras.attachments;
  }

  /** @internal */
  get parent(): PlayerLayer | undefined {
    return this.attachments?.parent;
  }

  /** @internal */
  get clocks(): ClockPair {
    return this.owner.clocks;
  }

  /** @internal */
  override get localClock(): LocalClock | undefined {
    return this.extras.parentClock;
  }

  /** @internal */
  override get outgoing(): Schedule<OwnClip> {
    return this.flags & STOPPED ? this.scheduleFor([NO_CLIP], 0) : this.schedule;
  }

  /**
   * The mixer calls this after each command, which changes the owner's picture.
   * @internal
   */
  override passOnPace(): void {
    this.owner.clock?.touch(this.owner.row);
  }

  /** @internal */
  takeUpEdits(): void {
    if (this.compiled.isOutdated) {
      takeUpEdits(this, false);
    }
  }

  /** @internal */
  scheduleFor(cues: readonly Cue[], origin: number): Schedule<OwnClip> {
    return this.compiled.schedules.get(cues, origin, this.owner.extras?.heading);
  }

  /** @internal */
  checkedName(clip: string | undefined): string {
    this.takeUpEdits();
    return clip === undefined ? this.compiled.defaultName : this.compiled.checkName(clip);
  }

  /** @internal */
  protected override answersTo(name: string): boolean {
    return this.compiled.isNameOf(name, this.clip);
  }

  private get compiled(): CompiledAnimation {
    return this.schedule.firstClip.animation;
  }
}

/** A mask names sprite layers of any clip, or bones. */
function checkMasked(owner: Owner, name: string): void {
  const { clips } = owner.schedule.firstClip.animation.source;
  const skeleton = skeletonOf(owner);
  if (clips.some(({ layers }) => layers.some(({ spec }) => spec.name === name))) {
    return;
  }
  if (skeleton === undefined) {
    throw unknownName(
      "layer",
      name,
      new Set(clips.flatMap(({ spec }) => spec.layers.flatMap((layer) => layer.name ?? []))),
    );
  }
  skeleton.checkBone(name);
}
