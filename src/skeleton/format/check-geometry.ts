// The rules that span the fields of one attachment with vertices. Each function throws a fault that names the field to mend.
import { invalidData, plural } from "../../base/errors.js";
import type {
  AttachmentSpec,
  MeshAttachmentSpec,
  PathAttachmentSpec,
  VerticesSpec,
} from "../../model/skeleton-spec.js";

export type Geometry = Extract<AttachmentSpec, { type: "mesh" | "path" | "box" | "clipping" }>;

// Parts of a spec never change, so these hold through any edit.
const SOUND = new WeakSet<Geometry>();
const INFLUENCES = new WeakMap<object, number>();

export function isGeometry(spec: AttachmentSpec): spec is Geometry {
  return spec.type === "mesh" || spec.type === "path" || spec.type === "box" || spec.type === "clipping";
}

/** One for each bone of each vertex; 0 for an attachment without vertices. */
export function influencesIn(spec: AttachmentSpec): number {
  const { vertices = [], weights } = spec as VerticesSpec;
  if (weights !== undefined && !INFLUENCES.has(weights)) {
    INFLUENCES.set(
      weights,
      weights.reduce((sum, { length }) => sum + length / 4, 0),
    );
  }
  return (weights && INFLUENCES.get(weights)) ?? vertices.length / 2;
}

export function checkGeometry(spec: Geometry): void {
  if (SOUND.has(spec)) {
    return;
  }
  const count = countVertices(spec);
  const field = spec.weights ? "weights" : "vertices";
  if (spec.type === "mesh") {
    checkMesh(spec, count);
  } else if (spec.type === "path") {
    checkPath(spec, count, field);
  } else if (count < 3) {
    throw invalidData(`has ${verticesText(count)}, but a polygon needs 3 or more`, field);
  }
  SOUND.add(spec);
}

function verticesText(count: number): string {
  return count === 1 ? "1 vertex" : `${count} vertices`;
}

function countVertices({ vertices, bones, weights }: VerticesSpec): number {
  if (vertices !== undefined && bones === undefined && weights === undefined) {
    if (vertices.length % 2 !== 0) {
      throw invalidData(
        `has ${plural(vertices.length, "number")}, but each vertex needs x and y`,
        "vertices",
      );
    }
    return vertices.length / 2;
  }
  if (vertices !== undefined || bones === undefined || weights === undefined) {
    throw invalidData('needs either "vertices", or "bones" with "weights"');
  }
  weights.forEach((numbers, vertex) => {
    if (numbers.length % 4 !== 0) {
      const needs = "each bone needs four: its index, x, y and its weight";
      throw invalidData(`vertex ${vertex} has ${plural(numbers.length, "number")}, but ${needs}`, "weights");
    }
    for (let at = 0; at < numbers.length; at += 4) {
      if (bones[numbers[at]] === undefined) {
        const lists = `"bones" lists ${plural(bones.length, "bone")}, counted from 0`;
        throw invalidData(`vertex ${vertex} names bone ${numbers[at]}, but ${lists}`, "weights");
      }
    }
  });
  return weights.length;
}

function checkMesh({ uvs, triangles }: MeshAttachmentSpec, count: number): void {
  if (uvs.length !== 2 * count) {
    const needs = `${2 * count} are needed for ${verticesText(count)}`;
    throw invalidData(`has ${plural(uvs.length, "number")}, but ${needs}`, "uvs");
  }
  if (triangles.length % 3 !== 0) {
    throw invalidData(`has ${plural(triangles.length, "number")}, but each triangle needs 3`, "triangles");
  }
  const missing = triangles.find((vertex) => vertex >= count);
  if (missing !== undefined) {
    const has = `the mesh has ${verticesText(count)}, counted from 0`;
    throw invalidData(`names vertex ${missing}, but ${has}`, "triangles");
  }
}

function checkPath({ closed, lengths }: PathAttachmentSpec, count: number, field: string): void {
  const knots = count / 3;
  const curves = closed ? knots : knots - 1;
  if (!Number.isInteger(knots) || curves < 1) {
    const needs = 'a path needs 3 for each knot, and 2 knots unless it is "closed"';
    throw invalidData(`has ${verticesText(count)}, but ${needs}`, field);
  }
  if (lengths === undefined) {
    return;
  }
  // Some editors also measure the curve that would close an open path.
  if (lengths.length < curves || lengths.length > knots) {
    const has = `has ${plural(lengths.length, "length")} for ${plural(curves, "curve")}`;
    throw invalidData(`${has}; give one for each`, "lengths");
  }
  const fall = lengths.findIndex((length, at) => at < curves && length < (lengths[at - 1] ?? 0));
  if (fall >= 0) {
    throw invalidData(`must never fall, but ${lengths[fall]} follows ${lengths[fall - 1] ?? 0}`, "lengths");
  }
}
