import { atLeastZero, finite, knownOptions, refuse } from "../base/arguments.js";
import { clamp, type Point, type Rect } from "../base/geometry.js";
import { LONGEST_GAP, STEP } from "../paths/motion.js";
import type { Alarm } from "../playback/alarms.js";
import type { Scene } from "./scene.js";
import type { Sprite } from "./sprite.js";

/** How a camera follows its target. */
export interface CameraFollowOptions {
  /** Milliseconds by which it trails a target that moves steadily. In that time it closes 63% of a gap. Default 0. */
  readonly lag?: number;
  /** The size in world pixels of a box around the middle, within which the target moves freely. A number is a square. Default 0. */
  readonly deadZone?: number | { readonly width: number; readonly height: number };
  /**
   * A rectangle of the world that the view stays within, but for a shake. Its width or height may be `Infinity`. One
   * that is smaller than the view is centred. Default: none.
   */
  readonly bounds?: Rect;
}

/** A player, a group or a mover, whose `x, y` are within what holds it. */
interface Nested {
  placeInWorld(time: number): Point;
}

/** The share of each step's movement in a smoothed pace. */
const SMOOTHING = 0.1;

/** Along one axis, at a step: where the camera was, where it was heading, and where the target was. */
interface Axis {
  readonly place: number;
  readonly goal: number;
  readonly aim: number;
  /** Pixels a step, smoothed, of the camera and of the target. */
  readonly pace: number;
  readonly aimPace: number;
  readonly pivot: number;
}

/** Where a camera is. */
export interface CameraPlace extends Point {
  /** Along each axis, where the target was when the camera last kept pace with it. */
  readonly pivot: Point;
}

/**
 * Moves a camera after a target. It keeps only what it finds at fixed steps of the clock, and works out any time
 * in between from that, so the frame rate leaves no trace.
 * @internal
 */
export class CameraFollower implements Alarm {
  private readonly lag: number;
  private readonly zone: Point;
  private readonly bounds: Rect | undefined;
  /** Undefined while it is to start on its target. */
  private axes: readonly Axis[] | undefined = undefined;
  private time = NaN;
  /** The target's latest place that was a number. */
  private seen: Point;

  constructor(
    private readonly scene: Scene<Sprite>,
    private readonly camera: { halfView(): Point },
    private readonly target: Point | (Point & Nested),
    options: CameraFollowOptions,
  ) {
    if (typeof target?.x !== "number" || typeof target.y !== "number") {
      refuse("the camera's target", "a Player, a Group, a Mover, { x, y } or null", target);
    }
    this.seen = { x: finite(target.x, "the target's x"), y: finite(target.y, "the target's y") };
    knownOptions(options, ["lag", "deadZone", "bounds"]);
    const { lag = 0, deadZone = 0, bounds } = options;
    const { width, height } =
      typeof deadZone === "number" ? { width: deadZone, height: deadZone } : { ...deadZone };
    this.lag = atLeastZero(lag, "lag");
    this.zone = {
      x: atLeastZero(width, "deadZone.width") / 2,
      y: atLeastZero(height, "deadZone.height") / 2,
    };
    this.bounds = bounds === undefined ? undefined : readRect({ ...bounds });
  }

  equals(other: CameraFollower): boolean {
    const settings = ({ lag, zone, bounds }: CameraFollower): string => JSON.stringify([lag, zone, bounds]);
    return other.target === this.target && settings(other) === settings(this);
  }

  /** Sets out from a place, or else starts on the target. */
  start(from: Point | undefined): void {
    this.axes =
      from &&
      [from.x, from.y].map((place) => ({ place, goal: place, aim: NaN, pace: 0, aimPace: 0, pivot: place }));
    this.jump();
  }

  stop(): void {
    this.scene.setAlarm(this, Infinity);
  }

  /** Goes on from the clock's time, without moving. */
  jump(): void {
    this.time = this.scene.now;
    if (!Number.isNaN(this.time)) {
      this.ring();
    }
  }

  ring(): void {
    const { scene, lag, zone } = this;
    this.axes = this.advance();
    this.time = scene.now;
    const after = Math.max(scene.now, scene.target - LONGEST_GAP || -Infinity);
    const next = (Math.floor(after / STEP) + 1) * STEP;
    // With no lag and no dead zone it has no memory. On a huge time, adding a step changes nothing.
    scene.setAlarm(this, lag + zone.x + zone.y > 0 && next > scene.now ? next : Infinity);
  }

  /** Where the camera is at the clock's time. */
  locate(): CameraPlace {
    const [across, down] = this.advance();
    return { x: across.place, y: down.place, pivot: { x: across.pivot, y: down.pivot } };
  }

  private advance(): Axis[] {
    const { target, lag, zone, bounds } = this;
    const { x, y } = "placeInWorld" in target ? target.placeInWorld(this.scene.now) : target;
    this.seen = Number.isFinite(x + y) ? { x, y } : this.seen;
    const half = this.camera.halfView();
    const elapsed = this.scene.now - this.time || 0;
    // Exact for a goal that has moved in a straight line since the latest step.
    const kept = lag > 0 ? Math.exp(-elapsed / lag) : 0;
    const trail = lag > 0 ? (elapsed > 0 ? (-Math.expm1(-elapsed / lag) * lag) / elapsed : 1) : 0;
    const smooth = (pace: number, step: number): number =>
      pace + SMOOTHING * (step - (pace * Math.min(elapsed, STEP)) / STEP);
    return (["x", "y"] as const).map((axis, index) => {
      const size = bounds?.[axis === "x" ? "width" : "height"] ?? Infinity;
      const margin = Math.min(half[axis], size / 2);
      const confine = (value: number): number =>
        bounds === undefined ? value : clamp(value, bounds[axis] + margin, bounds[axis] + size - margin);
      const aim = this.seen[axis];
      const before = this.axes?.[index] ?? { place: aim, goal: aim, aim, pace: 0, aimPace: 0, pivot: aim };
      const goal = confine(clamp(before.goal, aim - zone[axis], aim + zone[axis]));
      const place = confine(goal + (before.place - before.goal) * kept - (goal - before.goal) * trail);
      const pace = elapsed > 0 && place === before.place ? 0 : smooth(before.pace, place - before.place);
      const aimPace = smooth(before.aimPace, aim - before.aim || 0);
      const keepsPace = place === aim || Math.abs(pace - aimPace) < Math.abs(aimPace) / 4;
      return { place, goal, aim, pace, aimPace, pivot: keepsPace ? aim : before.pivot };
    });
  }
}

function readRect({ x, y, width, height }: Rect): Rect {
  return {
    x: finite(x, "bounds.x"),
    y: finite(y, "bounds.y"),
    width: width === Infinity ? width : atLeastZero(width, "bounds.width"),
    height: height === Infinity ? height : atLeastZero(height, "bounds.height"),
  };
}
