import { ITEM_WORDS } from "../../draw/draw-list.js";
import type { ConstraintSpec } from "../../model/constraint-spec.js";
import type { ReadyAnimation } from "../../model/ready-animation.js";
import type { SpriteLibrary } from "../../model/resolve-images.js";
import type { AttachmentSpec, SkeletonSpec } from "../../model/skeleton-spec.js";
import type { TimelineSpec } from "../../model/timeline-spec.js";
import { type AttachmentTable, compileAttachments } from "./attachment-table.js";
import { type Block, BlockWriter } from "./block.js";
import { compileTimeline, halvingsFor } from "./compile-timeline.js";
import { fieldsOf, PoseLayout } from "./pose-layout.js";
import { SkeletonIndex } from "./skeleton-index.js";
import { planUpdates } from "./update-order.js";

const HEADER_BYTES = 100;
export const WORLD_FLOATS = 8;
/** Bytes of scratch for each vertex of a path: itself, and its share of a curve's measures. */
const PATH_BYTES = 8 + 16;

/** One skeleton, ready for the kernel. Each timeline is compiled when it is first played. */
export class SkeletonTable {
  readonly index: SkeletonIndex;
  readonly layout: PoseLayout;
  readonly library: SpriteLibrary;
  readonly block: Block;
  readonly attachments: ReadonlyMap<AttachmentSpec, AttachmentTable>;
  /** Offsets in its block of what the kernel leaves. */
  readonly worlds: number;
  readonly items: number;
  private readonly halvings: number;
  private readonly clips = new WeakMap<TimelineSpec, Block>();

  /** `timelines` are all that will be played on it. */
  constructor(spec: SkeletonSpec, timelines: readonly TimelineSpec[], source: ReadyAnimation) {
    const { library } = source;
    const index = new SkeletonIndex(spec);
    const layout = new PoseLayout(index, timelines);
    const { bones, slots } = index;
    const writer = new BlockWriter();
    writer.reserve(HEADER_BYTES);
    this.library = library;
    this.halvings = halvingsFor(source.spec);
    this.index = index;
    this.layout = layout;
    this.attachments = compileAttachments(index, layout, library, writer);
    const parts = [
      writer.floats(layout.setup),
      writeBones(index, writer),
      writer.words(slots.map((_, slot) => index.boneOfSlot(slot))),
      writer.words(
        index.constraints.flatMap((constraint, number) => this.recordOf(constraint, number, writer)),
      ),
    ];
    const steps = planUpdates(index);
    const program = writer.words(steps);

    const mostVertices = slots.map(() => 0);
    for (const { slot, spec: attachment } of index.attachments()) {
      mostVertices[slot] = Math.max(mostVertices[slot], this.attachments.get(attachment)?.vertexCount ?? 0);
    }
    const allVertices = mostVertices.reduce((sum, count) => sum + count, 0);
    // The identity is the parent of the topmost bones, and the scratch for their matrices follows it.
    writer.floats([1, 0, 0, 1, 0, 0, 0, 0]);
    this.worlds = writer.reserveScratch(4 * WORLD_FLOATS * bones.length);
    // A slot may also end a clipping, and the items' details follow them.
    this.items = writer.reserveScratch(4 * ITEM_WORDS * 4 * slots.length);
    const { length, colors, angles, discrete, slots: slotsAt, order } = layout;
    writer.words(
      [
        ...[length, colors, angles, discrete, slotsAt, order].map((floats) => 4 * floats),
        bones.length,
        slots.length,
        ...parts,
        program,
        program + 4 * steps.length,
        ...[0, 1, 2, 3].map(() => writer.reserveScratch(4 * length)),
        this.worlds,
        writer.reserveScratch(bones.length),
        this.items,
        writer.reserveScratch(8 * allVertices),
        writer.reserveScratch(Math.max(PATH_BYTES * allVertices, 8 * bones.length)),
      ],
      8,
    );
    this.block = writer.finish();
  }

  clip(timeline: TimelineSpec): Block {
    let block = this.clips.get(timeline);
    if (block === undefined) {
      block = compileTimeline(timeline, this.index, this.layout, this.halvings);
      this.clips.set(timeline, block);
    }
    return block;
  }

  /** Drops a timeline's tables, which an undo history would otherwise keep alive. */
  forget(timeline: TimelineSpec): void {
    this.clips.delete(timeline);
  }

  /** The words of the kernel's `Constraint`. */
  private recordOf(spec: ConstraintSpec, number: number, writer: BlockWriter): number[] {
    const { index, layout } = this;
    const bones = index.constrainedBones(spec);
    return [
      ["ik", "transform", "path", "physics"].indexOf(spec.type),
      4 * (layout.values + 8 * number),
      4 * (layout.flags + 4 * number),
      spec.type === "path"
        ? index.slot(spec.slot)
        : spec.type === "physics"
          ? bones[0]
          : index.bone(spec.target),
      bones.length,
      writer.words(bones),
      writer.floats(settingsOf(spec)),
    ];
  }
}

function writeBones({ bones, parents }: SkeletonIndex, writer: BlockWriter): number {
  const offset = writer.words(parents.flatMap((parent) => [parent, 0]));
  bones.forEach(({ length = 0 }, bone) => {
    writer.view.setFloat32(offset + 8 * bone + 4, length, true);
  });
  return offset;
}

/** The numbers of a constraint that no key changes, in the kernel's order. */
function settingsOf(spec: ConstraintSpec): number[] {
  switch (spec.type) {
    case "ik":
      return fieldsOf(spec, { uniform: 0, rigid: 0 });
    case "transform":
      return fieldsOf(spec, {
        x: 0,
        y: 0,
        scaleX: 0,
        scaleY: 0,
        rotation: 0,
        shearY: 0,
        local: 0,
        relative: 0,
      });
    case "path":
      return [
        Number(spec.positionMode === "pixels"),
        ["length", "pixels", "fraction", "proportional"].indexOf(spec.spacingMode ?? "length"),
        ["tangent", "chain", "chainScale"].indexOf(spec.rotateMode ?? "tangent"),
        spec.rotation ?? 0,
      ];
    case "physics":
      return fieldsOf(spec, { x: 0, y: 0, rotation: 0, scaleX: 0, shearX: 0, limit: 5000, rate: 60 });
  }
}
