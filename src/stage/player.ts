import { assignGiven, finite, frozenPoint, knownOptions, oneOf, refuse } from "../base/arguments.js";
import { CelworkError } from "../base/errors.js";
import { clamp, type Point, type Rect } from "../base/geometry.js";
import { CompiledAnimation, type OwnClip } from "../compile/compiled-animation.js";
import type { Damage } from "../draw/damage.js";
import { DrawList } from "../draw/draw-list.js";
import { makeFootprint } from "../draw/footprint.js";
import { boundsOf, drawnAlpha, type HitOptions, readHit } from "../draw/hit-test.js";
import type { Renderer } from "../draw/renderer.js";

import type { AnimationData } from "../model/animation-data.js";
import type { AnimationNames, PlayableData } from "../model/playable-data.js";
import type { Course } from "../paths/course.js";
import type { Motion } from "../paths/motion.js";
import { Attachments, checkAttachment, unlink } from "../playback/attachments.js";
import type { ClockPair } from "../playback/clock-pair.js";
import { type Cue, cueOf } from "../playback/cue.js";
import type { LayerOptions } from "../playback/layer-options.js";
import type { LocalClock } from "../playback/local-clock.js";
import { changeSchedule } from "../playback/mixer.js";
import { Playback } from "../playback/playback.js";
import { type Crossfade, ROW_LENGTH } from "../playback/playhead.js";
import type { Schedule } from "../playback/schedule.js";
import { ALPHA, ROTATION, SCALE_X, SCALE_Y, X, Y } from "../pose/place-layers.js";
import type { PlayerEvents } from "../time/events.js";
import type { Ik, IkOptions, LookAt, LookAtOptions } from "./aims.js";
import type { Palette } from "./coloring.js";
import { Evaluator } from "./evaluator.js";
import { Flash } from "./flash.js";
import { follow, following } from "./follow.js";
import { describeBox, describeSocket, type Socket, type StageBox } from "./marks.js";
import { type LayerOverride, Overrides } from "./overrides.js";
import { setColumn } from "./placement.js";
import { PlayerLayer } from "./player-layer.js";
import {
  type FollowOptions,
  PLAYER_OPTIONS,
  type PlayerDrawOptions,
  type PlayerOptions,
} from "./player-options.js";
import { reparent } from "./reparent.js";
import { changeData, takeUpEdits } from "./rescheduling.js";
import { holdFor, makeClocks, passOnPace, release, retimeSubtree } from "./retiming.js";
import type { Scene } from "./scene.js";
import { describeShowing, type Showing } from "./showing.js";
import { type Skeletal, skeletonOf } from "./skeletal.js";
import type { Space } from "./space.js";
import { Extras, Z } from "./sprite.js";
import { drawAlone, ownSceneOf } from "./standalone.js";

/**
 * Shows sprites or a 2D skeleton somewhere, at a time of its own. It starts stopped, on the default clip's first
 * picture. Keep a player in your game's objects; do not extend it, since its inner members are not part of its type.
 *
 * @example
 * const coin = stage.add(new Player(data, { x: 40, y: 60 }));
 * coin.play("spin");
 */
export class Player<Names extends AnimationNames = AnimationNames> extends Playback<
  PlayerEvents<Motion, Names["event"]>,
  Names["clip"]
> {
  /** @internal */
  declare schedule: Schedule<OwnClip>;
  /** @internal */
  declare clock: Scene<Player> | undefined;
  /** @internal */
  extras: Extras<Player> | undefined = undefined;
  /** @internal */
  space: Space<Player> | undefined = undefined;

  /** It shares the data, and copies none of it. */
  constructor(animation: PlayableData<Names>, options: PlayerOptions<Names["skin"]> = {}) {
    const compiled = CompiledAnimation.usable(animation);
    super(compiled.schedules.get([cueOf(compiled.defaultName)], 0));
    this.numbers.fill(1, SCALE_X, ALPHA + 1);
    knownOptions(options, PLAYER_OPTIONS);
    this.renewSprings();
    assignGiven<Player>(this, options);
  }

  /** Where its anchor goes on its stage or in its group, in pixels; for an attached player, from its socket. Default 0. */
  get x(): number {
    return this.column(X);
  }

  set x(x: number) {
    if (setColumn(this, X, x)) this.clock?.noteMove(this.row);
  }

  /** Pixels down. Default 0. */
  get y(): number {
    return this.column(Y);
  }

  set y(y: number) {
    if (setColumn(this, Y, y)) this.clock?.noteMove(this.row);
  }

  /** Degrees clockwise about the anchor. Default 0. */
  get rotation(): number {
    return this.column(ROTATION);
  }

  set rotation(rotation: number) {
    if (setColumn(this, ROTATION, rotation)) this.clock?.touch(this.row);
  }

  /** About the anchor; a negative scale flips. Default 1. */
  get scaleX(): number {
    return this.column(SCALE_X);
  }

  set scaleX(scale: number) {
    if (setColumn(this, SCALE_X, scale)) this.clock?.touch(this.row);
  }

  /** Like `scaleX`. Default 1. */
  get scaleY(): number {
    return this.column(SCALE_Y);
  }

  set scaleY(scale: number) {
    if (setColumn(this, SCALE_Y, scale)) this.clock?.touch(this.row);
  }

  /** Multiplies the opacity of each layer. It is kept within 0..1. Default 1. */
  get alpha(): number {
    return this.column(ALPHA);
  }

  set alpha(alpha: number) {
    if (setColumn(this, ALPHA, clamp(finite(alpha, "alpha"), 0, 1))) this.clock?.touch(this.row);
  }

  /** A hex colour that multiplies every layer, on top of an override's tint. Default "#ffffff". */
  get tint(): string {
    return this.extras?.overrides?.coloring.tint ?? "#ffffff";
  }

  set tint(tint: string) {
    if (tint !== this.tint) this.changeOverrides().setTint(tint);
  }

  /**
   * Exact colours to swap, at any alpha, before the tint. It is copied, and `undefined` or `null` clears it.
   * @example orc.palette = { "#ff0000": "#0000ff" };
   */
  get palette(): Palette | undefined {
    return this.extras?.overrides?.coloring.palette;
  }

  set palette(palette: Palette | null | undefined) {
    if ((palette ?? undefined) !== this.palette) this.changeOverrides().setPalette(palette);
  }

  /**
   * Shows its shape in one hex colour, for so many milliseconds of its own clock. A colour with alpha mixes with the
   * picture by that much. Attached players keep their own colours.
   * @example orc.flash("#ffffff", 80);
   */
  flash(color: string, duration: number): void {
    this.checkAlive();
    const flash = new Flash(color, duration, this.clocks.inner);
    this.changeOverrides().startFlash(flash, this.clock?.now ?? NaN);
  }

  /** A higher player is drawn on top; of equal ones, the one added later. Default 0. */
  get z(): number {
    return this.column(Z);
  }

  set z(z: number) {
    if (finite(z, "z") !== this.z) {
      this.numbers[this.row * ROW_LENGTH + Z] = z;
      this.clock?.noteDepth(this.row);
      if (this.parent !== undefined) this.clock?.touch(this.row);
    }
  }

  /**
   * Degrees, 0 being right and 90 down. It picks among the clips that share an alias, and turning keeps the phase.
   * Default 0.
   */
  get heading(): number {
    this.catchUp();
    return this.extras?.heading ?? 0;
  }

  set heading(heading: number) {
    if (finite(heading, "heading") !== this.heading) {
      this.turnTo(heading);
    }
  }

  /**
   * What its `speed` and `pause()` apply to: "all" that runs below it too, or only its "clip", as for legs that keep
   * in step with the ground. `pauseFor` always holds all. Default "all".
   */
  get paces(): "all" | "clip" {
    return this.extras?.paces ?? "all";
  }

  set paces(paces: "all" | "clip") {
    this.ownExtras.paces = oneOf(paces, ["all", "clip"], "paces");
    this.passOnPace();
  }

  /** A hidden player is neither drawn nor hit, but its time and its events go on. Default true. */
  get visible(): boolean {
    return this.extras?.visible ?? true;
  }

  set visible(visible: boolean) {
    if (Boolean(visible) !== this.visible) {
      this.changeExtras().visible = Boolean(visible);
    }
  }

  /** False lets `pick` and pointers through to what is below, as for a backdrop. `hitTest` ignores it. Default true. */
  get pickable(): boolean {
    return this.extras?.pickable ?? true;
  }

  set pickable(pickable: boolean) {
    if (Boolean(pickable) !== this.pickable) {
      // It counts as a new picture, for which a mounted stage looks under its pointers again.
      this.changeExtras().pickable = Boolean(pickable);
    }
  }

  /**
   * The point of clip space that is put at `x, y`, and that it turns and flips about. Default, and for `undefined`: the
   * data's own, or else the top-left corner.
   */
  get anchor(): readonly [number, number] {
    return this.extras?.anchor ?? this.compiled.anchor;
  }

  set anchor(anchor: readonly [number, number] | undefined) {
    this.changeExtras().anchor = frozenPoint(anchor, "anchor");
  }

  /**
   * The data that it shows, which cannot be edited if it is compiled art. Other data takes over the clip and the time if it
   * has that clip, or else starts its default one.
   */
  get animation(): AnimationData {
    return this.compiled.data as AnimationData;
  }

  set animation(animation: PlayableData) {
    this.checkAlive();
    const compiled = CompiledAnimation.usable(animation);
    this.catchUp();
    this.takeUpEdits();
    if (compiled !== this.compiled) {
      changeData(this, this.layers, compiled);
      this.renewSprings();
    }
  }

  /**
   * Changes one layer for this player alone, in every clip that has a layer of that name or index, or one slot of its
   * skeleton. Calls add up, and `null` undoes them.
   * @example card.override("face", { cell: 12 });
   * @example hero.override("weapon", { attachment: "axe", from: armoury });
   */
  override(layer: Names["layer"] | number, override: LayerOverride | null): void {
    this.checkAlive();
    this.takeUpEdits();
    const overrides = this.changeOverrides();
    const skeleton = skeletonOf(this);
    if (typeof layer === "string" && skeleton?.hasSlot(layer)) {
      skeleton.override(this.ownExtras, layer, override, (rest) =>
        overrides.set(this.compiled.data, layer, rest, true),
      );
    } else {
      overrides.set(this.compiled.data, layer, override, false);
    }
  }

  /**
   * The skin that its skeleton wears, or a list of them, of which later ones cover earlier ones. `undefined` goes back
   * to the data's own, and is what it reads as without a skeleton.
   * @example hero.skin = ["body/tall", "hat/red"];
   */
  get skin(): Names["skin"] | readonly Names["skin"][] | undefined {
    return skeletonOf(this)?.skinOf(this.extras);
  }

  set skin(skin: Names["skin"] | readonly Names["skin"][] | undefined) {
    if (skin !== this.skin) this.skeletonFor("skin").wear(this.changeExtras(), skin);
  }

  /** What `addLayer` made, in the order in which they apply. */
  get layers(): readonly PlayerLayer<Names>[] {
    return (this.extras?.layers ?? []) as readonly PlayerLayer<Names>[];
  }

  /**
   * Adds a playhead whose clips apply over the player's own, to its bones and to sprite layers of the same name. There may be up to 8.
   * @example hero.addLayer({ mask: ["torso"] }).play("shoot", { crossfade: 100 });
   */
  addLayer(options: LayerOptions = {}): PlayerLayer<Names> {
    this.checkAlive();
    this.takeUpEdits();
    return new PlayerLayer(this, options);
  }

  /**
   * Turns the bones above a bone so that it reaches for a point of the world, after the clips and the data's constraints.
   * @example const reach = hero.addIk({ bone: "hand", target: pointer });
   */
  addIk(options: IkOptions): Ik {
    return this.skeletonFor("addIk").addIk(this, this.changeExtras(), options);
  }

  /**
   * Turns one bone towards a point of the world.
   * @example hero.addLookAt({ bone: "head", target: enemy, limit: 40 });
   */
  addLookAt(options: LookAtOptions): LookAt {
    return this.skeletonFor("addLookAt").addLookAt(this, this.changeExtras(), options);
  }

  /**
   * The clip, its time, its layers and any skeleton's pose, as `celwork sample` prints them. In a crossfade or a blend,
   * they are the blended ones.
   */
  get showing(): Showing {
    return describeShowing(this, this.evaluator());
  }

  /** The whole pixels of the world that it may draw on now. It has no width or height if nothing shows. */
  get bounds(): Rect {
    const empty = { x: Math.floor(this.x), y: Math.floor(this.y), width: 0, height: 0 };
    return boundsOf(this.ownList(), makeFootprint()) ?? empty;
  }

  /** Whether it draws the pixel that holds this point of the world. */
  hitTest(x: number, y: number, options: HitOptions = {}): boolean {
    const threshold = readHit(x, y, options);
    return drawnAlpha(this.ownList(), makeFootprint(), Math.floor(x), Math.floor(y)) > threshold;
  }

  /**
   * Where a socket of the current frame is in the world; undefined if no layer shows it now. The topmost layer
   * that has it counts, or the one named as in "arm/hand". Each bone and point of a skeleton is a socket too.
   */
  socket(name: Names["socket"]): Socket | undefined {
    this.takeUpEdits();
    const evaluator = this.evaluator();
    return evaluator.findSocket(this, this.compiled.checkMark("sockets", name))
      ? describeSocket(evaluator.socket)
      : undefined;
  }

  /** Where a box of the current frame, or of a slot, is in the world, found as a socket is. */
  box(name: Names["box"]): StageBox | undefined {
    this.takeUpEdits();
    const mark = this.evaluator().findMark(this, "boxes", this.compiled.checkMark("boxes", name));
    return mark && describeBox(mark.matrix, mark.numbers, mark.polygon);
  }

  /**
   * Makes another player follow a socket. The child's place, angle, scale and alpha become relative to the socket.
   * It joins this player's stage, is drawn just above it (below, with a negative `z`), and shows only while the socket does.
   * @example hero.attach(sword, "hand");
   */
  attach(child: Player, socket: Names["socket"]): void {
    this.checkAlive();
    if (!(child instanceof Player)) {
      refuse("what is attached", "a Player", child);
    }
    child.checkAlive();
    this.takeUpEdits();
    this.compiled.checkMark("sockets", socket);
    checkAttachment<Player>(this, child);
    unlink(child);
    Object.assign(child.ownAttachments, { parent: this, socket });
    this.ownAttachments.children.add(child);
    reparent<Player>(child, this.clock, this.space);
    this.clock?.touch(this.row);
  }

  /** Takes this player off the socket that holds it, if any, and with that off the stage. */
  detach(): void {
    if (unlink<Player>(this)) {
      reparent<Player>(this, undefined, undefined);
    }
  }

  /** The player that it is attached to. */
  get parent(): Player | undefined {
    return this.attachments?.parent;
  }

  /**
   * At each update, puts the player where a `Path` or a `Mover` is, whether or not its clip is playing. `null` ends that.
   * The motion obeys the player's `speed` and pauses, and those of all above it.
   * @example hero.follow(Path.through([[0, 0], [80, 40], [160, 0]], { speed: 60 }));
   */
  follow(motion: Motion | null, options: FollowOptions = {}): void {
    this.checkAlive();
    follow(this, motion, options);
    this.clock?.watch(this, this.isWatched);
  }

  /**
   * A hit-stop: holds its clip, what it follows, its flash and what is attached to it, for so many milliseconds of its
   * stage's or group's clock. Its `state` stays as it is, and `play` does not end it. Of two at once, the later end counts.
   */
  pauseFor(duration: number): void {
    this.checkAlive();
    holdFor(this.clocks, duration, this.clock?.now ?? NaN);
    retimeSubtree(this);
  }

  override seek(time: number): void {
    super.seek(time);
    this.extras?.springs?.restart();
  }

  /** Goes on from where it was paused, and ends any `pauseFor`. A stopped player starts its clip. */
  override resume(): void {
    super.resume();
    if (this.extras?.clocks !== undefined) {
      release(this.extras.clocks);
    }
  }

  /** Moves a player that is not on a stage to a time, in milliseconds on any clock, and delivers its events. */
  update(time: number): Damage {
    return this.ownScene("update").update(time);
  }

  /** Draws a player that is not on a stage. */
  draw(renderer: Renderer, options: PlayerDrawOptions = {}): void {
    drawAlone(this, renderer, options);
  }

  /** Leaves its stage, lets go of what is attached, drops its listeners and stops for good. The data stays usable. */
  override dispose(): void {
    for (const layer of this.layers) {
      layer.dispose();
    }
    for (const player of [this, ...(this.attachments?.children ?? [])]) {
      player.detach();
    }
    reparent<Player>(this, undefined, undefined);
    this.extras?.follower?.dispose();
    super.dispose();
    this.visible = false;
  }

  /** @internal */
  get crossfade(): Crossfade<OwnClip> | undefined {
    return this.extras?.crossfade;
  }

  /** @internal */
  set crossfade(crossfade: Crossfade<OwnClip> | undefined) {
    if (crossfade !== this.crossfade) {
      this.ownExtras.crossfade = crossfade;
    }
  }

  /** @internal */
  get attachments(): Attachments<Player> | undefined {
    return this.extras?.attachments;
  }

  /**
   * What it follows, so that a chaser can tell where it is between updates.
   * @internal
   */
  get course(): Course {
    return following.followerOf(this).course;
  }

  /**
   * Its own clocks. What runs below it, such as its path, goes by the inner one.
   * @internal
   */
  get clocks(): ClockPair {
    const extras = this.ownExtras;
    if (extras.clocks === undefined) {
      extras.clocks = makeClocks(this);
      this.passOnPace();
    }
    return extras.clocks;
  }

  /** @internal */
  override get localClock(): LocalClock | undefined {
    const { extras } = this;
    return extras === undefined
      ? this.space?.clock
      : (extras.clocks?.own ?? extras.parentClock ?? this.space?.clock);
  }

  /** @internal */
  override passOnPace(): void {
    passOnPace(this);
  }

  /**
   * Its `x, y` in the world. NaN while it is on no stage, or on a socket that does not show.
   * @internal
   */
  placeInWorld(): Point {
    const evaluator = this.evaluator();
    const { x, y } = this;
    if (this.clock === undefined || !evaluator.findParent(this)) {
      return { x: NaN, y: NaN };
    }
    return evaluator.pose.hasParent ? evaluator.pose.parent.apply(x, y) : { x, y };
  }

  /**
   * The scene of a player that stands alone.
   * @internal
   */
  ownScene(method: string): Scene<Player> {
    this.checkAlive();
    return ownSceneOf<Player>(this, method);
  }

  /** @internal */
  override catchUp(): void {
    if (this.extras?.follower !== undefined) {
      following.catchUp(this, this.extras, this.extras.follower);
    }
  }

  /**
   * Sets the heading, and changes to the clips of that heading at the same phase.
   * @internal
   */
  turnTo(heading: number): void {
    const { schedule } = this;
    this.ownExtras.heading = heading;
    if (!this.compiled.schedules.suits(schedule, heading)) {
      changeSchedule(this, this.scheduleFor(schedule.cues, schedule.origin), true);
    }
  }

  /** @internal */
  override nextOwnWake(): number {
    return this.extras?.follower === undefined ? Infinity : following.nextTurn(this);
  }

  /** @internal */
  takeUpEdits(): void {
    if (this.compiled.isOutdated) {
      takeUpEdits(this, this.keepsToDefault);
      this.renewSprings();
    }
  }

  /** @internal */
  scheduleFor(cues: readonly Cue[], origin: number): Schedule<OwnClip> {
    return this.compiled.schedules.get(cues, origin, this.extras?.heading);
  }

  /** @internal */
  checkedName(clip: string | undefined): string {
    this.compiled.document.checkAlive();
    this.takeUpEdits();
    return clip === undefined ? this.compiled.defaultName : this.compiled.checkName(clip);
  }

  /** @internal */
  protected override answersTo(name: string): boolean {
    this.takeUpEdits();
    return this.compiled.isNameOf(name, this.clip);
  }

  /**
   * Whether it is to show the default clip, whichever that is after an edit.
   * @internal
   */
  protected get keepsToDefault(): boolean {
    return false;
  }

  /**
   * Whether it needs a call at every update.
   * @internal
   */
  get isWatched(): boolean {
    return this.extras?.follower?.course.motion !== undefined;
  }

  /** The tables that its schedule was made from. */
  private get compiled(): CompiledAnimation {
    return this.schedule.firstClip.animation;
  }

  /** @internal */
  get ownExtras(): Extras<Player> {
    this.extras ??= new Extras();
    return this.extras;
  }

  /** @internal */
  get ownAttachments(): Attachments<Player> {
    this.ownExtras.attachments ??= new Attachments();
    return this.ownExtras.attachments;
  }

  private skeletonFor(member: string): Skeletal {
    this.checkAlive();
    this.takeUpEdits();
    const skeleton = skeletonOf(this);
    if (skeleton === undefined) {
      throw new CelworkError(
        "invalid-argument",
        `${member} needs a skeleton, and this player's data has none`,
      );
    }
    return skeleton;
  }

  private renewSprings(): void {
    const springs = skeletonOf(this)?.springsFor(this);
    if (springs !== this.extras?.springs) {
      this.extras?.springs?.leave();
      this.ownExtras.springs = springs;
      springs?.join();
    }
  }

  private changeExtras(): Extras<Player> {
    this.clock?.touch(this.row);
    return this.ownExtras;
  }

  private changeOverrides(): Overrides {
    const extras = this.changeExtras();
    extras.overrides ??= new Overrides();
    return extras.overrides;
  }

  private column(column: number): number {
    if (this.extras?.follower !== undefined) {
      this.catchUp();
    }
    return this.numbers[this.row * ROW_LENGTH + column];
  }

  /**
   * Brings it and all that hold it to the clock's time first.
   * @internal
   */
  evaluator(): Evaluator {
    for (let player: Player | undefined = this; player !== undefined; player = player.parent) {
      player.catchUp();
    }
    return this.clock?.evaluator ?? new Evaluator();
  }

  private ownList(): DrawList {
    const list = new DrawList();
    this.evaluator().draw(this, list);
    return list;
  }
}
