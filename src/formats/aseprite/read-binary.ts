import { hasSignature } from "../loading/image-kind.js";
import type { Importer } from "../loading/importer.js";

/** Aseprite's own files, `.aseprite` and `.ase`. Their signature follows four bytes of length. */
export const asepriteFile: Importer = {
  recognises: ({ bytes }) => hasSignature(bytes, "\xe0\xa5", 4),
  read: async (file) => (await import("./import-document.js")).importDocument(file),
};
