import { actionSheet } from "./actions/read-actions.js";
import { asepriteJson } from "./aseprite/read-json.js";
import { celworkBundle } from "./celwork/read-bundle.js";
import { celworkJson } from "./celwork/read-json.js";
import type { Importer } from "./loading/importer.js";
import { bareSheet } from "./sheet/read-sheet.js";

/** The first that recognises a file reads it. */
export const IMPORTERS: readonly Importer[] = [
  celworkJson,
  celworkBundle,
  asepriteJson,
  actionSheet,
  bareSheet,
];
