import {
  type Bounds,
  type Container,
  type ContainerOptions,
  type DestroyOptions,
  type Point,
  type PointData,
  RenderContainer,
  type Renderer,
  Ticker,
  UPDATE_PRIORITY,
  VERSION,
} from "pixi.js";
import { refuse } from "../../base/arguments.js";
import type { HitOptions } from "../../draw/hit-test.js";
import type { AnimationNames } from "../../model/playable-data.js";
import type { Player } from "../../stage/player.js";
import type { Stage } from "../../stage/stage.js";
import { checkHostVersion } from "../host-version.js";
import { checkPoint, HostedStage } from "../hosting/hosted-stage.js";
import { StageRenderer } from "./stage-renderer.js";

/** The options of any PixiJS container, and one more. */
export interface CelStageOptions extends ContainerOptions {
  /** The clock that updates the stage, at that ticker's `speed`. Default: `Ticker.shared`. */
  readonly ticker?: Ticker;
}

/**
 * A whole `Stage` as one PixiJS object, with the stage's top left corner at its `x, y`. It updates and draws the stage.
 *
 * @example
 * const view = app.stage.addChild(new CelStage(stage, { ticker: app.ticker, eventMode: "static" }));
 * view.on("pointerdown", (event) => view.pick(event.global)?.play("hurt"));
 */
export class CelStage<Names extends AnimationNames = AnimationNames> extends RenderContainer {
  /** What it shows. It outlives this object. */
  readonly stage: Stage<Names>;
  private readonly hosted: HostedStage;
  private readonly stageRenderer = new StageRenderer();
  private readonly ticker: Ticker;

  /** It starts to update the stage at once. */
  constructor(stage: Stage<Names>, options: CelStageOptions = {}) {
    checkHostVersion("PixiJS", VERSION, "8.6");
    const { ticker = Ticker.shared, width, height, ...containerOptions } = options;
    if (!(ticker instanceof Ticker)) {
      refuse("ticker", "a PixiJS Ticker", ticker);
    }
    const hosted = new HostedStage(stage);
    super({
      label: "CelStage",
      ...containerOptions,
      containsPoint: (point) => hosted.isHitAt(point),
      addBounds: (bounds) =>
        Object.assign(bounds, { minX: 0, minY: 0, maxX: stage.width, maxY: stage.height }),
    });
    this.stage = stage;
    this.hosted = hosted;
    this.ticker = ticker;
    if (width !== undefined) this.width = width;
    if (height !== undefined) this.height = height;
    // After the game's own listeners and before the application renders, as in a loop with no host.
    ticker.add(this.tick, this, UPDATE_PRIORITY.LOW + 1);
  }

  /** Where a global point, such as an event's `global`, is on the stage. */
  toStage(point: PointData): Point {
    return localPointOf(this, checkPoint(point));
  }

  /** The topmost `pickable` player that draws at a global point, such as an event's `global`. */
  pick(point: PointData, options?: HitOptions): Player | undefined {
    return this.hosted.pick(this.toStage(point), options);
  }

  /** The stage's rectangle. */
  override get bounds(): Bounds {
    this.followSize();
    return super.bounds;
  }

  /** The stage's rectangle, as it is now. */
  override getLocalBounds(): Bounds {
    this.followSize();
    return super.getLocalBounds();
  }

  /** PixiJS calls this when it is the stage's turn to be drawn. */
  override render(renderer: Renderer): void {
    const kind = renderer.name === "webgl" || renderer.name === "webgpu" ? "webgl" : "canvas";
    this.hosted.draw(kind, (list, surface) => this.stageRenderer.render(renderer, this, list, surface));
  }

  /** Stops updating the stage, and frees what it holds on the GPU. */
  override destroy(options?: DestroyOptions): void {
    if (this.destroyed) {
      return;
    }
    // An application destroys its ticker before its stage, and `remove` fails on that.
    if (this.ticker.count > 0) {
      this.ticker.remove(this.tick, this);
    }
    this.stageRenderer.dispose();
    super.destroy(options);
  }

  private tick(ticker: Ticker): void {
    this.followSize();
    this.hosted.tick(ticker.deltaMS);
  }

  private followSize(): void {
    if (this._bounds.maxX !== this.stage?.width || this._bounds.maxY !== this.stage.height) {
      this.updateBounds();
      this.onViewUpdate();
    }
  }
}

/** PixiJS 8.6's own `toLocal` multiplies in the wrong order. */
function localPointOf(object: Container, global: PointData): Point {
  object.updateLocalTransform();
  return object.localTransform.applyInverse(object.parent ? localPointOf(object.parent, global) : global);
}
