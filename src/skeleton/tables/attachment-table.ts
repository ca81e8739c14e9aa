import { Matrix } from "../../base/matrix.js";
import { memoize } from "../../base/memoize.js";
import { obtainPicture } from "../../compile/picture-pool.js";
import type { Picture } from "../../draw/picture.js";
import { type Mesh, makeMesh } from "../../draw/shapes.js";
import type { Region } from "../../image/region.js";
import type { SpriteLibrary } from "../../model/resolve-images.js";
import type {
  AttachmentArtSpec,
  AttachmentSpec,
  MeshAttachmentSpec,
  TransformSpec,
} from "../../model/skeleton-spec.js";
import { Subarray } from "../subarray.js";
import type { BlockWriter } from "./block.js";
import { BLENDS, channelsOf, type PoseLayout } from "./pose-layout.js";
import type { SkeletonIndex } from "./skeleton-index.js";

// The kinds of attachment, as the kernel numbers them.
export const PICTURE = 1;
export const MESH = 2;
export const NESTED = 3;
export const CLIPPING = 4;
export const BOX = 5;
const KINDS = {
  picture: PICTURE,
  mesh: MESH,
  linkedMesh: MESH,
  skeleton: NESTED,
  clipping: CLIPPING,
  box: BOX,
  path: 6,
  point: 7,
};

/** An attachment, ready to show. */
export class AttachmentTable {
  readonly kind: number;
  /** The place of its record: an offset in the skeleton's block, or minus one in a binding's. */
  record = 0;
  mesh: Mesh | undefined = undefined;
  vertexCount = 0;
  /** Its vertices in the kernel's memory. */
  readonly posed = new Subarray<Float32Array>();
  /** The one of `regions` that shows without keys. */
  readonly frame: number;
  /** To the slot's bone, from the pixels of a picture, or from the space of a point or a nested skeleton. */
  readonly matrix: Matrix;
  private readonly pictures: (Picture | undefined)[] = [];

  /** `regions` has one for each frame of a sequence. */
  constructor(
    readonly spec: AttachmentSpec,
    readonly regions: readonly Region[],
  ) {
    this.kind = KINDS[spec.type];
    this.frame = (spec as AttachmentArtSpec).frame ?? 0;
    this.matrix = matrixOf(spec as TransformSpec, regions[0]);
  }

  /** `frame` is -1 for its own, and `blend` an index into `BLENDS`. */
  pictureOf(frame: number, blend: number): Picture {
    const index = frame < 0 ? this.frame : Math.min(frame, this.regions.length - 1);
    this.pictures[index * BLENDS.length + blend] ??= obtainPicture(
      this.regions[index],
      BLENDS[blend],
      undefined,
    );
    return this.pictures[index * BLENDS.length + blend] as Picture;
  }

  /** Writes the kernel's `Attachment`. `rest` is its fields from `frameAt` on. */
  write(writer: BlockWriter, rest: readonly number[] = []): number {
    const { a, b, c, d, e, f } = this.matrix;
    const offset = writer.reserve(68);
    writer.floats([...channelsOf((this.spec as AttachmentArtSpec).color), a, b, c, d, e, f], offset);
    writer.words([this.kind, ...rest], offset + 40);
    return offset;
  }
}

/** With a picture, the transform places its centre. */
export function matrixOf(transform: TransformSpec, { width, height } = { width: 0, height: 0 }): Matrix {
  const { x = 0, y = 0, rotation = 0, scaleX = 1, scaleY = 1, shearX = 0, shearY = 0 } = transform;
  const cos = (degrees: number): number =>
    degrees % 180 === 90 || degrees % 180 === -90 ? 0 : Math.cos((degrees * Math.PI) / 180);
  const [a, b] = [cos(rotation + shearX) * scaleX, cos(rotation + shearX - 90) * scaleX];
  const [c, d] = [cos(rotation + shearY + 90) * scaleY, cos(rotation + shearY) * scaleY];
  return Object.assign(new Matrix(), {
    a,
    b,
    c,
    d,
    e: x - (a * width + c * height) / 2,
    f: y - (b * width + d * height) / 2,
  });
}

/** None for an attachment that shows no picture. */
export function regionsOf(spec: AttachmentSpec, library: SpriteLibrary): Region[] {
  const { image, sprite, sequence } = spec as AttachmentArtSpec;
  const frames =
    sequence?.map((name) => ({ sprite: name })) ??
    ((image ?? sprite) === undefined ? [] : [{ image, sprite }]);
  return frames.map((frame) => library.spriteOf(frame)?.region as Region);
}

const meshOf = /* @__PURE__ */ memoize(({ uvs, triangles }: MeshAttachmentSpec) => makeMesh(uvs, triangles));

/** Writes the records of all attachments. Linked meshes share the vertices and the triangles of their mesh. */
export function compileAttachments(
  index: SkeletonIndex,
  layout: PoseLayout,
  library: SpriteLibrary,
  writer: BlockWriter,
): Map<AttachmentSpec, AttachmentTable> {
  const tables = new Map<AttachmentSpec, AttachmentTable>();
  const shared = new Map<
    AttachmentSpec,
    { slot: number; mesh: Mesh | undefined; count: number; influences: number }
  >();
  for (const { slot, spec } of index.attachments()) {
    const source = index.sourceOf(spec, slot);
    let geometry = shared.get(source);
    if (geometry?.slot !== slot) {
      const vertices = index.influencesOf(spec, slot);
      const mesh = source.type === "mesh" ? meshOf(source) : undefined;
      geometry = { slot, mesh, count: vertices.length, influences: writeInfluences(vertices, writer) };
      shared.set(source, geometry);
    }
    const table = new AttachmentTable(spec, regionsOf(spec, library));
    const keyed = layout.keyed.get(spec.type === "linkedMesh" && spec.sharesKeys === false ? spec : source);
    table.mesh = geometry.mesh;
    table.vertexCount = geometry.count;
    table.record = table.write(writer, [
      4 * (keyed?.frame ?? 0),
      4 * (keyed?.deform ?? 0),
      geometry.count,
      geometry.influences,
      spec.type === "clipping"
        ? (index.slotNumbers.get(spec.end ?? "") ?? index.slots.length)
        : Number(spec.type === "path" && spec.closed === true),
      spec.type === "path" && spec.lengths ? writer.floats(spec.lengths) : 0,
    ]);
    tables.set(spec, table);
  }
  return tables;
}

function writeInfluences(vertices: readonly (readonly number[])[], writer: BlockWriter): number {
  const count = vertices.reduce((sum, { length }) => sum + length / 4, 0);
  const offset = writer.reserve(24 * count);
  const floats = new Float32Array(writer.view.buffer, offset, 6 * count);
  const words = new Int32Array(floats.buffer, offset, floats.length);
  let at = 0;
  for (const vertex of vertices) {
    for (let from = 0; from < vertex.length; from += 4, at += 6) {
      const weight = vertex[from + 3];
      floats[at] = floats[at + 1] = vertex[from + 1] * weight;
      floats[at + 2] = floats[at + 3] = vertex[from + 2] * weight;
      floats[at + 4] = weight;
      words[at + 5] = 32 * vertex[from] + Number(from + 4 === vertex.length);
    }
  }
  return offset;
}
