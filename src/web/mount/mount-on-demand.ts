import { CelworkError, messageOf } from "../../base/errors.js";
import type { DrawList } from "../../draw/draw-list.js";
import type { Surface } from "../../draw/renderer.js";
import type { CanvasRenderer } from "../../render/canvas/canvas-renderer.js";
import { type AnyCanvas, open2D } from "../../render/target.js";
import type { Stage } from "../../stage/stage.js";
import { type Mounted, type MountOptions, startLoop } from "./start-loop.js";

/** Stands for a `CanvasRenderer`, whose code few visitors need, and passes all on to one once that is fetched. */
class FetchedRenderer implements Pick<CanvasRenderer, keyof CanvasRenderer> {
  readonly kind = "canvas";
  resolution = 1;
  private inner: CanvasRenderer | undefined;

  constructor(readonly canvas: AnyCanvas) {
    open2D(canvas);
  }

  async fetch(): Promise<void> {
    const { CanvasRenderer } = await import("../../render/canvas/canvas-renderer.js").catch((cause) => {
      throw new CelworkError("io-failed", `the code for Canvas2D did not load (${messageOf(cause)})`, {
        cause,
      });
    });
    this.inner = new CanvasRenderer(this.canvas);
  }

  render(list: DrawList, surface: Surface, full: boolean): void {
    if (this.inner !== undefined) {
      this.inner.resolution = this.resolution;
      this.inner.render(list, surface, full);
    }
  }

  dispose(): void {
    this.inner?.dispose();
  }
}

/**
 * Runs a stage on a canvas: updates it at each frame, draws it at the display's resolution, and reports what
 * pointers do to its players. The code for Canvas2D is fetched only if it is needed, and the first "draw" waits for it.
 *
 * @example
 * const mounted = mount(canvas, stage);
 * mounted.on("click", ({ player }) => player.play("flip"));
 */
export function mount(canvas: AnyCanvas, stage: Stage, options: MountOptions = {}): Mounted {
  const loop = startLoop(canvas, stage, options, FetchedRenderer as unknown as typeof CanvasRenderer);
  const { renderer } = loop;
  if (renderer instanceof FetchedRenderer) {
    loop.drawAfter(renderer.fetch());
  }
  return loop;
}
