import { finite, knownOptions } from "../base/arguments.js";
import { CelworkError } from "../base/errors.js";
import type { Rect } from "../base/geometry.js";
import { solveTurn } from "../base/turn.js";
import type { AnimationData } from "../model/animation-data.js";
import { type Clock, FIRST_OWN_SLOT, Playback } from "../time/playback.js";
import type { Cue, Schedule } from "../time/schedule.js";
import { CompiledAnimation } from "./compile/compiled-animation.js";
import type { CompiledClip } from "./compile/compiled-clip.js";
import { NO_CHOICE } from "./compile/compiled-layer.js";
import type { Damage } from "./damage.js";
import { DrawList } from "./drawing/draw-list.js";
import { FAR, Footprint } from "./drawing/footprint.js";
import type { DrawOptions, Renderer } from "./drawing/renderer.js";
import { boundsOf, drawnAlpha, type HitOptions, readHit } from "./hit-test.js";
import { type LayerOverride, Overrides } from "./overrides.js";
import { Pose } from "./pose.js";
import { Scene } from "./scene.js";
import { describeShowing, type Showing } from "./showing.js";
import { readSurface } from "./surface.js";

/** Each option is also a property of the player, and can be set later. */
export type PlayerOptions = Partial<Pick<Player, (typeof OPTIONS)[number]>>;

const OPTIONS = [
  "x",
  "y",
  "rotation",
  "scaleX",
  "scaleY",
  "alpha",
  "z",
  "speed",
  "heading",
  "visible",
] as const;

/** The canvas of a player that is drawn without a stage. */
export interface PlayerDrawOptions extends DrawOptions {
  /** Default: the data's `size`, or else just enough to reach the player's far edges. */
  readonly width?: number;
  readonly height?: number;
  /** A hex colour. Default: transparent. */
  readonly background?: string;
}

const X = FIRST_OWN_SLOT;
const Y = X + 1;
const ROTATION = X + 2;
const SCALE_X = X + 3;
const SCALE_Y = X + 4;
const ALPHA = X + 5;
const Z = X + 6;

/** What most players never set, kept apart so that they do not pay for it. */
class Extras {
  heading = 0;
  visible = true;
  overrides: Overrides | undefined = undefined;
}

/**
 * Shows an `AnimationData` somewhere, at a time of its own. It starts stopped, on the default clip's first picture.
 *
 * @example
 * const coin = stage.add(new Player(data, { x: 40, y: 60 }));
 * coin.play("spin");
 */
export class Player extends Playback {
  /** @internal */
  declare schedule: Schedule<CompiledClip>;
  /** @internal */
  declare clock: Scene<Player> | undefined;
  private compiled: CompiledAnimation;
  private extras: Extras | undefined;

  constructor(animation: AnimationData, options: PlayerOptions = {}) {
    const compiled = CompiledAnimation.of(animation);
    super(compiled.schedule([{ name: compiled.defaultName, loops: 1 }], 0, 0), [0, 0, 0, 1, 1, 1, 0]);
    this.compiled = compiled;
    this.extras = undefined;
    knownOptions(options, OPTIONS);
    Object.assign(
      this,
      Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined)),
    );
  }

  /** The data that it shows. Other data takes over the clip and the time if it has that clip, or else starts its default one. */
  get animation(): AnimationData {
    return this.compiled.data;
  }

  set animation(animation: AnimationData) {
    this.checkAlive();
    this.compiled = CompiledAnimation.of(animation);
    this.reschedule(this.schedule.cues.every((cue) => this.compiled.has(cue.name)));
  }

  /** Where the data's anchor goes on the stage, in pixels. Default 0. */
  get x(): number {
    return this.numbers[X];
  }

  set x(x: number) {
    this.store(X, finite(x, "x"));
  }

  get y(): number {
    return this.numbers[Y];
  }

  set y(y: number) {
    this.store(Y, finite(y, "y"));
  }

  /** Degrees clockwise about the anchor. Default 0. */
  get rotation(): number {
    return this.numbers[ROTATION];
  }

  set rotation(rotation: number) {
    this.store(ROTATION, finite(rotation, "rotation"));
  }

  /** About the anchor; a negative scale flips. Default 1. */
  get scaleX(): number {
    return this.numbers[SCALE_X];
  }

  set scaleX(scale: number) {
    this.store(SCALE_X, finite(scale, "scaleX"));
  }

  get scaleY(): number {
    return this.numbers[SCALE_Y];
  }

  set scaleY(scale: number) {
    this.store(SCALE_Y, finite(scale, "scaleY"));
  }

  /** Multiplies the opacity of each layer. It is kept within 0..1. Default 1. */
  get alpha(): number {
    return this.numbers[ALPHA];
  }

  set alpha(alpha: number) {
    this.store(ALPHA, Math.min(Math.max(finite(alpha, "alpha"), 0), 1));
  }

  /** A higher player is drawn on top; of equal ones, the one added later. Default 0. */
  get z(): number {
    return this.numbers[Z];
  }

  set z(z: number) {
    if (finite(z, "z") !== this.numbers[Z]) {
      this.store(Z, z);
      this.clock?.roster.reorder();
    }
  }

  /** Degrees, 0 being right and 90 down. It picks among the clips that share an alias, and turning keeps the phase. */
  get heading(): number {
    return this.extras?.heading ?? 0;
  }

  set heading(heading: number) {
    if (finite(heading, "heading") === this.heading) {
      return;
    }
    this.ownExtras.heading = heading;
    if (!this.compiled.suits(this.schedule, heading)) {
      this.keepPhaseIn(this.scheduleFor(this.schedule.cues, this.schedule.origin));
    }
  }

  /** A hidden player is neither drawn nor hit, but its time and its events go on. Default true. */
  get visible(): boolean {
    return this.extras?.visible ?? true;
  }

  set visible(visible: boolean) {
    if (Boolean(visible) !== this.visible) {
      this.ownExtras.visible = Boolean(visible);
      this.touch();
    }
  }

  /**
   * Changes one layer for this player alone, in every clip that has a layer of that name or index.
   * `null` undoes it.
   * @example card.override("face", { cell: 12 });
   */
  override(layer: string | number, override: LayerOverride | null): void {
    this.checkAlive();
    this.ownExtras.overrides ??= new Overrides();
    this.ownExtras.overrides.set(this.compiled.data.resolved, layer, override);
    this.touch();
  }

  /** The clip, its time and its layers, as of the latest update. */
  get showing(): Showing {
    const pose = this.poseAtNow();
    const clip = this.locate(pose);
    const showing = describeShowing(clip, pose, this.extras?.overrides?.choicesFor(clip));
    return this.visible ? showing : { ...showing, layers: [] };
  }

  /** The whole pixels of the stage that it may draw on now. It has no width or height if nothing shows. */
  get bounds(): Rect {
    const empty = { x: Math.floor(this.x), y: Math.floor(this.y), width: 0, height: 0 };
    return boundsOf(this.ownList(), new Footprint()) ?? empty;
  }

  /** Whether it draws the pixel that holds this point of the stage. */
  hitTest(x: number, y: number, options: HitOptions = {}): boolean {
    const threshold = readHit(x, y, options);
    return drawnAlpha(this.ownList(), new Footprint(), Math.floor(x), Math.floor(y)) > threshold;
  }

  /** Moves a player that is not on a stage to a time, in milliseconds on any clock, and delivers its events. */
  update(time: number): Damage {
    return this.ownScene("update").update(time);
  }

  /** Draws a player that is not on a stage. */
  draw(renderer: Renderer, options: PlayerDrawOptions = {}): void {
    knownOptions(options, ["full", "width", "height", "background"]);
    const list = this.ownScene("draw").picture();
    const reach = (): readonly number[] => {
      const { x, y, width, height } = this.bounds;
      return [Math.max(x + width, 1), Math.max(y + height, 1)];
    };
    const [width, height] = this.animation.size ?? reach();
    const surface = readSurface(options.width ?? width, options.height ?? height, options.background);
    renderer.render(list, surface, options.full === true);
  }

  /** Leaves its stage, drops its listeners and stops for good. The data stays usable. */
  override dispose(): void {
    this.moveToScene(undefined);
    super.dispose();
    this.visible = false;
  }

  /** @internal */
  moveToScene(scene: Scene<Player> | undefined): void {
    this.touch();
    this.clock?.roster.remove(this);
    this.setClock(scene);
    scene?.roster.add(this);
    this.touch();
  }

  /** @internal */
  override advance(clock: Clock): void {
    if (this.compiled.source !== this.compiled.data.resolved) {
      this.takeUpEdits();
    }
    super.advance(clock);
  }

  /** @internal */
  compose(list: DrawList, pose: Pose): void {
    const { extras } = this;
    if (extras !== undefined && !extras.visible) {
      return;
    }
    const clip = this.locate(pose);
    const { layers } = clip;
    const choices = extras?.overrides?.choicesFor(clip);
    this.place(pose);
    if (list.count + layers.length > list.pictures.length) {
      list.reserve(list.count + layers.length);
    }
    for (let index = 0; index < layers.length; index++) {
      const picture = layers[index].sample(pose, choices === undefined ? NO_CHOICE : choices[index]);
      if (picture !== undefined) {
        pose.addTo(list, picture);
      }
    }
  }

  /** @internal */
  protected scheduleFor(cues: readonly Cue[], origin: number): Schedule<CompiledClip> {
    return this.compiled.schedule(cues, origin, this.heading);
  }

  /** @internal */
  protected checkedName(clip: string | undefined): string {
    this.takeUpEdits();
    return clip === undefined ? this.compiled.defaultName : this.compiled.checkName(clip);
  }

  private takeUpEdits(): void {
    const compiled = CompiledAnimation.of(this.compiled.data);
    if (compiled !== this.compiled) {
      this.compiled = compiled;
      this.reschedule(true);
    }
  }

  /** From the clock time in `pose.time`, finds the clip and sets `pose.clipTime`. */
  private locate(pose: Pose): CompiledClip {
    this.position(pose);
    const clip = this.schedule.locate(pose);
    pose.clipTime = pose.time;
    return clip;
  }

  /** Sets the pose's matrix from clip space to the stage. */
  private place(pose: Pose): void {
    const { numbers, compiled } = this;
    let sin = 0;
    let cos = 1;
    if (numbers[ROTATION] !== 0) {
      pose.angle = numbers[ROTATION];
      solveTurn(pose);
      sin = pose.sin;
      cos = pose.cos;
    }
    const matrix = pose.player;
    matrix.a = cos * numbers[SCALE_X];
    matrix.b = sin * numbers[SCALE_X];
    matrix.c = -sin * numbers[SCALE_Y];
    matrix.d = cos * numbers[SCALE_Y];
    matrix.e = numbers[X] - matrix.a * compiled.anchorX - matrix.c * compiled.anchorY;
    matrix.f = numbers[Y] - matrix.b * compiled.anchorX - matrix.d * compiled.anchorY;
    pose.playerAlpha = numbers[ALPHA];
  }

  private poseAtNow(): Pose {
    const pose = new Pose();
    pose.time = this.now;
    return pose;
  }

  private ownList(): DrawList {
    const list = new DrawList();
    this.compose(list, this.poseAtNow());
    return list;
  }

  private ownScene(method: string): Scene<Player> {
    this.checkAlive();
    if (this.clock?.isStage) {
      throw new CelworkError(
        "invalid-argument",
        `this player is on a stage; call the stage's ${method} instead`,
      );
    }
    const scene = this.clock ?? new Scene<Player>({ left: -FAR, top: -FAR, right: FAR, bottom: FAR }, false);
    if (this.clock === undefined) {
      this.moveToScene(scene);
    }
    return scene;
  }

  private get ownExtras(): Extras {
    this.extras ??= new Extras();
    return this.extras;
  }

  private store(slot: number, value: number): void {
    if (this.numbers[slot] !== value) {
      this.numbers[slot] = value;
      this.touch();
    }
  }
}
