import { plural } from "../../base/errors.js";
import { quote } from "../../base/suggest.js";
import type { FrameAdditions } from "../../loader/sidecar/schema.js";
import type { Path, Sidecar } from "../../loader/sidecar/sidecar.js";
import { FRAME_ENTRIES } from "../../model/schema/animation.js";
import { inOrder } from "../../model/schema/tidy.js";
import type { ClipSpec, EventSpec, FrameSpec, LayerSpec } from "../../model/spec.js";
import { mainLayerOf } from "./art.js";
import type { FollowedClip, Follower } from "./follow.js";

type Marks = Pick<FrameAdditions, "sockets" | "boxes">;

/** A clip of some of another's frames. */
export function takeFrames(name: string, whole: ClipSpec, numbers: readonly number[]): ClipSpec {
  const pick = (layer: LayerSpec): LayerSpec => ({
    ...layer,
    frames: numbers.map((number) => layer.frames[Math.min(number, layer.frames.length - 1)]),
    playlist: {},
  });
  return { name, layers: whole.layers.map(pick) };
}

/** Puts sockets and boxes on every frame. They replace those of the same names. */
export function markFrames(clip: ClipSpec, marks: Marks, follower: Follower): ClipSpec {
  const main = mainLayerOf(clip.layers);
  if (main < 0 || countOf(marks) === 0) {
    return clip;
  }
  follower.spend(clip.layers[main].frames.length * countOf(marks));
  const frames = clip.layers[main].frames.map((frame) => addToFrame(frame, marks));
  return { ...clip, layers: clip.layers.with(main, { ...clip.layers[main], frames }) };
}

/** Applies all of an entry but its `events`, which need the clip's final length. */
export function addToClip(
  given: ClipSpec,
  entry: FollowedClip,
  next: string | undefined,
  follower: Follower,
): ClipSpec {
  const {
    once,
    repeat: passes,
    heading,
    aliases,
    duration,
    extensions,
    sockets,
    boxes,
    frameDuration,
  } = entry.additions;
  if (given.layers.length === 0 && (sockets ?? boxes ?? frameDuration) !== undefined) {
    const mend = "put its sockets and boxes on bones, at the top of the sidecar";
    follower.sidecar.warn(entry.path, `this clip has keys in place of frames; ${mend}`);
  }
  const marked = addToFrames(markFrames(given, { sockets, boxes }, follower), entry, follower);
  const dropsNext = once === false || entry.additions.next === null;
  const clip = {
    ...overlay(marked, { heading, aliases, duration, extensions }),
    next: next ?? (dropsNext ? undefined : given.next),
  };
  const passesOf = (repeat: number | undefined, inOnce: number): number | undefined => {
    if (passes !== undefined) return passes ?? undefined;
    // With a `next`, a clip that ends by itself keeps its own number of passes.
    return once === undefined ? (repeat ?? inOnce) : once ? inOnce : undefined;
  };
  if (once === undefined && passes === undefined && !entry.additions.next) {
    return clip;
  }
  const layers = clip.layers.map(({ playlist = {}, ...layer }) => {
    const repeat = passesOf(playlist.repeat, playlist.direction?.startsWith("alternate") ? 2 : 1);
    return { ...layer, playlist: { ...playlist, repeat } };
  });
  return {
    ...clip,
    layers,
    timeline: clip.timeline && { ...clip.timeline, repeat: passesOf(clip.timeline.repeat, 1) },
  };
}

function addToFrames(clip: ClipSpec, entry: FollowedClip, follower: Follower): ClipSpec {
  const main = mainLayerOf(clip.layers);
  const { frameDuration } = entry.additions;
  if (main < 0 || (entry.frames.length === 0 && frameDuration === undefined)) {
    return clip;
  }
  const frames = [...clip.layers[main].frames];
  const durations = frames.map((): number | null | undefined => frameDuration);
  const withEvents = new Set<number>();
  for (const { numbers, additions, path } of entry.frames) {
    follower.spend(numbers.length * countOf(additions));
    // Another clip of an alias may be shorter than the first.
    if (numbers.some((number) => number >= frames.length)) {
      follower.sidecar.warn(path, `${quote(clip.name)} has only ${plural(frames.length, "frame")}`);
    }
    for (const number of new Set(numbers.filter((each) => each < frames.length))) {
      if (additions.event && withEvents.size === withEvents.add(number).size) {
        follower.sidecar.warn(
          path,
          `frame ${number} can have one event, so this replaces the one given above`,
        );
      }
      frames[number] = addToFrame(frames[number], additions);
      if (additions.duration !== undefined) durations[number] = additions.duration;
    }
  }
  const retime = (frame: FrameSpec, index: number): FrameSpec =>
    durations[index] === undefined ? frame : addToFrame(frame, { duration: durations[index] });
  const layers = clip.layers
    .with(main, { ...clip.layers[main], frames })
    .map((layer) =>
      layer.frames.length === frames.length ? { ...layer, frames: layer.frames.map(retime) } : layer,
    );
  return { ...clip, layers };
}

/** Gives a part the fields that are defined in `changes`, and removes those that are null. */
export function overlay<Part extends object>(
  part: Part,
  changes: { readonly [Field in keyof Part]?: Part[Field] | null },
): Part {
  const fields = new Map(Object.entries(part));
  for (const [field, value] of Object.entries(changes)) {
    if (value === null) fields.delete(field);
    else if (value !== undefined) fields.set(field, value);
  }
  return Object.fromEntries(fields) as Part;
}

export function addToFrame(
  frame: FrameSpec,
  { userData, sockets, boxes, ...fields }: FrameAdditions,
): FrameSpec {
  const join = <Mark>(own?: Record<string, Mark>, added?: Record<string, Mark | null>) => {
    const all = added && overlay(own ?? {}, added);
    return all && (Object.keys(all).length > 0 ? all : null);
  };
  const changed = overlay(frame, {
    ...fields,
    sockets: join(frame.sockets, sockets),
    boxes: join(frame.boxes, boxes),
  });
  // Null is a value like any other for user data.
  return inOrder(userData === undefined ? changed : { ...changed, userData }, FRAME_ENTRIES);
}

export function countOf({ sockets = {}, boxes = {} }: Marks): number {
  return Object.keys(sockets).length + Object.keys(boxes).length;
}

/** Those of an entry's events that come within a clip's length, in milliseconds. The others are reported, or come `once`. */
export function eventsWithin(
  length: number,
  { additions, path }: FollowedClip,
  sidecar: Sidecar,
): EventSpec[] {
  return (additions.events ?? []).flatMap(({ once, ...event }, index) => {
    if (once) {
      return [];
    }
    if (event.at <= length + 0.001) {
      return [{ ...event, at: Math.min(event.at, length) }];
    }
    const place: Path = [...path, "events", index];
    sidecar.warn(
      place,
      `is not applied: it is at ${event.at} ms, and the clip ends at ${+length.toFixed(3)} ms`,
    );
    return [];
  });
}
