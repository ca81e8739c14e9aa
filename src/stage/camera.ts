import { atLeastZero, finite, flag, knownOptions, within } from "../base/arguments.js";
import type { Point } from "../base/geometry.js";
import { Matrix } from "../base/matrix.js";
import { solveTurn, turnOf } from "../base/turn.js";
import { CameraFollower, type CameraFollowOptions, type CameraPlace } from "./camera-follower.js";
import type { Scene } from "./scene.js";
import { Shake, type ShakeOptions } from "./shake.js";
import type { Sprite } from "./sprite.js";

const LEAST_ZOOM = 1e-6;
const MOST_ZOOM = 1e6;
/** Pixels. A steady distance of just half a pixel would otherwise be rounded now up and now down. */
const NOISE = 1e-6;

/**
 * What part of the world a stage shows. Untouched, the world's pixels are the screen's. It runs on the time that
 * `update` is given, so it goes on shaking through a hit-stop.
 *
 * @example
 * stage.camera.zoom = 3;
 * stage.camera.follow(hero, { lag: 120, bounds: { x: 0, y: 0, width: 1600, height: 900 } });
 */
export class Camera {
  /** NaN stands for the middle of the stage, whatever its size. */
  private readonly place = { x: NaN, y: NaN };
  private scale = 1;
  private readonly turn = turnOf(0);
  private isPixelPerfect = false;
  private follower: CameraFollower | undefined = undefined;
  private readonly shaking = new Shake();
  /** The world point at the middle of the screen, as of the latest `prepare`. */
  private middle: CameraPlace | Point = { x: 0, y: 0 };

  /** @internal */
  constructor(
    private readonly scene: Scene<Sprite>,
    private readonly screen: { readonly width: number; readonly height: number },
  ) {}

  /** The world point at the middle of the view, without any shake. Default: the middle of the stage. */
  get x(): number {
    return this.locate().x;
  }

  set x(x: number) {
    this.moveTo(finite(x, "the camera's x"), undefined);
  }

  /** Pixels down. */
  get y(): number {
    return this.locate().y;
  }

  set y(y: number) {
    this.moveTo(undefined, finite(y, "the camera's y"));
  }

  /** Pixels of the screen for each pixel of the world, from 1e-6 to 1e6. Default 1. */
  get zoom(): number {
    return this.scale;
  }

  set zoom(zoom: number) {
    this.scale = within(zoom, "zoom", LEAST_ZOOM, MOST_ZOOM);
  }

  /** Degrees by which the camera is turned clockwise, so that the world appears turned the other way. Default 0. */
  get rotation(): number {
    return this.turn.angle;
  }

  set rotation(rotation: number) {
    this.turn.angle = finite(rotation, "the camera's rotation");
    solveTurn(this.turn);
  }

  /**
   * Rounds the zoom to a whole number, 1 or more, and every picture's place to a whole pixel of the screen. Still
   * sprites then keep their distances, and a target that the camera keeps pace with stands still. Default false.
   */
  get pixelPerfect(): boolean {
    return this.isPixelPerfect;
  }

  set pixelPerfect(pixelPerfect: boolean) {
    this.isPixelPerfect = flag(pixelPerfect, "pixelPerfect");
  }

  /** The world point that shows at a point of the screen. */
  toWorld(x: number, y: number): Point {
    const { a, b, c, d, e, f } = this.view(x, y);
    const area = a * d - b * c;
    return { x: (d * (x - e) - c * (y - f)) / area + 0, y: (a * (y - f) - b * (x - e)) / area + 0 };
  }

  /** Where on the screen a world point shows. */
  toScreen(x: number, y: number): Point {
    return this.view(x, y).apply(x, y);
  }

  /**
   * Keeps a player, a group, a mover or any `{ x, y }` in view. `null` leaves the camera where it is.
   * Before the first update, a camera that has not been placed starts on its target.
   */
  follow(target: Point | null, options: CameraFollowOptions = {}): void {
    const isPlaced =
      !Number.isNaN(this.scene.now) || !Number.isNaN(this.place.x) || !Number.isNaN(this.place.y);
    const { x, y } = this.locate();
    const follower = target === null ? undefined : new CameraFollower(this.scene, this, target, options);
    if (follower !== undefined && this.follower?.equals(follower)) {
      return;
    }
    if (this.follower !== undefined && (isPlaced || follower === undefined)) {
      Object.assign(this.place, { x, y });
    }
    this.follower?.stop();
    this.follower = follower;
    follower?.start(isPlaced ? { x, y } : undefined);
  }

  /** Shakes the view, less and less. Of several shakes at once, the strongest counts. */
  shake(options: ShakeOptions = {}): void {
    knownOptions(options, ["strength", "duration"]);
    const { strength = 8, duration = 300 } = options;
    this.shaking.add(atLeastZero(strength, "strength"), atLeastZero(duration, "duration"), this.scene.now);
  }

  /** @internal */
  get snaps(): boolean {
    return this.isPixelPerfect;
  }

  /**
   * Half the width and height of the upright rectangle around the view, in the world.
   * @internal
   */
  halfView(): Point {
    const { width, height } = this.screen;
    const [sin, cos] = [Math.abs(this.turn.sin), Math.abs(this.turn.cos)];
    const scale = 2 * this.shownZoom;
    return { x: (cos * width + sin * height) / scale, y: (sin * width + cos * height) / scale };
  }

  /**
   * The clock has its first time, or has gone back.
   * @internal
   */
  jump(): void {
    this.follower?.jump();
    this.shaking.jump(this.scene.now);
  }

  /** @internal */
  prepare(): void {
    this.middle = this.locate();
    this.shaking.sample(this.scene.now);
  }

  /** @internal */
  project(parallax: number, matrix: Matrix): void {
    matrix.reset();
    if (parallax === 0) {
      return;
    }
    const { middle, shaking, shownZoom } = this;
    const [centreX, centreY] = [this.screen.width / 2, this.screen.height / 2];
    const x = middle.x * parallax + centreX * (1 - parallax);
    const y = middle.y * parallax + centreY * (1 - parallax);
    matrix.a = matrix.d = this.turn.cos * shownZoom;
    matrix.c = this.turn.sin * shownZoom;
    matrix.b = 0 - matrix.c;
    const offsetX = shaking.x * parallax;
    const offsetY = shaking.y * parallax;
    if (!this.isPixelPerfect) {
      matrix.e = centreX - (matrix.a * x + matrix.c * y) + offsetX;
      matrix.f = centreY - (matrix.b * x + matrix.d * y) + offsetY;
      return;
    }
    // The target's place is rounded just as its sprite's is, and the camera's distance from it apart. So while that
    // distance stays the same, the target stands still on the screen.
    const pivot = parallax === 1 && "pivot" in middle ? middle.pivot : { x, y };
    const shift = (perX: number, perY: number): number =>
      Math.floor(perX * pivot.x + perY * pivot.y + 0.5) +
      Math.round(perX * (x - pivot.x) + perY * (y - pivot.y) + NOISE);
    matrix.e = Math.round(centreX) - shift(matrix.a, matrix.c) + Math.round(offsetX);
    matrix.f = Math.round(centreY) - shift(matrix.b, matrix.d) + Math.round(offsetY);
  }

  private get shownZoom(): number {
    return this.isPixelPerfect ? Math.max(Math.round(this.scale), 1) : this.scale;
  }

  private locate(): Point {
    const { x, y } = this.place;
    const { width, height } = this.screen;
    return (
      this.follower?.locate() ?? { x: Number.isNaN(x) ? width / 2 : x, y: Number.isNaN(y) ? height / 2 : y }
    );
  }

  private moveTo(x: number | undefined, y: number | undefined): void {
    const { place, follower } = this;
    const here = follower?.locate() ?? place;
    Object.assign(place, { x: x ?? here.x, y: y ?? here.y });
    follower?.start(place);
  }

  /** Checks the coordinates of a point that is to be mapped. */
  private view(x: number, y: number): Matrix {
    finite(x, "x");
    finite(y, "y");
    const matrix = new Matrix();
    this.prepare();
    this.project(1, matrix);
    return matrix;
  }
}
