import * as v from "valibot";
import { parseColor } from "../../base/color.js";
import { LIMITS } from "../../base/limits.js";
import {
  cellsSchema,
  fadeSchema,
  pathSchema,
  playlistSchema,
  rotateSchema,
  scaleSchema,
} from "./channels.js";
import {
  choice,
  coordinate,
  delay,
  duration,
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

/** The version of the file format that this release writes, and the newest that it reads. */
export const FORMAT_VERSION = 1;

export const BLENDS = ["normal", "copy", "add", "multiply", "screen"] as const;
export type Blend = (typeof BLENDS)[number];

const extensions = v.optional(named(json, 1000));
const length = numberFrom(0, LIMITS.magnitude);

const colorKey = v.pipe(
  text,
  v.check(
    (key) => key === "corner" || (key !== "transparent" && parseColor(key) !== undefined),
    mustBe('a hex colour such as "#ff00ff", or "corner"'),
  ),
);

export const imageSchema = either(
  isObject,
  fields({ src: name, colorKey: v.optional(colorKey), filter: v.optional(choice(["linear", "nearest"])) }),
  name,
);

export const spriteSchema = fields({
  image: name,
  rect: v.optional(rect),
  rotated: v.optional(choice(["cw", "ccw"])),
  size: v.optional(size),
  trim: v.optional(tuple("[x, y]", [pixels, pixels])),
  pivot: v.optional(point),
});

export const frameSchema = fields({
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
});

export const layerSchema = fields({
  name: v.optional(v.pipe(name, v.regex(/^[^/]*$/, 'must not contain "/"'))),
  origin: v.optional(point),
  blend: v.optional(choice(BLENDS)),
  keyed: v.optional(flag),
  delay: v.optional(delay),
  duration: v.optional(duration),
  onStop: v.optional(choice(["hold", "freeze", "hide"])),
  frames: list(frameSchema, 1, LIMITS.steps),
  playlist: v.optional(playlistSchema),
  fade: v.optional(fadeSchema),
  cells: v.optional(cellsSchema),
  path: v.optional(pathSchema),
  rotate: v.optional(rotateSchema),
  scale: v.optional(scaleSchema),
  userData: v.optional(json),
  extensions,
});

export const clipSchema = fields({
  name,
  aliases: v.optional(list(name, 0, 1000)),
  heading: v.optional(coordinate),
  next: v.optional(name),
  duration: v.optional(duration),
  events: v.optional(list(fields({ at: delay, name, userData: v.optional(json) }), 0, LIMITS.steps)),
  layers: list(layerSchema, 0, LIMITS.layersPerClip),
  extensions,
});

export const animationSchema = fields({
  $schema: v.optional(text),
  celwork: wholeFrom(1, FORMAT_VERSION),
  size: v.optional(size),
  anchor: v.optional(point),
  tick: v.optional(delay),
  images: v.optional(named(imageSchema, LIMITS.images)),
  sprites: v.optional(named(spriteSchema, LIMITS.steps)),
  clips: list(clipSchema, 0, LIMITS.clips),
  extensions,
});

export type ImageSpec = v.InferOutput<typeof imageSchema>;
export type SpriteSpec = v.InferOutput<typeof spriteSchema>;
export type FrameSpec = v.InferOutput<typeof frameSchema>;
export type LayerSpec = v.InferOutput<typeof layerSchema>;
export type ClipSpec = v.InferOutput<typeof clipSchema>;
/** The contents of a `.cel.json` file. */
export type AnimationSpec = v.InferOutput<typeof animationSchema>;
