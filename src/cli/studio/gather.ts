import { basename, dirname, isAbsolute } from "node:path";
import { isBakeSettings } from "../../bake/settings/spec.js";
import { CelworkError } from "../../base/errors.js";
import { runImporter } from "../../importers/importers.js";
import { finishImport } from "../../importers/load-animation.js";
import { importRig } from "../../importers/model/load-rig-data.js";
import { modelFormatOf } from "../../importers/model/recognise.js";
import { readImages } from "../../importers/sidecar/pictures.js";
import { stemOf } from "../../loader/file-names.js";
import { openSource } from "../../loader/open-source.js";
import type { Platform } from "../../loader/platform.js";
import { sidecarLocationOf } from "../../loader/sidecar/find.js";
import type { SourceFile } from "../../loader/source-file.js";
import { isWebUrl } from "../../loader/uri-kind.js";
import { readRegularFile } from "../../node/files.js";
import { nodePlatform } from "../../node/platform.js";
import { mayReach } from "../../node/reach.js";
import { statOf } from "../../node/system-error.js";
import { type Easing, linear } from "../../time/easing.js";
import type { Folder } from "./folder.js";
import { treeOf } from "./listing.js";
import { readNamedFiles } from "./model-files.js";

/** A file, and those that it draws on. */
export interface Gathered {
  /** By absolute path or URL, the file itself first. */
  readonly sources: ReadonlyMap<string, Uint8Array>;
  /** How each file stood before it was read. A missing one is here too, so that the page hears when it comes back. */
  readonly stats: ReadonlyMap<string, string | undefined>;
  /** For each source that was named by an absolute path or a URL: that, as it was written. */
  readonly references: ReadonlyMap<string, string>;
  /** Undefined if it did not load, or had no need to. */
  readonly format?: string;
  readonly failure?: CelworkError;
}

/** These name no other file, so without a sidecar they need not be loaded to find out. */
const SELF_CONTAINED = /\.(celz|aseprite|ase|psd|psb|a?png|jpe?g|webp|gif|bmp)$/i;
const SEARCHED_BYTES = 2 ** 22;

/** Add-ins run only in the page, so the server takes any easing's name on trust. It never plays the data. */
export class AnyEasing extends Map<string, Easing> {
  override get(): Easing {
    return linear;
  }
}

/** Text that changes whenever the file does. Undefined if there is no such file. */
export function statsOf(file: string): string | undefined {
  const stats = isWebUrl(file) ? undefined : statOf(file);
  return stats && [stats.ino, stats.size, stats.mtimeNs, stats.ctimeNs].join();
}

/**
 * Loads a file within the folder, only to see what that reads. Both the studio's folder and the current one count as
 * the working folder, so it reaches all that it would for any other command.
 */
export async function gather(folder: Folder, file: string, allow: readonly string[]): Promise<Gathered> {
  const sources = new Map<string, Uint8Array>();
  const stats = new Map<string, string | undefined>();
  const references = new Map<string, string>();
  const gathered = { sources, stats, references };
  const read: Platform["read"] = async (location, ...rest) => {
    stats.set(location, stats.get(location) ?? statsOf(location));
    const found = sources.get(location) ?? (await nodePlatform.read(location, ...rest));
    sources.set(location, found);
    return found;
  };
  stats.set(file, statsOf(file));
  const bytes = await readRegularFile(file);
  sources.set(file, bytes);
  const sidecar = sidecarLocationOf(file, { platform: nodePlatform });
  if (sidecar !== undefined) {
    stats.set(sidecar, statsOf(sidecar));
  }
  if (SELF_CONTAINED.test(file) && !(sidecar && stats.get(sidecar))) {
    return gathered;
  }
  const platform: Platform = {
    ...nodePlatform,
    read,
    // A skeleton looks for its atlas among its neighbours. Hidden files count as outside the folder.
    async list(location) {
      const entries = location === dirname(file) ? await nodePlatform.list?.(location) : undefined;
      return entries?.filter(({ name }) => !name.startsWith("."));
    },
    mayReach: async (from, target) =>
      (await mayReach(from, target, allow, folder.root)) || mayReach(from, target, allow),
    resolve(from, reference) {
      const location = nodePlatform.resolve(from, reference);
      if (isAbsolute(reference) || URL.canParse(reference)) {
        references.set(location, reference);
      }
      return location;
    },
  };
  try {
    const format = await openSource({ location: file, bytes }, platform, { allow }, readFormat);
    return { ...gathered, format };
  } catch (failure) {
    if (!(failure instanceof CelworkError)) {
      throw failure;
    }
    for (const other of await likelyCompanions(file, bytes)) {
      await read(other).catch(() => undefined);
    }
    return { ...gathered, failure };
  }
}

async function readFormat(file: SourceFile): Promise<string> {
  if (isBakeSettings(file.json)) {
    await readNamedFiles(file);
    return "bake";
  }
  const model = modelFormatOf(file);
  if (model !== undefined) {
    await importRig(file);
    return model;
  }
  // A sidecar may name images of its own.
  await (file.sidecar && readImages(file.sidecar, file));
  return finishImport(await runImporter(file), file, () => new AnyEasing()).format;
}

/** An add-in may read what the server cannot, so it gets the file's namesakes, and all that it mentions. */
async function likelyCompanions(file: string, bytes: Uint8Array): Promise<string[]> {
  const text = new TextDecoder().decode(bytes.subarray(0, SEARCHED_BYTES));
  const isLikely = (other: string): boolean =>
    other !== file && (stemOf(other) === stemOf(file) || text.includes(basename(other)));
  return (await treeOf(dirname(file))).files.filter(isLikely);
}
