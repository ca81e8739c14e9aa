export { CrowdMesh } from "./crowd-mesh.js";
export type { Model } from "./model.js";
export { ModelDriver } from "./model-driver.js";
export { rigFromModel } from "./rig-from-model.js";
