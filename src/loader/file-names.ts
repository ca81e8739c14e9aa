import { isWebUrl, withoutEscapes } from "./uri-kind.js";

/** How the names of Celwork's own files end. */
export const OWN_ENDING = /\.(cel\.json|celz)$/i;
/** What a sidecar's name adds to that of its file. An animation's name may end in the same way. */
export const SIDECAR_ENDING = /\.cel\.json$/i;

/** The file's name in a path or a URL. */
export function baseName(location: string): string {
  const path = isWebUrl(location) ? withoutEscapes(location.replace(/[?#].*/s, "")) : location;
  return path.slice(Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")) + 1);
}

/** The file's name without its folder or its extension. */
export function stemOf(path: string): string {
  return baseName(path).replace(/(\.cel)?\.[^.]*$/i, "");
}
