import * as v from "valibot";
import { parseColor } from "../../base/color.js";
import { LIMITS } from "../../base/limits.js";
import type { Json } from "../../time/events.js";
import type { MachineSpec } from "../machine-spec.js";
import { skeletonPart } from "../skeleton-support.js";
import {
  type AnimationSpec,
  type ClipSpec,
  type EventSpec,
  FORMAT_VERSION,
  type FrameSpec,
  type ImageSpec,
  type LayerSpec,
  type SpriteSpec,
} from "../spec.js";
import { CHANNEL_SCHEMAS } from "./channels.js";
import { expandBase, expandFlags, expandFrame } from "./compact.js";
import {
  choice,
  coordinate,
  delay,
  duration,
  type Exactly,
  either,
  fields,
  flag,
  isObject,
  json,
  list,
  mustBe,
  name,
  named,
  numberFrom,
  pixels,
  point,
  pointWith,
  rect,
  size,
  text,
  tuple,
  wholeFrom,
} from "./parts.js";
import { withSwitches } from "./switches.js";
import { orCompact, type Schema } from "./text-forms.js";
import { inOrder } from "./tidy.js";

const BLENDS = ["normal", "copy", "add", "multiply", "screen"] as const;

export const extensions = v.optional(named(json, 1000));
const length = numberFrom(0, LIMITS.magnitude);

export const colorKey = v.pipe(
  text,
  v.check(
    (key) => key === "corner" || (key !== "transparent" && parseColor(key) !== undefined),
    mustBe('a hex colour such as "#ff00ff", or "corner"'),
  ),
);

export const IMAGE_ENTRIES = {
  src: name,
  colorKey: v.optional(colorKey),
  filter: v.optional(choice(["linear", "nearest"])),
};

const longImage: Exactly<ImageSpec, typeof IMAGE_ENTRIES> = fields(IMAGE_ENTRIES);
export const imageSchema = either(isObject, longImage, name);

const SPRITE_ENTRIES = {
  image: name,
  rect: v.optional(rect),
  rotated: v.optional(choice(["cw", "ccw"])),
  size: v.optional(size),
  trim: v.optional(tuple("[x, y]", [pixels, pixels])),
  pivot: v.optional(point),
};
export const spriteSchema: Exactly<SpriteSpec, typeof SPRITE_ENTRIES> = fields(SPRITE_ENTRIES);

export const FRAME_ENTRIES = {
  image: v.optional(name),
  rect: v.optional(rect),
  sprite: v.optional(name),
  offset: v.optional(point),
  duration: v.optional(duration),
  blend: v.optional(choice(BLENDS)),
  keyed: v.optional(flag),
  event: v.optional(name),
  sockets: v.optional(named(pointWith(coordinate, "angle"), 1000)),
  boxes: v.optional(named(tuple("[x, y, width, height]", [coordinate, coordinate, length, length]), 1000)),
  userData: v.optional(json),
  extensions,
};

export const frameSchema: Exactly<FrameSpec, typeof FRAME_ENTRIES> = orCompact(
  fields(FRAME_ENTRIES),
  expandFrame,
);

const baseEntries = {
  origin: v.optional(point),
  blend: v.optional(choice(BLENDS)),
  keyed: v.optional(flag),
  delay: v.optional(delay),
  duration: v.optional(duration),
  onStop: v.optional(choice(["hold", "freeze", "hide"])),
};

export const LAYER_ENTRIES = {
  name: v.optional(v.pipe(name, v.regex(/^[^/]*$/, 'must not contain "/"'))),
  parent: v.optional(name),
  ...baseEntries,
  frames: list(frameSchema, 1, LIMITS.steps),
  playlist: v.optional(CHANNEL_SCHEMAS.playlist),
  fade: v.optional(CHANNEL_SCHEMAS.fade),
  cells: v.optional(CHANNEL_SCHEMAS.cells),
  path: v.optional(CHANNEL_SCHEMAS.path),
  rotate: v.optional(CHANNEL_SCHEMAS.rotate),
  scale: v.optional(CHANNEL_SCHEMAS.scale),
  userData: v.optional(json),
  extensions,
};

const sixFlags = orCompact(
  tuple("[six times true or false]", [flag, flag, flag, flag, flag, flag]),
  expandFlags,
);

/** Short spellings of several fields at once. They are gone once a layer is read. */
export const LAYER_SHORTHANDS = {
  base: v.optional(orCompact(fields(baseEntries), expandBase)),
  updates: v.optional(sixFlags),
  stops: v.optional(sixFlags),
};

/** A field that is written out wins over the same one in `base`. */
export const layerSchema: Exactly<LayerSpec, typeof LAYER_ENTRIES> = v.pipe(
  fields({ ...LAYER_ENTRIES, ...LAYER_SHORTHANDS }),
  v.transform(({ base, updates, stops, ...layer }) => {
    if (base === undefined && updates === undefined && stops === undefined) {
      return layer;
    }
    const merged = { ...base, ...inOrder(layer, LAYER_ENTRIES) };
    return inOrder(withSwitches(merged, updates, stops), LAYER_ENTRIES);
  }),
);

const EVENT_ENTRIES = { at: delay, name, userData: v.optional(json) };
export const eventSchema: Exactly<EventSpec, typeof EVENT_ENTRIES> = fields(EVENT_ENTRIES);

export const CLIP_ENTRIES = {
  name,
  aliases: v.optional(list(name, 0, 1000)),
  heading: v.optional(coordinate),
  next: v.optional(name),
  duration: v.optional(duration),
  events: v.optional(list(eventSchema, 0, LIMITS.steps)),
  timeline: v.optional(skeletonPart(({ timelineSchema }) => timelineSchema)),
  layers: list(layerSchema, 0, LIMITS.layersPerClip),
  extensions,
};

export const clipSchema: Exactly<ClipSpec, typeof CLIP_ENTRIES> = fields(CLIP_ENTRIES);

const isPositive = (input: unknown): boolean => typeof input !== "object" && Number(input) > 0;

/** For a time that others are divided by: anything between 0 and the shortest duration would overflow. */
export const zeroOrDuration = either(isPositive, duration, delay);

/** Only the code that runs a graph knows its rules, so that an app without machines carries none of them. */
const storedGraph = v.pipe(
  json,
  v.check((graph: Json) => isObject(graph), mustBe("an object")),
) as unknown as Schema<MachineSpec>;

export const ANIMATION_ENTRIES = {
  $schema: v.optional(text),
  celwork: wholeFrom(1, FORMAT_VERSION),
  size: v.optional(size),
  anchor: v.optional(point),
  tick: v.optional(zeroOrDuration),
  images: v.optional(named(imageSchema, LIMITS.images)),
  sprites: v.optional(named(spriteSchema, LIMITS.steps)),
  skeleton: v.optional(skeletonPart(({ skeletonSchema }) => skeletonSchema)),
  nested: v.optional(skeletonPart(({ nestedSchema }) => nestedSchema)),
  clips: list(clipSchema, 0, LIMITS.clips),
  machines: v.optional(named(storedGraph, 1000)),
  extensions,
};

export const animationSchema: Exactly<AnimationSpec, typeof ANIMATION_ENTRIES> = fields(ANIMATION_ENTRIES);
