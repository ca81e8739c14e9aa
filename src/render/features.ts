import { measuring } from "../draw/footprint.js";
import { ShapeFootprint } from "../draw/shape-footprint.js";
import { painting } from "./canvas/compositor.js";
import { drawCutOut } from "./canvas/cut-outs.js";
import { multiplyOnClear } from "./webgl/multiply.js";
import { ShapeGeometry } from "./webgl/shape-geometry.js";
import { batching } from "./webgl/sprite-batcher.js";

/** For meshes, masks and dark colours, which only skeletons have. */
export function useShapes(): void {
  measuring.Footprint = ShapeFootprint;
  batching.Geometry = ShapeGeometry;
  painting.drawCutOut = drawCutOut;
}

/**
 * For pictures that multiply.
 * @internal
 */
export function useMultiply(): void {
  batching.multiplyOnClear = multiplyOnClear;
}
