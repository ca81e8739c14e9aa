import { groupBy } from "../../base/group-by.js";
import { stemOf } from "../../loader/file-names.js";
import type { SourceFile } from "../../loader/source-file.js";
import { UniqueNames } from "../../loader/unique-names.js";
import { clipNameOfFile, isDefaultClipName } from "../../rig/default-clip-name.js";

/**
 * Names for a file's clips. A lone clip that has no name of its own gets its file's, so that clips from many files
 * differ: "Walking.fbx" and "hero@Walking.fbx" give "Walking". Blender's "Armature|Run" is "Run", unless that clashes.
 */
export function nameClips(given: readonly string[], { location }: SourceFile): string[] {
  const short = given.map((name) => name.replace(/\|(Layer\d|Base ?Layer)$/, "").replace(/^.*\|/s, ""));
  if (short.length === 1 && isDefaultClipName(short[0])) {
    // Bytes that were given no path have a location in brackets.
    return [clipNameOfFile(stemOf(location)).replace(/^\(bytes\)$/, "") || "clip"];
  }
  const namesakes = groupBy(short, (name) => name);
  const wanted = short.map(
    (name, index) => (namesakes.get(name)?.length === 1 && name) || given[index] || "clip",
  );
  const names = new UniqueNames(wanted);
  return wanted.map((name) => names.take(name));
}
