import * as Phaser from "phaser";
import { finite, refuse } from "../../base/arguments.js";
import type { Point } from "../../base/geometry.js";
import type { HitOptions } from "../../draw/hit-test.js";
import type { AnimationNames } from "../../model/playable-data.js";
import type { Player } from "../../stage/player.js";
import type { Stage } from "../../stage/stage.js";
import { checkHostVersion } from "../host-version.js";
import { checkPoint, HostedStage } from "../hosting/hosted-stage.js";
import { StagePainter } from "../hosting/stage-painter.js";
import { withHitTest } from "./hit-area.js";
import { placementOf, stagePointOf, unflipped } from "./stage-spaces.js";
import { beginInPhaser3, beginInPhaser4, type Phaser3Renderer } from "./stage-targets.js";

type Camera = Phaser.Cameras.Scene2D.Camera;
type Matrix = Phaser.GameObjects.Components.TransformMatrix;

/**
 * A whole `Stage` as one Phaser game object, with the stage's size and an origin of 0, 0. It draws the stage, and
 * updates it while it is in a scene and `active`, with that scene's pause and its `time.timeScale`.
 *
 * @example
 * const view = this.add.existing(new CelStage(this, 0, 0, stage)).setInteractive();
 * view.on("pointerdown", (pointer) => view.pick(pointer)?.play("hurt"));
 */
export class CelStage<Names extends AnimationNames = AnimationNames> extends Phaser.GameObjects.Image {
  /** What it shows. It outlives this object. */
  readonly stage: Stage<Names>;
  private readonly hosted: HostedStage;
  private readonly painter = new StagePainter();
  /** The milliseconds of the scene's current step, until the stage has had them. */
  private step: number | undefined;

  /** The stage's top left corner goes at `x, y`. The form without those puts it at 0, 0. */
  constructor(scene: Phaser.Scene, x: number, y: number, stage: Stage<Names>);
  constructor(scene: Phaser.Scene, stage: Stage<Names>);
  constructor(scene: Phaser.Scene, ...rest: [number, number, Stage<Names>] | [Stage<Names>]) {
    checkHostVersion("Phaser", Phaser.VERSION, "3.90");
    if (!scene?.sys?.game) {
      refuse("the scene", "a Phaser scene that is in a game", scene);
    }
    const [x, y, stage] = rest.length === 1 ? [0, 0, rest[0]] : rest;
    const place = [finite(x, "x"), finite(y, "y")] as const;
    const hosted = new HostedStage(stage);
    super(scene, ...place, "__DEFAULT");
    this.type = "CelStage";
    this.stage = stage;
    this.hosted = hosted;
    // It is never drawn, but Phaser works out the display size from it.
    this.frame = new Phaser.Textures.Frame(this.texture, "stage", 0, 0, 0, stage.width, stage.height);
    this.setSizeToFrame().setOrigin(0);
    // Filters then get the screen's pixels, and not an enlarged picture.
    this.filtersFocusContext = true;
    scene.sys.events.on(Phaser.Scenes.Events.POST_UPDATE, this.tick, this);
  }

  /** Where a point of the game's canvas, such as a pointer, is on the stage. */
  toStage(point: Point): Point {
    return stagePointOf(this.followSize(), checkPoint(point));
  }

  /** The topmost `pickable` player that draws at a point of the game's canvas, such as a pointer. */
  pick(point: Point, options?: HitOptions): Player | undefined {
    return this.hosted.pick(this.toStage(point), options);
  }

  /** Without a hit area of your own, it is hit where its background or a pickable player shows. */
  override setInteractive(
    hitArea?: Phaser.Types.Input.InputConfiguration | object,
    callback?: Phaser.Types.Input.HitAreaCallback,
    dropZone?: boolean,
  ): this {
    const hitAreaCallback = (_: unknown, x: number, y: number): boolean =>
      this.hosted.isHitAt(unflipped(this, { x, y }));
    return super.setInteractive(...withHitTest(hitArea, callback, hitAreaCallback), dropZone);
  }

  /** The upright rectangle around the stage, in the world. */
  override getBounds<Output extends Phaser.Geom.Rectangle>(output?: Output): Output {
    this.followSize();
    return super.getBounds(output);
  }

  /** Starts its clock. A subclass that overrides this must call it. */
  override addedToScene(): void {
    this.addToUpdateList();
  }

  /** Stops its clock. A subclass that overrides this must call it. */
  override removedFromScene(): void {
    this.removeFromUpdateList();
  }

  /** Has the stage updated after the scene's own `update`. A subclass that overrides this must call it. */
  protected preUpdate(_time: number, delta: number): void {
    const clock = this.scene.time;
    this.step = clock?.paused ? 0 : delta * (clock?.timeScale ?? 1);
    this.followSize();
  }

  /** Frees what it holds on the GPU. A subclass that overrides this must call it. */
  protected preDestroy(): void {
    this.scene.sys.events.off(Phaser.Scenes.Events.POST_UPDATE, this.tick, this);
    this.step = undefined;
    this.painter.dispose();
  }

  /**
   * Phaser 4 calls this with no `this`, and a drawing context. Phaser 3 gives a camera.
   * @internal
   */
  renderWebGL(
    renderer: Phaser3Renderer,
    view: CelStage,
    context: Phaser.Renderer.WebGL.DrawingContext | Camera,
    parent?: Matrix,
  ): void {
    const { hosted, painter } = view.followSize();
    if ("beginDraw" in context) {
      const camera = context.camera as Camera;
      // Phaser 4 fades a camera's whole picture.
      const placement = placementOf(view, camera, parent, 1, !context.useCanvas);
      camera.addToRenderList(view);
      hosted.draw("webgl", (list, surface) =>
        painter.paintWebGL(list, surface, placement, beginInPhaser4(context)),
      );
    } else {
      const placement = placementOf(view, context, parent, context.alpha);
      context.addToRenderList(view);
      renderer.pipelines.preBatch(view);
      hosted.draw("webgl", (list, surface) =>
        painter.paintWebGL(list, surface, placement, beginInPhaser3(renderer)),
      );
      renderer.pipelines.postBatch(view);
    }
  }

  /** @internal */
  renderCanvas(
    renderer: Phaser.Renderer.Canvas.CanvasRenderer,
    view: CelStage,
    camera: Camera,
    parent?: Matrix,
  ): void {
    const context = renderer.currentContext;
    const placement = placementOf(view.followSize(), camera, parent, camera.alpha);
    camera.addToRenderList(view);
    view.mask?.preRenderCanvas(renderer, view, camera);
    context.save();
    context.globalCompositeOperation = renderer.blendModes[view.blendMode as number];
    view.hosted.draw("canvas", (list, surface) =>
      view.painter.paintCanvas(list, surface, placement, context),
    );
    context.restore();
    view.mask?.postRenderCanvas(renderer);
  }

  private tick(): void {
    const { step } = this;
    this.step = undefined;
    if (step !== undefined) {
      this.hosted.tick(step);
    }
  }

  private followSize(): this {
    const { width, height } = this.stage;
    if (width !== this.width || height !== this.height) {
      this.frame.setSize(width, height);
      this.setSize(width, height).updateDisplayOrigin();
    }
    return this;
  }
}
