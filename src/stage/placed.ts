import { finite, frozenPoint } from "../base/arguments.js";
import { solveTurn } from "../base/turn.js";
import { Playback } from "../time/playback.js";
import { type Clock, FIRST_OWN_SLOT } from "../time/playhead.js";
import type { Schedule } from "../time/schedule.js";
import type { CompiledClip } from "./compile/compiled-clip.js";
import { Extras } from "./extras.js";
import type { Pose } from "./pose.js";
import type { Reordering } from "./roster.js";

const X = FIRST_OWN_SLOT;
const Y = X + 1;
const ROTATION = X + 2;
const SCALE_X = X + 3;
const SCALE_Y = X + 4;
const ALPHA = X + 5;
const Z = X + 6;

/** A playhead with a place on the stage. */
export abstract class Placed extends Playback {
  /** @internal */
  declare schedule: Schedule<CompiledClip>;
  /** @internal */
  declare clock: (Clock & { readonly roster: Reordering }) | undefined;
  /** @internal */
  declare extras: Extras<unknown> | undefined;

  /** @internal */
  constructor(schedule: Schedule<CompiledClip>) {
    super(schedule, [0, 0, 0, 1, 1, 1, 0]);
  }

  /** Where its anchor goes on the stage, in pixels; for an attached player, from its socket. Default 0. */
  get x(): number {
    return this.numbers[this.at + X];
  }

  set x(x: number) {
    this.store(X, finite(x, "x"));
  }

  /** Pixels down. Default 0. */
  get y(): number {
    return this.numbers[this.at + Y];
  }

  set y(y: number) {
    if (finite(y, "y") !== this.numbers[this.at + Y]) {
      this.store(Y, y);
      this.clock?.roster.noteMove();
    }
  }

  /** Degrees clockwise about the anchor. Default 0. */
  get rotation(): number {
    return this.numbers[this.at + ROTATION];
  }

  set rotation(rotation: number) {
    this.store(ROTATION, finite(rotation, "rotation"));
  }

  /** About the anchor; a negative scale flips. Default 1. */
  get scaleX(): number {
    return this.numbers[this.at + SCALE_X];
  }

  set scaleX(scale: number) {
    this.store(SCALE_X, finite(scale, "scaleX"));
  }

  /** Like `scaleX`. Default 1. */
  get scaleY(): number {
    return this.numbers[this.at + SCALE_Y];
  }

  set scaleY(scale: number) {
    this.store(SCALE_Y, finite(scale, "scaleY"));
  }

  /** Multiplies the opacity of each layer. It is kept within 0..1. Default 1. */
  get alpha(): number {
    return this.numbers[this.at + ALPHA];
  }

  set alpha(alpha: number) {
    this.store(ALPHA, Math.min(Math.max(finite(alpha, "alpha"), 0), 1));
  }

  /** A higher player is drawn on top; of equal ones, the one added later. Default 0. */
  get z(): number {
    return this.numbers[this.at + Z];
  }

  set z(z: number) {
    if (finite(z, "z") !== this.numbers[this.at + Z]) {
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
    if (!this.schedule.clips[0].animation.suits(this.schedule, heading)) {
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

  /** False lets `pick` and pointers through to what is below, as for a backdrop. `hitTest` ignores it. Default true. */
  get pickable(): boolean {
    return this.extras?.pickable ?? true;
  }

  set pickable(pickable: boolean) {
    if (Boolean(pickable) !== this.pickable) {
      this.ownExtras.pickable = Boolean(pickable);
      // A mounted stage looks under its pointers again when it has a new picture.
      this.touchPicture();
    }
  }

  /** The point of clip space that is put at `x, y`. Default, and for `undefined`: the data's own. */
  get anchor(): readonly [number, number] {
    return this.extras?.anchor ?? this.schedule.clips[0].animation.anchor;
  }

  set anchor(anchor: readonly [number, number] | undefined) {
    this.ownExtras.anchor = frozenPoint(anchor, "anchor");
    this.touch();
  }

  /**
   * Moves the player to where the motion that it follows is at the clock's time. Once that has come to rest,
   * the player can be moved by hand again.
   * @internal
   */
  protected keepUp(pose: Pose): void {
    const following = this.extras?.following;
    if (following?.course.motion === undefined) {
      return;
    }
    const { course } = following;
    this.readClock(pose);
    course.start(pose);
    course.sample(pose);
    if (pose.pathX !== course.placedX || pose.pathY !== course.placedY) {
      course.placedX = pose.pathX;
      course.placedY = pose.pathY;
      this.numbers[this.at + X] = pose.pathX;
      this.numbers[this.at + Y] = pose.pathY;
      this.clock?.roster.noteMove();
      this.touch();
    }
    if (pose.pathAngle !== following.angle) {
      following.angle = pose.pathAngle;
      if (following.orients) {
        this.numbers[this.at + ROTATION] = pose.pathAngle;
        this.touch();
      }
      if (following.turnsHeading) {
        this.turnTo(pose);
      }
    }
  }

  /**
   * Sets `heading` from `pose.pathAngle`. A fraction that is passed to the setter gets boxed and whole degrees
   * do not, so it first asks whether the clips suit those on either side.
   */
  private turnTo(pose: Pose): void {
    const { schedule } = this;
    const { animation } = schedule.clips[0];
    const degree = pose.pathAngle | 0;
    if (animation.suits(schedule, degree) && animation.suits(schedule, degree + 1)) {
      this.ownExtras.heading = pose.pathAngle;
    } else {
      this.heading = pose.pathAngle;
    }
  }

  /**
   * Sets the pose's matrix from the clip's space to the stage, or to the socket that holds the player.
   * @internal
   */
  protected place(pose: Pose, clip: CompiledClip): void {
    const { numbers, at } = this;
    let sin = 0;
    let cos = 1;
    if (numbers[at + ROTATION] !== 0) {
      pose.angle = numbers[at + ROTATION];
      solveTurn(pose);
      sin = pose.sin;
      cos = pose.cos;
    }
    const own = this.extras?.anchor;
    const anchorX = own === undefined ? clip.animation.anchorX : own[0];
    const anchorY = own === undefined ? clip.animation.anchorY : own[1];
    const matrix = pose.player;
    matrix.a = cos * numbers[at + SCALE_X];
    matrix.b = sin * numbers[at + SCALE_X];
    matrix.c = -sin * numbers[at + SCALE_Y];
    matrix.d = cos * numbers[at + SCALE_Y];
    matrix.e = numbers[at + X] - matrix.a * anchorX - matrix.c * anchorY;
    matrix.f = numbers[at + Y] - matrix.b * anchorX - matrix.d * anchorY;
    pose.playerAlpha = numbers[at + ALPHA];
  }

  /** @internal */
  protected get ownExtras(): NonNullable<this["extras"]> {
    this.extras ??= new Extras();
    return this.extras;
  }

  private store(slot: number, value: number): void {
    if (this.numbers[this.at + slot] !== value) {
      this.numbers[this.at + slot] = value;
      this.touchPicture();
    }
  }
}
