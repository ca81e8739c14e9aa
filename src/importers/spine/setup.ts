import type { ConstraintSpec } from "../../model/constraint-spec.js";
import type { AttachmentSpec, BoneSpec, SlotSpec } from "../../model/skeleton-spec.js";
import type { Entry } from "./entry.js";

export type ConstraintType = ConstraintSpec["type"];

export interface Constraint {
  readonly spec: ConstraintSpec;
  readonly entry: Entry;
  /** Our names for the mixes that have no effect, whatever their keys say. */
  readonly unmapped?: readonly string[];
  /** The fields that the keys for all physics constraints at once apply to. */
  readonly globals?: readonly string[];
}

/** Each type has names of its own in Spine. */
export type Constraints = Readonly<Record<ConstraintType, Map<string, Constraint>>>;

export interface Attachment {
  readonly spec: AttachmentSpec;
  readonly entry: Entry;
  readonly slot: string;
  /** The names of its pictures in the atlas. */
  readonly regions: readonly string[];
}

/** By skin, then by slot, and then by the name that keys use. */
export type Attachments = Map<string, Map<string, Map<string, Attachment>>>;

/** The bones and the slots, which everything else names. */
export interface Parts {
  /** 3.8, 4, 4.1, 4.2 or 4.3. */
  readonly version: number;
  readonly bones: ReadonlyMap<string, BoneSpec>;
  readonly boneNames: readonly string[];
  readonly slots: ReadonlyMap<string, SlotSpec>;
}

/** All that an animation can name. */
export interface Setup extends Parts {
  readonly constraints: Constraints;
  readonly attachments: Attachments;
  /** For each slot, the names under which any skin has something. */
  readonly attachmentNames: ReadonlyMap<string, ReadonlySet<string>>;
  readonly slotNumbers: ReadonlyMap<string, number>;
}
