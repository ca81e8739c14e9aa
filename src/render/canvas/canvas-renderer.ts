import { knownOptions, positive } from "../../base/arguments.js";
import { CelworkError } from "../../base/errors.js";
import { Differ } from "../../draw/differ.js";
import type { DrawList } from "../../draw/draw-list.js";
import type { Renderer, Surface } from "../../draw/renderer.js";
import { type AnyCanvas, checkCanvas, type Frame, Target } from "../target.js";
import { CanvasCompositor } from "./compositor.js";

/** How a `CanvasRenderer` uses its canvas. */
export interface CanvasRendererOptions {
  /** Pixels of the canvas for each pixel of the stage. Default 1. */
  readonly resolution?: number;
}

/**
 * Draws with Canvas2D, on a canvas that it has to itself and sizes to the stage. It repaints only what changed,
 * and paints again by itself after a lost context.
 *
 * @example stage.draw(new CanvasRenderer(canvas, { resolution: devicePixelRatio }));
 */
export class CanvasRenderer implements Renderer {
  readonly kind = "canvas";
  /** The canvas that it draws on. */
  readonly canvas: AnyCanvas;
  /** Pixels of the canvas for each pixel of the stage. A change shows at the next draw. */
  resolution: number;
  private readonly target: Target;
  private readonly compositor: CanvasCompositor;
  private readonly differ = new Differ();

  /** Throws "tool-failed" if the canvas has another kind of context. */
  constructor(canvas: AnyCanvas, options: CanvasRendererOptions = {}) {
    knownOptions(options, ["resolution"]);
    this.canvas = checkCanvas(canvas);
    this.resolution = positive(options.resolution ?? 1, "resolution");
    const context = (canvas as HTMLCanvasElement).getContext("2d");
    if (context === null) {
      throw new CelworkError(
        "tool-failed",
        "the canvas already has another kind of context; use a new canvas",
      );
    }
    this.compositor = new CanvasCompositor(context);
    this.target = new Target(canvas, (frame, shown) => this.paint(frame, shown));
  }

  /** Frees its memory. It can still be drawn with, and then starts afresh. */
  dispose(): void {
    this.canvas.removeEventListener("contextrestored", this.restore);
    this.target.forget();
    this.compositor.dispose();
  }

  /** @internal */
  render(list: DrawList, surface: Surface, full: boolean): void {
    this.target.show(list, surface, this.resolution, full);
  }

  /** The tiles were lost with the context. */
  private readonly restore = (): void => {
    this.compositor.dispose();
    this.target.repaint();
  };

  private paint({ list, surface }: Frame, shown: DrawList | undefined): void {
    const { canvas } = this;
    if (shown === undefined) {
      canvas.addEventListener("contextrestored", this.restore);
    }
    const area = { left: 0, top: 0, right: canvas.width, bottom: canvas.height };
    this.compositor.paint(list, this.differ.compare(shown, list, area), surface.background);
  }
}
