import type { Point } from "../plane.js";
import type { Mask } from "./mask.js";

/** A closed line along the edges of cells, with a point at each corner that it passes. */
export interface Contour {
  readonly points: readonly Point[];
  /** For each point, a distance in cells within which nothing is visible. */
  readonly clearances: readonly number[];
}

/** A path of straight and diagonal steps is at most this much longer than the direct way. */
const DETOUR = 1.083;

/** The outlines of all that lies within `padding` cells of something visible: clockwise, and round holes the other way. */
export function contoursOf(mask: Mask, padding: number): Contour[] {
  const { columns, rows } = mask;
  const pitch = columns + 1;
  const distances = distancesOf(mask);
  // A cell goes by its top left corner, so the last column and row stay empty.
  const filled = new Uint8Array(distances.length).map((_, at) =>
    Number(
      at % pitch < columns &&
        at < rows * pitch &&
        Math.min(distances[at], distances[at + 1], distances[at + pitch], distances[at + pitch + 1]) <
          padding,
    ),
  );
  joinDiagonals(filled, pitch);

  const next = new Map<number, number>();
  filled.forEach((isFilled, at) => {
    if (isFilled) {
      if (!filled[at - pitch]) next.set(at, at + 1);
      if (!filled[at + 1]) next.set(at + 1, at + pitch + 1);
      if (!filled[at + pitch]) next.set(at + pitch + 1, at + pitch);
      if (!filled[at - 1]) next.set(at + pitch, at);
    }
  });
  const contours: Contour[] = [];
  for (const start of next.keys()) {
    const corners: number[] = [];
    for (let at = start; next.has(at); ) {
      corners.push(at);
      const following = Number(next.get(at));
      next.delete(at);
      at = following;
    }
    contours.push({
      points: corners.map((at) => [at % pitch, Math.floor(at / pitch)]),
      clearances: corners.map((at) => distances[at] / DETOUR),
    });
  }
  return contours;
}

/** From each corner of the grid to the nearest visible cell, by a chamfer distance transform. */
function distancesOf({ columns, rows, cells }: Mask): Float32Array {
  const pitch = columns + 1;
  const distances = new Float32Array(pitch * (rows + 1)).fill(Infinity);
  cells.forEach((isVisible, cell) => {
    if (isVisible) {
      const at = cell + Math.floor(cell / columns);
      distances[at] = distances[at + 1] = distances[at + pitch] = distances[at + pitch + 1] = 0;
    }
  });
  const read = (x: number, y: number): number =>
    x < 0 || y < 0 || x > columns || y > rows ? Infinity : distances[y * pitch + x];
  for (const way of [1, -1]) {
    for (let step = 0; step < distances.length; step++) {
      const at = way > 0 ? step : distances.length - 1 - step;
      const x = at % pitch;
      const y = (at - x) / pitch;
      const straight = Math.min(read(x - way, y), read(x, y - way));
      const diagonal = Math.min(read(x - 1, y - way), read(x + 1, y - way));
      distances[at] = Math.min(distances[at], straight + 1, diagonal + Math.SQRT2);
    }
  }
  return distances;
}

/** Fills in round cells that meet only at a corner, so that no contour touches another. */
function joinDiagonals(filled: Uint8Array, pitch: number): void {
  for (let hasChanged = true; hasChanged; ) {
    hasChanged = false;
    for (let at = 0; at + pitch + 1 < filled.length; at++) {
      const below = at + pitch;
      if (
        filled[at] !== filled[at + 1] &&
        filled[at] === filled[below + 1] &&
        filled[at + 1] === filled[below]
      ) {
        filled.fill(1, at, at + 2).fill(1, below, below + 2);
        hasChanged = true;
      }
    }
  }
}
