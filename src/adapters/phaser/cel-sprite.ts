import * as Phaser from "phaser";
import { refuse } from "../../base/arguments.js";
import type { AnimationNames, PlayableData } from "../../model/playable-data.js";
import type { Course } from "../../paths/course.js";
import type { Motion } from "../../paths/motion.js";
import type { StageBox } from "../../stage/marks.js";
import type { Player } from "../../stage/player.js";
import type { FollowOptions } from "../../stage/player-options.js";
import { checkHostVersion } from "../host-version.js";
import { isHit } from "../hosting/hits.js";
import { playerFor } from "../hosting/hosted-player.js";
import type { Layer } from "../hosting/layer.js";
import { findBox, findSocket, type HostSocket } from "../hosting/sockets.js";
import { type Attachable, AttachedObjects } from "./attached-objects.js";
import { withHitTest } from "./hit-area.js";
import { LayerRenderer } from "./layer-renderer.js";
import { Layers } from "./layers.js";
import type { Painter } from "./painter.js";
import { placementOf, screenMatrixOf, worldMatrixOf } from "./spaces.js";
import type { PageFrame } from "./textures.js";

type Matrix = Phaser.GameObjects.Components.TransformMatrix;

/**
 * A player as a Phaser game object, with the data's anchor at its `x, y`. Its size and origin follow the picture.
 * It plays while it is in a scene, with that scene's pause and its `time.timeScale`.
 *
 * @example
 * const coin = this.add.existing(new CelSprite(this, 40, 60, data));
 * coin.player.play("spin");
 */
export class CelSprite<Names extends AnimationNames = AnimationNames> extends Phaser.GameObjects.Image {
  /** Plays, seeks and listens. Its own place, angle and scale are within the sprite. */
  readonly player: Player<Names>;
  /** A pixel is hit if its alpha is above this: 0..1. The sprite's own `alpha` does not count. Default 0. */
  hitThreshold = 0;
  // The prefix keeps inner members clear of those of a game's subclass.
  /** @internal */
  celLayer: Layer<PageFrame> | undefined = undefined;
  private readonly hosted: Layers;
  private readonly celPainter: Painter;
  private attached: AttachedObjects | undefined;
  private celInScene = false;
  // The base class sets these two before any field here has its value.
  declare private celSteps: number | undefined;
  declare private celActive: boolean;

  /** A `Player` must not be on a stage or attached. It outlives the sprite; one that is made from data does not. */
  constructor(scene: Phaser.Scene, x: number, y: number, source: PlayableData<Names> | Player<Names>) {
    checkHostVersion("Phaser", Phaser.VERSION, "3.90");
    if (!scene?.sys?.game) {
      refuse("the scene", "a Phaser scene that is in a game", scene);
    }
    const layerRenderer = LayerRenderer.of(scene.sys.game);
    const player = playerFor(source);
    super(scene, x, y, "__DEFAULT");
    this.type = "CelSprite";
    this.player = player;
    this.celPainter = layerRenderer.painter;
    this.hosted = new Layers(this, player, player !== source, layerRenderer.clockOf(scene));
    // It is never drawn, but Phaser works out the display size from it.
    this.frame = new Phaser.Textures.Frame(this.texture, "extent", 0, 0, 0, 0, 0);
    this.setSizeToFrame();
    // As for a container: a frame buffer of its own size would change at every step.
    this.filtersFocusContext = true;
    this.hosted.start();
    this.holdUnlessRunning();
  }

  /**
   * Phaser has no event for a change of this.
   * @internal
   */
  // @ts-expect-error The base class has it as a field.
  override get active(): boolean {
    return this.celActive;
  }

  /** @internal */
  override set active(active: boolean) {
    this.celActive = active;
    this.holdUnlessRunning();
  }

  /** Where a socket of the current frame is, in the space of the sprite's `x, y`; undefined if no layer shows it now. */
  socket(name: Names["socket"]): HostSocket | undefined {
    this.player.catchUp();
    return findSocket(this.player, name, placementOf(this));
  }

  /** Where a box of the current frame is, in the space of the sprite's `x, y`; undefined if no layer shows it now. */
  box(name: Names["box"]): StageBox | undefined {
    this.player.catchUp();
    return findBox(this.player, name, placementOf(this));
  }

  /**
   * At each tick, puts the sprite's `x, y` where a `Path` or a `Mover` is; `orient` turns the sprite. `null` ends that.
   * It is the same as `player.follow`.
   */
  follow(motion: Motion | null, options?: FollowOptions): void {
    this.player.follow(motion, options);
  }

  /**
   * With this, a chaser sees the sprite as it sees a player.
   * @internal
   */
  get course(): Course {
    return this.player.course;
  }

  /**
   * Makes any game object follow a socket, wherever it is in the scene. Before each render that sets its place,
   * rotation and scale, and its depth if it is a sibling, and shows it only while the sprite and the socket show.
   * Its `visible` stays yours, and the socket's scale multiplies the one that you last gave it.
   */
  attach(object: Attachable, socket: Names["socket"]): void {
    if (!(object instanceof Phaser.GameObjects.GameObject) || object === this) {
      refuse("what is attached", "another game object (for a Player, use player.attach)", object);
    }
    this.player.socket(socket);
    this.attached ??= new AttachedObjects(this, this.player);
    this.attached.add(object, socket);
  }

  /** Leaves an attached object as it is now. */
  detach(object: Attachable): void {
    this.attached?.remove(object);
  }

  /** Without a hit area of your own, it is hit just where it draws. */
  override setInteractive(
    hitArea?: Phaser.Types.Input.InputConfiguration | object,
    callback?: Phaser.Types.Input.HitAreaCallback,
    dropZone?: boolean,
  ): this {
    const hitAreaCallback = (_: unknown, x: number, y: number): boolean => this.isHitAt(x, y);
    return super.setInteractive(...withHitTest(hitArea, callback, hitAreaCallback), dropZone);
  }

  /** The upright rectangle around what it shows now, in the world. */
  override getBounds<Output extends Phaser.Geom.Rectangle>(output?: Output): Output;
  override getBounds(output = new Phaser.Geom.Rectangle()): Phaser.Geom.Rectangle {
    const { x, y, width, height } = this.hosted.extent(worldMatrixOf(this));
    return output.setTo(x, y, width, height);
  }

  /** Starts its clock. A subclass that overrides this must call it. */
  override addedToScene(): void {
    this.celInScene = true;
    this.holdUnlessRunning();
    this.addToUpdateList();
  }

  /** Stops its clock. A subclass that overrides this must call it. */
  override removedFromScene(): void {
    this.celInScene = false;
    this.holdUnlessRunning();
    this.removeFromUpdateList();
  }

  /** For a subclass, in each step of the scene. The player has been advanced by then. */
  protected preUpdate(_time: number, _delta: number): void {}

  /** Lets go of the player and the textures. A subclass that overrides this must call it. */
  protected preDestroy(): void {
    this.attached?.destroy();
    this.hosted.dispose();
  }

  /** @internal */
  override addRenderStep(...step: Parameters<Phaser.GameObjects.Image["addRenderStep"]>): this {
    this.celSteps = (this.celSteps ?? 0) + 1;
    return super.addRenderStep(...step);
  }

  /**
   * Without filters, the one step is known. Reading it from the lists of thousands of sprites would wait for memory.
   * @internal
   */
  override renderWebGLStep(
    renderer: Phaser.Renderer.WebGL.WebGLRenderer,
    sprite: Phaser.GameObjects.GameObject,
    context: Phaser.Renderer.WebGL.DrawingContext,
    parent?: Matrix,
    step?: number,
    list?: Phaser.GameObjects.GameObject[],
    index?: number,
  ): void {
    if (sprite === this && this.celSteps === 1 && !step) this.renderWebGL(renderer, this, context, parent);
    else super.renderWebGLStep(renderer, sprite, context, parent, step, list, index);
  }

  /**
   * Phaser 4 calls this with no `this`.
   * @internal
   */
  renderWebGL(_: unknown, sprite: CelSprite, target: Parameters<Painter["paint"]>[2], parent?: Matrix): void {
    sprite.celPaint(target, parent);
  }

  /** @internal */
  renderCanvas(_: unknown, sprite: CelSprite, camera: Phaser.Cameras.Scene2D.Camera, parent?: Matrix): void {
    sprite.celPaint(camera, parent);
  }

  private celPaint(target: Parameters<Painter["paint"]>[2], parent: Matrix | undefined): void {
    const layers = this.celLayer ?? this.hosted.refresh();
    if (layers === undefined && this.hosted.triangles !== undefined) {
      this.celPainter.paintSkeleton(this.hosted, this.hosted.triangles, target, parent);
    } else {
      this.celPainter.paint(this, layers, target, parent);
    }
  }

  /** Phaser counts `x, y` from the corner of the sprite's size, and does not flip them. */
  private isHitAt(x: number, y: number): boolean {
    const point = {
      x: (x - this.displayOriginX) * (this.flipX ? -1 : 1),
      y: (y - this.displayOriginY) * (this.flipY ? -1 : 1),
    };
    return isHit(this.hosted, point, screenMatrixOf(this), this.hitThreshold);
  }

  private holdUnlessRunning(): void {
    this.hosted?.hold(!(this.celActive && this.celInScene));
  }
}
