import { positive, refuse } from "../base/arguments.js";
import { checkPixelLimit } from "../base/limits.js";
import type { Surface } from "../stage/drawing/renderer.js";

/** What the browser's renderers draw on. */
export type AnyCanvas = HTMLCanvasElement | OffscreenCanvas;

export function checkCanvas(canvas: AnyCanvas): AnyCanvas {
  return typeof canvas?.getContext === "function"
    ? canvas
    : refuse("the canvas", "a <canvas> or an OffscreenCanvas", canvas);
}

/** Gives a canvas the pixels for a surface, and returns whether that changed its size, which clears it. */
export function fitCanvas(canvas: AnyCanvas, surface: Surface, resolution: number): boolean {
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
