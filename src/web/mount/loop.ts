import { CelworkError } from "../../base/errors.js";
import type { DrawList } from "../../draw/draw-list.js";
import type { CanvasRenderer } from "../../render/canvas/canvas-renderer.js";
import type { WebGLRenderer } from "../../render/webgl/webgl-renderer.js";
import type { Stage } from "../../stage/stage.js";
import { Emitter, type MountEvents, type MountEventType } from "./events.js";
import { Pointers } from "./pointers.js";
import { Viewport } from "./viewport.js";

/** Milliseconds. A longer gap, as in a hidden tab or at a breakpoint, would throw a game's motion through walls. */
const LONGEST_STEP = 250;

/** Updates a stage and draws it, once for each frame of the display. */
export class Loop {
  time: number;
  /** While false, there is a frame only after `requestFrame`, and when the page changes how it shows the canvas. */
  isContinuous = true;
  /** Runs between the update and the drawing, in sight or not. */
  afterUpdate: (() => void) | undefined;
  private readonly disposal = new AbortController();
  private readonly events: Emitter;
  /** An `OffscreenCanvas` has none. */
  private readonly viewport: Viewport | undefined;
  private pointers: Pointers | undefined;
  /** The frame that was asked for, or 0. */
  private request = 0;
  /** The browser's time for the previous frame; undefined if this one does not follow on from any. */
  private stamp: number | undefined;
  private picture: DrawList | undefined;

  constructor(
    readonly renderer: WebGLRenderer | CanvasRenderer,
    private readonly stage: Stage,
    resize: boolean,
    onError: (error: unknown) => void,
    private readonly hitThreshold = 0,
  ) {
    const { canvas } = renderer;
    this.time = stage.scene.now || 0;
    this.events = new Emitter(onError);
    if ("style" in canvas) {
      this.viewport = new Viewport(canvas, stage, resize, this.disposal.signal, () => this.requestFrame());
    }
    this.requestFrame();
  }

  on<Type extends MountEventType>(type: Type, listener: (event: MountEvents[Type]) => void): () => void {
    const { viewport, events } = this;
    const { signal } = this.disposal;
    if (signal.aborted) {
      throw new CelworkError("disposed", "this mount was disposed; call mount again");
    }
    const unsubscribe = events.on(type, listener);
    if (viewport && type !== "frame" && type !== "draw") {
      this.pointers ??= new Pointers(viewport, this.stage, events, this.hitThreshold, signal);
      if (type === "down" || type === "move") {
        // Or else a finger that drags would scroll the page.
        viewport.suggestStyle("touch-action", "none");
      }
    }
    return unsubscribe;
  }

  dispose(): void {
    if (!this.disposal.signal.aborted) {
      cancelAnimationFrame(this.request);
      this.events.subscriptions.clear();
      this.renderer.dispose();
      this.disposal.abort();
    }
  }

  requestFrame(): void {
    if (!this.disposal.signal.aborted) {
      this.request ||= requestAnimationFrame((stamp) => this.step(stamp));
    }
  }

  private step(stamp: number): void {
    const { events, stage, viewport } = this;
    const { signal } = this.disposal;
    const delta = Math.min(stamp - (this.stamp ?? stamp), LONGEST_STEP);
    this.time += delta;
    this.request = 0;
    this.stamp = this.isContinuous ? stamp : undefined;
    // First, so that nothing that is thrown below can end the loop.
    if (this.isContinuous) {
      this.requestFrame();
    }
    events.attempt(() => viewport?.matchSizes());
    events.emit("frame", { time: this.time, delta });
    if (!signal.aborted) {
      events.attempt(() => stage.update(this.time));
      this.afterUpdate?.();
    }
    if (!signal.aborted && viewport?.isVisible !== false) {
      events.attempt(() => this.draw());
    }
  }

  private draw(): void {
    const { renderer, stage } = this;
    // From the scene, since an update whose listener threw returns nothing.
    const { damage } = stage.scene;
    const picture = stage.scene.compose();
    renderer.resolution = this.viewport?.resolution ?? renderer.resolution;
    stage.draw(renderer);
    if (damage) {
      this.events.emit("draw", { damage });
    }
    if (picture !== this.picture) {
      this.picture = picture;
      this.pointers?.refresh();
    }
  }
}
