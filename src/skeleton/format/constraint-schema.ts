import * as v from "valibot";
import { LIMITS } from "../../base/limits.js";
import type { ConstraintSpec } from "../../model/constraint-spec.js";
import {
  choice,
  type Exactly,
  fields,
  flag,
  fraction,
  list,
  name,
  numberFrom,
} from "../../model/schema/parts.js";
import { SKELETON_LIMITS as MOST } from "../../model/skeleton-limits.js";
import { alike, bend, byType, optionalNumber } from "./schema-parts.js";

const bones = list(name, 1, MOST.bones);
const optionalFlag = v.optional(flag);
const size = v.optional(numberFrom(0, LIMITS.magnitude));

/** The fields of each type of constraint, in the order in which they are saved. */
export const CONSTRAINT_ENTRIES = {
  ik: {
    type: choice(["ik"]),
    name,
    bones,
    target: name,
    mix: optionalNumber,
    bend: v.optional(bend),
    softness: optionalNumber,
    ...alike(["stretch", "compress", "uniform", "rigid"], optionalFlag),
  },
  transform: {
    type: choice(["transform"]),
    name,
    bones,
    target: name,
    ...alike(["x", "y", "rotation", "scaleX", "scaleY", "shearY"], optionalNumber),
    ...alike(["mixX", "mixY", "mixRotation", "mixScaleX", "mixScaleY", "mixShearY"], optionalNumber),
    ...alike(["local", "relative"], optionalFlag),
  },
  path: {
    type: choice(["path"]),
    name,
    bones,
    slot: name,
    position: optionalNumber,
    positionMode: v.optional(choice(["fraction", "pixels"])),
    spacing: optionalNumber,
    spacingMode: v.optional(choice(["length", "pixels", "fraction", "proportional"])),
    rotateMode: v.optional(choice(["tangent", "chain", "chainScale"])),
    ...alike(["rotation", "mixX", "mixY", "mixRotation"], optionalNumber),
  },
  physics: {
    type: choice(["physics"]),
    name,
    bone: name,
    ...alike(["x", "y", "rotation", "scaleX", "shearX", "inertia", "strength"], optionalNumber),
    damping: v.optional(fraction),
    mass: size,
    ...alike(["wind", "gravity"], optionalNumber),
    limit: size,
    rate: v.optional(numberFrom(1, 1000)),
    mix: optionalNumber,
  },
};

const SCHEMAS: {
  [Spec in ConstraintSpec as Spec["type"]]: Exactly<Spec, (typeof CONSTRAINT_ENTRIES)[Spec["type"]]>;
} = {
  ik: fields(CONSTRAINT_ENTRIES.ik),
  transform: fields(CONSTRAINT_ENTRIES.transform),
  path: fields(CONSTRAINT_ENTRIES.path),
  physics: fields(CONSTRAINT_ENTRIES.physics),
};

export const constraintSchema = byType<ConstraintSpec>(SCHEMAS);
