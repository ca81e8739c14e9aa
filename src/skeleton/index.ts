/**
 * Making and editing 2D skeletons. Playing one needs nothing from here.
 * @module
 */

import { provideSkeletonSupport } from "../model/skeleton-support.js";
import { Skeleton } from "./edit/skeleton.js";
import { Timeline } from "./edit/timeline.js";
import { extentOf } from "./extent.js";
import { skeletonFeatures } from "./features.js";
import { checkSkeletons } from "./format/check-data.js";
import { nestedSchema, skeletonSchema } from "./format/skeleton-schema.js";
import { timelineSchema } from "./format/timeline-schema.js";
import { useSkeletons } from "./use-skeletons.js";
import { useSprings } from "./use-springs.js";

export type * from "../model/constraint-spec.js";
export type * from "../model/skeleton-spec.js";
export type * from "../model/timeline-spec.js";
export type { NamedSpecs } from "./edit/named-specs.js";
export type { Bone, Constraint, ConstraintFields, SkeletonSlot, Skin } from "./edit/parts.js";
export type { Skeleton } from "./edit/skeleton.js";
export type { Timeline } from "./edit/timeline.js";
export type { KeyTrack } from "./edit/track.js";

/**
 * Lets data that is made in code have a skeleton. `load` does this by itself for a file that needs it.
 * @example
 * enableSkeletons();
 * const data = new AnimationData({ celwork: 2, skeleton: { bones: [{ name: "root" }] }, clips: [] });
 */
export function enableSkeletons(): void {
  useSkeletons();
  useSprings();
  skeletonFeatures.extentOf = extentOf;
  provideSkeletonSupport({
    skeletonSchema,
    nestedSchema,
    timelineSchema,
    check: checkSkeletons,
    viewSkeleton: (...parts: ConstructorParameters<typeof Skeleton>) => new Skeleton(...parts),
    viewTimeline: (...parts: ConstructorParameters<typeof Timeline>) => new Timeline(...parts),
  });
}
