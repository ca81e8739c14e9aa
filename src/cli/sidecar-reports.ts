import type { Fault } from "../base/errors.js";
import { FOLLOWERS } from "../importers/sidecar/applied.js";

/** The path of the sidecar that an animation or a model was loaded with. */
export function sidecarPathOf(loaded: object): string | undefined {
  return FOLLOWERS.get(loaded)?.sidecar.location;
}

/** A fault of a stored graph lies in the sidecar, if that is where the graph came from. */
export function placeGraphFault(loaded: object, file: string, fault: Fault): Fault {
  return FOLLOWERS.get(loaded)?.sidecar.place(fault) ?? { ...fault, file };
}

/** A warning if the sidecar's frame numbers or names depend on art that it does not remember. */
export async function warnIfStale(loaded: object): Promise<string[]> {
  const follower = FOLLOWERS.get(loaded);
  if (follower === undefined || follower.sidecar.isOverridden) {
    return [];
  }
  const { sidecar, clips, edits } = follower;
  const { rewrite } = await import("../importers/sidecar/rewrite.js");
  const hasNumbers = clips.some(({ frames, taken }) => frames.length > 0 || taken !== undefined);
  if (edits.size === 0 && (!hasNumbers || rewrite(follower) === sidecar.text)) {
    return [];
  }
  const state =
    sidecar.spec.seen === undefined
      ? "does not remember the art's frames yet, so its numbers cannot follow them"
      : "and the art have changed since they were last brought together";
  return [`its sidecar ${state}; run "celwork sidecar" on it`];
}
