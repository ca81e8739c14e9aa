export { type LoadOptions, load } from "./load.js";
export { type LoadRigOptions, loadRig } from "./load-rig.js";
export { loadScene } from "./load-scene.js";
export { type PackOptions, type PackResult, pack } from "./pack.js";
export { type RenderOptions, type RenderResult, render } from "./render.js";
export { type SaveOptions, type SaveResult, save } from "./save.js";
export { type UnpackOptions, unpack } from "./unpack.js";
