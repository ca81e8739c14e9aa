import type * as v from "valibot";
import type {
  ConstraintSpec,
  IkConstraintSpec,
  PathConstraintSpec,
  PhysicsConstraintSpec,
  TransformConstraintSpec,
} from "../../model/constraint-spec.js";
import { type Changes, Part, unset } from "../../model/edit/part.js";
import { fieldSlot, parseChanges, type Slot } from "../../model/edit/slot.js";
import { inOrder } from "../../model/schema/tidy.js";
import { SKELETON_LIMITS } from "../../model/skeleton-limits.js";
import type { AttachmentSpec, BoneSpec, SkinSpec, SlotSpec } from "../../model/skeleton-spec.js";
import { attachmentSchema } from "../format/attachment-schema.js";
import { CONSTRAINT_ENTRIES } from "../format/constraint-schema.js";
import { BONE_ENTRIES, SKIN_ENTRIES, SLOT_ENTRIES } from "../format/skeleton-schema.js";
import { CONSTRAINT_VALUES } from "../tables/pose-layout.js";
import { NamedSpecs } from "./named-specs.js";
import { entrySlot } from "./records.js";
import { dropKeysOf, type Revision } from "./references.js";

/** A bone, a slot, a skin or a constraint. */
export abstract class SkeletonPart<Spec extends { name: string }, Defaulted extends keyof Spec> extends Part<
  Spec,
  Defaulted
> {
  /** @internal */
  protected abstract get entries(): v.ObjectEntries;

  /** Renaming carries over to all in the data that names it. */
  get name(): string {
    return this.slot.read().name;
  }

  set name(name: string) {
    this.update({ name } as Changes<Spec>);
  }

  /** Sets several fields as one edit. */
  update(changes: Changes<Spec> | string): void {
    const { slot, entries } = this;
    slot.write(inOrder({ ...slot.read(), ...parseChanges(slot.path(), entries, changes) }, entries));
  }
}

/** One bone of a skeleton, in its set-up pose. Given a `parent` that comes later in the list, it moves after that. */
export class Bone extends SkeletonPart<BoneSpec, Exclude<keyof BoneSpec, "parent">> {
  /** @internal */
  protected get entries(): v.ObjectEntries {
    return BONE_ENTRIES;
  }

  /** @internal */
  protected defaults(): Partial<BoneSpec> {
    const zeros = { x: 0, y: 0, rotation: 0, shearX: 0, shearY: 0, length: 0 };
    return { ...unset(BONE_ENTRIES), ...zeros, scaleX: 1, scaleY: 1, inherit: "all" };
  }
}

/** One slot of a skeleton. */
export class SkeletonSlot extends SkeletonPart<SlotSpec, "color" | "dark" | "blend"> {
  /** @internal */
  protected get entries(): v.ObjectEntries {
    return SLOT_ENTRIES;
  }

  /** @internal */
  protected defaults(): Partial<SlotSpec> {
    return { ...unset(SLOT_ENTRIES), color: "#ffffff", dark: "#000000", blend: "normal" };
  }
}

/** @internal */
export interface SkinOwner {
  readonly slots: { get(name: string): SkeletonSlot };
  revise(revision: Revision): void;
}

/** One skin of a skeleton. */
export class Skin extends SkeletonPart<SkinSpec, "bones" | "constraints" | "attachments"> {
  private readonly skeleton: SkinOwner;

  /** @internal */
  constructor(slot: Slot<SkinSpec>, skeleton: SkinOwner) {
    super(slot);
    this.skeleton = skeleton;
  }

  /**
   * What it holds for the slot of that name.
   * @example skin.attachments("face").set("smile", { type: "picture", sprite: "smile" });
   */
  attachments(slot: string): NamedSpecs<AttachmentSpec> {
    const { name } = this.skeleton.slots.get(slot);
    return new NamedSpecs(entrySlot(fieldSlot(this.slot, SKIN_ENTRIES, "attachments"), name), {
      noun: "attachment",
      schema: attachmentSchema,
      most: SKELETON_LIMITS.slotAttachments,
      onRemove: (attachment) => this.skeleton.revise(dropKeysOf(this.name, name, attachment)),
    });
  }

  /** @internal */
  protected get entries(): v.ObjectEntries {
    return SKIN_ENTRIES;
  }

  /** @internal */
  protected defaults(): Partial<SkinSpec> {
    return { ...unset(SKIN_ENTRIES), bones: [], constraints: [], attachments: {} };
  }
}

/** The fields of every type of constraint. Each has only those of its own type. */
export type ConstraintFields = Pick<ConstraintSpec, "type" | "name"> &
  Partial<
    Omit<IkConstraintSpec, "type"> &
      Omit<TransformConstraintSpec, "type"> &
      Omit<PathConstraintSpec, "type"> &
      Omit<PhysicsConstraintSpec, "type">
  >;

/** Those that keys cannot change, and a few that they can. */
const CONSTRAINT_DEFAULTS: Record<ConstraintSpec["type"], Partial<ConstraintFields>> = {
  ik: { bend: 1, stretch: false, compress: false, uniform: false, rigid: false },
  transform: { x: 0, y: 0, rotation: 0, scaleX: 0, scaleY: 0, shearY: 0, local: false, relative: false },
  path: { positionMode: "fraction", spacingMode: "length", rotateMode: "tangent", rotation: 0 },
  physics: { x: 0, y: 0, rotation: 0, scaleX: 0, shearX: 0, limit: 5000, rate: 60 },
};

/** One constraint of a skeleton. Its `type` cannot change. */
export class Constraint extends SkeletonPart<ConstraintFields, keyof ConstraintFields> {
  /** @internal */
  protected get entries(): v.ObjectEntries {
    return CONSTRAINT_ENTRIES[this.slot.read().type];
  }

  /** @internal */
  protected defaults(): Partial<ConstraintFields> {
    const { type } = this.slot.read();
    return { ...unset(this.entries), ...CONSTRAINT_VALUES[type], ...CONSTRAINT_DEFAULTS[type] };
  }
}
