// Hosts draw only whole triangles, so a mask is split into trapezoids, and each triangle is cut to those.
import type { Polygon } from "../../draw/polygon.js";

/** Its top and bottom are level. The other four are the `x` of its corners. */
export interface Trapezoid {
  readonly top: number;
  readonly bottom: number;
  readonly topLeft: number;
  readonly topRight: number;
  readonly bottomLeft: number;
  readonly bottomRight: number;
}

interface Edge {
  readonly top: number;
  readonly bottom: number;
  /** At its top. */
  readonly x: number;
  readonly slope: number;
  readonly polygon: number;
}

const xAt = ({ x, top, slope }: Edge, y: number): number => x + (y - top) * slope;

/** What lies within all of the polygons, by the even-odd rule. They may be concave, and cross themselves. */
export function trapezoidsOf(polygons: readonly Polygon[]): Trapezoid[] {
  const edges = polygons.flatMap(edgesOf);
  const levels = levelsOf(edges);
  const trapezoids: Trapezoid[] = [];
  for (let level = 1; level < levels.length; level++) {
    const [top, bottom] = [levels[level - 1], levels[level]];
    const middle = (top + bottom) / 2;
    const across = edges.filter((edge) => edge.top <= top && edge.bottom >= bottom);
    const within = new Set<number>();
    across.sort((one, other) => xAt(one, middle) - xAt(other, middle));
    across.forEach((left, index) => {
      if (!within.delete(left.polygon)) within.add(left.polygon);
      const right = across[index + 1];
      if (within.size === polygons.length && right !== undefined) {
        trapezoids.push({
          top,
          bottom,
          topLeft: xAt(left, top),
          topRight: xAt(right, top),
          bottomLeft: xAt(left, bottom),
          bottomRight: xAt(right, bottom),
        });
      }
    });
  }
  return trapezoids;
}

/** Without the level ones. */
function edgesOf(points: Polygon, polygon: number): Edge[] {
  const edges: Edge[] = [];
  for (let from = points.length - 2, to = 0; to < points.length; from = to, to += 2) {
    const [upper, lower] = points[from + 1] < points[to + 1] ? [from, to] : [to, from];
    const [x, top, bottom] = [points[upper], points[upper + 1], points[lower + 1]];
    if (top < bottom) {
      edges.push({ top, bottom, x, slope: (points[lower] - x) / (bottom - top), polygon });
    }
  }
  return edges;
}

/** Each `y` at which an edge ends or two cross, in order. */
function levelsOf(edges: readonly Edge[]): Float64Array {
  const levels = new Set<number>();
  edges.forEach((edge, index) => {
    levels.add(edge.top).add(edge.bottom);
    for (let earlier = 0; earlier < index; earlier++) {
      const other = edges[earlier];
      const y = edge.top + (xAt(other, edge.top) - edge.x) / (edge.slope - other.slope);
      if (y > Math.max(edge.top, other.top) && y < Math.min(edge.bottom, other.bottom)) levels.add(y);
    }
  });
  return Float64Array.from(levels).sort();
}

/** Cuts one triangle at a time. A corner is `x, y` and two more numbers, which are interpolated. */
export class TriangleCutter {
  /** Write the three corners here, and then call `cut`. */
  readonly triangle = new Float64Array(12);
  /** Left by `cut`: the corners of a convex polygon. Rounding cannot make more than 13. */
  readonly corners = new Float64Array(4 * 13);
  private readonly spare = new Float64Array(4 * 13);
  /** Keeps the points for which `x * line[0] + y * line[1] + line[2]` is not negative. */
  private readonly line = new Float64Array(3);

  /** Returns the number of corners of the part within a trapezoid. */
  cut({ top, bottom, topLeft, topRight, bottomLeft, bottomRight }: Trapezoid): number {
    const { triangle, corners, spare, line } = this;
    if (
      Math.max(triangle[1], triangle[5], triangle[9]) < top ||
      Math.min(triangle[1], triangle[5], triangle[9]) > bottom
    ) {
      return 0;
    }
    line[0] = 0;
    line[1] = 1;
    line[2] = -top;
    let count = this.keep(triangle, 3, spare);
    line[1] = -1;
    line[2] = bottom;
    count = this.keep(spare, count, corners);
    line[0] = 1;
    line[1] = (topLeft - bottomLeft) / (bottom - top);
    line[2] = -topLeft - top * line[1];
    count = this.keep(corners, count, spare);
    line[0] = -1;
    line[1] = (bottomRight - topRight) / (bottom - top);
    line[2] = topRight - top * line[1];
    count = this.keep(spare, count, corners);
    return count < 3 ? 0 : count;
  }

  /** One step of Sutherland and Hodgman's algorithm. */
  private keep(source: Float64Array, count: number, target: Float64Array): number {
    const { line } = this;
    let end = 0;
    for (let from = 4 * count - 4, to = 0; to < 4 * count; from = to, to += 4) {
      const before = source[from] * line[0] + source[from + 1] * line[1] + line[2];
      const after = source[to] * line[0] + source[to + 1] * line[1] + line[2];
      for (let part = 0; before * after < 0 && part < 4; part++) {
        target[end++] =
          source[from + part] + ((source[to + part] - source[from + part]) * before) / (before - after);
      }
      for (let part = 0; after >= 0 && part < 4; part++) {
        target[end++] = source[to + part];
      }
    }
    return end / 4;
  }
}
