import type { Rect } from "../../base/geometry.js";

/** An area with a margin around it, as far as the canvas goes. */
export function widened(area: Rect, margin: number, canvas: Pick<Rect, "width" | "height">): Rect {
  const [x, y] = [Math.max(area.x - margin, 0), Math.max(area.y - margin, 0)];
  const width = Math.min(area.x + area.width + margin, canvas.width) - x;
  return { x, y, width, height: Math.min(area.y + area.height + margin, canvas.height) - y };
}

/** Pixels that cover `from`, cropped or padded to cover `to`. */
export function reframe(pixels: Uint32Array, from: Rect, to: Rect): Uint32Array<ArrayBuffer> {
  const result = new Uint32Array(to.width * to.height);
  const left = Math.max(from.x, to.x);
  const length = Math.min(from.x + from.width, to.x + to.width) - left;
  const bottom = Math.min(from.y + from.height, to.y + to.height);
  for (let y = Math.max(from.y, to.y); y < bottom && length > 0; y++) {
    const start = (y - from.y) * from.width + left - from.x;
    result.set(pixels.subarray(start, start + length), (y - to.y) * to.width + left - to.x);
  }
  return result;
}
