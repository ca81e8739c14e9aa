import { refuse } from "../../base/arguments.js";
import { AnimationData } from "../../model/animation-data.js";
import type { LinkedSource } from "./linked-source.js";

/**
 * Links data, just as `load` gave it with no import options, to its art, so that edits can be kept in the art's sidecar.
 * Undefined for Celwork's own files, unless `isBaked` says that the data is a bake, which a sidecar adds to as to any art.
 *
 * @example
 * const source = await linkSource(hero);
 * hero.clips.get("attack").set("next", "idle");
 * const text = source?.record(hero.checkpoint()).source.text;
 */
export async function linkSource(
  data: AnimationData,
  options: { readonly isBaked?: boolean } = {},
): Promise<LinkedSource | undefined> {
  if (!(data instanceof AnimationData)) {
    refuse("what is linked", "an AnimationData, such as `await load(…)` gives", data);
  }
  if (!options.isBaked && (data.format === "celwork" || data.format === "celz")) {
    return undefined;
  }
  // Later edits must not reach the art, though the code is still on its way.
  const { resolved, format, warnings } = data;
  return (await import("./source.js")).sourceOf(data, { resolved, format, warnings });
}
