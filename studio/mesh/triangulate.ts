import Constrainautor from "@kninnug/constrainautor";
import Delaunator from "delaunator";
import { cross } from "../viewport/geometry.js";
import { type Edge, edgesOf, type Point, type Triangle, trianglesOf } from "./plane.js";

/** An edit that the outline does not allow. A drag passes over such places in silence. */
export class OutlineError extends Error {}

const CROSSING = "The mesh's outline would cross itself.";

/** A number for each directed edge. */
export const edgeId = (from: number, to: number): number => from * 2 ** 20 + to;

/** The edges that only one triangle has. They run clockwise round a mesh, and the other way round its holes. */
export function outlineOf(points: readonly Point[], triangles: readonly Triangle[]): Edge[] {
  const areaOf = ([a, b, c]: Triangle): number => cross(points[a], points[b], points[c]);
  const given = triangles.flatMap(edgesOf);
  // If all are wound alike, the whole tells the direction better than a triangle that is flat or folded over.
  const isAlike = new Set(given.map((edge) => edgeId(...edge))).size === given.length;
  const whole = triangles.reduce((sum, triangle) => sum + areaOf(triangle), 0);
  const edges = triangles.flatMap((each) =>
    edgesOf((isAlike ? whole : areaOf(each)) < 0 ? each.toReversed() : each),
  );
  const ids = new Set(edges.map((edge) => edgeId(...edge)));
  return edges.filter(([from, to]) => !ids.has(edgeId(to, from)));
}

/**
 * Fills an outline with clockwise triangles, by constrained Delaunay triangulation. Points outside it are left out.
 * `preferred` edges are kept where they fit.
 */
export function triangulate(
  points: readonly Point[],
  outline: readonly Edge[],
  preferred: readonly Edge[] = [],
): Triangle[] {
  // A frame keeps the outline off the convex hull, where points in a line give flat triangles.
  const far = 4 * points.reduce((most, [x, y]) => Math.max(most, Math.abs(x), Math.abs(y)), 1);
  const delaunay = new Delaunator([...points.flat(), -far, -far, far, -far, far, far, -far, far]);
  const constrainer = new Constrainautor(delaunay);
  const constrain = (edge: Edge): boolean => {
    try {
      return Number.isFinite(constrainer.constrainOne(...edge));
    } catch {
      return false;
    }
  };
  if (!outline.every(constrain)) {
    throw new OutlineError(CROSSING);
  }
  preferred.forEach(constrain);
  constrainer.delaunify(true);

  // Delaunator winds the other way, so a triangle inside has its piece of the outline backwards.
  const { triangles: corners, halfedges } = delaunay;
  const borders = new Set(outline.map(([from, to]) => edgeId(to, from)));
  const isBorder = (half: number): boolean =>
    borders.has(edgeId(corners[half], corners[half % 3 === 2 ? half - 2 : half + 1]));
  const inside = new Set([...corners.keys()].filter(isBorder).map((half) => Math.floor(half / 3)));
  for (const triangle of inside) {
    for (let half = 3 * triangle; half < 3 * triangle + 3; half++) {
      if (corners[half] >= points.length) {
        throw new OutlineError(CROSSING);
      }
      if (!isBorder(half) && halfedges[half] >= 0) {
        inside.add(Math.floor(halfedges[half] / 3));
      }
    }
  }
  return trianglesOf([...corners])
    .filter((_, triangle) => inside.has(triangle))
    .map(([a, b, c]) => [a, c, b]);
}
