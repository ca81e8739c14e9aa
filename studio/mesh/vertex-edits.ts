// Edits of the vertices of a mesh, a box, a clipping or a path. Points are in clip space, and `pose` is the set-up pose.
import type { AnimationData } from "celwork";
import type { PathAttachmentSpec } from "celwork/skeleton";
import { distance } from "../viewport/geometry.js";
import { addToMesh, type Mesh, removeFromMesh, slideOnMesh } from "./mesh-edits.js";
import { type Blend, blendAlong, distanceToSegment, edgesOf, leastIndex, mix, type Point } from "./plane.js";
import { alongCurve, curvesOf, type Revision, rewrite, type Vertex } from "./rewrite.js";
import { type Pose, positionsOf, type Shape } from "./shape.js";
import { sizeOfArt } from "./trace/mask.js";

/** The places along a curve at which a knot can be added. */
const CURVE_STEPS = 100;

function meshOf(data: AnimationData, shape: Shape, pose: Pose): Mesh | undefined {
  const { spec } = shape;
  return spec.type === "mesh"
    ? { shape, positions: positionsOf(shape, pose), size: sizeOfArt(data, spec) }
    : undefined;
}

/** Gives the new vertex's index. Within `reach` of an outline, it goes onto that. */
export function addVertex(
  data: AnimationData,
  shape: Shape,
  pose: Pose,
  point: Point,
  reach: number,
): number {
  const [mesh, positions] = [meshOf(data, shape, pose), positionsOf(shape, pose)];
  if (mesh !== undefined) {
    rewrite(data, shape, pose, addToMesh(mesh, point, reach));
    return positions.length;
  }
  if (shape.spec.type === "path") {
    const { knot, vertices } = splitCurve(shape.spec, positions, point);
    rewrite(data, shape, pose, { vertices });
    return knot;
  }
  const vertices: (Vertex | number)[] = [...positions.keys()];
  const edges = edgesOf([...positions.keys()]);
  const nearest = leastIndex(edges, ([a, b]) => distanceToSegment(point, positions[a], positions[b]));
  const from = blendAlong(positions, edges[nearest], point);
  const position = distance(mix(positions, from), point) > reach ? point : undefined;
  rewrite(data, shape, pose, { vertices: vertices.toSpliced(nearest + 1, 0, { from, position }) });
  return nearest + 1;
}

/** Adds a knot at the nearest place on a path, which keeps its shape, by de Casteljau's construction. */
function splitCurve(
  spec: PathAttachmentSpec,
  positions: readonly Point[],
  point: Point,
): Revision & { knot: number } {
  const places = curvesOf(spec, positions.length).flatMap((curve) =>
    Array.from({ length: CURVE_STEPS - 1 }, (_, step) => ({ curve, t: (step + 1) / CURVE_STEPS })),
  );
  const gapTo = ({ curve, t }: (typeof places)[number]): number =>
    distance(
      point,
      alongCurve(
        curve.map((vertex) => positions[vertex]),
        t,
      ),
    );
  const { curve, t } = places[leastIndex(places, gapTo)];
  const s = 1 - t;
  const mixed = (...shares: number[]): { from: Blend } => ({
    from: curve.map((vertex, at) => [vertex, shares[at]]),
  });
  const vertices: (Vertex | number)[] = [...positions.keys()];
  vertices[curve[1]] = mixed(s, t, 0, 0);
  vertices[curve[2]] = mixed(0, 0, s, t);
  const knot = mixed(s ** 3, 3 * s * s * t, 3 * s * t * t, t ** 3);
  vertices.splice(
    curve[1] + 1,
    0,
    mixed(s * s, 2 * s * t, t * t, 0),
    knot,
    mixed(0, s * s, 2 * s * t, t * t),
  );
  return { vertices, knot: curve[1] + 2 };
}

/** With `stretches`, a mesh's picture goes with its vertices. Without, they slide over it. */
export function moveVertices(
  data: AnimationData,
  shape: Shape,
  pose: Pose,
  moves: ReadonlyMap<number, Point>,
  stretches: boolean,
): void {
  const mesh = stretches ? undefined : meshOf(data, shape, pose);
  const vertices = shape.influences.map((_, vertex): Vertex | number =>
    moves.has(vertex) ? { from: [[vertex, 1]], position: moves.get(vertex) } : vertex,
  );
  rewrite(data, shape, pose, mesh ? slideOnMesh(mesh, moves) : { vertices });
}

/** A path loses whole knots, with their handles. */
export function removeVertices(
  data: AnimationData,
  shape: Shape,
  pose: Pose,
  removed: ReadonlySet<number>,
): void {
  const mesh = meshOf(data, shape, pose);
  if (mesh !== undefined) {
    rewrite(data, shape, pose, removeFromMesh(mesh, removed));
    return;
  }
  const isPath = shape.spec.type === "path";
  const knots = new Set([...removed].map((vertex) => Math.floor(vertex / 3)));
  const vertices = [...shape.influences.keys()].filter((vertex) =>
    isPath ? !knots.has(Math.floor(vertex / 3)) : !removed.has(vertex),
  );
  if (vertices.length < (isPath ? 6 : 3)) {
    throw new Error(isPath ? "A path needs two or more knots." : "This shape needs three or more vertices.");
  }
  rewrite(data, shape, pose, { vertices });
}
