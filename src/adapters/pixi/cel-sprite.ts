import {
  type Bounds,
  Container,
  type ContainerOptions,
  type DestroyOptions,
  type PointData,
  Ticker,
  VERSION,
  ViewContainer,
} from "pixi.js";
import { refuse, within } from "../../base/arguments.js";
import type { AnimationNames, PlayableData } from "../../model/playable-data.js";
import type { Course } from "../../paths/course.js";
import type { Motion } from "../../paths/motion.js";
import type { StageBox } from "../../stage/marks.js";
import type { Player } from "../../stage/player.js";
import type { FollowOptions } from "../../stage/player-options.js";
import { checkHostVersion } from "../host-version.js";
import { isHit } from "../hosting/hits.js";
import { playerFor } from "../hosting/hosted-player.js";
import { findBox, findSocket, type HostSocket } from "../hosting/sockets.js";
import { AttachedObjects } from "./attached-objects.js";
import type { BatchElement } from "./batch-element.js";
import { Layers, type View } from "./layers.js";
import { installPipe, PIPE, type Pipes, pipesOf } from "./pipe.js";
import { placementOf } from "./spaces.js";
import { clockOf } from "./textures.js";

/** The options of any PixiJS container, and two more. */
export interface CelSpriteOptions extends ContainerOptions {
  /** The clock that it plays on, at that ticker's `speed`. Default: `Ticker.shared`. */
  readonly ticker?: Ticker;
  /** A pixel is hit if its alpha is above this: 0..1. Default 0. */
  readonly hitThreshold?: number;
}

/**
 * A player as a PixiJS container, with the data's anchor at its `x, y`. With an `eventMode`, it is hit just where it draws.
 *
 * @example
 * const coin = app.stage.addChild(new CelSprite(data, { x: 40, y: 60 }));
 * coin.player.play("spin");
 */
export class CelSprite<Names extends AnimationNames = AnimationNames> extends ViewContainer {
  /** Plays, seeks and listens. Its own place, angle and scale are within the sprite. */
  readonly player: Player<Names>;
  /** A pixel is hit if its alpha is above this: 0..1. The sprite's own `alpha` does not count. Default 0. */
  hitThreshold: number;
  /** Its layers always join PixiJS's batches. */
  readonly batched = true;
  // The prefix keeps inner members clear of those of a game's subclass.
  /** @internal */
  celQuads: BatchElement | undefined = undefined;
  /** @internal */
  readonly celLayers: Layers;
  private knownPipes: Pipes | undefined;
  private attached: AttachedObjects | undefined;

  /** A `Player` must not be on a stage or attached. It outlives the sprite; one that is made from data does not. */
  constructor(source: PlayableData<Names> | Player<Names>, options: CelSpriteOptions = {}) {
    checkHostVersion("PixiJS", VERSION, "8.6");
    const { ticker = Ticker.shared, hitThreshold = 0, width, height, ...containerOptions } = options;
    if (!(ticker instanceof Ticker)) {
      refuse("ticker", "a PixiJS Ticker", ticker);
    }
    within(hitThreshold, "hitThreshold", 0, 1);
    const player = playerFor(source);
    super({ label: "CelSprite", ...containerOptions });
    this.allowChildren = true;
    this.player = player;
    this.hitThreshold = hitThreshold;
    this.celLayers = new Layers(this as unknown as View, player, player !== source, clockOf(ticker));
    this.celLayers.start();
    if (width !== undefined) this.width = width;
    if (height !== undefined) this.height = height;
  }

  /**
   * PixiJS asks for this just before it looks for the pipe.
   * @internal
   */
  // @ts-expect-error The base class has it as a field.
  get renderPipeId(): string {
    const pipes = pipesOf(this.renderGroup ?? this.parentRenderGroup);
    if (pipes !== this.knownPipes) {
      this.knownPipes = pipes;
      installPipe(pipes);
    }
    return PIPE;
  }

  /** The rectangle around its own layers, in its own space. */
  override get bounds(): Bounds {
    this.updateBounds();
    return this._bounds;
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
   * Makes any display object follow a socket, wherever it is in the scene. Before each render that sets its place,
   * rotation and scale, and its `zIndex` if it is a sibling, and sets `renderable` by whether the sprite and the socket show.
   * Its `visible` stays yours, and the socket's scale multiplies the one that you last gave it.
   */
  attach(object: Container, socket: Names["socket"]): void {
    if (!(object instanceof Container) || object === this) {
      refuse("what is attached", "another display object (for a Player, use player.attach)", object);
    }
    this.player.socket(socket);
    this.attached ??= new AttachedObjects(this, this.player);
    this.attached.add(object, socket);
  }

  /** Leaves an attached object as it is now. */
  detach(object: Container): void {
    this.attached?.remove(object);
  }

  /** Whether it draws at a point of its own space. PixiJS's event system asks this. */
  override containsPoint(point: PointData): boolean {
    return isHit(this.celLayers, point, this.worldTransform, this.hitThreshold);
  }

  /** Its textures go with the last sprite that shows them, whatever the options say. */
  override destroy(options?: DestroyOptions): void {
    if (this.destroyed) {
      return;
    }
    this.attached?.destroy();
    this.celLayers.dispose();
    const { _position } = this;
    super.destroy(options);
    // PixiJS drops the place, but a chaser goes on reading it.
    this._position = _position;
  }

  protected updateBounds(): void {
    const { x, y, width, height } = this.celLayers.extent();
    this._bounds.set(x, y, x + width, y + height);
  }
}
