import { finite, knownOptions, oneOf, refuse } from "../base/arguments.js";
import { clamp } from "../base/geometry.js";

/** How a layer changes the pose beneath it. */
export interface LayerOptions<Bone = string> {
  /** "override" (the default) replaces what its clip animates. "additive" adds how its clip differs from `reference`. */
  readonly mode?: "override" | "additive";
  /** For an additive layer: the "start" of its clip (the default), or the "rest" pose. */
  readonly reference?: "start" | "rest";
  /**
   * The bones or sprite layers that it affects, each with all below it: a list, or a weight from 0 to 1 for each name, where a
   * lower bone's own weight wins. Default: all.
   */
  readonly mask?: readonly Bone[] | Readonly<Record<string, number>>;
  /** 0..1. Default 1. */
  readonly weight?: number;
}

/** @internal */
export interface LayerSettings<Bone> {
  readonly isAdditive: boolean;
  readonly fromRest: boolean;
  /** The weight of each bone that was named. */
  readonly mask: ReadonlyMap<Bone | string, number> | undefined;
  readonly weight: number;
}

/** @internal */
export function readLayerOptions<Bone>(options: LayerOptions<Bone>): LayerSettings<Bone> {
  knownOptions(options, ["mode", "reference", "mask", "weight"]);
  const { mode = "override", reference = "start", mask, weight = 1 } = options;
  if (
    mask !== undefined &&
    (typeof mask !== "object" || mask === null || (Symbol.iterator in mask && !Array.isArray(mask)))
  ) {
    refuse("the mask", "a list of bones, or a weight for each", mask);
  }
  const listed: [Bone | string, number][] = Array.isArray(mask)
    ? mask.map((bone) => [bone, 1])
    : Object.entries(mask ?? {});
  return {
    isAdditive: oneOf(mode, ["override", "additive"], "the mode") === "additive",
    fromRest: oneOf(reference, ["start", "rest"], "the reference") === "rest",
    mask:
      mask && new Map(listed.map(([bone, share]) => [bone, clamp(finite(share, "a bone's weight"), 0, 1)])),
    weight,
  };
}
