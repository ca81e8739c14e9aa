// The code for skeletons is large, so it joins in only when data needs it. This is all that the model knows of it.
import * as v from "valibot";
import type { ImageLibrary } from "./resolve-images.js";
import type { Schema } from "./schema/text-forms.js";
import type { Scope } from "./scope.js";
import type { SkeletonSpec } from "./skeleton-spec.js";
import type { AnimationSpec } from "./spec.js";
import type { NestedSkeletonSpec, TimelineSpec } from "./timeline-spec.js";

/** A skeleton that has been checked, with those nested in it. */
export interface CheckedSkeleton {
  readonly bones: ReadonlyMap<string, unknown>;
  /** What its attachments show, as `image:name` and `sprite:name`. */
  readonly pictures: ReadonlySet<string>;
  /** Each call counts towards the limits on all keys together. */
  checkTimeline(timeline: TimelineSpec, scope: Scope): void;
}

export interface SkeletonSupport {
  readonly skeletonSchema: Schema<SkeletonSpec>;
  readonly nestedSchema: Schema<Record<string, NestedSkeletonSpec>>;
  readonly timelineSchema: Schema<TimelineSpec>;
  /** Checks what the schemas cannot, for data whose `skeleton` and `nested` have passed them. */
  check(spec: AnimationSpec, library: ImageLibrary, scope: Scope): CheckedSkeleton;
  /** These two make the editing API's `Skeleton` and `Timeline`, for the slots that hold them. */
  viewSkeleton(root: object, clips: object): object;
  viewTimeline(slot: object): object;
}

let support: SkeletonSupport | undefined;

export function provideSkeletonSupport(given: SkeletonSupport): void {
  support = given;
}

/** Data can have a skeleton only once there is support. */
export function skeletonSupport(): SkeletonSupport {
  return support as SkeletonSupport;
}

/** The schema of a field that only skeletons have. */
export function skeletonPart<Spec>(pick: (support: SkeletonSupport) => Schema<Spec>): Schema<Spec> {
  const missing = v.never(
    'needs the code for skeletons; first call enableSkeletons() from "celwork/skeleton"',
  );
  return v.lazy(() => (support === undefined ? missing : pick(support)));
}
