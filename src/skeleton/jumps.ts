import type { KeySpec, StepKeySpec, TimelineSpec } from "../model/timeline-spec.js";
import type { TimelineChanges } from "../stage/skeletal.js";

const known = /* @__PURE__ */ new WeakMap<TimelineSpec, TimelineChanges>();
/** The lists among a bone's and a constraint's keys that hold each value until the next. */
const STEPPED = ["inherit", "bend", "stretch", "compress"];

/** When a timeline may make a bone or a box jump, appear or disappear. */
export function changesOf(timeline: TimelineSpec): TimelineChanges {
  let changes = known.get(timeline);
  if (changes === undefined) {
    const { duration, bones = {}, slots = {}, constraints = {}, attachments = [], order } = timeline;
    const lists = [...Object.values(bones), ...Object.values(constraints)].flatMap((keys) =>
      Object.entries(keys).filter(([field]) => field !== "reset"),
    );
    const stepped: (StepKeySpec<unknown>[] | undefined)[] = [
      order,
      ...Object.values(slots).flatMap(({ attachment, play }) => [attachment, play]),
      ...lists.filter(([field]) => STEPPED.includes(field)).map(([, keys]) => keys),
    ];
    const smooth: KeySpec<unknown>[][] = [
      ...attachments.map(({ deform = [] }) => deform),
      ...lists.filter(([field]) => !STEPPED.includes(field)).map(([, keys]) => keys),
    ];
    const slides = (keys: readonly KeySpec<unknown>[], to: number): boolean =>
      to > 0 && keys[to - 1].ease !== "step" && keys[to - 1].at < keys[to].at;
    const times = [
      ...stepped.flatMap((keys = []) => keys),
      ...smooth.flatMap((keys) => keys.filter((_, index) => !slides(keys, index))),
    ].map(({ at }) => at);
    changes = {
      jumps: Float64Array.from(new Set(times.filter((at) => at > 0 && at <= duration))).sort(),
      moves: smooth.some((keys) => keys.some((_, index) => slides(keys, index))),
    };
    known.set(timeline, changes);
  }
  return changes;
}
