import { loadRigData, type RigImportOptions } from "../importers/model/load-rig-data.js";
import type { RigData } from "../rig/rig-data.js";
import { readLoadArguments } from "./load.js";
import { notingSources } from "./sources.js";

/** Options of `loadRig`. */
export interface LoadRigOptions extends RigImportOptions {
  /** For bytes: the path that they stand for. Buffers and images are found beside it. Default: a file in the current folder. */
  readonly path?: string;
}

/**
 * Loads a glTF, GLB, VRM, FBX or BVH file, from a path, a URL or its bytes.
 *
 * @example
 * const knight = await loadRig("knight.glb");
 * const crowd = new Crowd(knight, { capacity: 1000 });
 */
export async function loadRig(
  source: string | URL | Uint8Array | ArrayBuffer,
  options: LoadRigOptions = {},
): Promise<RigData> {
  const [file, importOptions] = readLoadArguments(source, options);
  return notingSources(file, (platform) => loadRigData(file, platform, importOptions));
}
