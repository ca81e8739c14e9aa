import { listSome, quote } from "../../base/suggest.js";
import type { ImageLibrary } from "../../model/resolve-images.js";
import type { Scope } from "../../model/scope.js";
import { SKELETON_LIMITS } from "../../model/skeleton-limits.js";
import type { SkeletonSpec } from "../../model/skeleton-spec.js";
import type { CheckedSkeleton } from "../../model/skeleton-support.js";
import type { AnimationSpec } from "../../model/spec.js";
import type { NestedSkeletonSpec } from "../../model/timeline-spec.js";
import { Budget, checkTotal } from "./budget.js";
import { SkeletonCheck } from "./check-skeleton.js";
import { TimelineCheck } from "./check-timeline.js";

const SIZES = ["parts", "geometry", "updates"] as const;

/** What a skeleton takes with all that it can show at once, and how many levels lie below it. */
type Expanded = Record<(typeof SIZES)[number] | "depth", number>;

/** Checks the skeleton of some data and those nested in it, which have passed their schemas. */
export function checkSkeletons(spec: AnimationSpec, library: ImageLibrary, scope: Scope): CheckedSkeleton {
  const { nested = {} } = spec;
  const around = { library, nested, budget: new Budget(), pictures: new Set<string>() };
  const nestedClips = new Set(Object.values(nested).flatMap(({ clips = {} }) => Object.keys(clips)));
  const main = new SkeletonCheck(spec.skeleton as SkeletonSpec, around, scope.at("skeleton"));
  const inner = new Map<string, SkeletonCheck>();
  for (const [name, skeleton] of Object.entries(nested)) {
    const check = new SkeletonCheck(skeleton, around, scope.at("nested", name));
    inner.set(name, check);
    warnOfUnplayed(skeleton, check.scope);
    for (const [clip, timeline] of Object.entries(skeleton.clips ?? {})) {
      new TimelineCheck(check, nestedClips, around.budget).check(timeline, check.scope.at("clips", clip));
    }
  }
  const nesting = new Nesting(inner);
  for (const check of [main, ...inner.values()]) {
    nesting.expand(check, []);
  }
  const timelines = new TimelineCheck(main, nestedClips, around.budget);
  return {
    bones: main.bones.numbers,
    pictures: around.pictures,
    checkTimeline: (timeline, place) => timelines.check(timeline, place),
  };
}

function warnOfUnplayed({ constraints = [], clips = {} }: NestedSkeletonSpec, scope: Scope): void {
  const spring = constraints.findIndex(({ type }) => type === "physics");
  if (spring >= 0) {
    scope.at("constraints", spring).warn("the physics constraints of a nested skeleton have no effect");
  }
  const eventful = Object.keys(clips).find((clip) => clips[clip].events?.length);
  if (eventful !== undefined) {
    scope.at("clips", eventful, "events").warn("the events of a nested skeleton do not reach the player");
  }
}

class Nesting {
  private readonly known = new Map<SkeletonCheck, Expanded>();

  constructor(private readonly skeletons: ReadonlyMap<string, SkeletonCheck>) {}

  /** `outer` names the nested skeletons on the way here. */
  expand(check: SkeletonCheck, outer: readonly string[]): Expanded {
    const whole = this.known.get(check) ?? { ...check.size, depth: 0 };
    if (this.known.has(check)) {
      return whole;
    }
    this.known.set(check, whole);
    for (const choices of check.nestedBySlot.values()) {
      const inners = [...choices].flatMap(([name, place]) => this.enter(name, outer, place) ?? []);
      for (const size of SIZES) {
        whole[size] += Math.max(0, ...inners.map((inner) => inner[size]));
        checkTotal(size, whole[size], check.scope, "with its nested skeletons, it has");
      }
      whole.depth = Math.max(whole.depth, ...inners.map(({ depth }) => depth + 1));
    }
    return whole;
  }

  private enter(name: string, outer: readonly string[], place: Scope): Expanded | undefined {
    const check = this.skeletons.get(name);
    if (outer.includes(name)) {
      const cycle = listSome(outer.slice(outer.indexOf(name)), 5, quote);
      return place.fault(`makes a cycle of skeletons that show one another: ${cycle}`);
    }
    const { depth } = SKELETON_LIMITS;
    const inner = check && outer.length < depth ? this.expand(check, [...outer, name]) : undefined;
    if (check !== undefined && outer.length + (inner?.depth ?? 0) >= depth) {
      return place.fault(`skeletons are nested deeper than the limit of ${depth}`, "limit-exceeded");
    }
    return inner;
  }
}
