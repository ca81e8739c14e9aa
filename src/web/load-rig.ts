import { knownOptions, refuse } from "../base/arguments.js";
import type { RigImportOptions } from "../importers/model/load-rig-data.js";
import type { SourceFile } from "../loader/source-file.js";
import type { RigData } from "../rig/rig-data.js";
import { type BrowserLoadOptions, type LoadSource, openInBrowser } from "./open.js";
import { webPlatform } from "./platform.js";

/** How a model is fetched and read. */
export interface LoadRigOptions extends RigImportOptions, BrowserLoadOptions {
  /** Makes Draco's decoder module. It is called only for a model that is packed with Draco, which fails without it. */
  readonly createDracoDecoder?: () => Promise<object>;
}

const OPTIONS = [
  "path",
  "cache",
  "urls",
  "files",
  "sidecar",
  "allow",
  "onProgress",
  "signal",
  "createDracoDecoder",
];

/**
 * Loads a glTF, GLB, VRM, FBX or BVH file. Loads share downloads, but each gives a rig of its own.
 *
 * @example
 * const knight = await loadRig("knight.glb");
 * const crowd = new Crowd(knight, { capacity: 1000 });
 */
export async function loadRig(source: LoadSource, options: LoadRigOptions = {}): Promise<RigData> {
  knownOptions(options, OPTIONS);
  const { createDracoDecoder, ...others } = options;
  if (createDracoDecoder !== undefined && typeof createDracoDecoder !== "function") {
    refuse("createDracoDecoder", "a function", createDracoDecoder);
  }
  const read = async (file: SourceFile): Promise<RigData> =>
    (await import("../importers/model/load-rig-data.js")).importRig(file);
  const platform = { ...webPlatform, createDracoDecoder };
  return openInBrowser(source, others, { kind: "rig", read, ownerOf: (rig) => rig }, platform);
}
