import { CelworkError, rethrowInFile, throwFaults, throwIfAborted } from "../base/errors.js";
import { AnimationData } from "../model/animation-data.js";
import { parseAnimation, resolveAnimation } from "../model/resolve-animation.js";
import { IMPORTERS } from "./importers.js";
import { LoadSession } from "./loading/load-session.js";
import { checkImportOptions, type ImportOptions, SHEET_OPTIONS } from "./loading/options.js";
import type { Platform } from "./loading/platform.js";
import { SourceFile } from "./loading/source-file.js";
import { describeNonContent } from "./loading/text.js";
import { bareSheet } from "./sheet/read-sheet.js";

/** A file to load: where it is, and its bytes if they are already in memory. */
export interface Source {
  /** A path or a URL. Messages name it, and the files that it refers to are found from it. */
  readonly location: string;
  readonly bytes?: Uint8Array;
}

/** Loads a file of any supported format on any platform. `load` in `celwork/node` is this, on Node's. */
export async function loadAnimation(
  source: Source,
  platform: Platform,
  options: ImportOptions = {},
): Promise<AnimationData> {
  checkImportOptions(options);
  const { location } = source;
  try {
    throwIfAborted(options.signal);
    const session = new LoadSession(platform, options, location);
    const bytes = source.bytes ?? (await platform.read(location, options.signal));
    const file = await SourceFile.open(bytes, location, session);
    const data = await importFile(file);
    throwIfAborted(options.signal);
    return data;
  } catch (error) {
    rethrowInFile(error, location);
  }
}

async function importFile(file: SourceFile): Promise<AnimationData> {
  const importer = IMPORTERS.find((candidate) => candidate.recognises(file));
  if (importer === undefined) {
    throw new CelworkError("unsupported-format", describeUnknown(file));
  }
  const unused = SHEET_OPTIONS.filter((option) => file.options[option] !== undefined);
  if (importer !== bareSheet && unused.length > 0) {
    file.scope.warn(`only a bare image takes ${unused.join(" and ")}; this file describes its own frames`);
  }
  const draft = await importer.read(file);
  if (!draft.isParsed) {
    throwFaults(file.scope.faults);
  }
  const spec = draft.isParsed ? draft.spec : parseAnimation(draft.spec, file.scope);
  const warnings = [...file.scope.warnings];
  return AnimationData.from(resolveAnimation(spec, draft.bitmaps, file.scope), draft.format, warnings);
}

function describeUnknown(file: SourceFile): string {
  const formats = "Celwork reads .cel.json, Aseprite's JSON export, and PNG, JPEG, WebP or BMP sheets";
  if (file.json !== undefined) {
    return `this JSON has neither "clips" nor "frames" with durations; ${formats}`;
  }
  return describeNonContent(file.bytes) ?? `this format is unknown; ${formats}`;
}
