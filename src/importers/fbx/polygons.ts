import type { FBXNode } from "@babylonjs/loaders/FBX/types/fbxTypes.js";
import earcut from "earcut";
import type { Numbers } from "../../rig/data/spec.js";
import { type Budget, numbersOf, textOf } from "./document.js";

/** The polygons of a mesh. A point is a position, and a corner is one polygon's use of a point. */
export class Polygons {
  /** Three numbers for each point. */
  readonly points: Numbers;
  /** The point of each corner. */
  readonly pointOf: Int32Array;
  /** The polygon of each corner. */
  readonly polygonOf: Int32Array;
  /** The first corner of each polygon, and then the end. */
  readonly starts: number[] = [0];

  constructor(
    geometry: FBXNode,
    private readonly budget: Budget,
  ) {
    this.points = numbersOf(geometry, "Vertices");
    const given = numbersOf(geometry, "PolygonVertexIndex");
    budget.spend("corners", Math.max(given.length, this.points.length / 3));
    this.pointOf = new Int32Array(given);
    this.polygonOf = new Int32Array(given.length);
    for (let corner = 0; corner < given.length; corner++) {
      this.polygonOf[corner] = this.starts.length - 1;
      // The last corner of a polygon has its bits inverted.
      if (this.pointOf[corner] < 0) {
        this.pointOf[corner] = ~this.pointOf[corner];
        this.starts.push(corner + 1);
      }
    }
  }

  get pointCount(): number {
    return Math.floor(this.points.length / 3);
  }

  /** Adds three corners to `triangles` for each triangle of a polygon. False if it names a point that is not there. */
  triangulate(polygon: number, triangles: number[]): boolean {
    const [first, end] = [this.starts[polygon], this.starts[polygon + 1]];
    for (let corner = first; corner < end; corner++) {
      if (this.pointOf[corner] * 3 + 2 >= this.points.length) {
        return false;
      }
    }
    const count = end - first;
    const outline = count > 3 ? this.flatten(first, end) : [];
    const dent = dentOf(outline);
    if (dent < 0 || count === 4) {
      // A fan from a quad's dent stays inside it.
      const tip = Math.max(dent, 0);
      for (let step = 2; step < count; step++) {
        triangles.push(first + tip, first + ((tip + step - 1) % count), first + ((tip + step) % count));
      }
    } else {
      this.budget.spend("polygonWork", count ** 2);
      for (const corner of earcut(outline)) {
        triangles.push(first + corner);
      }
    }
    return true;
  }

  /** The polygon's outline as seen along the axis nearest its normal, from its front. */
  private flatten(first: number, end: number): number[] {
    const { points, pointOf } = this;
    const normal = [0, 0, 0];
    for (let corner = first; corner < end; corner++) {
      const from = pointOf[corner] * 3;
      const to = pointOf[corner + 1 < end ? corner + 1 : first] * 3;
      normal[0] += (points[from + 1] - points[to + 1]) * (points[from + 2] + points[to + 2]);
      normal[1] += (points[from + 2] - points[to + 2]) * (points[from] + points[to]);
      normal[2] += (points[from] - points[to]) * (points[from + 1] + points[to + 1]);
    }
    const wider = Math.abs(normal[0]) > Math.abs(normal[1]) ? 0 : 1;
    const axis = Math.abs(normal[wider]) > Math.abs(normal[2]) ? wider : 2;
    const outline: number[] = [];
    for (let corner = first; corner < end; corner++) {
      const at = pointOf[corner] * 3;
      outline.push(points[at + ((axis + 1) % 3)] * Math.sign(normal[axis]), points[at + ((axis + 2) % 3)]);
    }
    return outline;
  }
}

/** A corner at which the outline turns right, or -1 if it is convex. */
function dentOf(outline: readonly number[]): number {
  for (let at = 0; at < outline.length; at += 2) {
    const next = (at + 2) % outline.length;
    const last = (at + 4) % outline.length;
    const across = (outline[next] - outline[at]) * (outline[last + 1] - outline[next + 1]);
    if (across < (outline[next + 1] - outline[at + 1]) * (outline[last] - outline[next])) {
      return next / 2;
    }
  }
  return -1;
}

/** Values that a mesh gives its corners, such as normals. */
export interface Layer {
  readonly values: Numbers;
  /** Numbers in one value. */
  readonly width: number;
  /** Where each corner's value starts. */
  readonly offsets: Int32Array;
}

/** Reads a `LayerElement` record. A corner whose index leads nowhere gets the first value. */
export function readLayer(
  element: FBXNode | undefined,
  [valuesName, indicesName]: readonly [string, string?],
  width: number,
  { pointOf, polygonOf }: Polygons,
): Layer | undefined {
  const values = numbersOf(element, valuesName);
  const mapping = textOf(element, "MappingInformationType");
  if (values.length < width || mapping === "NoMappingInformation") {
    return undefined;
  }
  const isDirect = indicesName === undefined || textOf(element, "ReferenceInformationType") === "Direct";
  const indices = isDirect ? [] : numbersOf(element, indicesName);
  const owners = /^By(Vert|Control)/.test(mapping)
    ? pointOf
    : mapping === "ByPolygon"
      ? polygonOf
      : undefined;
  const offsets = new Int32Array(pointOf.length);
  for (let corner = 0; mapping !== "AllSame" && corner < offsets.length; corner++) {
    const owner = owners === undefined ? corner : owners[corner];
    const offset = (indices.length > 0 ? indices[owner] : owner) * width;
    offsets[corner] = offset >= 0 && offset + width <= values.length ? offset : 0;
  }
  return { values, width, offsets };
}
