import * as v from "valibot";
import { LIMITS } from "../../base/limits.js";
import { eventSchema, zeroOrDuration } from "../../model/schema/animation.js";
import { passes } from "../../model/schema/channels.js";
import {
  choice,
  coordinate,
  delay,
  type Exactly,
  either,
  fields,
  flag,
  fraction,
  isObject,
  list,
  name,
  named,
  tuple,
  wholeFrom,
} from "../../model/schema/parts.js";
import type { Schema } from "../../model/schema/text-forms.js";
import { SKELETON_LIMITS as MOST } from "../../model/skeleton-limits.js";
import type {
  AttachmentKeysSpec,
  BoneKeysSpec,
  ConstraintKeysSpec,
  DeformKeySpec,
  KeySpec,
  SlotKeysSpec,
  StepKeySpec,
  TimelineSpec,
} from "../../model/timeline-spec.js";
import { COLOR_CHANNELS } from "../tables/pose-layout.js";
import { frameIndex, TRANSFORM_FIELDS } from "./attachment-schema.js";
import { alike, bend, blend, inherit, isCoordinate, isListOf, longList, numbers } from "./schema-parts.js";

const curve = tuple("[x1, y1, x2, y2]", [fraction, coordinate, fraction, coordinate]);

const easing = {
  ease: v.optional(either(isWord, choice(["step"]), curve)),
  segments: v.optional(wholeFrom(1, MOST.segments)),
};

function isWord(input: unknown): boolean {
  return typeof input === "string" && /^\s*"?[a-z]/i.test(input);
}

function isWithin(input: unknown, min: number, max: number): boolean {
  return typeof input === "number" && input >= min && input <= max;
}

function isPlainKey(key: unknown, min: number, max: number): boolean {
  if (!isObject(key)) {
    return false;
  }
  const { at, value, ease, segments } = key;
  const isCurve = isListOf(ease, 4, 4, isCoordinate) && isWithin(ease[0], 0, 1) && isWithin(ease[2], 0, 1);
  return (
    isWithin(at, 0, LIMITS.duration) &&
    isWithin(value, min, max) &&
    (ease === undefined || ease === "step" || isCurve) &&
    (segments === undefined || (Number.isInteger(segments) && isWithin(segments, 1, MOST.segments))) &&
    Object.keys(key).every((field) => Object.hasOwn(KEY_ENTRIES, field))
  );
}

function copyKey({ at, value, ease, segments }: KeySpec): KeySpec {
  const key: KeySpec = { at, value };
  if (ease !== undefined) key.ease = ease === "step" ? ease : [...ease];
  if (segments !== undefined) key.segments = segments;
  return key;
}

const KEY_ENTRIES = { at: delay, value: coordinate, ...easing };
const keySchema: Exactly<KeySpec, typeof KEY_ENTRIES> = fields(KEY_ENTRIES);

function keys(key: Schema<KeySpec>, min: number, max: number): Schema<KeySpec[]> {
  return longList(key, 1, MOST.keys, (input) => isPlainKey(input, min, max), copyKey);
}

export const numberKeys = keys(keySchema, -LIMITS.magnitude, LIMITS.magnitude);
export const colorKeys = keys(fields({ ...KEY_ENTRIES, value: fraction }), 0, 1);

function steps<Value>(value: Schema<Value>) {
  return v.optional(list(fields({ at: delay, value }) as Schema<StepKeySpec<Value>>, 1, MOST.keys));
}

export const BONE_KEYS_ENTRIES = {
  ...alike(TRANSFORM_FIELDS, v.optional(numberKeys)),
  inherit: steps(inherit),
};
const boneKeys: Exactly<BoneKeysSpec, typeof BONE_KEYS_ENTRIES> = fields(BONE_KEYS_ENTRIES);

export const SLOT_KEYS_ENTRIES = {
  attachment: steps(v.nullable(name)),
  ...alike(COLOR_CHANNELS, v.optional(colorKeys)),
  blend: steps(blend),
  play: steps(name),
};
const slotKeys: Exactly<SlotKeysSpec, typeof SLOT_KEYS_ENTRIES> = fields(SLOT_KEYS_ENTRIES);

export const CONSTRAINT_KEYS_ENTRIES = {
  ...alike(["mix", "softness", "position", "spacing"], v.optional(numberKeys)),
  ...alike(["mixX", "mixY", "mixRotation", "mixScaleX", "mixScaleY", "mixShearY"], v.optional(numberKeys)),
  ...alike(["inertia", "strength", "damping", "mass", "wind", "gravity"], v.optional(numberKeys)),
  bend: steps(bend),
  stretch: steps(flag),
  compress: steps(flag),
  reset: v.optional(list(delay, 1, MOST.keys)),
};
const constraintKeys: Exactly<ConstraintKeysSpec, typeof CONSTRAINT_KEYS_ENTRIES> =
  fields(CONSTRAINT_KEYS_ENTRIES);

const DEFORM_ENTRIES = {
  at: delay,
  from: v.optional(wholeFrom(0, 2 * MOST.geometry)),
  value: numbers(0, 2 * MOST.geometry),
  ...easing,
};
const deformKey: Exactly<DeformKeySpec, typeof DEFORM_ENTRIES> = fields(DEFORM_ENTRIES);

export const ATTACHMENT_KEYS_ENTRIES = {
  skin: v.optional(name),
  slot: name,
  name,
  deform: v.optional(list(deformKey, 1, MOST.keys)),
  frame: steps(frameIndex),
};
const attachmentKeys: Exactly<AttachmentKeysSpec, typeof ATTACHMENT_KEYS_ENTRIES> =
  fields(ATTACHMENT_KEYS_ENTRIES);

export const TIMELINE_ENTRIES = {
  duration: zeroOrDuration,
  repeat: v.optional(passes),
  bones: v.optional(named(boneKeys, MOST.bones)),
  slots: v.optional(named(slotKeys, MOST.slots)),
  constraints: v.optional(named(constraintKeys, MOST.constraints)),
  attachments: v.optional(list(attachmentKeys, 0, MOST.attachments)),
  order: steps(named(wholeFrom(-MOST.slots, MOST.slots), MOST.slots)),
  events: v.optional(list(eventSchema, 0, LIMITS.steps)),
};

export const timelineSchema: Exactly<TimelineSpec, typeof TIMELINE_ENTRIES> = fields(TIMELINE_ENTRIES);
