import { CelworkError, rethrowInFile } from "../../base/errors.js";
import { baseName, OWN_ENDING } from "../file-names.js";
import type { LoadSession } from "../load-session.js";
import { checkReach } from "../reach.js";
import type { Sidecar } from "./sidecar.js";

/** Where the sidecar of a file, a folder or a pattern would be. Celwork's own files have none. */
export function sidecarLocationOf(
  source: string,
  { platform }: Pick<LoadSession, "platform">,
): string | undefined {
  const path = source.replace(/[/\\]+$/, "");
  const name = baseName(path);
  return /^(\.*|\(\w+\))$/.test(name) || OWN_ENDING.test(name) || /^(data|blob):/i.test(path)
    ? undefined
    : platform.resolve(path, `${name}.cel.json`);
}

/** Reads the sidecar beside a file. Unless the option `sidecar` is true, it looks only where a miss costs no request. */
export async function findSidecar(source: string, session: LoadSession): Promise<Sidecar | undefined> {
  const isNeeded = session.options.sidecar === true;
  const location = sidecarLocationOf(source, session);
  if (location === undefined || !(isNeeded || session.canProbe(location))) {
    return undefined;
  }
  try {
    if (!session.isSupplied(location)) await checkReach(source, location, session);
    const { bytes } = await session.readSupplied(location, source);
    if ((await import("./recognise.js")).kindOf(bytes) === "other") {
      if (!isNeeded) return undefined;
      throw new CelworkError("unsupported-format", 'this is not a sidecar, which starts with "sidecar": 1');
    }
    return await (await import("./sidecar.js")).Sidecar.read(location, bytes);
  } catch (error) {
    const isAbsent = error instanceof CelworkError && error.code === "file-not-found";
    return isAbsent && !isNeeded ? undefined : rethrowInFile(error, location);
  }
}
