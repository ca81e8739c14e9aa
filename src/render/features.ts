import { provideFootprint } from "../draw/footprint.js";
import { ShapeFootprint } from "../draw/shape-footprint.js";
import { multiplyOnClear } from "./webgl/multiply.js";
import { ShapeGeometry } from "./webgl/shape-geometry.js";
import { provideGeometry, provideMultiply } from "./webgl/sprite-batcher.js";

/** For meshes, masks and dark colours, which only skeletons have. */
export function useShapes(): void {
  provideFootprint(ShapeFootprint);
  provideGeometry(ShapeGeometry);
}

/** For pictures that multiply. */
export function useMultiply(): void {
  provideMultiply(multiplyOnClear);
}
