import { addinLoaderOf, type ImportResult } from "../loader/importer.js";
import { openSource, type Source } from "../loader/open-source.js";
import type { ImportOptions } from "../loader/options.js";
import type { Platform } from "../loader/platform.js";
import type { SourceFile } from "../loader/source-file.js";
import { AnimationData } from "../model/animation-data.js";
import { resolveAnimation } from "../model/resolve-animation.js";
import type { AddedEasings } from "../model/resolve-channels.js";
import { isObject } from "../model/schema/parts.js";
import { readCelworkJson } from "./celwork/read-json.js";

export type { Source };

/** Loads a file of any supported format on any platform. `load` in `celwork/node` is this, on Node's. */
export function loadAnimation(
  source: Source,
  platform: Platform,
  options: ImportOptions = {},
): Promise<AnimationData> {
  return openSource(source, platform, options, importFile);
}

/** Reads a file that is open, in whichever format it has, and applies its sidecar. */
export async function importFile(file: SourceFile): Promise<AnimationData> {
  const data = await importAlone(file);
  return file.sidecar ? (await import("./sidecar/apply.js")).applySidecar(data, file.sidecar, file) : data;
}

/** A `.cel.json` needs no other importer loaded. */
async function importAlone(file: SourceFile): Promise<AnimationData> {
  const { files, allow, onProgress, signal, filter, addins, sidecar, ...forOtherFormats } = file.options;
  const loader = addinLoaderOf(file.options);
  if (loader !== undefined) {
    return loader.importFile(file);
  }
  const needsWarning = Object.values(forOtherFormats).some((value) => value !== undefined);
  const isOwn = isObject(file.json) && "clips" in file.json && !needsWarning;
  const read = isOwn ? readCelworkJson : (await import("./importers.js")).runImporter;
  return finishImport(await read(file), file);
}

export function finishImport(
  { spec, bitmaps, format }: ImportResult,
  file: SourceFile,
  easings?: AddedEasings,
): AnimationData {
  const warnings = [...file.scope.warnings];
  return AnimationData.from(
    resolveAnimation(spec, bitmaps, file.scope, undefined, easings),
    format,
    warnings,
  );
}
