// The tracks of a clip's skeleton timeline, as keys.
import type { AnimationData, EventSpec } from "celwork";
import type { DeformKeySpec, KeyTrack, Timeline } from "celwork/skeleton";
import { DEFAULT_SKIN } from "../setup/parts.js";
import { isBezier } from "./easing.js";
import { COLOR_FIELDS, isInterpolated, type Key, numbersOf, type SkeletonTrack, type Value } from "./key.js";

type StoredKeys = readonly (number | { readonly at: number })[];

const NONE: readonly Key[] = [];
const converted = new WeakMap<StoredKeys, readonly Key[]>();

/** The keys of a list as the file holds it. The same list gives the same keys. */
export function keysFrom(field: string, stored: StoredKeys | undefined): readonly Key[] {
  if (stored === undefined || stored.length === 0) {
    return NONE;
  }
  const keys = converted.get(stored) ?? convert(field, stored);
  converted.set(stored, keys);
  return keys;
}

function convert(field: string, stored: StoredKeys): readonly Key[] {
  switch (field) {
    case "reset":
      return (stored as number[]).map((at) => ({ at, value: true }));
    case "deform":
      return (stored as DeformKeySpec[]).map(({ from = 0, value, ...key }) => ({
        ...key,
        value: new Array<number>(from).fill(0).concat(value),
      }));
    case "events":
      return (stored as EventSpec[]).map(({ at, ...value }) => ({ at, value })).sort((a, b) => a.at - b.at);
    default:
      return stored as readonly Key[];
  }
}

export function eventsFrom(keys: readonly Key[]): EventSpec[] | undefined {
  return keys.length > 0
    ? keys.map(({ at, value }) => ({ ...(value as object), at }) as EventSpec)
    : undefined;
}

export function readSkeletonKeys(timeline: Timeline | undefined, track: SkeletonTrack): readonly Key[] {
  return keysFrom(track.field, timeline && (listOf(timeline, track)?.get() ?? timeline.get("events")));
}

export function writeSkeletonKeys(timeline: Timeline, track: SkeletonTrack, keys: readonly Key[]): void {
  const list = listOf(timeline, track);
  if (list === undefined) {
    timeline.set("events", eventsFrom(keys));
    return;
  }
  const interpolates = isInterpolated(track);
  const stored = keys.map(({ at, value, ease, segments }): StoredKeys[number] => {
    // A skeleton has curves and steps, but none of the other easings that a layer can name.
    const easing = isBezier(ease) ? { ease, segments } : ease?.startsWith("step") && { ease: "step" };
    const held = track.field === "deform" ? withoutZeros(numbersOf(value)) : { value };
    return track.field === "reset" ? at : { at, ...held, ...(interpolates && easing) };
  });
  list.set(stored);
}

function withoutZeros(offsets: readonly number[]): { from?: number; value: number[] } {
  const isMoved = (offset: number): boolean => offset !== 0;
  const from = Math.max(offsets.findIndex(isMoved), 0);
  return { from: from || undefined, value: offsets.slice(from, offsets.findLastIndex(isMoved) + 1) };
}

function listOf(timeline: Timeline, track: SkeletonTrack): KeyTrack<StoredKeys[number]> | undefined {
  const list =
    "attachment" in track
      ? timeline.attachmentTrack(
          {
            skin: track.skin === DEFAULT_SKIN ? undefined : track.skin,
            slot: track.slot,
            name: track.attachment,
          },
          track.field,
        )
      : "bone" in track
        ? timeline.boneTrack(track.bone, track.field)
        : "slot" in track
          ? timeline.slotTrack(track.slot, track.field)
          : "constraint" in track
            ? timeline.constraintTrack(track.constraint, track.field)
            : track.field === "order"
              ? timeline.order
              : undefined;
  return list as KeyTrack<StoredKeys[number]> | undefined;
}

/** What holds before a track's first key. */
export function setUpValue({ skeleton }: AnimationData, track: SkeletonTrack): Value {
  if (skeleton === undefined) {
    throw new Error("This file has no skeleton.");
  }
  const { field } = track;
  if ("attachment" in track) {
    const attachment = skeleton.skins.get(track.skin).attachments(track.slot).get(track.attachment);
    return field === "deform" ? [] : (Reflect.get(attachment ?? {}, "frame") ?? 0);
  }
  if ("bone" in track) {
    return field === "inherit"
      ? (skeleton.bones.get(track.bone).get(field) ?? "all")
      : Number(field.startsWith("scale"));
  }
  if ("slot" in track) {
    const slot = skeleton.slots.get(track.slot).toJSON();
    const { attachment = null, blend = "normal", color = "#fff", dark = "#000" } = slot;
    const channel = [...channelsOf(color), ...channelsOf(dark)][
      (COLOR_FIELDS as readonly string[]).indexOf(field)
    ];
    return channel ?? (field === "attachment" ? attachment : field === "blend" ? blend : null);
  }
  if ("constraint" in track) {
    const own = Reflect.get(skeleton.constraints.get(track.constraint).toJSON(), field);
    return own ?? CONSTRAINT_DEFAULTS[field] ?? 1;
  }
  return field === "order" ? {} : null;
}

/** A field that is not listed defaults to 1. */
const CONSTRAINT_DEFAULTS: Readonly<Record<string, Value>> = {
  softness: 0,
  position: 0,
  spacing: 0,
  wind: 0,
  gravity: 0,
  strength: 100,
  stretch: false,
  compress: false,
  reset: true,
};

/** Red, green, blue and alpha of a colour in the file, from 0 to 1. */
function channelsOf(color: string): number[] {
  const digits = color === "transparent" ? "0000" : color.trim().replace("#", "");
  const long = (digits.length <= 4 ? digits.replace(/./g, "$&$&") : digits).padEnd(8, "f");
  return [0, 2, 4, 6].map((at) => Number.parseInt(long.slice(at, at + 2), 16) / 255);
}
