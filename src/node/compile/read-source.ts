import { join, resolve } from "node:path";
import { CelworkError, type Fault, messageOf } from "../../base/errors.js";
import { tablesOf } from "../../export/tables/tables-of.js";
import { isAsepriteJson } from "../../importers/aseprite/recognise.js";
import { isDragonBones } from "../../importers/dragonbones/recognise.js";
import { IMPORTERS } from "../../importers/importers.js";
import { importFile } from "../../importers/load-animation.js";
import { isSpine } from "../../importers/spine/recognise.js";
import { SIDECAR_ENDING } from "../../loader/file-names.js";
import { openSource } from "../../loader/open-source.js";
import type { Platform } from "../../loader/platform.js";
import { kindOf, sourceNameOf } from "../../loader/sidecar/recognise.js";
import type { SourceFile } from "../../loader/source-file.js";
import { describeNonContent } from "../../loader/unsupported.js";
import type { AnimationData } from "../../model/animation-data.js";
import { isObject } from "../../model/schema/parts.js";
import { nodePlatform } from "../platform.js";
import { mayReach } from "../reach.js";
import type { Cache, Entry } from "./cache.js";
import { checkPictures } from "./group-files.js";
import type { Candidate } from "./list-files.js";
import { locationOf } from "./names.js";
import type { Settings } from "./options.js";
import { correctSpineParts } from "./spine-parts.js";
import { type Stamps, stamping, statsAt } from "./stamps.js";

/** What a file turned out to be. It is no source if it has no data. */
interface Loaded {
  readonly data?: AnimationData;
  readonly warnings: readonly string[];
  readonly isSidecar?: boolean;
}

export interface Reading {
  readonly entry: Entry;
  /** Makes the source's sidecar follow the art as it was read, and gives what there is to say of that. */
  updateSidecar?(): Promise<string[]>;
}

/** Loads a file, and puts what it gives into the cache. A fault of the file is in the entry, and is not thrown. */
export async function readSource(candidate: Candidate, settings: Settings, cache: Cache): Promise<Reading> {
  const location = locationOf(settings.source, candidate.path);
  const inputs: Stamps = {};
  const parts = new Set<string>();
  const atlases = new Map<string, Uint8Array>();
  let opened: SourceFile | undefined;
  const reaching: Platform = {
    ...nodePlatform,
    mayReach: (file, target, allow) => mayReach(file, target, allow, settings.project),
  };
  const platform = stamping(reaching, inputs, (path, bytes) => {
    // DragonBones looks into all the JSON beside it, in search of its atlas.
    const isGlance = opened && isDragonBones(opened) && /\.json$/i.test(path) && !holds(bytes, "SubTexture");
    if (!isGlance && path !== resolve(location)) parts.add(path);
    if (/\.atlas(\.txt)?$/i.test(path)) atlases.set(path, bytes);
  });
  const entryOf = (fields: Partial<Entry>): Entry => {
    const what = { frames: candidate.frames, isAsepriteJson: opened && isAsepriteJson(opened) };
    return { inputs, parts: [...parts], ...what, warnings: [], faults: [], ...fields };
  };
  try {
    const { data, warnings, isSidecar } = await load(candidate, settings, platform, (file) => {
      opened = file;
    });
    if (opened && isSpine(opened)) await correctSpineParts(parts, atlases, opened);
    const content = data && tablesOf(data);
    // One picture that is too large must not fail all the sources that it would share a page with.
    if (content) checkPictures(content, settings);
    const isVolatile = settings.addins?.importers.some(({ name }) => name === data?.format);
    const entry = entryOf({ summary: content && cache.store(content), warnings, isSidecar, isVolatile });
    return { entry, updateSidecar: data && opened?.sidecar && (() => follow(data)) };
  } catch (error) {
    if (error instanceof CelworkError && error.code === "aborted") throw error;
    return { entry: entryOf({ faults: faultsOf(error, location), isVolatile: true }) };
  }
}

async function follow(data: AnimationData): Promise<string[]> {
  const { updateSidecar } = await import("../update-sidecar.js");
  try {
    const { file, changes } = await updateSidecar(data);
    return changes.map((change) => `${file}: ${change}`);
  } catch (error) {
    // The art is right all the same, even in a folder that cannot be written.
    return [messageOf(error)];
  }
}

function faultsOf(error: unknown, file: string): Fault[] {
  return error instanceof CelworkError
    ? error.faults.map((fault) => ({ ...fault, file: fault.file ?? file }))
    : [{ code: "tool-failed", file, reason: `${messageOf(error)} (this is a fault in Celwork)` }];
}

async function load(
  candidate: Candidate,
  settings: Settings,
  platform: Platform,
  onOpened: (file: SourceFile) => void,
): Promise<Loaded> {
  const { allow, addins, signal } = settings;
  const { kind, frames } = candidate;
  const location = locationOf(settings.source, candidate.path);
  if (kind === "bake") {
    const { bakeInMemory } = await import("../bake-settings.js");
    const baked = await bakeInMemory(location, { allow, signal, platform });
    return openSource({ location }, platform, { allow, signal }, async (opened) => {
      if (opened.sidecar === undefined) return baked;
      onOpened(opened);
      const { applySidecar } = await import("../../importers/sidecar/apply.js");
      const data = await applySidecar(baked.data, opened.sidecar, opened);
      return { data, warnings: [...baked.warnings, ...opened.sidecar.warnings] };
    });
  }
  if (kind === "model") {
    // It is read only to learn which images are its textures.
    const { loadRigData } = await import("../../importers/model/load-rig-data.js");
    await loadRigData({ location }, platform, { allow, signal }).catch(() => undefined);
    return {
      warnings: ["a 3D model is compiled only through a NAME.bake.json that names it; it is passed over"],
    };
  }
  if (kind === "binary") {
    return { warnings: ["Celwork reads no binary skeleton, so this is passed over; export it as JSON"] };
  }
  if (SIDECAR_ENDING.test(location) && !frames) {
    const found = kindOf(await platform.read(location));
    // A damaged sidecar is reported once, by its source.
    if (found === "sidecar" || (found === "damaged" && statsAt(sourceNameOf(location)))) {
      return { warnings: [], isSidecar: true };
    }
  }
  let file: SourceFile | undefined;
  try {
    const reader = frames ? withSequence(platform, location, candidate) : platform;
    const data = await openSource({ location }, reader, { allow, addins, signal }, (opened) => {
      file = opened;
      onOpened(opened);
      return importFile(opened);
    });
    return { data, warnings: data.warnings };
  } catch (error) {
    if (kind === "doubtful" && isObject(file?.json) && "sidecar" in file.json) {
      return { warnings: ["this sidecar is not applied: its name must be its source's, and .cel.json"] };
    }
    if (kind === "doubtful" && error instanceof CelworkError && isForeign(error, location, file)) {
      return { warnings: [] };
    }
    throw error;
  }
}

/** Whether a file that did not load is something else than art, such as a level or a licence. */
function isForeign({ code }: CelworkError, location: string, file: SourceFile | undefined): boolean {
  const isText = /\.txt$/i.test(location);
  if (file === undefined) {
    // Notes may start as JSON does. Any other file that is not well-formed could be art, and is reported.
    return isText && code === "malformed-file";
  }
  const isRecognised = IMPORTERS.some((importer) => importer.recognizes(file));
  return code === "unsupported-format" && !isRecognised && (isText || !describeNonContent(file.bytes));
}

/** Shows a sequence's images to the loader as the whole of a folder. */
function withSequence(platform: Platform, location: string, { path, frames = [] }: Candidate): Platform {
  const folder = path.endsWith("/*") ? join(location, "..") : location;
  const entries = frames.map((name) => ({ name, location: join(folder, name) }));
  return {
    ...platform,
    async read(wanted, ...rest) {
      if (wanted === location) throw new CelworkError("io-failed", "this is a folder, not a file");
      return platform.read(wanted, ...rest);
    },
    list: async (wanted) => (wanted === location ? entries : platform.list?.(wanted)),
  };
}

function holds(bytes: Uint8Array, text: string): boolean {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).includes(text);
}
