/**
 * Loading, drawing and exporting, in a page or a worker.
 * @module
 */

export type { RenderRigOptions } from "../bake/render-rig.js";
export type { RigCamera, RigPicture, RigViewer, ViewRigOptions } from "../bake/rig-viewer.js";
export type { PackOptions } from "../export/pack/pack-data.js";
export type { RenderOptions } from "../export/render/stage-frames.js";
export { CanvasRenderer, type CanvasRendererOptions } from "../render/canvas/canvas-renderer.js";
export { WebGLRenderer, type WebGLRendererOptions } from "../render/webgl/webgl-renderer.js";
export { type BakeOptions, type BakeResult, bake } from "./bake.js";
export { loadPalette } from "./bake-palette.js";
export { type LoadOptions, load } from "./load.js";
export { type LoadRigOptions, loadRig } from "./load-rig.js";
export { loadScene } from "./load-scene.js";
export type { MountEvents, StagePointerEvent } from "./mount/events.js";
export { type Mounted, type MountOptions, mount } from "./mount/mount.js";
export type { LoadSource } from "./open.js";
export type { VideoOptions, VideoSettings, VideoWriter } from "./output/write-video.js";
export { type PackResult, pack } from "./pack.js";
export { type RenderResult, render } from "./render.js";
export { viewRig } from "./view-rig.js";
