import { features } from "../compile/features.js";
import { passEventsOfTimeline, seriesOfTimeline } from "../compile/timeline-events.js";
import { useShapes } from "../render/features.js";
import { useLayerParents, useSockets } from "../stage/features.js";
import { CompiledSkeleton } from "./compiled-skeleton.js";

/**
 * Lets checked data with a skeleton play.
 * @internal
 */
export function useSkeletons(): void {
  useLayerParents();
  useShapes();
  useSockets();
  features.timelineEvents = seriesOfTimeline;
  features.timelinePassEvents = passEventsOfTimeline;
  features.skeleton = CompiledSkeleton.of;
}
