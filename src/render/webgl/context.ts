import { CelworkError } from "../../base/errors.js";
import type { AnyCanvas } from "../target.js";

// A page may have only about 16 contexts, and past that the oldest is lost, even if it is in use. So one that is no
// longer needed is given up. Its canvas can never have another, so it keeps the means of getting it back.

interface Tenancy {
  users: number;
  /** Settles once a context that was given up may be restored. */
  parked?: Promise<WEBGL_lose_context>;
}

const TENANCY = Symbol.for("celwork.webgl");

type TenantedCanvas = AnyCanvas & { [TENANCY]?: Tenancy };

export function openContext(canvas: AnyCanvas, preserveDrawingBuffer: boolean): WebGL2RenderingContext {
  const attributes: WebGLContextAttributes = { antialias: false, depth: false, preserveDrawingBuffer };
  const gl = (canvas as HTMLCanvasElement).getContext("webgl2", attributes);
  if (gl === null) {
    const reason =
      "WebGL2 is not available, or the canvas already has another kind of context; use CanvasRenderer";
    throw new CelworkError("tool-failed", reason);
  }
  return gl;
}

/** Keeps a canvas's context alive, and returns the function that lets go of it. */
export function holdContext(canvas: TenantedCanvas, gl: WebGL2RenderingContext): () => void {
  canvas[TENANCY] ??= { users: 0 };
  const tenancy = canvas[TENANCY];
  tenancy.users++;
  tenancy.parked?.then((extension) => {
    // Its new user may have come and gone meanwhile.
    if (tenancy.users > 0 && tenancy.parked !== undefined) {
      tenancy.parked = undefined;
      extension.restoreContext();
    }
  });

  const park = (): void => {
    const extension = tenancy.users === 0 && gl.getExtension("WEBGL_lose_context");
    if (extension) {
      tenancy.parked = new Promise((resolve) => {
        const onLost = (event: Event): void => {
          event.preventDefault();
          setTimeout(resolve, 0, extension);
        };
        canvas.addEventListener("webglcontextlost", onLost, { once: true });
      });
      extension.loseContext();
    }
  };
  return () => {
    tenancy.users--;
    // Not at once: frameworks unmount and mount again in one breath.
    queueMicrotask(park);
  };
}
