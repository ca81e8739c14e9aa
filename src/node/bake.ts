import { basename } from "node:path";
import { type BakedSheet, bakeSheet } from "../bake/bake-sheet.js";
import { type BakeSheetOptions, SHEET_OPTIONS } from "../bake/options.js";
import { knownOptions } from "../base/arguments.js";
import { inFile } from "../base/in-file.js";
import type { JobControls } from "../base/job.js";
import { ATLAS_OPTIONS, type AtlasOptions, atlasSettings } from "../export/pack/pack-atlas.js";
import type { RigData } from "../rig/rig-data.js";
import { nodeBakeHost } from "./bake-host.js";
import { sourcesOfOptions } from "./bake-sources.js";
import { checkOutput, WRITE_OPTIONS, type WriteOptions, writeOutput } from "./output-files.js";
import { outputPathOf } from "./platform.js";
import { sourcesOf } from "./sources.js";

/** What a bake made, with the paths of its files. */
export type BakeResult = BakedSheet<string>;

/** What is baked, how it looks and how it is packed. */
export interface BakeOptions extends BakeSheetOptions, AtlasOptions, WriteOptions, JobControls {}

/**
 * Draws a 3D model from several sides, and writes the sprites as a packed atlas, with its pages beside it. Each clip
 * and heading becomes a clip, under the alias of the model's own. Earlier files are replaced only once all is written.
 *
 * @example await bake(await loadRig("knight.glb"), "knight.cel.json", { clips: ["walk"], size: [96, 96] });
 */
export async function bake(
  rig: RigData,
  output: string | URL,
  options: BakeOptions = {},
): Promise<BakeResult> {
  knownOptions(options, [...SHEET_OPTIONS, ...ATLAS_OPTIONS, ...WRITE_OPTIONS, "onProgress", "signal"]);
  const path = outputPathOf(output);
  const sources = [...sourcesOf(rig), ...sourcesOfOptions(options)];
  const rules = { ...options, sources, onProgress: undefined };
  const settings = await inFile(path, () => atlasSettings(basename(path), options));
  await checkOutput(path, rules);
  const result = await bakeSheet(rig, settings, options, nodeBakeHost());
  return { ...result, files: await writeOutput(path, result.files, rules) };
}
