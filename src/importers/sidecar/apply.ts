import type { Node } from "jsonc-parser";
import { CelworkError, throwFaults } from "../../base/errors.js";
import type { Sidecar } from "../../loader/sidecar/sidecar.js";
import { AnimationData } from "../../model/animation-data.js";
import { indexClips } from "../../model/clip-index.js";
import { type ResolvedAnimation, resolveAnimation } from "../../model/resolve-animation.js";
import { ANIMATION_ENTRIES } from "../../model/schema/animation.js";
import { inOrder } from "../../model/schema/tidy.js";
import { Scope } from "../../model/scope.js";
import type { AnimationSpec, ClipSpec } from "../../model/spec.js";
import { addToClip, eventsWithin, markFrames, takeFrames } from "./add-to-clip.js";
import { addToSkeleton } from "./add-to-skeleton.js";
import { FOLLOWERS } from "./applied.js";
import { artOf } from "./art.js";
import { type FollowedClip, Follower } from "./follow.js";

/** New data with a sidecar's additions. What does not fit the art is left out, with a warning. */
export async function applySidecar(data: AnimationData, sidecar: Sidecar): Promise<AnimationData> {
  const { resolved } = data;
  const { spec } = resolved;
  const art = artOf(resolved);
  const follower = new Follower(sidecar, art);
  const { clips, entries } = clipsWith(resolved, art.whole, follower);
  const machines = sidecar.spec.machines && (await import("./machines.js")).machinesOf(follower);
  const top = {
    ...spec,
    anchor: sidecar.spec.anchor ?? spec.anchor,
    skeleton: spec.skeleton && addToSkeleton(spec.skeleton, sidecar),
    machines: machines ? { ...spec.machines, ...machines } : spec.machines,
  };
  const timed = resolveWith(top, withoutMisfits(clips, entries, sidecar), resolved, sidecar);
  const eventful = timed.clips.map(({ spec: clip, period }) => {
    const length = clip.timeline?.duration ?? period;
    const events = (entries.get(clip.name) ?? []).flatMap((entry) => eventsWithin(length, entry, sidecar));
    return events.length === 0 ? clip : withEvents(clip, events);
  });
  const fileWarnings = data.warnings.slice(0, data.warnings.length - resolved.warnings.length);
  const result = AnimationData.from(resolveWith(top, eventful, timed, sidecar), data.format, [
    ...fileWarnings,
    ...new Set(sidecar.warnings),
  ]);
  FOLLOWERS.set(result, follower);
  return result;
}

/** The clips with their additions, and by each one's name the entries that apply to it. */
function clipsWith(
  { spec, index }: ResolvedAnimation,
  whole: string | undefined,
  follower: Follower,
): { clips: ClipSpec[]; entries: Map<string, FollowedClip[]> } {
  const { sidecar } = follower;
  const [sockets, boxes] = [onFrames(sidecar, "sockets", spec), onFrames(sidecar, "boxes", spec)];
  const clips = spec.clips.map((clip) => markFrames(clip, { sockets, boxes }, follower));
  const source = clips.find(({ name }) => name === whole) as ClipSpec;
  const own: ClipSpec[] = [];
  const entries = new Map<string, FollowedClip[]>();
  const isAlias = ({ name, taken }: FollowedClip): boolean =>
    !taken && clips[index.get(name)?.[0] ?? 0].name !== name;
  // What is said of one clip wins over what is said of its alias.
  for (const entry of [
    ...follower.clips.filter(isAlias),
    ...follower.clips.filter((each) => !isAlias(each)),
  ]) {
    const { name, path, additions, taken } = entry;
    const next = additions.next && follower.refer(sidecar.nodeAt([...path, "next"]) as Node);
    if (additions.next !== undefined && next === undefined) {
      sidecar.warn([...path, "next"], `is not applied: ${follower.describeMissing(additions.next)}`);
    }
    follower.spend((taken?.length ?? 0) * (source?.layers.length ?? 0));
    const [list, numbers] = taken
      ? [own, [own.push(takeFrames(name, source, taken)) - 1]]
      : [clips, index.get(name) ?? []];
    for (const number of numbers) {
      list[number] = addToClip(list[number], entry, next, follower);
      entries.set(list[number].name, [...(entries.get(list[number].name) ?? []), entry]);
    }
  }
  // Before the clip of all frames, as tags are, so that in a sheet the first of them is the default.
  const place = Math.max(
    spec.clips.findIndex(({ name }) => name === whole),
    0,
  );
  return { clips: [...clips.slice(0, place), ...own, ...clips.slice(place)], entries };
}

/** The sockets or boxes at the top of a sidecar that go on every frame. In a skeleton, all go on bones. */
function onFrames<Kind extends "sockets" | "boxes">(
  sidecar: Sidecar,
  kind: Kind,
  { skeleton }: AnimationSpec,
) {
  const marks = Object.entries(skeleton ? {} : (sidecar.spec[kind] ?? {})).filter(([name, mark]) => {
    if (!Array.isArray(mark)) sidecar.warn([kind, name], "is not applied: the art has no bones");
    return Array.isArray(mark);
  });
  return (marks.length > 0 ? Object.fromEntries(marks) : undefined) as FollowedClip["additions"][Kind];
}

/** New art can make a sound sidecar clash with it, which must not keep the art from loading. */
function withoutMisfits(
  clips: ClipSpec[],
  entries: ReadonlyMap<string, FollowedClip[]>,
  sidecar: Sidecar,
): ClipSpec[] {
  const scope = Scope.root();
  indexClips(clips, scope);
  const kept = [...clips];
  for (const { place = "", reason } of scope.faults) {
    const [number, alias] = (place.match(/\d+/g) ?? []).map(Number);
    const { name, aliases = [] } = clips[number];
    kept[number] =
      alias === undefined
        ? { ...kept[number], next: undefined }
        : { ...kept[number], aliases: kept[number].aliases?.filter((each) => each !== aliases[alias]) };
    const what = `${alias === undefined ? "the next clip" : "an alias"} of ${JSON.stringify(name)}`;
    sidecar.warn(entries.get(name)?.at(-1)?.path ?? ["clips"], `${what} is left out: ${reason}`);
  }
  return kept;
}

/** A timeline's events come in every pass. */
function withEvents(clip: ClipSpec, events: NonNullable<ClipSpec["events"]>): ClipSpec {
  const joined = [...((clip.timeline ?? clip).events ?? []), ...events].sort(
    (first, second) => first.at - second.at,
  );
  return clip.timeline
    ? { ...clip, timeline: { ...clip.timeline, events: joined } }
    : { ...clip, events: joined };
}

/** The art was sound, so any fault is the sidecar's. */
function resolveWith(
  top: AnimationSpec,
  clips: ClipSpec[],
  earlier: ResolvedAnimation,
  sidecar: Sidecar,
): ResolvedAnimation {
  const known = new Set(earlier.spec.clips);
  const scope = Scope.root();
  try {
    // The schema checks the limits on counts, and puts fields in order. Clips that are unchanged need neither.
    const stubs = clips.map((clip) => (known.has(clip) ? { name: clip.name, layers: [] } : clip));
    const parsed = scope.at("clips").parse(ANIMATION_ENTRIES.clips, stubs);
    throwFaults(scope.faults);
    const checked = clips.map((clip, index) => (known.has(clip) ? clip : parsed[index]));
    const spec = inOrder({ ...top, clips: checked }, ANIMATION_ENTRIES);
    return resolveAnimation(spec, earlier.bitmaps, scope, earlier, earlier.easings);
  } catch (error) {
    const faults = error instanceof CelworkError ? error.faults : [];
    sidecar.fail(
      faults.map((fault) => {
        const clip = clips[Number(/^clips\[(\d+)/.exec(fault.place ?? "")?.[1])];
        return { ...fault, place: clip && Scope.root().at("clips", clip.name).place };
      }),
    );
    throw error;
  }
}
