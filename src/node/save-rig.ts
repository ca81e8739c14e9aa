import { basename } from "node:path";
import { knownOptions } from "../base/arguments.js";
import { CelworkError } from "../base/errors.js";
import { inFile } from "../base/in-file.js";
import type { ToGlbOptions } from "../export/gltf/to-glb.js";
import type { RigData } from "../rig/rig-data.js";
import { WRITE_OPTIONS, type WriteOptions, writeOutput } from "./output-files.js";
import { outputPathOf } from "./platform.js";
import { sourcesOf } from "./sources.js";

/** Options of `saveRig`. */
export interface SaveRigOptions extends WriteOptions, ToGlbOptions {}

/**
 * Saves a rig as one `.glb`. An earlier file is replaced only once all is written, and never if the rig or its clips
 * were loaded from it.
 *
 * @example await saveRig(knight, "out/knight.glb");
 */
export async function saveRig(
  rig: RigData,
  output: string | URL,
  options: SaveRigOptions = {},
): Promise<void> {
  knownOptions(options, ["signal", ...WRITE_OPTIONS]);
  const path = outputPathOf(output);
  await inFile(path, async () => {
    if (!/\.glb$/i.test(path)) {
      throw new CelworkError(
        "invalid-argument",
        'a 3D model is saved as a GLB, so the name must end in ".glb"',
      );
    }
    const { toGlb } = await import("../export/gltf/to-glb.js");
    const file = { name: basename(path), bytes: () => toGlb(rig, { signal: options.signal }) };
    await writeOutput(path, [file], { ...options, sources: sourcesOf(rig) });
  });
}
