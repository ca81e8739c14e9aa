import { loadRigData, type RigImportOptions } from "../formats/gltf/load-rig-data.js";
import { loadAnimation } from "../formats/load-animation.js";
import type { ImportOptions } from "../formats/loading/options.js";
import type { AnimationData } from "../model/animation-data.js";
import type { RigData } from "../rig/rig-data.js";
import { webPlatform } from "./platform.js";

export function load(url: string, options: ImportOptions = {}): Promise<AnimationData> {
  return loadAnimation({ location: new URL(url, location.href).href }, webPlatform, options);
}

export function loadRig(url: string, options: RigImportOptions = {}): Promise<RigData> {
  return loadRigData({ location: new URL(url, location.href).href }, webPlatform, options);
}
