// Adding, sliding and removing the vertices of a mesh. Its triangles are made again on the texture, near the change only.

import { cross, distance, subtract } from "../viewport/geometry.js";
import {
  blendAlong,
  distanceToSegment,
  type Edge,
  edgesOf,
  leastIndex,
  locate,
  mapping,
  meanOf,
  mix,
  type Point,
  type Triangle,
  triangleAt,
  triangleContains,
} from "./plane.js";
import type { Revision, Vertex } from "./rewrite.js";
import type { Shape } from "./shape.js";
import { OutlineError, outlineOf, triangulate } from "./triangulate.js";

/** A mesh, with its vertices in the set-up pose and the size of its picture. */
export interface Mesh {
  readonly shape: Shape;
  readonly positions: readonly Point[];
  readonly size: Point;
}

/** How many of the nearest edges are tried for a vertex outside the mesh. */
const TRIED_EDGES = 4;
/** Between two vertices, in pixels of the picture. */
const LEAST_GAP = 0.05;

/** The new vertex is the last. Within `reach` of the outline it goes onto that, and further out it extends the mesh. */
export function addToMesh(mesh: Mesh, point: Point, reach: number): Revision {
  const { shape, positions } = mesh;
  const toTexture = mapping(positions, shape.uvs, shape.triangles);
  const outline = outlineOf(shape.uvs, shape.triangles);
  const gapTo = ([a, b]: Edge): number => distanceToSegment(point, positions[a], positions[b]);
  const nearest = outline.toSorted((one, other) => gapTo(one) - gapTo(other)).slice(0, TRIED_EDGES);
  const isOnOutline = nearest.length > 0 && gapTo(nearest[0]) <= reach;
  const added = positions.length;
  const addAt = (position: Point, edge?: Edge): Revision => {
    const { blend, point: uv } = toTexture(position, edge && blendAlong(positions, edge, position));
    const edges = outline.flatMap((each) =>
      each === edge ? edgesOf([each[0], added, each[1]]).slice(0, 2) : [each],
    );
    return remesh(mesh, [...positions.keys(), { from: blend, position, uv }], edges);
  };
  if (isOnOutline) {
    return addAt(mix(positions, blendAlong(positions, nearest[0], point)), nearest[0]);
  }
  if (triangleAt(positions, shape.triangles, point) >= 0) {
    return addAt(point);
  }
  for (const edge of nearest) {
    try {
      if (cross(positions[edge[0]], positions[edge[1]], point) !== 0) {
        return addAt(point, edge);
      }
    } catch (error) {
      if (!(error instanceof OutlineError)) {
        throw error;
      }
    }
  }
  throw new OutlineError("A vertex there would make the mesh's outline cross itself.");
}

/** Moves vertices over the picture, which stays where it is. */
export function slideOnMesh(mesh: Mesh, moves: ReadonlyMap<number, Point>): Revision {
  const { shape, positions } = mesh;
  const toTexture = mapping(positions, shape.uvs, shape.triangles);
  const vertices = positions.map((_, vertex): Vertex | number => {
    const position = moves.get(vertex);
    if (position === undefined) {
      return vertex;
    }
    const { blend, point } = toTexture(position);
    return { from: blend, position, uv: point };
  });
  return remesh(mesh, vertices, outlineOf(shape.uvs, shape.triangles));
}

export function removeFromMesh(mesh: Mesh, removed: ReadonlySet<number>): Revision {
  const { uvs, triangles } = mesh.shape;
  const kept = [...uvs.keys()].filter((vertex) => !removed.has(vertex));
  let outline = outlineOf(uvs, triangles);
  for (const vertex of removed) {
    const leaving = outline.filter(([from]) => from === vertex);
    const arriving = outline.filter(([, to]) => to === vertex);
    const onOutline = new Set(outline.flat());
    const inner = kept.filter((each) => !onOutline.has(each));
    const bridges = arriving.flatMap(([from], at) => {
      const to = leaving[at]?.[1] ?? from;
      const cutOff = inner.filter((each) => triangleContains(uvs[from], uvs[vertex], uvs[to], uvs[each]));
      return from === to ? [] : wrap(uvs, [from, to], cutOff);
    });
    outline = [...outline.filter((edge) => !edge.includes(vertex)), ...bridges];
  }
  // An island or a hole with two corners left is gone.
  outline = outline.filter(([from, to]) => !outline.some(([a, b]) => a === to && b === from));
  if (outline.length === 0) {
    throw new Error("A mesh needs three or more vertices on its outline.");
  }
  const renumber = (edges: readonly Edge[], order: readonly number[]): Edge[] =>
    edges.map(([from, to]) => [order.indexOf(from), order.indexOf(to)]);
  const filled = triangulate(
    kept.map((vertex) => uvs[vertex]),
    renumber(outline, kept),
  );
  const used = new Set(filled.flat());
  const left = kept.filter((_, at) => used.has(at));
  return remesh(mesh, left, renumber(outline, left));
}

/** The edges of the convex line round some points that lie outside an edge. */
function wrap(points: readonly Point[], [from, to]: Edge, candidates: readonly number[]): Edge[] {
  const depthOf = (vertex: number): number => cross(points[from], points[to], points[vertex]);
  const isBetween = (vertex: number): boolean =>
    Math.max(distance(points[vertex], points[from]), distance(points[vertex], points[to])) <
    distance(points[from], points[to]);
  const outside = candidates.filter((each) => depthOf(each) < 0 || (depthOf(each) === 0 && isBetween(each)));
  const furthest = outside[leastIndex(outside, depthOf)];
  return furthest === undefined
    ? [[from, to]]
    : [...wrap(points, [from, furthest], outside), ...wrap(points, [furthest, to], outside)];
}

function remesh(
  { shape, size }: Mesh,
  vertices: readonly (Vertex | number)[],
  outline: readonly Edge[],
): Revision {
  const inPixels = ([u, v]: Point): Point => [u * size[0], v * size[1]];
  const before = shape.uvs.map(inPixels);
  const points = vertices.map((each) =>
    typeof each === "number" ? before[each] : inPixels(each.uv ?? mix(shape.uvs, each.from)),
  );
  const changed = points.filter((_, at) => typeof vertices[at] !== "number");
  const places = new Map(vertices.map((vertex, at) => [vertex, at]));
  const undisturbed = shape.triangles
    .filter((triangle) => triangle.every((vertex) => places.has(vertex)))
    .map((triangle) => triangle.map((vertex) => Number(places.get(vertex))))
    .filter(
      (triangle) =>
        !changed.some((point) =>
          isInCircle(
            triangle.map((vertex) => points[vertex]),
            point,
          ),
        ),
    );
  const triangles = triangulate(points, outline, undisturbed.flatMap(edgesOf));
  const [used, wereUsed] = [new Set(triangles.flat()), new Set(shape.triangles.flat())];
  const isDoubled = (point: Point): boolean =>
    points.some((other) => other !== point && distance(other, point) < LEAST_GAP);
  if (
    changed.some(isDoubled) ||
    vertices.some((vertex, at) => !used.has(at) && (typeof vertex !== "number" || wereUsed.has(vertex)))
  ) {
    throw new OutlineError("That would leave a vertex outside the mesh's outline, or on top of another.");
  }
  return { vertices, triangles: inOldOrder(points, triangles, before, shape.triangles) };
}

/** Where a mesh bends over itself, the order of its triangles says which part is in front. */
export function inOldOrder(
  points: readonly Point[],
  triangles: readonly Triangle[],
  oldPoints: readonly Point[],
  oldTriangles: readonly Triangle[],
): Triangle[] {
  const nameOf = (corners: readonly number[], all: readonly Point[]): string =>
    String(corners.map((vertex) => String(all[vertex])).sort());
  const ranks = new Map(oldTriangles.map((triangle, at) => [nameOf(triangle, oldPoints), at]));
  const rankOf = (triangle: Triangle): number => {
    const blend = locate(oldPoints, oldTriangles, meanOf(triangle.map((vertex) => points[vertex])));
    return oldTriangles.findIndex((old) => blend.every(([vertex]) => old.includes(vertex)));
  };
  return triangles
    .map((triangle) => ({ triangle, rank: ranks.get(nameOf(triangle, points)) ?? rankOf(triangle) }))
    .sort((one, other) => one.rank - other.rank)
    .map(({ triangle }) => triangle);
}

/** Whether a point is within the circle through a triangle's corners. */
function isInCircle(corners: readonly Point[], point: Point): boolean {
  const [a, b, c] = corners.map((corner) => subtract(corner, point));
  const term = (one: Point, second: Point, third: Point): number =>
    (one[0] ** 2 + one[1] ** 2) * cross([0, 0], second, third);
  return (term(a, b, c) + term(b, c, a) + term(c, a, b)) * cross(a, b, c) >= 0;
}
