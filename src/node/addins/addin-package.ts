import { join } from "node:path";
import { CelworkError } from "../../base/errors.js";
import { quote } from "../../base/suggest.js";
import { isObject } from "../../model/schema/parts.js";
import { readJsonObject, reworded } from "./read-json.js";
import type { Registration } from "./registry.js";

/** An add-in's folder, as its package.json describes it. */
export interface AddinPackage {
  readonly id: string;
  readonly folder: string;
  readonly json: Readonly<Record<string, unknown>>;
  /** Not yet checked. */
  readonly manifest: Readonly<Record<string, unknown>>;
}

/** Runs none of the package's code. Undefined if the folder has no package.json. */
export async function readPackage(folder: string): Promise<AddinPackage | undefined> {
  const file = join(folder, "package.json");
  const json = await readJsonObject(file);
  if (json === undefined) {
    return undefined;
  }
  if (typeof json.name !== "string" || json.name.trim() === "") {
    throw new CelworkError("invalid-data", 'the package needs a "name", which is its id', { file });
  }
  if (!isObject(json.celwork)) {
    const reason = 'an add-in needs a manifest: an object called "celwork", with "name" and "apiVersion"';
    throw new CelworkError("invalid-data", reason, { file });
  }
  return { id: json.name, folder, json, manifest: json.celwork };
}

/** The package of a registration, with the user's `load` in its manifest. */
export async function readRegistered({ id, folder, load }: Registration): Promise<AddinPackage> {
  const found = await readPackage(folder);
  const mend = `add it again from where it is now, or run "celwork addin remove ${id}"`;
  if (found === undefined) {
    throw new CelworkError("file-not-found", `there is no such file; ${mend}`);
  }
  if (found.id !== id) {
    throw new CelworkError("invalid-data", `the package here is now ${quote(found.id)}; ${mend}`);
  }
  return load === undefined ? found : { ...found, manifest: { ...found.manifest, load } };
}

/** A fault of a package, as one that names the add-in. */
export function leftOut({ id, folder }: Pick<Registration, "id" | "folder">, error: unknown): CelworkError {
  const file = join(folder, "package.json");
  return reworded(error, file, (reason) => `${reason} (the add-in ${quote(id)} is left out)`);
}
