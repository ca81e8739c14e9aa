import type { SkeletonSpec } from "../../model/skeleton-spec.js";
import type { ClipSpec } from "../../model/spec.js";
import type { NestedSkeletonSpec, TimelineSpec } from "../../model/timeline-spec.js";

type Nested = ReadonlyMap<string, NestedSkeletonSpec>;

/** A clip that is a single pose would end at once, and stop its nested armatures. So it lasts as long as they move. */
export function keepNestedMoving(clip: ClipSpec, skeleton: SkeletonSpec, nested: Nested): ClipSpec {
  const { timeline } = clip;
  const longest = timeline?.duration === 0 && longestIn(skeleton, clip.name, timeline, nested, new Map());
  if (!longest) {
    return clip;
  }
  // The clip's own events come only once.
  const { events, ...keys } = timeline;
  return { ...clip, events, timeline: { ...keys, duration: longest.duration, repeat: longest.repeat } };
}

/** The nested timeline that goes on for longest, among those that a pose shows. */
function longestIn(
  { slots = [], skins = [] }: SkeletonSpec,
  clip: string | undefined,
  pose: TimelineSpec | undefined,
  nested: Nested,
  known: Map<object, TimelineSpec | undefined>,
): TimelineSpec | undefined {
  const timelines = slots.flatMap(({ name, attachment, color = "" }) => {
    const keys = pose?.slots?.[name];
    const shown = keys?.attachment ? keys.attachment[0].value : attachment;
    const spec = skins[0].attachments?.[name]?.[shown ?? ""];
    const isClear = keys?.alpha ? keys.alpha[0].value === 0 : color.slice(7) === "00";
    if (spec?.type !== "skeleton" || isClear) {
      return [];
    }
    const inner = nested.get(spec.skeleton) as NestedSkeletonSpec;
    const clips = inner.clips ?? {};
    const wanted = [keys?.play?.at(-1)?.value, shown === attachment ? clip : undefined, spec.clip];
    const playing = wanted.find((each) => each !== undefined && Object.hasOwn(clips, each));
    const timeline = playing === undefined ? undefined : clips[playing];
    const key = timeline ?? inner;
    if (!known.has(key)) {
      known.set(key, timeline?.duration ? timeline : longestIn(inner, playing, timeline, nested, known));
    }
    return known.get(key) ?? [];
  });
  const endOf = ({ duration, repeat = Number.MAX_SAFE_INTEGER }: TimelineSpec): number => duration * repeat;
  return timelines.sort((one, other) => endOf(other) - endOf(one))[0];
}
