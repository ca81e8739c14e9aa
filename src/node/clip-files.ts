import { inFile } from "../base/in-file.js";
import { addClipFile } from "../rig/add-clip-file.js";
import type { AddClipsOptions, RigData } from "../rig/rig-data.js";
import { type LoadRigOptions, loadRig } from "./load-rig.js";

/** A file to take clips from, with the options of `addClips`. */
export interface ClipFile extends AddClipsOptions {
  /** A path or a URL. */
  readonly file: string;
}

/** Adds the clips of each file to a rig, in turn, and gives the warnings that arose. */
export async function addClipFiles(
  rig: RigData,
  files: readonly ClipFile[],
  options: Pick<LoadRigOptions, "allow" | "signal"> = {},
): Promise<string[]> {
  const warnings: string[] = [];
  for (const { file, ...given } of files) {
    const source = await loadRig(file, options);
    const notes = await inFile(file, () => addClipFile(rig, source, file, given));
    warnings.push(...notes.map((note) => `${file}: ${note}`));
  }
  return warnings;
}
