export { type ToBytesOptions, toBytes } from "./celwork/to-bytes.js";
export { loadRigData, type RigImportOptions } from "./gltf/load-rig-data.js";
export { loadAnimation, type Source } from "./load-animation.js";
export type { ImportOptions } from "./loading/options.js";
export type { Platform } from "./loading/platform.js";
