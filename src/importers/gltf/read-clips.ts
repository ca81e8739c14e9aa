import { quote } from "../../base/suggest.js";
import { UniqueNames } from "../../loader/unique-names.js";
import type { Scope } from "../../model/scope.js";
import { isUsable } from "../../rig/data/checks.js";
import type { BoneSpec, RigClipSpec, TrackSpec } from "../../rig/data/spec.js";
import type { AccessorReader } from "./accessor-reader.js";
import { type Gltf, missingEntry } from "./schema.js";

const INTERPOLATIONS = { LINEAR: "linear", STEP: "step", CUBICSPLINE: "cubic" } as const;
const TARGETS = new Map<string, { property: TrackSpec["property"]; type: "SCALAR" | "VEC3" | "VEC4" }>([
  ["translation", { property: "translation", type: "VEC3" }],
  ["rotation", { property: "rotation", type: "VEC4" }],
  ["scale", { property: "scale", type: "VEC3" }],
  ["weights", { property: "morphWeights", type: "SCALAR" }],
]);

/** Steps in a second: whole milliseconds, and a grid that holds the frames of 24, 30, 48, 60, 90, 120 and 144 fps. */
const GRIDS = [1000, 3600];

/**
 * The time that a single float stands for: a round one if that gives the very same float.
 * It stays inside the float's own interval, so keys keep their order, and equal keys stay equal.
 */
function millisecondsOf(seconds: number): number {
  const grid = GRIDS.find((steps) => Math.fround(Math.round(seconds * steps) / steps) === seconds);
  return grid === undefined ? seconds * 1000 : (Math.round(seconds * grid) * 1000) / grid;
}

export interface ClipContext {
  readonly accessors: AccessorReader;
  readonly bones: readonly BoneSpec[];
  /** Receives, for each clip, the sampler of each track. */
  readonly trackSamplers: number[][];
}

export function readClips({ animations }: Gltf, context: ClipContext, root: Scope): RigClipSpec[] {
  const names = new UniqueNames(animations.map(({ name }) => name ?? ""));
  const given = animations.map(({ name }) => name && names.take(name));
  return animations.map((animation, index) => {
    const place = root.at("animations", index);
    const name = given[index] || names.take(`animation_${index}`);
    if (animation.name && name !== animation.name) {
      place.warn(`another clip is called ${quote(animation.name)}, so this one is ${quote(name)}`);
    }
    return { name, ...readTracks(animation, context, place) };
  });
}

function readTracks(
  { channels, samplers, extras }: Gltf["animations"][number],
  { accessors, bones, trackSamplers }: ClipContext,
  place: Scope,
): Omit<RigClipSpec, "name"> {
  const tracks: TrackSpec[] = [];
  const used: number[] = [];
  trackSamplers.push(used);
  // Most tracks of a clip share their times.
  const timesByInput = new Map<number, Float64Array | undefined>();
  const samplersPlace = place.at("samplers");
  for (const [{ sampler, target }, channelPlace] of place.at("channels").each(channels)) {
    if (sampler >= samplers.length) {
      channelPlace.at("sampler").fault(missingEntry("samplers", sampler, samplers.length));
      continue;
    }
    const { input, output, interpolation } = samplers[sampler];
    const samplerPlace = samplersPlace.at(sampler);
    const times = timesByInput.get(input) ?? readTimes(input, accessors, samplerPlace.at("input"));
    timesByInput.set(input, times);
    if (times === undefined) {
      continue;
    }
    const kind = TARGETS.get(target.path);
    const { node: bone, path } = target;
    if (kind === undefined || bone === undefined) {
      const unknown = path === "pointer" ? "uses KHR_animation_pointer" : `animates ${quote(path)}`;
      const mend = "a rig plays the translation, rotation, scale and weights of nodes";
      channelPlace.warn(`${kind === undefined ? unknown : "names no node"}, and is left out; ${mend}`);
      continue;
    }
    const { property, type } = kind;
    const perKey = property === "morphWeights" ? (bones[bone].morphWeights?.length ?? 0) : 1;
    if (perKey === 0) {
      channelPlace.warn(
        `animates the weights of nodes[${bone}], which has no morph targets, and is left out`,
      );
      continue;
    }
    const count = times.length * perKey * (interpolation === "CUBICSPLINE" ? 3 : 1);
    const expected = { types: [type], count, isFraction: type !== "VEC3" };
    const values = accessors.read(output, samplerPlace.at("output"), expected);
    if (values !== undefined) {
      used.push(sampler);
      tracks.push({ bone, property, times, values, interpolation: INTERPOLATIONS[interpolation] });
    }
  }
  let duration = 0;
  // A channel that is left out still counts, so that the clip lasts as long as it does elsewhere.
  for (const times of timesByInput.values()) {
    duration =
      times?.reduce((last, time) => (time > last && isUsable(time) ? time : last), duration) ?? duration;
  }
  const events = extras?.events.map((event) => ({ ...event, at: Math.min(event.at, duration) }));
  return { tracks, duration, events };
}

function readTimes(index: number, accessors: AccessorReader, place: Scope): Float64Array | undefined {
  const seconds = accessors.read(index, place, { types: ["SCALAR"] });
  if (seconds?.length === 0) {
    return place.fault(`accessors[${index}] has no keys`);
  }
  return seconds && new Float64Array(seconds).map(millisecondsOf);
}
