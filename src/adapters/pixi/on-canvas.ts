import type { CanvasRenderer, Container, Renderer } from "pixi.js";
import type { PackedColor } from "../../base/color.js";
import type { Affine } from "../hosting/affine.js";
import { multiplyColors } from "../hosting/tint.js";

/** An object's tint and alpha, with those of the render group that is being drawn. */
export function colorOf(renderer: Renderer, object: Container): PackedColor {
  const { worldColor } = renderer.globalUniforms.globalUniformData;
  return object.renderGroup ? worldColor : multiplyColors(object.groupColorAlpha, worldColor);
}

/** Calls `paint` with the renderer's context in an object's blend mode, and the matrix from the object to that. */
export function paintOnCanvas(
  { canvasContext, roundPixels }: CanvasRenderer,
  object: Container & { readonly _roundPixels: 0 | 1 },
  paint: (context: CanvasRenderingContext2D, matrix: Affine) => void,
): void {
  const context = canvasContext.activeContext as unknown as CanvasRenderingContext2D;
  context.save();
  try {
    canvasContext.setContextTransform(object.groupTransform, roundPixels || object._roundPixels === 1);
    context.globalCompositeOperation = canvasContext.blendModes[object.groupBlendMode] ?? "source-over";
    const { a, b, c, d, e, f } = context.getTransform();
    paint(context, { a, b, c, d, tx: e, ty: f });
  } finally {
    context.restore();
  }
}
