import { knownOptions } from "../../base/arguments.js";
import { CelworkError } from "../../base/errors.js";
import { openSource, type Source } from "../../loader/open-source.js";
import type { ImportOptions } from "../../loader/options.js";
import type { Platform } from "../../loader/platform.js";
import type { SourceFile } from "../../loader/source-file.js";
import { describeNonContent, describeUnsupported } from "../../loader/unsupported.js";
import type { RigData } from "../../rig/rig-data.js";
import { modelFormatOf } from "./recognise.js";

/** Options of `loadRigData`. */
export type RigImportOptions = Pick<ImportOptions, "files" | "sidecar" | "allow" | "onProgress" | "signal">;

/** Loads a glTF, GLB, VRM, FBX or BVH file on any platform. `loadRig` in `celwork/node` is this, on Node's. */
export async function loadRigData(
  source: Source,
  platform: Platform,
  options: RigImportOptions = {},
): Promise<RigData> {
  knownOptions(options, ["files", "sidecar", "allow", "onProgress", "signal"]);
  return openSource(source, platform, options, importRig);
}

/** Reads a model that is open, and applies its sidecar. */
export async function importRig(file: SourceFile): Promise<RigData> {
  const rig = await readRig(file);
  return file.sidecar
    ? (await import("../sidecar/apply-to-rig.js")).applySidecarToRig(rig, file.sidecar)
    : rig;
}

/** Its reader is loaded only now, so that a program pays only for the formats that it opens. */
async function readRig(file: SourceFile): Promise<RigData> {
  const format = modelFormatOf(file);
  if (format === undefined) {
    const reason =
      (file.sequence === undefined
        ? (describeNonContent(file.bytes) ?? describeUnsupported(file))
        : undefined) ??
      "this is not a glTF, GLB, VRM, FBX or BVH file; open images, sprite sheets and other 2D animations with load";
    throw new CelworkError("unsupported-format", reason);
  }
  switch (format) {
    case "fbx":
      return (await import("../fbx/read-fbx.js")).readFbx(file);
    case "bvh":
      return (await import("../bvh/read-bvh.js")).readBvh(file);
    default:
      return (await import("../gltf/read-gltf.js")).readGltf(file, format);
  }
}
