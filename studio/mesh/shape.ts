import type { AnimationData, Showing } from "celwork";
import type { AttachmentSpec, DeformKeySpec } from "celwork/skeleton";
import { mat2d } from "gl-matrix";
import { attachmentsAt, DEFAULT_SKIN, skeletonOf } from "../setup/parts.js";
import { add, pointsOf, times } from "../viewport/geometry.js";
import { type Matrix, mapPlace, type Point, type Triangle, trianglesOf } from "./plane.js";

/** Where an attachment is kept. */
export interface Address {
  readonly skin: string;
  readonly slot: string;
  readonly name: string;
}

/** One bone's weight on a vertex. `point` is in the bone's space. */
export interface Influence {
  readonly bone: string;
  readonly point: Point;
  readonly weight: number;
}

/** A vertex's weights, by the names of their bones. */
export type Weights = ReadonlyMap<string, number>;
/** The bones' matrices to clip space, by their names. */
export type Pose = ReadonlyMap<string, Matrix>;
export type ShapeSpec = Extract<AttachmentSpec, { type: "mesh" | "box" | "clipping" | "path" }>;

/** An attachment with vertices, in one form whether or not it has weights. For a linked mesh it is that one's mesh. */
export interface Shape {
  readonly address: Address;
  /** The attachment whose deform keys it follows. */
  readonly keyed: Address;
  readonly spec: ShapeSpec;
  readonly slotBone: string;
  /** The bones that it is bound to. Without any, it moves with its slot's bone. */
  readonly bones: readonly string[];
  readonly influences: readonly (readonly Influence[])[];
  /** These two are empty for all but a mesh. */
  readonly uvs: readonly Point[];
  readonly triangles: readonly Triangle[];
}

export function specAt(data: AnimationData, address: Address): AttachmentSpec {
  return attachmentsAt(data, address).get(address.name);
}

/** The attachment that a slot finds under a name, with some skins worn. The last skin wins. */
export function findAttachment(
  data: AnimationData,
  skins: readonly string[],
  slot: string,
  name: string,
): Address | undefined {
  const skin = [DEFAULT_SKIN, ...skins].findLast((each) =>
    skeletonOf(data).skins.find({ name: each })?.attachments(slot).has(name),
  );
  return skin === undefined ? undefined : { skin, slot, name };
}

function sourceOf(spec: AttachmentSpec, address: Address): Address {
  return spec.type === "linkedMesh"
    ? { skin: spec.skin ?? DEFAULT_SKIN, slot: spec.slot ?? address.slot, name: spec.mesh }
    : address;
}

export function hasVertices({ type }: AttachmentSpec): boolean {
  return ["mesh", "linkedMesh", "box", "clipping", "path"].includes(type);
}

/** For an attachment that `hasVertices`. */
export function shapeAt(data: AnimationData, shown: Address): Shape {
  const own = specAt(data, shown);
  const address = sourceOf(own, shown);
  const spec = specAt(data, address) as ShapeSpec;
  const slotBone = skeletonOf(data).slots.get(shown.slot).get("bone");
  const { vertices = [], bones = [], weights } = spec;
  const influencesIn = (numbers: readonly number[]): Influence[] =>
    Array.from({ length: numbers.length / 4 }, (_, at) => {
      const [bone, x, y, weight] = numbers.slice(4 * at, 4 * at + 4);
      return { bone: bones[bone], point: [x, y], weight };
    });
  return {
    address,
    keyed: own.type === "linkedMesh" && own.sharesKeys === false ? shown : address,
    spec,
    slotBone,
    bones,
    influences:
      weights?.map(influencesIn) ?? pointsOf(vertices).map((point) => [{ bone: slotBone, point, weight: 1 }]),
    uvs: spec.type === "mesh" ? pointsOf(spec.uvs) : [],
    triangles: spec.type === "mesh" ? trianglesOf(spec.triangles) : [],
  };
}

/** The linked meshes that use a mesh. */
export function linksTo(data: AnimationData, mesh: Address): Address[] {
  return [...skeletonOf(data).skins].flatMap((skin) =>
    Object.entries(skin.get("attachments")).flatMap(([slot, specs]) =>
      Object.entries(specs).flatMap(([name, spec]) => {
        const address = { skin: skin.name, slot, name };
        return spec.type === "linkedMesh" && isSameAddress(sourceOf(spec, address), mesh) ? [address] : [];
      }),
    ),
  );
}

export function isSameAddress(one: Address, other: Address): boolean {
  return one.skin === other.skin && one.slot === other.slot && one.name === other.name;
}

export function poseOf({ bones = [] }: Showing): Pose {
  return new Map(bones.map(({ name, matrix }) => [name, matrix]));
}

export function matrixOf(pose: Pose, bone: string): Matrix {
  return pose.get(bone) ?? [1, 0, 0, 1, 0, 0];
}

/** From clip space to a bone's. */
export function inverseOf(pose: Pose, bone: string): Matrix {
  const inverse: [...Matrix] = [0, 0, 0, 0, 0, 0];
  if (mat2d.invert(inverse, matrixOf(pose, bone)) === null) {
    throw new Error(
      `The bone "${bone}" has no size here. Give it a scale, or show the skin that it belongs to.`,
    );
  }
  return inverse;
}

/** For each influence of each vertex, an offset in its bone's space. */
export type Offsets = readonly (readonly Point[])[];

export function offsetsOf({ influences }: Shape, { value, from = 0 }: Omit<DeformKeySpec, "at">): Offsets {
  let at = -from;
  return influences.map((vertex) => vertex.map(() => [value[at++] ?? 0, value[at++] ?? 0]));
}

/** The `from` and `value` of a deform key, without the zeros at either end. */
export function deformOf(offsets: Offsets): Pick<DeformKeySpec, "from" | "value"> {
  const numbers = offsets.flat(2).map((number) => rounded(number));
  const from = Math.max(numbers.findIndex(Boolean), 0);
  return { from: from || undefined, value: numbers.slice(from, numbers.findLastIndex(Boolean) + 1) };
}

/** The vertices in clip space. */
export function positionsOf({ influences }: Shape, pose: Pose, offsets?: Offsets): Point[] {
  return influences.map((vertex, index) =>
    vertex.reduce<Point>(
      (sum, { bone, point, weight }, at) =>
        add(sum, times(mapPlace(matrixOf(pose, bone), add(point, offsets?.[index][at] ?? [0, 0])), weight)),
      [0, 0],
    ),
  );
}

export function weightsOf({ influences }: Shape): Weights[] {
  return influences.map((vertex) => sumWeights(vertex.map(({ bone, weight }) => [bone, weight])));
}

export function sumWeights(parts: readonly (readonly [bone: string, weight: number])[]): Weights {
  const weights = new Map<string, number>();
  for (const [bone, weight] of parts) {
    weights.set(bone, (weights.get(bone) ?? 0) + weight);
  }
  return weights;
}

export function rounded(value: number, digits = 4): number {
  return Math.round(value * 10 ** digits) / 10 ** digits + 0;
}
