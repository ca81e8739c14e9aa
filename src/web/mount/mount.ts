import { flag, knownOptions, oneOf, refuse, within } from "../../base/arguments.js";
import { CanvasRenderer } from "../../render/canvas/canvas-renderer.js";
import type { AnyCanvas } from "../../render/target.js";
import { WebGLRenderer } from "../../render/webgl/webgl-renderer.js";
import { Stage } from "../../stage/stage.js";
import type { MountEvents } from "./events.js";
import { Loop } from "./loop.js";

/** How a stage runs on a canvas. */
export interface MountOptions {
  /** One that is named has no fallback. Default: WebGL2, or Canvas2D where there is none. */
  readonly renderer?: "webgl" | "canvas";
  /** True resizes the stage to the canvas's CSS size. Default false: the stage keeps its size, and is scaled to fit. */
  readonly resize?: boolean;
  /** Pointers hit a pixel if its alpha is above this: 0..1. Raise it to leave out shadows. Default 0. */
  readonly hitThreshold?: number;
  /** Hears what a listener or the renderer throws, after which the stage goes on. Default `reportError`. */
  readonly onError?: (error: unknown) => void;
}

/** A stage that runs on a canvas. */
export interface Mounted {
  /** The one in use. `kind` tells which. */
  readonly renderer: WebGLRenderer | CanvasRenderer;
  /** The stage's clock at the latest frame, in milliseconds. It starts from the stage's last update, or else from 0. */
  readonly time: number;
  /** Listens to one type of event, and returns the function that unsubscribes. */
  on<Type extends keyof MountEvents>(type: Type, listener: (event: MountEvents[Type]) => void): () => void;
  /** Stops, frees the renderer and leaves the canvas blank. The stage and the canvas can be mounted again. */
  dispose(): void;
}

/**
 * Runs a stage on a canvas: updates it at each frame, draws it at the display's resolution, and reports what
 * pointers do to its players.
 *
 * @example
 * const mounted = mount(canvas, stage);
 * mounted.on("click", ({ player }) => player.play("flip"));
 */
export function mount(canvas: AnyCanvas, stage: Stage, options: MountOptions = {}): Mounted {
  knownOptions(options, ["renderer", "resize", "hitThreshold", "onError"]);
  const { renderer, resize = false, hitThreshold = 0, onError = reportError } = options;
  flag(resize, "resize");
  within(hitThreshold, "hitThreshold", 0, 1);
  if (!(stage instanceof Stage)) {
    refuse("the stage", "a Stage", stage);
  }
  if (typeof onError !== "function") {
    refuse("onError", "a function", onError);
  }
  return new Loop(makeRenderer(canvas, renderer), stage, resize, onError, hitThreshold);
}

export function makeRenderer(canvas: AnyCanvas, kind: MountOptions["renderer"]): Mounted["renderer"] {
  if (oneOf(kind ?? "webgl", ["webgl", "canvas"], "the renderer") === "webgl") {
    try {
      return new WebGLRenderer(canvas);
    } catch (error) {
      if (kind !== undefined) {
        throw error;
      }
    }
  }
  return new CanvasRenderer(canvas);
}
