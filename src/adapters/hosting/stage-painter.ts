import type { DrawList } from "../../draw/draw-list.js";
import { type Affine, transformPoints } from "../../draw/polygon.js";
import type { Surface } from "../../draw/renderer.js";
import { fillStyleOf } from "../../render/canvas/compositor.js";
import type { AnyContext } from "../../render/webgl/device.js";
import { GuestBatcher } from "../../render/webgl/guest-batcher.js";
import { boxOfSurface, type Pass, setBlend } from "../../render/webgl/pass.js";
import { CanvasOverlay } from "./canvas-overlay.js";
import { multiplyColors } from "./tint.js";

/** How a host shows a stage on its current target. */
export type Placement = Pick<Pass, "view" | "color">;

/** The framebuffer that a host has bound. */
export interface WebGLTarget extends Pick<Pass, "viewport" | "isFlipped"> {
  readonly gl: AnyContext;
  readonly isOpaque: boolean;
  /** Whether the stage's own blend mode in the host is the normal one. */
  readonly blendsNormally: boolean;
  /** Sets the blend of that mode, even if the host believes it to be set. */
  useHostBlend(): void;
}

/** Draws a stage straight onto a host's target, with the code of `WebGLRenderer` or of `CanvasRenderer`. */
export class StagePainter {
  readonly batcher = new GuestBatcher();
  private overlay: CanvasOverlay | undefined;

  paintWebGL(list: DrawList, surface: Surface, placement: Placement, target: WebGLTarget): void {
    const { gl, viewport, isFlipped, useHostBlend } = target;
    if (!shows(placement)) {
      return;
    }
    try {
      this.batcher.draw(gl, list, {
        view: placement.view,
        color: placement.color,
        viewport,
        isFlipped,
        surface,
        isOpaque: target.blendsNormally && (target.isOpaque || isOpaque(surface, placement)),
        useBlend: (blend) => (blend === "normal" ? useHostBlend() : setBlend(gl, blend)),
      });
    } finally {
      useHostBlend();
    }
  }

  /** The context's composite operation is the stage's own blend mode. Its state is left as it was. */
  paintCanvas(
    list: DrawList,
    surface: Surface,
    placement: Placement,
    context: CanvasRenderingContext2D,
  ): void {
    const { view, color } = placement;
    const area = boxOfSurface(surface, view, context.canvas);
    if (!shows(placement) || area.left >= area.right || area.top >= area.bottom) {
      return;
    }
    if (this.overlay?.context !== context) {
      this.overlay?.dispose();
      this.overlay = new CanvasOverlay(context);
    }
    context.save();
    try {
      context.resetTransform();
      context.clip(outlineOf(surface, view));
      context.globalAlpha = 1;
      context.fillStyle = fillStyleOf(multiplyColors(surface.background, color));
      context.fillRect(area.left, area.top, area.right - area.left, area.bottom - area.top);
      this.overlay.paint(list, view, color, area);
    } finally {
      context.restore();
    }
  }

  dispose(): void {
    this.batcher.dispose();
    this.overlay?.dispose();
  }
}

/** Whether the background hides all that is behind the stage. */
export function isOpaque({ background }: Surface, { color }: Placement): boolean {
  return (background & color) >>> 24 === 255;
}

/** False for a stage that is clear, has no area, or has NaN in its transform. */
export function shows({ view: { a, b, c, d, e, f }, color }: Placement): boolean {
  return color >>> 24 > 0 && Number.isFinite(1 / (a * d - b * c) + a + b + c + d + e + f);
}

/** An upright stage is cut to whole pixels, as WebGL cuts it. */
function outlineOf({ width, height }: Surface, view: Affine): Path2D {
  const exact = transformPoints([0, 0, width, 0, width, height, 0, height], view);
  const corners = view.b === 0 && view.c === 0 ? exact.map((place) => Math.ceil(place - 0.5)) : exact;
  return new Path2D(`M${corners.join(" ")}z`);
}
