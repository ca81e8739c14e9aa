import { dirname, isAbsolute, join, resolve } from "node:path";
import { bakeSheet } from "../bake/bake-sheet.js";
import { type BakeJob, readSettings } from "../bake/settings/read-settings.js";
import { knownOptions } from "../base/arguments.js";
import { inFile } from "../base/in-file.js";
import type { JobControls } from "../base/job.js";
import { atlasSettings } from "../export/pack/pack-atlas.js";
import { loadAnimation } from "../importers/load-animation.js";
import { importRig } from "../importers/model/load-rig-data.js";
import { baseName } from "../loader/file-names.js";
import { openSource } from "../loader/open-source.js";
import type { ImportOptions } from "../loader/options.js";
import type { Platform } from "../loader/platform.js";
import type { SourceFile } from "../loader/source-file.js";
import { isWebUrl } from "../loader/uri-kind.js";
import type { AnimationData } from "../model/animation-data.js";
import { nodeBakeHost } from "./bake-host.js";
import { sourceOf } from "./load.js";
import { nodePlatform } from "./platform.js";
import { notingSources } from "./sources.js";

/** Options of `loadBakeSettings`. */
export type LoadBakeSettingsOptions = Pick<ImportOptions, "allow" | "onProgress" | "signal">;

/** The arguments of `bake`, from a settings file. */
export interface LoadedBakeSettings extends BakeJob {
  /** The path that the file names, which may be anywhere, or else `NAME.cel.json` beside it. */
  readonly output: string;
}

/** A bake that is kept in memory. */
export interface BakedData {
  readonly data: AnimationData;
  /** The absolute paths of all the files that were read, starting with the settings. */
  readonly sources: readonly string[];
  readonly warnings: readonly string[];
}

interface MemoryOptions extends JobControls, Pick<ImportOptions, "allow"> {
  readonly workers?: number;
  /** All files are read through it. Default: Node's. */
  readonly platform?: Platform;
}

const read = (file: SourceFile): Promise<BakeJob> => readSettings(file, importRig);

/**
 * Loads a `NAME.bake.json`, with the model, the clips, the props and the palette that it names.
 *
 * @example
 * const { rig, output, options } = await loadBakeSettings("knight.bake.json");
 * await bake(rig, output, options);
 */
export async function loadBakeSettings(
  path: string | URL,
  options: LoadBakeSettingsOptions = {},
): Promise<LoadedBakeSettings> {
  knownOptions(options, ["allow", "onProgress", "signal"]);
  const source = sourceOf(path);
  const job = await notingSources(
    source,
    (platform) => openSource(source, platform, options, read),
    ({ rig }) => [rig],
  );
  return { ...job, output: outputOf(source.location, job.settings.output) };
}

/** Where the settings at `location` are baked to. Those on a server count as lying in the working folder. */
export function outputOf(location: string, named?: string): string {
  const path =
    named?.replaceAll("\\", "/") ?? `${baseName(location).replace(/(\.bake)?\.json$/i, "")}.cel.json`;
  return isAbsolute(path) || isWebUrl(location) ? path : join(dirname(location), path);
}

/** Bakes a settings file and writes nothing. `onProgress` counts frames. Its output, format and normals are passed over. */
export async function bakeInMemory(
  path: string,
  { allow, onProgress, signal, workers, platform = nodePlatform }: MemoryOptions = {},
): Promise<BakedData> {
  const sources = new Set<string>();
  const noting: Platform = {
    ...platform,
    async read(location, ...rest) {
      const bytes = await platform.read(location, ...rest);
      if (!isWebUrl(location)) sources.add(resolve(location));
      return bytes;
    },
  };
  const { rig, options, warnings } = await openSource(sourceOf(path), noting, { allow, signal }, read);
  return inFile(path, async () => {
    const atlas = atlasSettings("baked.cel.json", { ...options, format: "celwork" });
    const job = { ...options, normals: false, onProgress, signal, workers };
    const sheet = await bakeSheet(rig, atlas, job, nodeBakeHost());
    const files: Record<string, Uint8Array> = {};
    for (const { name, bytes } of sheet.files) {
      files[name] = await bytes();
    }
    const source = { location: atlas.fileName, bytes: files[atlas.fileName] };
    const data = await loadAnimation(source, nodePlatform, { files, signal });
    return { data, sources: [...sources], warnings: [...warnings, ...sheet.warnings] };
  });
}
