// Where attachments lie in clip space, whether or not they show.
import type { AnimationData } from "celwork";
import type { AttachmentArtSpec, VerticesSpec } from "celwork/skeleton";
import type { Editor } from "../state/editor.js";
import { sizeOf, spriteOf } from "../state/pictures.js";
import type { Point } from "../viewport/camera.js";
import { add, cornersOf, mapPoint, pointsOf, times } from "../viewport/geometry.js";
import { worldOf } from "./bone-space.js";
import { chunks } from "./in-place.js";
import { attachmentsAt, type Placed, skeletonOf, sourceOf } from "./parts.js";

export type Matrices = Pick<ReadonlyMap<string, DOMMatrixReadOnly>, "get">;

/** The bones as the viewport shows them, which is after the constraints. */
export function shownMatrices(editor: Editor): Matrices {
  const { bones = [] } = editor.showing.value;
  const numbers = new Map(bones.map(({ name, matrix }) => [name, matrix]));
  return { get: (name) => (numbers.has(name) ? new DOMMatrix([...(numbers.get(name) ?? [])]) : undefined) };
}

export function slotSpaceOf(data: AnimationData, slot: string, matrices: Matrices): DOMMatrixReadOnly {
  return matrices.get(skeletonOf(data).slots.get(slot).get("bone")) ?? new DOMMatrix();
}

/** A linked mesh's are those of its mesh. */
export function verticesOf(data: AnimationData, placed: Placed): VerticesSpec {
  const source = sourceOf(placed);
  return (source ? attachmentsAt(data, source).get(source.attachment) : placed.spec) as VerticesSpec;
}

/** A picture's corners, the place of a point or of a nested skeleton, or else the vertices. */
export function attachmentOutline(data: AnimationData, placed: Placed, matrices: Matrices): Point[] {
  const { spec } = placed;
  const space = slotSpaceOf(data, placed.slot, matrices);
  if (spec.type === "picture" || spec.type === "point" || spec.type === "skeleton") {
    const [width, height] = spec.type === "picture" ? sizeOf(data, spriteOf(data, frameOf(spec))) : [0, 0];
    const corners = cornersOf([-width / 2, -height / 2, width, height]).slice(0, width > 0 ? 4 : 1);
    const world = worldOf(spec, space);
    return corners.map((corner) => mapPoint(world, corner));
  }
  const { vertices = [], bones = [], weights } = verticesOf(data, placed);
  const spaces = bones.map((bone) => matrices.get(bone) ?? space);
  const weighted = (numbers: readonly number[]): Point =>
    chunks(numbers, 4)
      .map(([bone, x, y, weight]) => times(mapPoint(spaces[bone], [x, y]), weight))
      .reduce(add);
  return weights?.map(weighted) ?? pointsOf(vertices).map((vertex) => mapPoint(space, vertex));
}

/** The picture that some art shows without keys. */
export function frameOf({ image, sprite, sequence, frame = 0 }: AttachmentArtSpec) {
  return { image, sprite: sprite ?? sequence?.[frame] };
}
