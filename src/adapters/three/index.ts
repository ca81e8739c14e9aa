/**
 * Rigs in three.js: one model, or a whole crowd.
 * @module
 */

export { CrowdMesh } from "./crowd-mesh.js";
export type { Model } from "./model.js";
export { ModelDriver } from "./model-driver.js";
export { rigFromModel } from "./rig-from-model.js";
