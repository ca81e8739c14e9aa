// Makes the JSON Schemas of `.cel.json` and of sidecars from the validators, so that they cannot drift apart.
import { type JsonSchema, toJsonSchema } from "@valibot/to-json-schema";
import { type GenericSchema, optional } from "valibot";
import { KEY_PATTERN } from "../src/loader/sidecar/frame-keys.js";
import * as sidecar from "../src/loader/sidecar/schema.js";
import { machineSchema, stateSchema, transitionSchema } from "../src/machine/schema.js";
import * as animation from "../src/model/schema/animation.js";
import { CHANNEL_SCHEMAS, easing } from "../src/model/schema/channels.js";
import * as parts from "../src/model/schema/parts.js";
import { attachmentSchema } from "../src/skeleton/format/attachment-schema.js";
import { constraintSchema } from "../src/skeleton/format/constraint-schema.js";
import { bend, color } from "../src/skeleton/format/schema-parts.js";
import { boneSchema, skinSchema, slotSchema } from "../src/skeleton/format/skeleton-schema.js";
import { colorKeys, numberKeys, timelineSchema } from "../src/skeleton/format/timeline-schema.js";
import { enableSkeletons } from "../src/skeleton/index.js";
import { easingNames } from "../src/time/easing.js";

/** The parts that get a definition of their own, and what an editor shows for each. */
const NAMED_PARTS: Readonly<Record<string, readonly [GenericSchema, string]>> = {
  image: [animation.imageSchema, "A path relative to this file or a data: URI, with optional settings"],
  sprite: [animation.spriteSchema, "A named part of an atlas"],
  clip: [animation.clipSchema, "Layers that play together, bottom first"],
  layer: [animation.layerSchema, "Frames, and up to six channels that animate them"],
  frame: [animation.frameSchema, "A picture: an image with an optional rect, or a sprite"],
  playlist: [CHANNEL_SCHEMAS.playlist, "Steps through the frames, each for its duration"],
  fade: [CHANNEL_SCHEMAS.fade, "Opacity, from 0 to 1"],
  cells: [CHANNEL_SCHEMAS.cells, "Cuts the picture into cells, and steps through them"],
  path: [CHANNEL_SCHEMAS.path, "Moves the layer"],
  rotate: [CHANNEL_SCHEMAS.rotate, "The angle, in degrees clockwise"],
  scale: [CHANNEL_SCHEMAS.scale, "The size; 1 is unscaled"],
  bone: [boneSchema, "A bone in its set-up pose. It comes after its parent"],
  slot: [slotSchema, "A place in the draw order that shows one attachment at a time"],
  skin: [skinSchema, "Attachments, by the names of their slots and then by their own"],
  attachment: [attachmentSchema, "Something that a slot can show"],
  constraint: [constraintSchema, "A rule that moves bones after the keys have"],
  timeline: [timelineSchema, "How a clip moves the skeleton"],
  keys: [numberKeys, "Keys in the order of time"],
  colorKeys: [colorKeys, "Keys from 0 to 1, in the order of time"],
  bend: [bend, "1 bends the second bone clockwise, and -1 the other way"],
  color: [color, "A hex colour"],
  machine: [machineSchema, "States, and the transitions between them"],
  state: [stateSchema, "A clip, a blend space, or states of its own"],
  transition: [transitionSchema, "A change of state, and when it is made"],
  easing: [easing, "A name, cubic-bezier() or steps()"],
  colorKey: [animation.colorKey, 'A hex colour, or "corner" for that of the top-left pixel'],
  point: [parts.point, "[x, y]"],
  size: [parts.size, "[width, height]"],
  rect: [parts.rect, "[x, y, width, height]"],
  coordinate: [parts.coordinate, "Pixels, degrees or a factor"],
  pixels: [parts.pixels, "Whole pixels, from 0"],
  extent: [parts.extent, "Whole pixels, from 1"],
  duration: [parts.duration, "Milliseconds, above 0"],
  delay: [parts.delay, "Milliseconds, from 0"],
  clipAdditions: [
    sidecar.clipAdditions,
    "What is added to the clip, or to each clip of the alias, of this name",
  ],
  frames: [sidecar.framesByKey, 'By their numbers in the clip, from 0: "2", "2-4" or "0,3"'],
  frameKey: [sidecar.frameKey, 'Frame numbers from 0: "2", "2-4" or "0,3"'],
  seen: [sidecar.seen, "The art as the tools last saw it. They keep this up to date"],
};
const SIDECAR_PARTS = ["clipAdditions", "frames", "frameKey", "seen"];

/** What the validator checks with a function, which cannot be converted. */
const CHECKS: Readonly<Record<string, JsonSchema>> = {
  easing: { anyOf: [{ enum: easingNames() }, { pattern: "^(cubic-bezier|steps)\\(.+\\)$" }] },
  frames: { propertyNames: { pattern: KEY_PATTERN } },
  frameKey: { pattern: KEY_PATTERN },
  bend: { enum: [1, -1] },
  color: { pattern: "^(transparent|#?([0-9a-fA-F]{3,4}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8}))$" },
  colorKey: { pattern: "^(corner|#?([0-9a-fA-F]{3,4}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8}))$" },
};

/** Keywords that the converter writes although they rule nothing out. */
const NO_OPS = new Set(["minItems:0", "required:[]", 'propertyNames:{"type":"string"}']);

/** The loader leaves the rules of a graph to the code that runs it. */
const machines = optional(parts.named(machineSchema, Infinity));

export function makeJsonSchema(): object {
  enableSkeletons();
  const names = Object.keys(NAMED_PARTS).filter((name) => !SIDECAR_PARTS.includes(name));
  return convert("Celwork animation", parts.fields({ ...animation.ANIMATION_ENTRIES, machines }), names);
}

export function makeSidecarSchema(): object {
  const shared = [
    "machine",
    "state",
    "transition",
    "colorKey",
    "point",
    "size",
    "coordinate",
    "duration",
    "delay",
    ...[
      "sprite",
      "rect",
      "pixels",
      "extent",
      "easing",
      "playlist",
      "fade",
      "cells",
      "path",
      "rotate",
      "scale",
    ],
  ];
  const root = parts.fields({ ...sidecar.SIDECAR_ENTRIES, machines });
  return convert("Celwork sidecar", root, [...SIDECAR_PARTS, ...shared]);
}

/** Draft 7, the one that editors support best. `names` are those of the parts that get a definition. */
function convert(title: string, top: GenericSchema, names: readonly string[]): object {
  const named = names.map((name) => [name, NAMED_PARTS[name]] as const);
  const { $schema, $defs, ...root } = toJsonSchema(top, {
    target: "draft-07",
    typeMode: "input",
    ignoreActions: ["check"],
    definitions: Object.fromEntries(named.map(([name, [schema]]) => [name, schema])),
  });
  // The converter writes no definition as a bare true or false.
  const all = $defs as Record<string, JsonSchema>;
  const definitions = named.map(([name, [, description]]) => {
    return [name, { description, ...tidy(all[name], all), ...CHECKS[name] }];
  });
  return {
    $schema,
    title,
    ...tidy(root, all),
    definitions: Object.fromEntries(definitions),
  };
}

/** The converter numbers a definition for each lazy schema. Those are put back where they are used. */
export function tidy(schema: object, all: Readonly<Record<string, object>>): object {
  if ("$ref" in schema) {
    const name = String(schema.$ref).replace("#/$defs/", "");
    return Object.hasOwn(NAMED_PARTS, name) ? { $ref: `#/definitions/${name}` } : tidy(all[name], all);
  }
  const tidyMember = (member: unknown): unknown =>
    typeof member === "object" && member !== null ? tidy(member, all) : member;
  if (Array.isArray(schema)) {
    return schema.map(tidyMember);
  }
  const kept = Object.entries(schema).filter(
    ([key, value]) => !NO_OPS.has(`${key}:${JSON.stringify(value)}`),
  );
  return Object.fromEntries(kept.map(([key, value]) => [key, tidyMember(value)]));
}
