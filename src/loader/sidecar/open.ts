import { CelworkError, rethrowInFile } from "../../base/errors.js";
import { quote } from "../../base/suggest.js";
import { GRID_OPTIONS } from "../../model/sheet-grid.js";
import { baseName, OWN_ENDING } from "../file-names.js";
import type { LoadSession } from "../load-session.js";
import { checkReach } from "../reach.js";
import type { SourceFile } from "../source-file.js";
import { sourceNameOf } from "./recognise.js";
import { Sidecar } from "./sidecar.js";

/** Opening a sidecar opens the file that it belongs to. `open` reads that one. */
export async function openThroughSidecar(
  location: string,
  bytes: Uint8Array,
  session: LoadSession,
  open: (location: string) => Promise<SourceFile>,
): Promise<SourceFile> {
  const name = sourceNameOf(baseName(location));
  if (/^\.*$/.test(name) || OWN_ENDING.test(name)) {
    const reason = "a sidecar has the whole name of a file that is imported, as in hero.aseprite.cel.json";
    throw new CelworkError("invalid-data", `${reason}; Celwork's own files take none`);
  }
  const sidecar = await Sidecar.read(location, bytes);
  const source = session.platform.resolve(location, name);
  if (!session.isSupplied(source)) await checkReach(location, source, session);
  const file = await open(source).catch((error) => {
    if (error instanceof CelworkError && error.code === "file-not-found") {
      const reason = `this is the sidecar of ${quote(name)}, which is not beside it`;
      throw new CelworkError(error.code, `${reason}; its name must be that file's whole name, and .cel.json`);
    }
    return rethrowInFile(error, source);
  });
  return session.options.sidecar === false ? file : attachSidecar(file, sidecar);
}

/** The caller's options win over the sidecar's. */
export function attachSidecar(file: SourceFile, sidecar: Sidecar): SourceFile {
  const given = Object.fromEntries(Object.entries(file.options).filter(([, value]) => value !== undefined));
  const stored = sidecar.spec.import ?? {};
  const isRecut = "cell" in given || "grid" in given;
  file.options = { ...stored, ...(isRecut && { cell: undefined, grid: undefined }), ...given };
  sidecar.isOverridden = ([...GRID_OPTIONS, "skeleton"] as const).some(
    (option) => String(file.options[option]) !== String(stored[option]),
  );
  file.sidecar = sidecar;
  return file;
}
