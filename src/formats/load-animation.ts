import { CelworkError, throwFaults } from "../base/errors.js";
import { AnimationData } from "../model/animation-data.js";
import { parseAnimation, resolveAnimation } from "../model/resolve-animation.js";
import { gltfFormatOf } from "./gltf/recognise.js";
import { IMPORTERS } from "./importers.js";
import { describeForeign } from "./loading/foreign.js";
import { openSource, type Source } from "./loading/open-source.js";
import { type ImportOptions, SHEET_OPTIONS } from "./loading/options.js";
import type { Platform } from "./loading/platform.js";
import type { SourceFile } from "./loading/source-file.js";
import { describeNonContent } from "./loading/text.js";
import { isScene } from "./scene/read-entities.js";
import { tagOf } from "./xml/check-tags.js";

export type { Source };

/** Loads a file of any supported format on any platform. `load` in `celwork/node` is this, on Node's. */
export function loadAnimation(
  source: Source,
  platform: Platform,
  options: ImportOptions = {},
): Promise<AnimationData> {
  return openSource(source, platform, options, importFile);
}

/** Reads a file that is open, in whichever format it has. */
export async function importFile(file: SourceFile): Promise<AnimationData> {
  if (gltfFormatOf(file) !== undefined) {
    const reason = "this is a glTF model, not a 2D animation; open it with loadRig";
    throw new CelworkError("unsupported-format", reason);
  }
  const importer = IMPORTERS.find((candidate) => candidate.recognises(file));
  if (importer === undefined) {
    throw new CelworkError("unsupported-format", describeUnknown(file));
  }
  const unused = SHEET_OPTIONS.filter(
    (option) => file.options[option] !== undefined && !importer.takes?.includes(option),
  );
  if (unused.length > 0) {
    file.scope.warn(`only a bare image takes ${unused.join(" and ")}; this file describes its own frames`);
  }
  const draft = await importer.read(file);
  if (file.options.layers && !draft.format.startsWith("aseprite")) {
    file.scope.warn('only an .aseprite file takes "layers"');
  }
  if (!draft.isParsed) {
    throwFaults(file.scope.faults);
  }
  const spec = draft.isParsed ? draft.spec : parseAnimation(draft.spec, file.scope);
  const warnings = [...file.scope.warnings];
  return AnimationData.from(resolveAnimation(spec, draft.bitmaps, file.scope), draft.format, warnings);
}

function describeUnknown(file: SourceFile): string {
  const formats =
    "Celwork reads .cel.json, .celz, Aseprite's files and JSON export, atlases (TexturePacker, PixiJS, Phaser, Adobe Animate, Sparrow, Cocos, libGDX), action sheet XML, animated GIF, APNG and WebP, and PNG, JPEG, WebP or BMP images";
  if (isScene(file.xml)) {
    return "this is a scene of entities, not one animation; open it with loadScene, or name one of its looks";
  }
  const foreign = describeForeign(file);
  if (foreign !== undefined) {
    return foreign;
  }
  if (file.xml !== undefined) {
    return `this XML's ${tagOf(file.xml.name)} holds neither <action> elements nor entities; ${formats}`;
  }
  if (file.json !== undefined) {
    return `this JSON has neither "clips" nor "frames"; ${formats}`;
  }
  return describeNonContent(file.bytes) ?? `this format is unknown; ${formats}`;
}
