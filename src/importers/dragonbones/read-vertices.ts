import type { Scope } from "../../model/scope.js";
import { SKELETON_LIMITS } from "../../model/skeleton-limits.js";
import type { VerticesSpec } from "../../model/skeleton-spec.js";
import { refuseAt, tidy } from "./context.js";
import type { Armature, Display } from "./schema.js";
import { type Affine, affineOf, channelsOf, inverseOf, movePoint, productOf } from "./transforms.js";

const POSE_LENGTH = 7;

export interface Vertices {
  readonly spec: VerticesSpec;
  /** For each vertex, the matrices from the file's space to that of each bone that moves it. */
  readonly spaces: readonly (readonly Affine[])[];
}

/** The points of a display without weights, which its transform places in the slot's bone. */
export function plainVertices(points: readonly number[], display: Display, place: Scope): Vertices {
  if (points.length < 6 || points.length % 2 !== 0) {
    refuseAt(
      place.at("vertices"),
      `must hold x and y for three points or more, not ${points.length} numbers`,
    );
  }
  const matrix = affineOf(channelsOf(display.transform));
  const spaces = Array<Affine[]>(points.length / 2).fill([matrix]);
  const vertices = spaces.flatMap((_, at) => movePoint(matrix, points[2 * at], points[2 * at + 1]).map(tidy));
  return { spec: { vertices }, spaces };
}

/**
 * `weights` has for each vertex a count, and then as many pairs of a bone's index and a weight. With `bonePose`, the
 * vertices lie where they were bound. Without it, there is one for each pair, in that bone's space.
 */
export function readVertices(display: Display, armature: Armature, place: Scope): Vertices {
  const { vertices, weights } = display;
  if (weights.length === 0) {
    return plainVertices(vertices, display, place);
  }
  const binds = display.bonePose.length > 0 ? readBindPose(display, place) : undefined;
  const used = new Map<number, number>();
  const rows: number[][] = [];
  const spaces: Affine[][] = [];
  let point = 0;
  for (let at = 0; at < weights.length; point += binds ? 2 : 0) {
    const count = weights[at++];
    if (!Number.isInteger(count) || count < 1 || at + 2 * count > weights.length) {
      refuseAt(
        place.at("weights", at - 1),
        `vertex ${rows.length} cannot have ${count} bones; export it again`,
      );
    }
    const [row, matrices]: [number[], Affine[]] = [[], []];
    for (const end = at + 2 * count; at < end; at += 2, point += binds ? 0 : 2) {
      const bone = weights[at];
      const matrix = binds ? binds.get(bone) : [1, 0, 0, 1, 0, 0];
      if (armature.bone[bone] === undefined || matrix === undefined) {
        const why = armature.bone[bone]
          ? "is not in bonePose"
          : `is not one of the ${armature.bone.length} bones`;
        refuseAt(place.at("weights", at), `the index ${bone} ${why}`);
      }
      used.set(bone, used.get(bone) ?? used.size);
      const [x, y] = movePoint(matrix, vertices[point], vertices[point + 1]);
      row.push(used.get(bone) as number, tidy(x), tidy(y), weights[at + 1]);
      matrices.push(matrix);
    }
    rows.push(row);
    spaces.push(matrices);
  }
  if (point !== vertices.length) {
    refuseAt(place.at("weights"), `are for ${point / 2} points, but there are ${vertices.length / 2}`);
  }
  return { spec: { bones: [...used.keys()].map((bone) => armature.bone[bone].name), weights: rows }, spaces };
}

/** The matrix from the mesh to each bone as it was bound, by the bone's index. */
function readBindPose({ slotPose, bonePose }: Display, place: Scope): Map<number, Affine> {
  if (slotPose.length !== 6) refuseAt(place.at("slotPose"), "must be a matrix of six numbers");
  const binds = new Map<number, Affine>();
  for (let at = 0; at < bonePose.length; at += POSE_LENGTH) {
    const inverse = inverseOf(bonePose.slice(at + 1, at + POSE_LENGTH));
    if (inverse === undefined) {
      refuseAt(
        place.at("bonePose", at),
        "must start a bone's index and a matrix of six numbers that has an area",
      );
    }
    binds.set(bonePose[at], binds.get(bonePose[at]) ?? productOf(inverse, slotPose));
  }
  return binds;
}

export function checkTriangles({ uvs, triangles }: Display, count: number, place: Scope): void {
  const { vertices: mostVertices, triangles: mostTriangles } = SKELETON_LIMITS;
  if (count > mostVertices || triangles.length > 3 * mostTriangles) {
    refuseAt(
      place,
      `a mesh may have at most ${mostVertices} vertices and ${mostTriangles} triangles`,
      "limit-exceeded",
    );
  }
  if (uvs.length !== 2 * count) {
    refuseAt(place.at("uvs"), `must hold ${2 * count} numbers, two for each vertex, not ${uvs.length}`);
  }
  if (triangles.length === 0 || triangles.length % 3 !== 0) {
    refuseAt(
      place.at("triangles"),
      `must hold three indices for each triangle, not ${triangles.length} in all`,
    );
  }
  const bad = triangles.findIndex((index) => !Number.isInteger(index) || index < 0 || index >= count);
  if (bad >= 0) {
    refuseAt(place.at("triangles", bad), `the index ${triangles[bad]} is not one of the ${count} vertices`);
  }
}
