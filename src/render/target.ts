import { positive, refuse } from "../base/arguments.js";
import { checkPixelLimit } from "../base/limits.js";
import type { DrawList } from "../draw/draw-list.js";
import { type Surface, sameSurface } from "../draw/renderer.js";

/** What the browser's renderers draw on. */
export type AnyCanvas = HTMLCanvasElement | OffscreenCanvas;

export function checkCanvas(canvas: AnyCanvas): AnyCanvas {
  return typeof canvas?.getContext === "function"
    ? canvas
    : refuse("the canvas", "a <canvas> or an OffscreenCanvas", canvas);
}

export interface Frame {
  /** Its view leads to the canvas's own pixels. */
  readonly list: DrawList;
  readonly surface: Surface;
}

/** Sizes a canvas, and keeps the frame that it shows, so that it is painted only when it must be. */
export class Target {
  /** What the canvas shows, or is to show once its context is back. */
  private frame: Frame | undefined;

  /** `shown` is what the canvas shows so far; undefined if none of that can be kept. */
  constructor(
    private readonly canvas: AnyCanvas,
    private readonly paint: (frame: Frame, shown: DrawList | undefined) => void,
  ) {}

  show(source: DrawList, surface: Surface, resolution: number, full: boolean): void {
    const { frame } = this;
    const isResized = fitCanvas(this.canvas, surface, resolution);
    const list = source.seenThrough({ a: resolution, b: 0, c: 0, d: resolution, e: 0, f: 0 });
    const shown =
      frame && !full && !isResized && sameSurface(frame.surface, surface) ? frame.list : undefined;
    // If painting fails, the canvas is in no known state.
    this.forget();
    if (!shown?.equals(list)) {
      this.paint({ list, surface }, shown);
    }
    // Changing to an equal list makes the next comparison free.
    this.frame = { list: list.hold(), surface };
  }

  /** For a context that has come back, blank. */
  readonly repaint = (): void => {
    if (this.frame !== undefined) {
      this.paint(this.frame, undefined);
    }
  };

  forget(): void {
    this.frame?.list.release();
    this.frame = undefined;
  }
}

/** Gives a canvas the pixels for a surface, and returns whether that changed its size, which clears it. */
function fitCanvas(canvas: AnyCanvas, surface: Surface, resolution: number): boolean {
  const width = Math.max(Math.round(surface.width * positive(resolution, "resolution")), 1);
  const height = Math.max(Math.round(surface.height * resolution), 1);
  if (canvas.width === width && canvas.height === height) {
    return false;
  }
  checkPixelLimit("the canvas", width, height);
  canvas.width = width;
  canvas.height = height;
  return true;
}
