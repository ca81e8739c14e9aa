import { knownOptions } from "../base/arguments.js";
import type { Damage } from "../draw/damage.js";
import type { Box } from "../draw/dirty-rects.js";
import { type HitOptions, readHit } from "../draw/hit-test.js";
import type { DrawOptions, Renderer, Surface } from "../draw/renderer.js";
import { checkRenderer, readSurface } from "../draw/surface.js";
import type { AnimationNames } from "../model/playable-data.js";
import { Camera } from "./camera.js";
import { Container } from "./container.js";
import { listenToOverlaps } from "./overlap/listen.js";
import type { OverlapEvent } from "./overlap/overlap-event.js";
import { pick } from "./picking.js";
import type { Player } from "./player.js";
import { Scene } from "./scene.js";
import type { Space } from "./space.js";

/** The canvas of a `Stage`. All can be changed later. */
export interface StageOptions {
  /** In whole pixels, from 1 to 16,384. */
  readonly width: number;
  /** Likewise. The two multiply to at most 8192×8192. */
  readonly height: number;
  /** A hex colour, which may have alpha. Default: transparent. */
  readonly background?: string;
  /** Among players of equal `z`, draws the one with the greater `y` on top, as in a top-down game. Default false. */
  readonly sortByY?: boolean;
  /** Multiplies the pace of all that it holds. 0 or more. Default 1. */
  readonly speed?: number;
}

const DRAW_OPTIONS = ["full"];

/**
 * A canvas of players on one clock. Give it the `NamesOf` some compiled art, and `onOverlap` takes only its boxes.
 *
 * @example
 * const stage = new Stage({ width: 1280, height: 720, background: "#0a5c36" });
 * stage.add(new Player(data)).play();
 * stage.update(performance.now());
 * stage.draw(renderer);
 */
export class Stage<Names extends AnimationNames = AnimationNames> extends Container {
  private surface: Surface;
  private backgroundText: string;
  /** @internal */
  readonly scene: Scene<Player>;
  /** @internal */
  readonly space: Space<Player>;
  private madeCamera: Camera | undefined = undefined;

  /** It is empty, and its clock starts at its first update. */
  constructor(options: StageOptions) {
    super();
    knownOptions(options, ["width", "height", "background", "sortByY", "speed"]);
    const { width, height, background = "transparent" } = options;
    this.surface = readSurface(width, height, background);
    this.backgroundText = background;
    this.scene = new Scene(this.area, true);
    this.space = this.scene.root;
    this.sortByY = options.sortByY ?? false;
    this.speed = options.speed ?? 1;
    if (this.surface.background !== 0) {
      this.scene.reset(this.area);
    }
  }

  /** In pixels. `resize` changes it. */
  get width(): number {
    return this.surface.width;
  }

  /** In pixels. `resize` changes it. */
  get height(): number {
    return this.surface.height;
  }

  /** A hex colour, which may have alpha, or "transparent". */
  get background(): string {
    return this.backgroundText;
  }

  set background(background: string) {
    this.setSurface(this.width, this.height, background);
  }

  /** What part of the world it shows. */
  get camera(): Camera {
    this.madeCamera ??= new Camera(this.scene, this);
    this.scene.spaces.camera = this.madeCamera;
    return this.madeCamera;
  }

  /** Its players, those in groups included, bottom first. */
  get players(): readonly Player[] {
    return this.scene.inDrawOrder;
  }

  /** Takes whole pixels, from 1 to 16,384. The players stay where they are, and the next update damages all. */
  resize(width: number, height: number): void {
    this.setSurface(width, height, this.backgroundText);
  }

  /**
   * Moves every player to a time, in milliseconds on any clock, and delivers the events that came due.
   * If listeners throw, the update is completed and then the first of their errors is thrown.
   */
  update(time: number): Damage {
    return this.scene.update(time);
  }

  /** Repaints what changed since this renderer last drew. */
  draw(renderer: Renderer, options: DrawOptions = {}): void {
    checkRenderer(renderer);
    knownOptions(options, DRAW_OPTIONS);
    if (renderer.area !== undefined) {
      this.scene.widen(renderer.area);
    }
    renderer.render(this.scene.pictureFor(renderer), this.surface, options.full === true);
  }

  /** The topmost `pickable` player that draws the pixel at this point of the screen, if any. */
  pick(x: number, y: number, options: HitOptions = {}): Player | undefined {
    const threshold = readHit(x, y, options);
    if (x < 0 || y < 0 || x >= this.width || y >= this.height) {
      return undefined;
    }
    return pick(this.scene, Math.floor(x), Math.floor(y), threshold);
  }

  /**
   * Calls a listener each time that one player's box meets another's, at the very time, even between two updates.
   * Returns the function that unsubscribes.
   * @example stage.onOverlap("hit", "hurt", ({ a, b }) => b.play("hurt"));
   */
  onOverlap(first: Names["box"], second: Names["box"], listener: (event: OverlapEvent) => void): () => void {
    return listenToOverlaps(this.scene, first, second, listener);
  }

  private setSurface(width: number, height: number, background = "transparent"): void {
    this.surface = readSurface(width, height, background);
    this.backgroundText = background;
    this.scene.reset(this.area);
  }

  private get area(): Box {
    return { left: 0, top: 0, right: this.width, bottom: this.height };
  }
}
