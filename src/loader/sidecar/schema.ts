import * as v from "valibot";
import { LIMITS } from "../../base/limits.js";
import {
  ANIMATION_ENTRIES,
  CLIP_ENTRIES,
  colorKey,
  FRAME_ENTRIES,
  IMAGE_ENTRIES,
  LAYER_ENTRIES,
} from "../../model/schema/animation.js";
import { passes } from "../../model/schema/channels.js";
import {
  choice,
  coordinate,
  delay,
  duration,
  either,
  type Fields,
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
  size,
  text,
  tuple,
  wholeFrom,
} from "../../model/schema/parts.js";
import { FINGERPRINT, parseKey } from "./frame-keys.js";

/** The newest version of sidecars. */
export const SIDECAR_VERSION = 2;
const MOST_NAMES = 1000;

export const KEY_FORMS = 'frame numbers from 0, such as "2", "2-4" or "0,3"';
export const frameKey = v.pipe(
  text,
  v.check((key) => parseKey(key) !== undefined, mustBe(KEY_FORMS)),
);

const gap = either(Array.isArray, tuple("[x, y]", [pixels, pixels]), pixels);
const IMPORT_ENTRIES = {
  cell: v.optional(size),
  grid: v.optional(size),
  margin: v.optional(gap),
  spacing: v.optional(gap),
  frameDuration: v.optional(duration),
  colorKey: v.optional(colorKey),
  filter: v.optional(choice(["linear", "nearest"])),
  layers: v.optional(flag),
  skeleton: v.optional(name),
  atlas: v.optional(name),
};

/** The same optional fields, each of which may also be null, to remove what the art has. */
function removable<Entries extends Record<string, v.OptionalSchema<v.GenericSchema, undefined>>>(
  entries: Entries,
) {
  const each = Object.entries(entries).map(([field, { wrapped }]) => [field, v.nullish(wrapped)]);
  return Object.fromEntries(each) as {
    [Field in keyof Entries]: v.NullishSchema<Entries[Field]["wrapped"], undefined>;
  };
}

const length = numberFrom(0, LIMITS.magnitude);
const place = pointWith(coordinate, "angle");
const area = tuple("[x, y, width, height]", [coordinate, coordinate, length, length]);
const sockets = v.optional(named(v.nullable(place), MOST_NAMES));
const boxes = v.optional(named(v.nullable(area), MOST_NAMES));

const { image, rect, sprite, userData, sockets: _sockets, boxes: _boxes, ...frameFields } = FRAME_ENTRIES;
const FRAME_ADDITIONS = { ...removable(frameFields), userData, sockets, boxes };
export const framesByKey = named(fields(FRAME_ADDITIONS), LIMITS.steps);

/** A layer of the art: its name, or its number if it has none. */
const artLayer = either((input) => typeof input === "string", name, wholeFrom(0, LIMITS.layersPerClip));
const LISTED_FRAME = {
  /** Frames of the art's layer that the list is for. */
  frame: v.optional(frameKey),
  /** Frames of `all`, from `layer` or else from its main one. */
  take: v.optional(frameKey),
  layer: v.optional(artLayer),
  image,
  rect,
  sprite,
  ...FRAME_ADDITIONS,
};
const { frames: _frames, userData: _userData, ...layerFields } = LAYER_ENTRIES;
const LAYER_ADDITIONS = {
  art: v.optional(artLayer),
  removed: v.optional(flag),
  ...removable(layerFields),
  userData,
  frames: v.optional(either(Array.isArray, list(fields(LISTED_FRAME), 1, LIMITS.steps), framesByKey)),
};

const { next, heading, aliases, extensions } = CLIP_ENTRIES;
const CLIP_ADDITIONS = {
  name: v.optional(name),
  new: v.optional(flag),
  removed: v.optional(flag),
  take: v.optional(frameKey),
  frameDuration: v.optional(duration),
  once: v.optional(flag),
  ...removable({
    repeat: v.optional(passes),
    next,
    heading,
    aliases,
    duration: CLIP_ENTRIES.duration,
    extensions,
  }),
  events: v.optional(list(fields({ at: delay, name, userData, once: v.optional(flag) }), 0, LIMITS.steps)),
  sockets,
  boxes,
  frames: v.optional(framesByKey),
  layers: v.optional(list(fields(LAYER_ADDITIONS), 0, 2 * LIMITS.layersPerClip)),
};
export const clipAdditions = fields(CLIP_ADDITIONS);

const imageAdditions = fields({
  src: v.optional(name),
  ...removable({ colorKey: IMAGE_ENTRIES.colorKey, filter: IMAGE_ENTRIES.filter }),
});
const vector = tuple("[x, y, z]", [coordinate, coordinate, coordinate]);
const transform = fields({
  translation: v.optional(vector),
  rotation: v.optional(tuple("[x, y, z, w]", [coordinate, coordinate, coordinate, coordinate])),
  scale: v.optional(either(Array.isArray, vector, coordinate)),
});
const boneSocket = fields({ bone: name, offset: v.optional(either(isObject, transform, place)) });

const isFingerprint = new RegExp(`^${FINGERPRINT}$`);
const SEEN_CLIP = {
  /** The fingerprint of each frame, with spaces between. */
  frames: v.pipe(
    text,
    v.check(
      (frames) => frames.split(" ").every((frame) => isFingerprint.test(frame)),
      'is damaged; remove "seen", and the frame numbers count as they stand',
    ),
  ),
  /** The keys that named its frames, in the order of the file. */
  keys: v.optional(list(frameKey, 0, LIMITS.steps)),
  /** Whether the name was an alias. */
  alias: v.optional(flag),
};
const SEEN = {
  /** A short hash of each name that the art had, with spaces between. */
  names: text,
  clips: named(fields(SEEN_CLIP), 2 * LIMITS.clips),
};
export const seen = fields(SEEN);

export const SIDECAR_ENTRIES = {
  $schema: v.optional(text),
  sidecar: wholeFrom(1, SIDECAR_VERSION),
  import: v.optional(fields(IMPORT_ENTRIES)),
  ...removable({
    anchor: v.optional(point),
    size: v.optional(size),
    tick: ANIMATION_ENTRIES.tick,
    extensions,
  }),
  headings: v.optional(flag),
  sockets: v.optional(named(either(isObject, boneSocket, place), MOST_NAMES)),
  boxes: v.optional(named(either(isObject, fields({ bone: name, rect: area }), area), MOST_NAMES)),
  images: v.optional(named(imageAdditions, LIMITS.images)),
  sprites: ANIMATION_ENTRIES.sprites,
  clips: v.optional(named(clipAdditions, LIMITS.clips)),
  order: v.optional(list(name, 0, LIMITS.clips)),
  machines: v.optional(named(json, MOST_NAMES)),
  seen: v.optional(seen),
};

export type SidecarSpec = Fields<typeof SIDECAR_ENTRIES>;
export type ClipAdditions = Fields<typeof CLIP_ADDITIONS>;
export type FrameAdditions = Fields<typeof FRAME_ADDITIONS>;
export type LayerAdditions = Fields<typeof LAYER_ADDITIONS>;
export type ListedFrame = Fields<typeof LISTED_FRAME>;
/** The art as it was when the sidecar's names and numbers were last brought up to date. */
export type Seen = Fields<typeof SEEN>;
export type SeenClip = Fields<typeof SEEN_CLIP>;
