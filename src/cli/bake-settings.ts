import { existsSync } from "node:fs";
import { basename, dirname, relative, resolve, sep } from "node:path";
import { formatSettings } from "../bake/settings/parse-settings.js";
import { type BakeSettings, mapPaths } from "../bake/settings/spec.js";
import { CelworkError } from "../base/errors.js";
import { isWebUrl } from "../loader/uri-kind.js";
import { writeOutput } from "../node/output-files.js";
import { readRecord } from "../node/output-record.js";
import { nodePlatform, pathOf } from "../node/platform.js";
import { mayReach } from "../node/reach.js";

/** Settings from `file`, with paths that start from the working folder. */
export function fromWorkingFolder(settings: BakeSettings, file: string): BakeSettings {
  return mapPaths(settings, (path) => nodePlatform.resolve(file, path.replaceAll("\\", "/")));
}

/** The paths of `settings` start from the working folder. */
export async function saveSettings(settings: BakeSettings, file: string): Promise<void> {
  const fromFile = (path: string): string =>
    isWebUrl(path) ? path : relative(dirname(file), pathOf(path)).replaceAll(sep, "/");
  const bytes = new TextEncoder().encode(formatSettings(mapPaths(settings, fromFile)));
  await writeOutput(file, [{ name: basename(file), bytes: async () => bytes }]);
}

/** An output that a file names was not named by the user. So it must be within reach, and be new or an earlier bake. */
export async function checkUnnamedOutput(
  output: string,
  settingsFile: string,
  { allow = [], force }: { readonly allow?: readonly string[]; readonly force?: boolean },
): Promise<void> {
  let folder = dirname(resolve(output));
  while (!existsSync(folder) && folder !== dirname(folder)) {
    folder = dirname(folder);
  }
  if (!(await mayReach(isWebUrl(settingsFile) ? "./settings" : settingsFile, folder, allow))) {
    const reason = `${output} is out of this file's reach; if you trust it, name the output with -o`;
    throw new CelworkError("not-allowed", reason, { file: settingsFile, place: "output" });
  }
  if (!force && existsSync(output) && readRecord(output) === undefined) {
    const reason =
      "this file is not on record as an output; move it, name it with -o, or replace it with --force";
    throw new CelworkError("file-exists", reason, { file: output });
  }
}
