import { readFileSync } from "node:fs";
import { refuse } from "../base/arguments.js";
import { CelworkError } from "../base/errors.js";
import { FOLLOWERS } from "../importers/sidecar/applied.js";
import { isWebUrl } from "../loader/uri-kind.js";
import type { AnimationData } from "../model/animation-data.js";
import type { RigData } from "../rig/rig-data.js";
import { StagedFiles } from "./atomic-file.js";
import { attempt } from "./system-error.js";

/** What `updateSidecar` did. */
export interface SidecarUpdate {
  /** The sidecar's path. Undefined if the data was loaded without one. */
  readonly file: string | undefined;
  /** Whether it was written. */
  readonly isChanged: boolean;
  /** Each name or frame number that was rewritten, in words. */
  readonly changes: readonly string[];
}

/**
 * Makes the sidecar that some data was loaded with remember the art's frames, and rewrites its names and numbers to fit
 * them. The rest of its text stays. It writes nothing if all is up to date, or if the sidecar was saved since the load.
 *
 * @example await updateSidecar(await load("hero.aseprite"));
 */
export async function updateSidecar(loaded: AnimationData | RigData): Promise<SidecarUpdate> {
  if (typeof loaded !== "object" || loaded === null || !("clips" in loaded)) {
    refuse("what is updated", "what load or loadRig gave", loaded);
  }
  const follower = FOLLOWERS.get(loaded);
  const unchanged = { file: follower?.sidecar.location, isChanged: false, changes: [] };
  if (follower === undefined || follower.sidecar.isOverridden || isWebUrl(follower.sidecar.location)) {
    return unchanged;
  }
  const { location: path, bytes, text } = follower.sidecar;
  const updated = (await import("../importers/sidecar/rewrite.js")).rewrite(follower);
  const isAsLoaded = (): boolean => attempt(() => readFileSync(path).equals(bytes)) === true;
  if (updated === text || !isAsLoaded()) {
    return unchanged;
  }
  const staged = new StagedFiles();
  const superseded = new CelworkError("aborted", "the sidecar was saved meanwhile");
  try {
    await staged.transact(async () => {
      await staged.add(path, encodeLike(bytes, updated));
      // The new text is on the disk by now, and nothing is waited for between this look and the rename.
      if (!isAsLoaded()) throw superseded;
    });
  } catch (error) {
    if (error === superseded) return unchanged;
    throw error;
  }
  return { ...unchanged, isChanged: true, changes: follower.changes };
}

/** In the encoding of the original, and with its byte order mark. */
function encodeLike(original: Uint8Array, text: string): Uint8Array {
  const [first] = original;
  const bytes = Buffer.from((first >= 0xef ? "\ufeff" : "") + text, first >= 0xfe ? "utf16le" : "utf8");
  return first === 0xfe ? bytes.swap16() : bytes;
}
