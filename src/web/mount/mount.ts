import { CanvasRenderer } from "../../render/canvas/canvas-renderer.js";
import type { AnyCanvas } from "../../render/target.js";
import type { Stage } from "../../stage/stage.js";
import { type Mounted, type MountOptions, startLoop } from "./start-loop.js";

export type { Mounted, MountOptions };

/**
 * Runs a stage on a canvas: updates it at each frame, draws it at the display's resolution, and reports what
 * pointers do to its players.
 *
 * @example
 * const mounted = mount(canvas, stage);
 * mounted.on("click", ({ player }) => player.play("flip"));
 */
export function mount(canvas: AnyCanvas, stage: Stage, options: MountOptions = {}): Mounted {
  return startLoop(canvas, stage, options, CanvasRenderer);
}
