import type { Blend, PackedColor } from "../../base/color.js";
import type { Rect } from "../../base/geometry.js";
import type { Box } from "../../draw/dirty-rects.js";
import type { Affine } from "../../draw/polygon.js";
import type { Surface } from "../../draw/renderer.js";
import type { AnyContext } from "./device.js";
import type { Uniforms } from "./program.js";

/** Where and how a draw list lands on a framebuffer. */
export interface Pass {
  /** From the list's canvas to the viewport's pixels, whose y runs down. */
  readonly view: Affine;
  /** As given to `gl.viewport`. */
  readonly viewport: Rect;
  /** Whether the top of the picture is the framebuffer's first row, as in some hosts' textures. */
  readonly isFlipped: boolean;
  /** The tint and the opacity, which multiply those of every item and of the background. */
  readonly color: PackedColor;
  /** Whether every pixel that the items land on is opaque, and stays so. */
  readonly isOpaque: boolean;
  /** In a host: its background is drawn first, and nothing is drawn outside it. */
  readonly surface?: Surface;
  /** Sets the blend function and equation. */
  useBlend(blend: Blend): void;
}

export const WHITE: PackedColor = -1;

type Channels = [red: number, green: number, blue: number, alpha: number];

/** Maps every pixel to the middle of the unit square. */
const UNBOUNDED = [0, 0, 0, 0, 0, 0, 0.5, 0.5, 1];

function channelsOf(color: PackedColor): Channels {
  return [(color & 255) / 255, ((color >> 8) & 255) / 255, ((color >> 16) & 255) / 255, (color >>> 24) / 255];
}

/** The product of two colours, with channels from 0 to 1. */
export function premultiplied(color: PackedColor, tint: PackedColor): Channels {
  const first = channelsOf(color);
  const second = channelsOf(tint);
  const alpha = first[3] * second[3];
  return [first[0] * second[0] * alpha, first[1] * second[1] * alpha, first[2] * second[2] * alpha, alpha];
}

/** The share of the framebuffer's colour that a blend keeps. */
export function keptBy(gl: AnyContext, blend: Blend): number {
  return blend === "add" ? gl.ONE : blend === "screen" ? gl.ONE_MINUS_SRC_COLOR : gl.ONE_MINUS_SRC_ALPHA;
}

export function setBlend(gl: AnyContext, blend: Blend): void {
  gl.blendEquation(gl.FUNC_ADD);
  setBlendFunction(gl, blend);
}

/** Enough in a context of our own, whose equation stays as it is. */
export function setBlendFunction(gl: AnyContext, blend: Blend): void {
  gl.blendFunc(blend === "multiply" ? gl.DST_COLOR : gl.ONE, keptBy(gl, blend));
}

/** `view` leads from the stage all the way to the viewport. */
export function setPassUniforms(gl: AnyContext, uniforms: Uniforms, pass: Pass, view: Affine): void {
  const { viewport, isFlipped } = pass;
  const { a, b, c, d, e, f } = view;
  const top = isFlipped ? -viewport.y : viewport.y + viewport.height;
  gl.uniformMatrix3fv(uniforms.view, false, [a, b, 0, c, d, 0, e, f, 1]);
  gl.uniformMatrix3fv(uniforms.toBounds, false, UNBOUNDED);
  gl.uniform4f(uniforms.toPixel, 1, isFlipped ? 1 : -1, -viewport.x, top);
  gl.uniform4fv(uniforms.tint, channelsOf(pass.color));
}

/** The whole pixels around a surface that is seen through a view, as far as they lie on a canvas. */
export function boxOfSurface(
  { width, height }: Surface,
  view: Affine,
  canvas: Pick<Rect, "width" | "height">,
): Box {
  const { a, b, c, d, e, f } = view;
  return {
    left: Math.max(Math.floor(e + Math.min(a, 0) * width + Math.min(c, 0) * height), 0),
    top: Math.max(Math.floor(f + Math.min(b, 0) * width + Math.min(d, 0) * height), 0),
    right: Math.min(Math.ceil(e + Math.max(a, 0) * width + Math.max(c, 0) * height), canvas.width),
    bottom: Math.min(Math.ceil(f + Math.max(b, 0) * width + Math.max(d, 0) * height), canvas.height),
  };
}

/** Fills a box of the viewport with a premultiplied colour, by the present blend function. */
export function fillBox(
  gl: AnyContext,
  uniforms: Uniforms,
  { viewport }: Pass,
  box: Box,
  color: number[],
): void {
  const { width, height } = viewport;
  gl.uniform4f(uniforms.fillBox, box.left / width, box.top / height, box.right / width, box.bottom / height);
  gl.uniform4fv(uniforms.fill, color);
  gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
  gl.uniform4f(uniforms.fill, 0, 0, 0, 0);
}
