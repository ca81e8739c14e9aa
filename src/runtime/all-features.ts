import { useMultiply } from "../render/features.js";
import { useBoxes, useLayerParents, useSockets } from "../stage/features.js";
import { useFormatHints } from "../stage/format-hints.js";
import { useCells, useCurves, useEvents } from "./features.js";

/** Data that can be edited may come to need any of these. A skeleton brings its own. */
export function useAllFeatures(): void {
  useBoxes();
  useCells();
  useCurves();
  useEvents();
  useFormatHints();
  useLayerParents();
  useMultiply();
  useSockets();
}
