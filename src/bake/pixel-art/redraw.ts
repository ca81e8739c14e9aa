import type { ColorMap } from "../raster/color-map.js";
import type { Look, RasterImage } from "../raster/scene.js";
import { drawInnerLines } from "./inner-lines.js";
import { NONE, PixelGrid, type Surfaces } from "./pixel-grid.js";
import { shadeRamps } from "./shade-ramps.js";

/** `redraw` decides each pixel from those that are at most this far from it. */
export const REDRAW_REACH = 5;

/** Redraws a crisp picture as a pixel artist would: in flat areas of a few shades, with lines where parts overlap. */
export function redraw(
  picture: RasterImage,
  surfaces: Surfaces,
  look: Look,
  map: ColorMap | undefined,
): void {
  const grid = new PixelGrid(picture, surfaces, look.supersample);
  if (map !== undefined && map.palette.ramps.length > 0) {
    shadeRamps(grid, surfaces, look.bands, map);
  }
  if (look.outline > 0) {
    drawInnerLines(grid, map);
    dropBumps(grid);
  }
  const { cells, pixels, colors } = grid;
  for (let index = 0; index < cells.length; index++) {
    picture.colors[pixels[index]] = colors[cells[index]];
    if (picture.normals !== undefined && colors[cells[index]] === 0) {
      picture.normals[pixels[index]] = 0;
    }
  }
}

/** Clears each pixel that stands alone on a straight edge, where the outline would make a spike of it. */
function dropBumps({ cells, nodes, colors, stride }: PixelGrid): void {
  const isBump = (cell: number, out: number, along: number): boolean =>
    nodes[cell + out] === NONE &&
    nodes[cell - along] === NONE &&
    nodes[cell + along] === NONE &&
    nodes[cell + out - along] === NONE &&
    nodes[cell + out + along] === NONE &&
    [-along, 0, along].every((step) => nodes[cell - out + step] === nodes[cell]);
  for (let index = 0; index < cells.length; index++) {
    const cell = cells[index];
    if (
      isBump(cell, 1, stride) ||
      isBump(cell, -1, stride) ||
      isBump(cell, stride, 1) ||
      isBump(cell, -stride, 1)
    ) {
      colors[cell] = 0;
    }
  }
}
