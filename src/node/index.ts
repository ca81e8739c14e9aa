/**
 * Loading, saving, rendering, packing, baking and compiling, in Node.
 * @module
 */

export type { RenderRigOptions } from "../bake/render-rig.js";
export type { RenderOptions } from "../export/render/stage-frames.js";
export { type BakeOptions, type BakeResult, bake } from "./bake.js";
export { type LoadBakeSettingsOptions, type LoadedBakeSettings, loadBakeSettings } from "./bake-settings.js";
export { type CompileResult, compile } from "./compile/compiler.js";
export type { CompileOptions } from "./compile/options.js";
export { type LoadOptions, load } from "./load.js";
export { type LoadRigOptions, loadRig } from "./load-rig.js";
export { loadScene } from "./load-scene.js";
export type { WriteOptions } from "./output-files.js";
export { type PackOptions, type PackResult, pack } from "./pack.js";
export { type RenderResult, render } from "./render.js";
export { type SaveOptions, type SaveResult, save } from "./save.js";
export { type SaveRigOptions, saveRig } from "./save-rig.js";
export { type UnpackOptions, unpack } from "./unpack.js";
export { type SidecarUpdate, updateSidecar } from "./update-sidecar.js";
