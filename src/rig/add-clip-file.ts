import { listSome, quote } from "../base/suggest.js";
import { clipNameOfFile, isDefaultClipName } from "./default-clip-name.js";
import type { AddClipsOptions, RigData } from "./rig-data.js";

/**
 * Adds the clips of `source`, which was loaded from `file`, and gives the warnings that arose. A file's only clip is
 * called after the file if it has a tool's default name, since each download from Mixamo has the same one.
 */
export function addClipFile(
  rig: RigData,
  source: RigData,
  file: string,
  options: AddClipsOptions = {},
): string[] {
  const moving = source.clips.filter(({ tracks }) => tracks.length > 0).map(({ name }) => name);
  const isUnnamed = options.clips === undefined && moving.length === 1 && isDefaultClipName(moving[0]);
  const stem = file.replace(/^.*[/\\]/s, "").replace(/(?<=.)\.[^.]*$/, "");
  const naming = isUnnamed ? { clips: moving, name: options.name ?? clipNameOfFile(stem) } : {};
  const [earlier, known] = [new Set(rig.clips.map(({ name }) => name)), rig.warnings.length];
  const added = rig.addClips(source, { ...options, ...naming });
  const replaced = added.map(({ name }) => name).filter((name) => earlier.has(name));
  const notes = [...source.warnings, ...rig.warnings.slice(known)];
  if (added.length === 0) {
    notes.push("this file has no clips");
  }
  if (replaced.length > 0) {
    notes.push(`these clips replace others of the same name: ${listSome(replaced, 12, quote)}`);
  }
  return notes;
}
