import * as v from "valibot";
import { LIMITS } from "../../base/limits.js";
import { extensions } from "../../model/schema/animation.js";
import { type Exactly, fields, list, name, named } from "../../model/schema/parts.js";
import { SKELETON_LIMITS as MOST } from "../../model/skeleton-limits.js";
import type { BoneSpec, SkeletonSpec, SkinSpec, SlotSpec } from "../../model/skeleton-spec.js";
import type { NestedSkeletonSpec } from "../../model/timeline-spec.js";
import { attachmentSchema, TRANSFORM_FIELDS } from "./attachment-schema.js";
import { constraintSchema } from "./constraint-schema.js";
import { alike, blend, color, inherit, optionalNumber } from "./schema-parts.js";
import { timelineSchema } from "./timeline-schema.js";

export const BONE_ENTRIES = {
  name,
  parent: v.optional(name),
  ...alike(TRANSFORM_FIELDS, optionalNumber),
  length: optionalNumber,
  inherit: v.optional(inherit),
};
export const boneSchema: Exactly<BoneSpec, typeof BONE_ENTRIES> = fields(BONE_ENTRIES);

export const SLOT_ENTRIES = {
  name,
  bone: name,
  attachment: v.optional(name),
  color: v.optional(color),
  dark: v.optional(color),
  blend: v.optional(blend),
};
export const slotSchema: Exactly<SlotSpec, typeof SLOT_ENTRIES> = fields(SLOT_ENTRIES);

export const SKIN_ENTRIES = {
  name,
  bones: v.optional(list(name, 0, MOST.bones)),
  constraints: v.optional(list(name, 0, MOST.constraints)),
  attachments: v.optional(named(named(attachmentSchema, MOST.slotAttachments), MOST.slots)),
};
export const skinSchema: Exactly<SkinSpec, typeof SKIN_ENTRIES> = fields(SKIN_ENTRIES);

export const SKELETON_ENTRIES = {
  bones: list(boneSchema, 1, MOST.bones),
  slots: v.optional(list(slotSchema, 0, MOST.slots)),
  skins: v.optional(list(skinSchema, 0, MOST.skins)),
  wears: v.optional(list(name, 0, MOST.skins)),
  constraints: v.optional(list(constraintSchema, 0, MOST.constraints)),
  extensions,
};
export const skeletonSchema: Exactly<SkeletonSpec, typeof SKELETON_ENTRIES> = fields(SKELETON_ENTRIES);

const NESTED_ENTRIES = { ...SKELETON_ENTRIES, clips: v.optional(named(timelineSchema, LIMITS.clips)) };
export const nestedSkeletonSchema: Exactly<NestedSkeletonSpec, typeof NESTED_ENTRIES> =
  fields(NESTED_ENTRIES);
export const nestedSchema = named(nestedSkeletonSchema, MOST.nested);
