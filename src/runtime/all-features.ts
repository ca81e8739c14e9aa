import { useMultiply } from "../render/features.js";
import { useBoxes, useLayerParents, useSockets } from "../stage/features.js";

/** Data that can be edited may come to need any of these. A skeleton brings its own. */
export function useAllFeatures(): void {
  useBoxes();
  useLayerParents();
  useMultiply();
  useSockets();
}
