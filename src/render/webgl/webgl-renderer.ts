import { flag, knownOptions, positive } from "../../base/arguments.js";
import type { DrawList } from "../../draw/draw-list.js";
import type { Renderer, Surface } from "../../draw/renderer.js";

import { type AnyCanvas, checkCanvas, type Frame, Target } from "../target.js";
import { holdContext, openContext } from "./context.js";
import { Device } from "./device.js";
import { premultiplied, setBlendFunction, WHITE } from "./pass.js";
import { provokeFirstVertex } from "./program.js";
import { SpriteBatcher, takesScenery } from "./sprite-batcher.js";

/** How a `WebGLRenderer` uses its canvas. */
export interface WebGLRendererOptions {
  /** Pixels of the canvas for each pixel of the stage. Default 1. */
  readonly resolution?: number;
  /** Keeps the picture readable, by `toDataURL` or `drawImage`, after the task that drew it. Default false. */
  readonly preserveDrawingBuffer?: boolean;
}

/**
 * Draws with WebGL2, on a canvas that it has to itself and sizes to the stage. It draws nothing while nothing changes,
 * and paints again by itself after a lost context. It throws if there is no WebGL2.
 *
 * @example stage.draw(new WebGLRenderer(canvas, { resolution: devicePixelRatio }));
 */
export class WebGLRenderer implements Renderer {
  readonly kind = "webgl";
  /** The canvas that it draws on. */
  readonly canvas: AnyCanvas;
  /** Pixels of the canvas for each pixel of the stage. A change shows at the next draw. */
  resolution: number;
  private readonly gl: WebGL2RenderingContext;
  private batcher: SpriteBatcher | undefined;
  private readonly target: Target;
  private release: (() => void) | undefined;

  /** Throws "tool-failed" without WebGL2. */
  constructor(canvas: AnyCanvas, options: WebGLRendererOptions = {}) {
    knownOptions(options, ["resolution", "preserveDrawingBuffer"]);

    this.canvas = checkCanvas(canvas);
    this.resolution = positive(options.resolution ?? 1, "resolution");
    this.gl = openContext(canvas, flag(options.preserveDrawingBuffer ?? false, "preserveDrawingBuffer"));
    this.target = new Target(canvas, (frame) => this.paint(frame));
    this.attach();
  }

  /** Frees its memory and gives up its context. It can still be drawn with, and then starts afresh. */
  dispose(): void {
    this.batcher?.dispose();
    this.gl.useProgram(null);
    this.batcher = undefined;
    this.target.forget();
    this.release?.();
    this.release = undefined;
  }

  /** @internal */
  takesScenery(): boolean {
    return takesScenery();
  }

  /** @internal */
  render(list: DrawList, surface: Surface, full: boolean): void {
    this.attach();
    this.target.show(list, surface, this.resolution, full);
  }

  private paint({ list, surface }: Frame): void {
    const { gl, canvas } = this;
    if (gl.isContextLost()) {
      return;
    }
    const { drawingBufferWidth: width, drawingBufferHeight: height } = gl;
    const background = premultiplied(surface.background, WHITE);
    gl.viewport(0, 0, width, height);
    gl.clearColor(...background);
    gl.clear(gl.COLOR_BUFFER_BIT);
    gl.enable(gl.BLEND);
    if (this.batcher === undefined) {
      provokeFirstVertex(gl);
      this.batcher = new SpriteBatcher(new Device(gl));
    }
    this.batcher.draw(list, {
      // A device may give a smaller buffer than the canvas asks for.
      view: { a: width / canvas.width, b: 0, c: 0, d: height / canvas.height, e: 0, f: 0 },
      viewport: { x: 0, y: 0, width, height },
      isFlipped: false,
      color: WHITE,
      isOpaque: background[3] === 1,
      useBlend: (blend) => setBlendFunction(gl, blend),
    });
  }

  private attach(): void {
    if (this.release !== undefined) {
      return;
    }
    const { canvas } = this;
    const listening = new AbortController();
    const onLost = (event: Event): void => {
      // Without this, the browser never restores it.
      event.preventDefault();
      this.batcher = undefined;
    };
    canvas.addEventListener("webglcontextlost", onLost, { signal: listening.signal });
    canvas.addEventListener("webglcontextrestored", this.target.repaint, { signal: listening.signal });
    const letGo = holdContext(canvas, this.gl);
    this.release = () => {
      listening.abort();
      letGo();
    };
  }
}
