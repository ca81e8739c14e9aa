/** Joins parts into one indexed mesh with normals, vertex colours and skin weights. */
import { BufferGeometry, Color, MathUtils, Triangle, Vector3 } from "three";
import { toCreasedNormals } from "three/addons/utils/BufferGeometryUtils.js";
import { type Binding, COLOURS, type Part } from "./shapes.js";
import { BONE_NAMES } from "./skeleton.js";

/** Colours are linear RGBA. Colours and weights are in 255ths. */
export type MeshArrays = Record<
  "positions" | "normals" | "colours" | "joints" | "weights" | "indices",
  number[]
>;

/** Faces that meet at more than this keep a hard edge. */
const CREASE = MathUtils.degToRad(48);
/** `toCreasedNormals` takes points within 0.01 for the same, so it is given an enlarged copy. */
const ENLARGEMENT = 1000;

/** Drops the last digits of a sine, which differ between platforms, and the sign of zero. */
export function tidy(value: number): number {
  return Math.round(value * 1e6) / 1e6 + 0;
}

/** Leaves out the triangles of no area that gather at poles. */
function shaded(shape: BufferGeometry): BufferGeometry {
  const corners = (shape.index === null ? shape : shape.toNonIndexed()).getAttribute("position");
  const kept: Vector3[] = [];
  for (let at = 0; at < corners.count; at += 3) {
    const face = new Triangle().setFromAttributeAndIndices(corners, at, at + 1, at + 2);
    if (face.getArea() > 1e-8) {
      kept.push(...[face.a, face.b, face.c].map((corner) => corner.multiplyScalar(ENLARGEMENT).round()));
    }
  }
  return toCreasedNormals(new BufferGeometry().setFromPoints(kept), CREASE);
}

function addInfluences(mesh: MeshArrays, influences: ReturnType<Binding>): void {
  const [[first, weight], second = [first, 0]] = influences.sort((a, b) => b[1] - a[1]);
  const share = Math.round(weight * 255);
  mesh.joints.push(BONE_NAMES.indexOf(first), share < 255 ? BONE_NAMES.indexOf(second[0]) : 0, 0, 0);
  mesh.weights.push(share, 255 - share, 0, 0);
}

export function joinParts(parts: readonly Part[]): MeshArrays {
  const mesh: MeshArrays = { positions: [], normals: [], colours: [], joints: [], weights: [], indices: [] };
  for (const { shape, colour, binding } of parts) {
    const { position, normal } = shaded(shape).attributes;
    const paint = new Color(COLOURS[colour]).toArray().map((channel) => Math.round(channel * 255));
    const seen = new Map<string, number>();
    for (let corner = 0; corner < position.count; corner++) {
      const place = new Vector3().fromBufferAttribute(position, corner).divideScalar(ENLARGEMENT);
      const point = place.toArray().map(tidy);
      const facing = new Vector3().fromBufferAttribute(normal, corner).toArray().map(tidy);
      const key = `${point} ${facing}`;
      const index = seen.get(key) ?? mesh.positions.length / 3;
      if (!seen.has(key)) {
        seen.set(key, index);
        mesh.positions.push(...point);
        mesh.normals.push(...facing);
        mesh.colours.push(...paint, 255);
        if (binding !== undefined) {
          addInfluences(mesh, binding(place));
        }
      }
      mesh.indices.push(index);
    }
  }
  return mesh;
}
