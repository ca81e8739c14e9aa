import type { Box } from "../../draw/dirty-rects.js";
import type { Footprint } from "../../draw/footprint.js";
import { isCutOut, type ShapeFootprint } from "../../draw/shape-footprint.js";
import type { Tile } from "./tile-cache.js";

/** Draws an item that has a mesh or a mask. Returns false for any other. */
export function drawCutOut(
  context: CanvasRenderingContext2D,
  footprint: Footprint,
  tile: Tile,
  area: Box,
  drawQuad: (context: CanvasRenderingContext2D, footprint: Footprint, tile: Tile) => void,
): boolean {
  if (!isCutOut(footprint)) {
    return false;
  }
  if (footprint.mesh !== undefined) {
    drawMesh(context, footprint, tile, area);
  } else if (tracePixels(context, footprint, area)) {
    context.save();
    context.clip();
    drawQuad(context, footprint, tile);
    context.restore();
  }
  return true;
}

function drawMesh(context: CanvasRenderingContext2D, footprint: ShapeFootprint, tile: Tile, area: Box): void {
  tile.pattern ??= context.createPattern(tile.bitmap, "no-repeat") ?? undefined;
  context.fillStyle = tile.pattern ?? "transparent";
  // The tile's border, and where the footprint counts texels from.
  const corner = footprint.picture.smooth ? 1.5 : 1;
  for (let part = 0; part < footprint.parts; part++) {
    if (footprint.map(part) && tracePixels(context, footprint, area)) {
      const { u, v, uPerX, vPerX, uPerY, vPerY, originX, originY } = footprint;
      // A triangle with no area in the picture still needs a matrix that can be inverted.
      const slack = Math.abs(uPerX * vPerY - vPerX * uPerY) < 1e-9 ? 1e-4 : 0;
      const inverse = 1 / ((uPerX + slack) * (vPerY + slack) - vPerX * uPerY);
      const a = (vPerY + slack) * inverse;
      const b = -vPerX * inverse;
      const c = -uPerY * inverse;
      const d = (uPerX + slack) * inverse;
      const tileU = u + corner - tile.box.left;
      const tileV = v + corner - tile.box.top;
      const e = originX + 0.5 - a * tileU - c * tileV;
      const f = originY + 0.5 - b * tileU - d * tileV;
      tile.pattern?.setTransform({ a, b, c, d, e, f });
      context.fill();
    }
  }
}

/**
 * Makes a path of the whole pixels of an area that a part may draw, and returns whether there are any.
 * The edges of a triangle or a mask itself would be antialiased, which leaves seams.
 */
function tracePixels(context: CanvasRenderingContext2D, footprint: ShapeFootprint, area: Box): boolean {
  const { spans } = footprint;
  const { columns } = spans;
  let isEmpty = true;
  context.resetTransform();
  context.beginPath();
  for (let y = Math.max(footprint.top, area.top); y < Math.min(footprint.bottom, area.bottom); y++) {
    const count = spans.find(footprint, y, area.left, area.right);
    for (let at = 0; at < count; at += 2) {
      context.rect(columns[at], y, columns[at + 1] - columns[at], 1);
      isEmpty = false;
    }
  }
  return !isEmpty;
}
