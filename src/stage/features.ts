// Compiled art calls those of these that it needs, so that a game without such data can leave their code out.
import { ordering } from "./draw-order.js";
import { evaluation } from "./evaluator.js";
import { LayerTree } from "./layer-tree.js";
import { TopmostMarkFinder } from "./mark-finder.js";
import { overlapping } from "./overlap/listen.js";
import { Overlaps } from "./overlap/overlaps.js";
import { TreeOrder } from "./tree-order.js";

/**
 * For layers that hang from another or from a bone, and for skeletons.
 * @internal
 */
export function useLayerParents(): void {
  evaluation.LayerTree = LayerTree;
}

/** @internal */
export function useSockets(): void {
  evaluation.MarkFinder = TopmostMarkFinder;
  ordering.TreeOrder = TreeOrder;
}

/** @internal */
export function useBoxes(): void {
  evaluation.MarkFinder = TopmostMarkFinder;
  overlapping.Overlaps = Overlaps;
}
