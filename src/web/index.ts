export type { BakeResult } from "../bake/bake-sheet.js";
export { CanvasRenderer, type CanvasRendererOptions } from "../render/canvas/canvas-renderer.js";
export { WebGLRenderer, type WebGLRendererOptions } from "../render/webgl/webgl-renderer.js";
export { type BakeOptions, bake } from "./bake.js";
export { type LoadOptions, load } from "./load.js";
export { type LoadRigOptions, loadRig } from "./load-rig.js";
export { loadScene } from "./load-scene.js";
export type { LoadSource } from "./open.js";
