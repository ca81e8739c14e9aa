import { provideSkeletonSupport } from "../model/skeleton-support.js";
import { CompiledSkeleton } from "./compiled-skeleton.js";
import { nestedSchema, skeletonSchema, timelineSchema } from "./format/schema.js";

export type * from "../model/constraint-spec.js";
export type * from "../model/skeleton-spec.js";
export type * from "../model/timeline-spec.js";

/**
 * Lets data that is made in code have a skeleton. `load` does this by itself for a file that needs it.
 * @example
 * enableSkeletons();
 * const data = new AnimationData({ celwork: 2, skeleton: { bones: [{ name: "root" }] }, clips: [] });
 */
export function enableSkeletons(): void {
  provideSkeletonSupport({ skeletonSchema, nestedSchema, timelineSchema, compile: CompiledSkeleton.of });
}
