import type { Importer } from "../loading/importer.js";
import { isAsepriteJson } from "./json-extras.js";

/** The JSON that Aseprite exports with a sheet, as a hash or as an array. */
export const asepriteJson: Importer = {
  recognises: isAsepriteJson,
  read: async (file) => (await import("./read-json.js")).readAsepriteJson(file),
};
