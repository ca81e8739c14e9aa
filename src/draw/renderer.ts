import type { PackedColor } from "../base/color.js";
import type { Box } from "./dirty-rects.js";
import type { DrawList } from "./draw-list.js";

/** What a draw list is painted on. */
export interface Surface {
  readonly width: number;
  readonly height: number;
  /** With straight alpha. */
  readonly background: PackedColor;
}

/**
 * Turns a stage into pixels: a `SoftwareRenderer`, a `WebGLRenderer` or a `CanvasRenderer`. You cannot implement
 * it, since what a stage hands to a renderer is not public; `draw` refuses any other object.
 * @sealed
 */
export interface Renderer {
  /** How it draws: "software", "webgl" or "canvas". */
  readonly kind: string;
  /** Frees its memory. It can still be drawn with, and then starts afresh. */
  dispose(): void;
  /**
   * The part of a stage's screen that it shows, if that is not just the stage's own rectangle.
   * @internal
   */
  readonly area?: Box;
  /**
   * Whether it can draw a list's `scenery` yet. Asking has it fetch the code for that.
   * @internal
   */
  takesScenery?(): boolean;
  /** @internal */
  render(list: DrawList, surface: Surface, full: boolean): void;
}

/** How a stage is drawn. */
export interface DrawOptions {
  /** Repaints everything, not only what changed since this renderer last drew. Default false. */
  readonly full?: boolean;
}

export function sameSurface(first: Surface, second: Surface): boolean {
  return (
    first.width === second.width && first.height === second.height && first.background === second.background
  );
}
