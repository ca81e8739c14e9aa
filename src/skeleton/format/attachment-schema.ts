import * as v from "valibot";
import { LIMITS } from "../../base/limits.js";
import { coordinate, type Exactly, fields, flag, list, name, wholeFrom } from "../../model/schema/parts.js";
import { SKELETON_LIMITS as MOST } from "../../model/skeleton-limits.js";
import type { AttachmentSpec } from "../../model/skeleton-spec.js";
import {
  alike,
  byType,
  color,
  isCoordinate,
  isListOf,
  longList,
  numbers,
  optionalNumber,
} from "./schema-parts.js";

export const TRANSFORM_FIELDS = ["x", "y", "rotation", "scaleX", "scaleY", "shearX", "shearY"] as const;
export const frameIndex = wholeFrom(0, LIMITS.steps - 1);

const transform = alike(TRANSFORM_FIELDS, optionalNumber);

const art = {
  image: v.optional(name),
  sprite: v.optional(name),
  sequence: v.optional(list(name, 1, LIMITS.steps)),
  frame: v.optional(frameIndex),
  color: v.optional(color),
};

function vertices(most: number) {
  const perVertex = 4 * MOST.bones;
  const isPlain = (input: unknown): boolean => isListOf(input, 1, perVertex, isCoordinate);
  return {
    vertices: v.optional(numbers(1, 2 * most)),
    bones: v.optional(list(name, 1, MOST.bones)),
    weights: v.optional(
      longList(list(coordinate, 1, perVertex), 1, most, isPlain, (vertex) => vertex.slice()),
    ),
  };
}

const isVertex = (input: unknown): boolean =>
  Number.isInteger(input) && Number(input) >= 0 && Number(input) < MOST.vertices;

/** The fields of each type of attachment, in the order in which they are saved. */
export const ATTACHMENT_ENTRIES = {
  picture: { type: v.literal("picture"), ...art, ...transform },
  mesh: {
    type: v.literal("mesh"),
    ...art,
    ...vertices(MOST.vertices),
    uvs: numbers(1, 2 * MOST.vertices),
    triangles: longList(wholeFrom(0, MOST.vertices - 1), 0, 3 * MOST.triangles, isVertex),
  },
  linkedMesh: {
    type: v.literal("linkedMesh"),
    ...art,
    mesh: name,
    slot: v.optional(name),
    skin: v.optional(name),
    sharesKeys: v.optional(flag),
  },
  box: { type: v.literal("box"), ...vertices(MOST.vertices) },
  clipping: { type: v.literal("clipping"), end: v.optional(name), ...vertices(MOST.clipping) },
  path: {
    type: v.literal("path"),
    closed: v.optional(flag),
    ...vertices(MOST.vertices),
    lengths: v.optional(numbers(1, MOST.vertices)),
  },
  point: { type: v.literal("point"), ...alike(["x", "y", "rotation"], optionalNumber) },
  skeleton: { type: v.literal("skeleton"), skeleton: name, clip: v.optional(name), ...transform },
};

const SCHEMAS: {
  [Spec in AttachmentSpec as Spec["type"]]: Exactly<Spec, (typeof ATTACHMENT_ENTRIES)[Spec["type"]]>;
} = {
  picture: fields(ATTACHMENT_ENTRIES.picture),
  mesh: fields(ATTACHMENT_ENTRIES.mesh),
  linkedMesh: fields(ATTACHMENT_ENTRIES.linkedMesh),
  box: fields(ATTACHMENT_ENTRIES.box),
  clipping: fields(ATTACHMENT_ENTRIES.clipping),
  path: fields(ATTACHMENT_ENTRIES.path),
  point: fields(ATTACHMENT_ENTRIES.point),
  skeleton: fields(ATTACHMENT_ENTRIES.skeleton),
};

export const attachmentSchema = byType<AttachmentSpec>(SCHEMAS);
