import { actionSheet } from "./actions/read-actions.js";
import { animatedImage } from "./animated/importer.js";
import { asepriteFile } from "./aseprite/read-binary.js";
import { asepriteJson } from "./aseprite/read-json.js";
import { ATLAS_IMPORTERS } from "./atlas/importers.js";
import { celworkBundle } from "./celwork/read-bundle.js";
import { celworkJson } from "./celwork/read-json.js";
import type { Importer } from "./loading/importer.js";
import { imageSequence } from "./sequence/importer.js";
import { bareSheet } from "./sheet/read-sheet.js";

/** The first that recognises a file reads it. */
export const IMPORTERS: readonly Importer[] = [
  imageSequence,
  celworkJson,
  celworkBundle,
  asepriteFile,
  asepriteJson,
  ...ATLAS_IMPORTERS,
  actionSheet,
  animatedImage,
  bareSheet,
];
