import { finite, refuse } from "../../base/arguments.js";
import { colorArgument } from "../../base/color.js";
import type { Point } from "../../base/geometry.js";
import type { DrawList } from "../../draw/draw-list.js";
import type { HitOptions } from "../../draw/hit-test.js";
import type { Surface } from "../../draw/renderer.js";
import { takesScenery } from "../../render/webgl/sprite-batcher.js";
import type { Player } from "../../stage/player.js";
import { Stage } from "../../stage/stage.js";
import { SLACK } from "./hits.js";

/** Counts the ticks that have moved a stage, whichever `CelStage` they came through. */
const TICKS = Symbol.for("celwork.ticks");

/** A stage on a host's clock. */
export class HostedStage {
  readonly stage: Stage & { [TICKS]?: number };
  private ticksSeen: number;

  constructor(stage: Stage) {
    this.stage = stage instanceof Stage ? stage : refuse("what a CelStage shows", "a Stage", stage);
    this.ticksSeen = this.stage[TICKS] ?? 0;
    if (Number.isNaN(stage.scene.now)) {
      this.moveTo(0);
    }
  }

  /** Several objects may show one stage. One that finds that another has moved it since its last tick leaves it be. */
  tick(milliseconds: number): void {
    const { stage } = this;
    const ticks = stage[TICKS] ?? 0;
    const isOurTurn = ticks === this.ticksSeen;
    this.ticksSeen = ticks;
    if (isOurTurn) {
      this.ticksSeen += Number(milliseconds > 0);
      stage[TICKS] = this.ticksSeen;
      this.moveTo(stage.scene.now + milliseconds);
    }
  }

  /** Calls `render` with the stage's picture, which has every change made so far. */
  draw(kind: "webgl" | "canvas", render: (list: DrawList, surface: Surface) => void): void {
    this.stage.draw({
      kind,
      render,
      takesScenery: kind === "webgl" ? takesScenery : undefined,
      dispose() {},
    });
    this.stage.scene.composer.emptySpareLists();
  }

  /** Takes a point of the stage. An object with no area maps every point to NaN. */
  pick({ x, y }: Point, options?: HitOptions): Player | undefined {
    return Number.isFinite(x + y) ? this.stage.pick(x + SLACK, y + SLACK, options) : undefined;
  }

  /** Whether its background or a pickable player shows at a point of the stage. */
  isHitAt(point: Point): boolean {
    const { width, height, background } = this.stage;
    const [x, y] = [point.x + SLACK, point.y + SLACK];
    const hasBackground = colorArgument(background, "background") >>> 24 > 0;
    return x >= 0 && y >= 0 && x < width && y < height && (hasBackground || this.pick(point) !== undefined);
  }

  /**
   * Only the clock moves; the picture is made once, when the host renders. What listeners throw is reported as
   * uncaught, since throwing it on would end the host's loop.
   */
  private moveTo(time: number): void {
    for (const failure of this.stage.scene.advance(time)) {
      reportError(failure);
    }
  }
}

export function checkPoint(point: Point): Point {
  if (typeof point !== "object" || point === null) {
    refuse("the point", "an object with x and y", point);
  }
  return { x: finite(point.x, "the point's x"), y: finite(point.y, "the point's y") };
}
