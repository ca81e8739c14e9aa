import type { Bitmap } from "../../image/bitmap.js";
import type { ResolvedAnimation } from "../../model/resolve-animation.js";
import { artOf } from "./art.js";
import type { FramedArt } from "./follow.js";

/** Art as it was imported, to which any sidecar can be applied. */
export interface Original {
  readonly resolved: ResolvedAnimation;
  readonly art: FramedArt;
  readonly format: string;
  /** What was odd about its file. */
  readonly warnings: readonly string[];
  /** The pixels of the images that sidecars add, by `src`. */
  readonly images: Map<string, Bitmap>;
}

export type Loaded = Pick<Original, "resolved" | "format" | "warnings">;

export function originalOf({ resolved, format, warnings }: Loaded): Original {
  const ofFile = warnings.slice(0, warnings.length - resolved.warnings.length);
  return { resolved, art: artOf(resolved), format, warnings: ofFile, images: new Map() };
}
