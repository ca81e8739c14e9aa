/**
 * What a shipped game imports: the classes of `celwork` for compiled art, with `mount` and the browser's renderers. It has
 * no editing, validation or importers.
 * @module
 */

export { CanvasRenderer, type CanvasRendererOptions } from "../render/canvas/canvas-renderer.js";
/** @internal */
export { useMultiply } from "../render/features.js";
export { WebGLRenderer, type WebGLRendererOptions } from "../render/webgl/webgl-renderer.js";
/** @internal */
export { useSkeletons } from "../skeleton/use-skeletons.js";
/** @internal */
export { useSprings } from "../skeleton/use-springs.js";
/** @internal */
export { useBoxes, useLayerParents, useSockets } from "../stage/features.js";
export type { MountEvents, StagePointerEvent } from "../web/mount/events.js";
export { type Mounted, type MountOptions, mount } from "../web/mount/mount.js";
export type { Art, NamesOf } from "./art.js";
export * from "./classes.js";
/** @internal */
export { useCells, useCurves, useEvents, usePaths } from "./features.js";
export { load, replaceArt } from "./load.js";
