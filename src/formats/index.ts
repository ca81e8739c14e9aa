export { type ToBytesOptions, toBytes } from "../export/celwork/to-bytes.js";
export { type ToGlbOptions, toGlb } from "../export/gltf/to-glb.js";
export { loadAnimation, type Source } from "../importers/load-animation.js";
export { loadRigData, type RigImportOptions } from "../importers/model/load-rig-data.js";
export type { ImportOptions } from "../loader/options.js";
export type { Platform } from "../loader/platform.js";
export { isSidecar } from "../loader/sidecar/recognise.js";
