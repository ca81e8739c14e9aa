/**
 * Reading and writing files on any platform, for tools such as the studio.
 * @module
 */

export {
  formatSettings as formatBakeSettings,
  parseSettings as parseBakeSettings,
} from "../bake/settings/parse-settings.js";
export type { BakeSettings } from "../bake/settings/spec.js";
export { type ToBytesOptions, toBytes } from "../export/celwork/to-bytes.js";
export { type ToGlbOptions, toGlb } from "../export/gltf/to-glb.js";
export { linkSource } from "../export/sidecar/link-source.js";
export type { LinkedSource, Recorded } from "../export/sidecar/linked-source.js";
export type { Misfit, MisfitPlace } from "../export/sidecar/misfits.js";
export { loadAnimation, type Source } from "../importers/load-animation.js";
export { loadRigData, type RigImportOptions } from "../importers/model/load-rig-data.js";
export type { ImportOptions } from "../loader/options.js";
export type { Platform } from "../loader/platform.js";
export { isSidecar } from "../loader/sidecar/recognise.js";
export { addClipFile } from "../rig/add-clip-file.js";
