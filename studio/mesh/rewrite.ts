// Every change to the vertices of an attachment goes through here, so that its weights and its deform keys follow.
import type { AnimationData } from "celwork";
import type { DeformKeySpec, KeyTrack, PathAttachmentSpec } from "celwork/skeleton";
import { attachmentsAt } from "../setup/parts.js";
import { add, between, distance, subtract, times } from "../viewport/geometry.js";
import { type Blend, mapDirection, mapPlace, mix, type Point, type Triangle } from "./plane.js";
import {
  type Address,
  deformOf,
  type Influence,
  inverseOf,
  linksTo,
  matrixOf,
  type Offsets,
  offsetsOf,
  type Pose,
  positionsOf,
  rounded,
  type Shape,
  sumWeights,
  type Weights,
} from "./shape.js";
import { tidyWeights } from "./weights/tidy.js";

/** A new or changed vertex. What it does not give is mixed from the old vertices. */
export interface Vertex {
  readonly from: Blend;
  /** In clip space, in the set-up pose. */
  readonly position?: Point;
  readonly uv?: Point;
  readonly weights?: Weights;
}

export interface Revision {
  /** A number is an old vertex that stays just as it is. */
  readonly vertices: readonly (Vertex | number)[];
  readonly triangles?: readonly Triangle[];
  /** Binds it afresh, in the set-up pose, to these bones. With none it goes back to its slot's bone. */
  readonly bones?: readonly string[];
}

/** Straight pieces by which a curve of a path is measured. */
const CURVE_PIECES = 32;

/** The deform tracks, in all clips, of a shape and of the meshes that are linked to it. */
export function deformTracksOf(data: AnimationData, address: Address): KeyTrack<DeformKeySpec>[] {
  const users = [address, ...linksTo(data, address)];
  return [...data.clips]
    .flatMap(({ timeline }) =>
      timeline ? users.map((user) => timeline.attachmentTrack(user, "deform")) : [],
    )
    .filter((track) => track.get().length > 0);
}

/** `pose` is the set-up pose. */
export function rewrite(data: AnimationData, shape: Shape, pose: Pose, revision: Revision): void {
  const { vertices, triangles = shape.triangles, bones = shape.bones } = revision;
  const before = positionsOf(shape, pose);
  const positions = vertices.map((each) =>
    typeof each === "number" ? before[each] : (each.position ?? mix(before, each.from)),
  );
  const weights = vertices.map((each) =>
    typeof each === "number" ? new Map() : tidyWeights(each.weights ?? mixWeights(shape, each.from)),
  );
  const influences = vertices.map((vertex, index): readonly Influence[] => {
    if (typeof vertex === "number") {
      return shape.influences[vertex];
    }
    // The bones of a mesh that was bound in another pose disagree on where a vertex is. That is kept, as an offset.
    const disagreement = (old: number, at: number): Point => {
      const { bone, point } = shape.influences[old][at];
      return revision.bones ? [0, 0] : subtract(point, mapPlace(inverseOf(pose, bone), before[old]));
    };
    const offsets = carry(shape, pose, vertex.from, weights[index], disagreement, [0, 0]);
    return [...weights[index]].map(([bone, weight], at) => {
      const [x, y] = add(mapPlace(inverseOf(pose, bone), positions[index]), offsets[at]);
      return { bone, weight, point: [rounded(x), rounded(y)] };
    });
  });
  const carryAll = (offsets: Offsets): Offsets =>
    vertices.map((vertex, index) =>
      typeof vertex === "number"
        ? offsets[vertex]
        : carry(shape, pose, vertex.from, weights[index], (old, at) => offsets[old][at]),
    );
  const uvOf = (vertex: Vertex | number): readonly number[] =>
    typeof vertex === "number"
      ? shape.uvs[vertex]
      : (vertex.uv ?? mix(shape.uvs, vertex.from)).map((share) => rounded(share, 7));

  const { spec, address } = shape;
  const numbersOf = ({ bone, point, weight }: Influence): number[] => [bones.indexOf(bone), ...point, weight];
  const isBound = bones.length > 0;
  const isMoved =
    vertices.length !== before.length || positions.some((each, at) => distance(each, before[at]) > 0);
  attachmentsAt(data, address).update(address.name, {
    vertices: isBound ? undefined : influences.flatMap(([{ point }]) => point),
    bones: isBound ? [...bones] : undefined,
    weights: isBound ? influences.map((vertex) => vertex.flatMap(numbersOf)) : undefined,
    ...(spec.type === "mesh" && { uvs: vertices.flatMap(uvOf), triangles: triangles.flat() }),
    ...(spec.type === "path" && spec.lengths && isMoved && { lengths: lengthsOf(spec, positions) }),
  });
  for (const track of deformTracksOf(data, address)) {
    track.set(track.get().map((key) => ({ ...key, ...deformOf(carryAll(offsetsOf(shape, key))) })));
  }
}

function mixWeights({ influences }: Shape, from: Blend): Weights {
  return sumWeights(
    from.flatMap(([old, share]) =>
      influences[old].map(({ bone, weight }) => [bone, weight * share] as const),
    ),
  );
}

/**
 * The offsets of a new vertex, one for each of its weights. Each bone takes the mean of its offsets on the old vertices.
 * All are then shifted alike, so that in the set-up pose they move the vertex by `wanted`: by default, as the old ones did.
 */
function carry(
  { influences }: Shape,
  pose: Pose,
  from: Blend,
  weights: Weights,
  offsetOf: (vertex: number, influence: number) => Point,
  wanted?: Point,
): Point[] {
  const parts = from.flatMap(([old, share]) =>
    influences[old].map(({ bone, weight }, at) => ({
      bone,
      weight: weight * share,
      way: times(mapDirection(matrixOf(pose, bone), offsetOf(old, at)), weight * share),
    })),
  );
  const sumOf = (some: typeof parts): Point => some.map(({ way }) => way).reduce(add, [0, 0]);
  const whole = wanted ?? sumOf(parts);
  const ways = [...weights.keys()].map((bone) => {
    const own = parts.filter((part) => part.bone === bone);
    const weight = own.reduce((sum, part) => sum + part.weight, 0);
    return weight > 0 ? times(sumOf(own), 1 / weight) : whole;
  });
  const lacking = [...weights.values()].reduce(
    (rest, weight, at) => subtract(rest, times(ways[at], weight)),
    whole,
  );
  return [...weights.keys()].map((bone, at) => mapDirection(inverseOf(pose, bone), add(ways[at], lacking)));
}

/** The four vertices of each curve of a path. */
export function curvesOf({ closed }: PathAttachmentSpec, count: number): number[][] {
  return Array.from({ length: count / 3 - Number(!closed) }, (_, knot) =>
    [1, 2, 3, 4].map((step) => (3 * knot + step) % count),
  );
}

export function alongCurve([a, b, c, d]: readonly Point[], share: number): Point {
  const middle = between(b, c, share);
  return between(
    between(between(a, b, share), middle, share),
    between(middle, between(c, d, share), share),
    share,
  );
}

function lengthsOf(spec: PathAttachmentSpec, positions: readonly Point[]): number[] {
  let length = 0;
  return curvesOf(spec, positions.length).map((curve) => {
    const points = curve.map((vertex) => positions[vertex]);
    for (let piece = 0; piece < CURVE_PIECES; piece++) {
      length += distance(
        alongCurve(points, piece / CURVE_PIECES),
        alongCurve(points, (piece + 1) / CURVE_PIECES),
      );
    }
    return rounded(length);
  });
}
