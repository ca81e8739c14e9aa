import { features } from "../compile/features.js";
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
  features.skeleton = CompiledSkeleton.of;
}
