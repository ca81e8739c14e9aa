import { lineOf } from "../palette/shades.js";
import type { ColorMap } from "../raster/color-map.js";
import { NONE, type PixelGrid } from "./pixel-grid.js";

/** Steps in depth, in pixels, that get a line: within one node, and between two. A smaller one is a crease. */
const OWN_STEP = 2;
const OTHER_STEP = 0.6;
/** Base colours that are this far apart can be told apart without a line. */
const CONTRAST = 0.2;

/**
 * Draws a line where one part passes in front of another. It lies on the part behind, like the outline, and is a dark
 * shade of the part in front, so that a layer of equipment brings its own lines.
 */
export function drawInnerLines(grid: PixelGrid, map: ColorMap | undefined): void {
  const { cells, colors, ramps, steps } = grid;
  const fronts = findFronts(grid, map);
  const before = colors.slice();
  const lines = new Map<number, number>();
  for (let index = 0; index < cells.length; index++) {
    const cell = cells[index];
    const front = fronts[cell];
    // A line of one pixel is a speck.
    if (front === 0 || !steps.some((step) => fronts[cell + step] !== 0)) {
      continue;
    }
    if (map !== undefined && ramps[front] !== NONE) {
      colors[cell] = map.palette.ramps[ramps[front]].line;
    } else {
      colors[cell] = lines.get(before[front]) ?? lineOf(before[front]);
      lines.set(before[front], colors[cell]);
    }
  }
}

/** For each cell that gets a line, the neighbour that is in front of it. 0 for the others. */
function findFronts(
  { cells, nodes, depths, ramps, steps }: PixelGrid,
  map: ColorMap | undefined,
): Int32Array {
  const fronts = new Int32Array(nodes.length);

  function isEdge(cell: number, step: number): boolean {
    const [front, back, node] = [cell + step, cell - step, nodes[cell]];
    // Beside the outline, a line would only make that thicker.
    if (nodes[back] === NONE) {
      return false;
    }
    // A steep surface goes on at the same slope, and is no edge.
    const slope = nodes[back] === node ? Math.max(depths[cell] - depths[back], 0) : 0;
    if (depths[front] - depths[cell] - slope <= (nodes[front] === node ? OWN_STEP : OTHER_STEP)) {
      return false;
    }
    // A line would cover most of something narrow, such as the eyes behind a visor.
    const goesOn = (other: number): boolean => nodes[other] === node && ramps[other] !== ramps[front];
    const contrasts =
      ramps[cell] !== NONE && ramps[front] !== NONE && (map?.gap(ramps[cell], ramps[front]) ?? 0) > CONTRAST;
    return !contrasts || (goesOn(back) && goesOn(back - step) && goesOn(back - 2 * step));
  }

  for (let index = 0; index < cells.length; index++) {
    const cell = cells[index];
    for (let side = 0, nearest = depths[cell] + OTHER_STEP; side < 4; side++) {
      const front = cell + steps[side];
      if (depths[front] > nearest && nodes[front] !== NONE && isEdge(cell, steps[side])) {
        nearest = depths[front];
        fronts[cell] = front;
      }
    }
  }
  return fronts;
}
