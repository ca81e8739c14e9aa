import * as v from "valibot";
import { LIMITS } from "../../base/limits.js";
import { colorKey, eventSchema, FRAME_ENTRIES } from "../../model/schema/animation.js";
import {
  choice,
  coordinate,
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
export const SIDECAR_VERSION = 1;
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

const { event, userData, sockets, boxes } = FRAME_ENTRIES;
const FRAME_ADDITIONS = { event, userData, sockets, boxes, duration: v.optional(duration) };
export const framesByKey = named(fields(FRAME_ADDITIONS), LIMITS.steps);

const CLIP_ADDITIONS = {
  take: v.optional(frameKey),
  frameDuration: v.optional(duration),
  once: v.optional(flag),
  next: v.optional(name),
  heading: v.optional(coordinate),
  aliases: v.optional(list(name, 0, MOST_NAMES)),
  events: v.optional(list(eventSchema, 0, LIMITS.steps)),
  sockets,
  boxes,
  frames: v.optional(framesByKey),
};
export const clipAdditions = fields(CLIP_ADDITIONS);

const length = numberFrom(0, LIMITS.magnitude);
const place = pointWith(coordinate, "angle");
const area = tuple("[x, y, width, height]", [coordinate, coordinate, length, length]);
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
  anchor: v.optional(point),
  headings: v.optional(flag),
  sockets: v.optional(named(either(isObject, boneSocket, place), MOST_NAMES)),
  boxes: v.optional(named(either(isObject, fields({ bone: name, rect: area }), area), MOST_NAMES)),
  clips: v.optional(named(clipAdditions, LIMITS.clips)),
  machines: v.optional(named(json, MOST_NAMES)),
  seen: v.optional(seen),
};

export type SidecarSpec = Fields<typeof SIDECAR_ENTRIES>;
export type ClipAdditions = Fields<typeof CLIP_ADDITIONS>;
export type FrameAdditions = Fields<typeof FRAME_ADDITIONS>;
/** The art as it was when the sidecar's names and numbers were last brought up to date. */
export type Seen = Fields<typeof SEEN>;
export type SeenClip = Fields<typeof SEEN_CLIP>;
