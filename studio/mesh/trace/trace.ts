import {
  distanceToSegment,
  type Edge,
  edgesOf,
  meanOf,
  type Point,
  type Triangle,
  triangleAt,
} from "../plane.js";
import { triangulate } from "../triangulate.js";
import { contoursOf } from "./contours.js";
import type { Mask } from "./mask.js";
import { MARGIN, simplify } from "./simplify.js";

export const DEFAULT_DETAIL = 50;
/** In cells. */
const LEAST_SPACING = 3;
/** These two are in spacings: how far the outline may stray, and how near to it an inner vertex may be. */
const TOLERANCE = 1 / 10;
const INSET = 0.5;
const SMOOTHING_ROUNDS = 3;

/** Triangles that cover all that is visible. `detail`, from 0 to 100, gives 2 to 20 edges across the shape. */
export function trace(mask: Mask, detail: number): { uvs: Point[]; triangles: Triangle[] } {
  const [left, top, right, bottom] = boundsOf(mask);
  const across = 2 * 10 ** (detail / 100);
  const spacing = Math.max(Math.sqrt((right - left) * (bottom - top)) / across, LEAST_SPACING);
  const tolerance = Math.max(TOLERANCE * spacing, 1);
  const loops = simplify(contoursOf(mask, MARGIN + tolerance), spacing, 1.5 * tolerance);

  const rim: Point[] = [];
  const outline: Edge[] = loops.flatMap((loop) => edgesOf(loop.map((point) => rim.push(point) - 1)));
  const bare = triangulate(rim, outline);
  const isWellInside = (point: Point): boolean =>
    triangleAt(rim, bare, point) >= 0 &&
    outline.every(([a, b]) => distanceToSegment(point, rim[a], rim[b]) >= INSET * spacing);

  let points = [...rim, ...latticeOver([left, top, right, bottom], spacing).filter(isWellInside)];
  let triangles = triangulate(points, outline);
  for (let round = 0; round < SMOOTHING_ROUNDS; round++) {
    const neighbours = points.map((): Point[] => []);
    for (const [from, to] of triangles.flatMap(edgesOf)) {
      neighbours[from].push(points[to]);
    }
    points = points.map((point, vertex) => {
      const middle = meanOf([point, ...neighbours[vertex]]);
      return vertex >= rim.length && isWellInside(middle) ? middle : point;
    });
    triangles = triangulate(points, outline);
  }
  return { uvs: points.map(([x, y]) => [x / mask.columns, y / mask.rows]), triangles };
}

function boundsOf({ columns, rows, cells }: Mask): number[] {
  let [left, top, right, bottom] = [columns, rows, 0, 0];
  cells.forEach((isVisible, cell) => {
    if (isVisible) {
      left = Math.min(left, cell % columns);
      right = Math.max(right, (cell % columns) + 1);
      top = Math.min(top, Math.floor(cell / columns));
      bottom = Math.floor(cell / columns) + 1;
    }
  });
  if (right === 0) {
    throw new Error("This picture has no visible pixels to trace.");
  }
  return [left, top, right, bottom];
}

/** The corners of equilateral triangles, with a row along the middle of the box's longer side. */
function latticeOver([left, top, right, bottom]: readonly number[], spacing: number): Point[] {
  const [width, height] = [right - left, bottom - top];
  const reach = Math.ceil(Math.max(width, height) / spacing);
  const points: Point[] = [];
  for (let row = -reach; row <= reach; row++) {
    for (let column = -reach; column <= reach; column++) {
      const offset = [(column + (row & 1) / 2) * spacing, (row * spacing * Math.sqrt(3)) / 2];
      const [x, y] = width >= height ? offset : offset.reverse();
      if (Math.abs(x) < width / 2 && Math.abs(y) < height / 2) {
        points.push([left + width / 2 + x, top + height / 2 + y]);
      }
    }
  }
  return points;
}
