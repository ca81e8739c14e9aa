import { basename, extname } from "node:path";
import { inFile } from "../base/in-file.js";
import { listSome, quote } from "../base/suggest.js";
import type { AddClipsOptions, RigData } from "../rig/rig-data.js";
import { type LoadRigOptions, loadRig } from "./load-rig.js";

/** A file to take clips from, with the options of `addClips`. */
export interface ClipFile extends AddClipsOptions {
  /** A path or a URL. */
  readonly file: string;
}

/** What tools call a clip that nobody has named. */
const DEFAULT_NAME = /mixamo\.com|^(take|animation|clip)[ _]?\d*$/i;

/**
 * Adds the clips of each file to a rig, in turn, and gives the warnings that arose. A file's only clip is called
 * after the file if it has a tool's default name, since each download from Mixamo has the same one.
 */
export async function addClipFiles(
  rig: RigData,
  files: readonly ClipFile[],
  options: Pick<LoadRigOptions, "allow" | "signal"> = {},
): Promise<string[]> {
  const warnings: string[] = [];
  for (const { file, ...given } of files) {
    const source = await loadRig(file, options);
    const moving = source.clips.filter(({ tracks }) => tracks.length > 0).map(({ name }) => name);
    const isUnnamed = given.clips === undefined && moving.length === 1 && DEFAULT_NAME.test(moving[0]);
    const naming = isUnnamed ? { clips: moving, name: given.name ?? basename(file, extname(file)) } : {};
    const [earlier, known] = [new Set(rig.clips.map(({ name }) => name)), rig.warnings.length];
    const added = await inFile(file, () => rig.addClips(source, { ...given, ...naming }));
    const replaced = added.map(({ name }) => name).filter((name) => earlier.has(name));
    const notes = [...source.warnings, ...rig.warnings.slice(known)];
    if (added.length === 0) {
      notes.push("this file has no clips");
    }
    if (replaced.length > 0) {
      notes.push(`these clips replace others of the same name: ${listSome(replaced, 12, quote)}`);
    }
    warnings.push(...notes.map((note) => `${file}: ${note}`));
  }
  return warnings;
}
