import { basename } from "node:path";
import { knownOptions } from "../base/arguments.js";
import { inFile } from "../base/in-file.js";
import {
  inputsOf,
  PACK_OPTIONS,
  type PackOptions as PackDataOptions,
  type PackResult,
  packData,
} from "../export/pack/pack-data.js";
import type { AnimationData } from "../model/animation-data.js";
import { checkOutput, WRITE_OPTIONS, type WriteOptions, writeOutput } from "./output-files.js";
import { outputPathOf } from "./platform.js";
import { sourcesOf } from "./sources.js";

export type { PackResult };

/** Options of `pack`: what is packed, how, and what may be replaced. */
export interface PackOptions extends PackDataOptions, WriteOptions {}

/**
 * Writes a packed atlas, with its pages beside it. Only a `.cel.json` keeps layers, and a skeleton is drawn as frames.
 * What the format cannot hold is named in the warnings. Earlier files are replaced only once all is written.
 *
 * @example await pack(await load("effects.cel.json"), "atlas/effects.json", { format: "phaser", fps: 24 });
 */
export async function pack(
  data: AnimationData | readonly AnimationData[],
  output: string | URL,
  options: PackOptions = {},
): Promise<PackResult> {
  knownOptions(options, [...PACK_OPTIONS, ...WRITE_OPTIONS]);
  const path = outputPathOf(output);
  return inFile(path, async () => {
    const inputs = inputsOf(data);
    const rules = { ...options, sources: sourcesOf(...inputs), onProgress: undefined };
    await checkOutput(path, rules);
    const { files, warnings } = await packData(inputs, basename(path), options);
    return { files: await writeOutput(path, files, rules), warnings };
  });
}
