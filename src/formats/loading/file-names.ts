import { hasExtension, withoutQuery } from "./path-spellings.js";
import { isDataUri } from "./uri-kind.js";

export function baseName(path: string): string {
  return path.slice(Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")) + 1);
}

/** The file's name without its folder or its extension. */
export function stemOf(path: string): string {
  return baseName(path).replace(/(\.cel)?\.[^.]*$/i, "");
}

/** What to call an image that `file` names by `reference`, when the data is saved. */
export function imageNameOf(reference: string | undefined, file: { readonly location: string }): string {
  const name = reference === undefined || isDataUri(reference) ? "" : baseName(withoutQuery(reference));
  return hasExtension(name) ? name : `${name || stemOf(file.location)}.png`;
}
