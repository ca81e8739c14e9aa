import { CelworkError, throwFaults } from "../base/errors.js";
import { motionOf } from "../codecs/animated/motion.js";
import { hasSignature, imageKindOf } from "../codecs/image-kind.js";
import type { BuiltInImporter, ImportResult } from "../loader/importer.js";
import { SHEET_OPTIONS } from "../loader/options.js";
import type { SourceFile } from "../loader/source-file.js";
import { parseAnimation } from "../model/resolve-animation.js";
import { isObject } from "../model/schema/parts.js";
import { isActionSheet } from "./actions/recognise.js";
import { isAsepriteJson } from "./aseprite/recognise.js";
import type { Atlas } from "./atlas/atlas.js";
import { isCocos, isJsonAtlas, isLibgdx, isPackerText, isSparrow } from "./atlas/recognise.js";
import { readCelworkJson } from "./celwork/read-json.js";
import { isDragonBones, isDragonBonesAtlas } from "./dragonbones/recognise.js";
import { withHeadings } from "./headings.js";
import { MODEL_KINDS, modelFormatOf } from "./model/recognise.js";
import { prepareFor } from "./prepare-for.js";
import { isSpine } from "./spine/recognise.js";

function atlasImporter(
  name: string,
  recognizes: (file: SourceFile) => boolean,
  load: () => Promise<{ readAtlas(file: SourceFile): Atlas | Promise<Atlas> }>,
): BuiltInImporter {
  const read = async (file: SourceFile): Promise<ImportResult> => {
    const [{ buildAtlas }, { readAtlas }] = await Promise.all([import("./atlas/build-atlas.js"), load()]);
    return buildAtlas(await readAtlas(file), file);
  };
  return { name, recognizes, takes: ["frameDuration", "colorKey"], read };
}

/** The first that recognises a file reads it. Each loads its reader only then. */
export const IMPORTERS: readonly BuiltInImporter[] = [
  {
    name: "sequence",
    takes: ["frameDuration", "colorKey"],
    recognizes: ({ sequence }) => sequence !== undefined,
    read: async (file) => (await import("./sequence/read-sequence.js")).readSequence(file),
  },
  {
    name: "celwork",
    extensions: [".cel.json"],
    // One that lacks its version is still recognised, so that the message can say so.
    recognizes: ({ json }) => isObject(json) && ("celwork" in json || "clips" in json),
    read: readCelworkJson,
  },
  {
    name: "celz",
    extensions: [".celz"],
    recognizes: ({ bytes }) => hasSignature(bytes, "PK\x03\x04") || hasSignature(bytes, "PK\x05\x06"),
    read: async (file) => (await import("./celwork/read-bundle.js")).readBundle(file),
  },
  {
    name: "aseprite",
    extensions: [".aseprite", ".ase"],
    recognizes: ({ bytes }) => hasSignature(bytes, "\xe0\xa5", 4),
    read: async (file) => (await import("./aseprite/import-document.js")).importDocument(file),
  },
  {
    name: "spine",
    takes: ["colorKey"],
    recognizes: isSpine,
    read: async (file) => (await import("./spine/read-spine.js")).readSpine(file),
  },
  {
    name: "aseprite-json",
    extensions: [".json"],
    takes: ["colorKey"],
    recognizes: isAsepriteJson,
    read: async (file) => (await import("./aseprite/read-json.js")).readAsepriteJson(file),
  },
  {
    name: "psd",
    recognizes: ({ bytes }) => hasSignature(bytes, "8BPS"),
    read: async (file) => (await import("./psd/read-psd.js")).readPsd(file),
  },
  {
    name: "dragonbones",
    takes: ["colorKey"],
    recognizes: isDragonBones,
    read: async (file) => (await import("./dragonbones/read-dragonbones.js")).readDragonBones(file),
  },
  atlasImporter("dragonbones-atlas", isDragonBonesAtlas, () => import("./dragonbones/read-atlas.js")),
  atlasImporter("json-atlas", isJsonAtlas, () => import("./atlas/read-json.js")),
  atlasImporter("sparrow", isSparrow, () => import("./atlas/read-sparrow.js")),
  atlasImporter("cocos", isCocos, () => import("./atlas/read-cocos.js")),
  atlasImporter("libgdx", isLibgdx, () => import("./atlas/read-libgdx.js")),
  atlasImporter("sprite-sheet-packer", isPackerText, () => import("./atlas/read-packer-text.js")),
  {
    name: "actions",
    extensions: [".xml"],
    recognizes: ({ xml }) => xml !== undefined && isActionSheet(xml),
    read: async (file) => (await import("./actions/read-actions.js")).readActionSheet(file),
  },
  {
    name: "animated-image",
    extensions: [".gif", ".apng", ".webp"],
    takes: ["colorKey"],
    // One that may have lost its later frames is read here too, to say where it ends.
    recognizes: ({ bytes, options }) =>
      options.cell === undefined && options.grid === undefined && motionOf(bytes) !== "still",
    read: async (file) => (await import("./animated/read-animated.js")).readAnimated(file),
  },
  {
    name: "image",
    extensions: [".png", ".jpg", ".jpeg", ".bmp"],
    takes: SHEET_OPTIONS,
    recognizes: ({ bytes }) => imageKindOf(bytes) !== undefined,
    read: async (file) => (await import("./sheet/read-sheet.js")).readSheet(file),
  },
];

/** Reads a file with the importer that recognises it. The result's spec is parsed. */
export async function runImporter(file: SourceFile, importers = IMPORTERS): Promise<ImportResult> {
  const model = modelFormatOf(file);
  if (model !== undefined) {
    const reason = `this is ${MODEL_KINDS[model]}, not a 2D animation; open it with loadRig`;
    throw new CelworkError("unsupported-format", reason);
  }
  const importer = importers.find((candidate) => candidate.recognizes(file));
  if (importer === undefined) {
    const { describeUnknown } = await import("./describe-unknown.js");
    throw new CelworkError("unsupported-format", describeUnknown(file));
  }
  const result = await readAndWarnOfOptions(file, importer);
  if (result.isParsed) {
    return result;
  }
  throwFaults(file.scope.faults);
  await prepareFor(result.spec);
  // An action sheet lists each action's names itself.
  const guessesHeadings = importer.name !== "actions" && file.sidecar?.spec.headings !== false;
  const spec = guessesHeadings ? { ...result.spec, clips: withHeadings(result.spec.clips) } : result.spec;
  return { ...result, spec: parseAnimation(spec, file.scope), isParsed: true };
}

/** Reads a file, and warns of the options that its importer does not heed. */
export async function readAndWarnOfOptions(
  file: SourceFile,
  importer: Pick<BuiltInImporter, "takes" | "read">,
): Promise<ImportResult> {
  const unused = SHEET_OPTIONS.filter(
    (option) => file.options[option] !== undefined && !importer.takes?.includes(option),
  );
  if (unused.length > 0) {
    file.scope.warn(`only a bare image takes ${unused.join(" and ")}; this file describes its own frames`);
  }
  const result = await importer.read(file);
  if (file.options.layers && !result.format.startsWith("aseprite")) {
    file.scope.warn('only an .aseprite file takes "layers"');
  }
  if (file.options.skeleton !== undefined && result.format !== "dragonbones") {
    file.scope.warn('only a DragonBones file takes "skeleton"');
  }
  if (file.options.atlas !== undefined && !/^(dragonbones|spine)$/.test(result.format)) {
    file.scope.warn('only a Spine or DragonBones skeleton takes "atlas"');
  }
  return result;
}
