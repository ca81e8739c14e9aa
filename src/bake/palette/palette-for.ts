import type { BakeHost } from "../host.js";
import type { LookOptions } from "../options.js";
import type { PosedModel } from "../plan/posed-model.js";
import type { Part, RasterScene } from "../raster/scene.js";
import { choosePalette } from "./choose-palette.js";
import { nearestColor, withAlpha } from "./oklab.js";
import { loadPalette } from "./read-palette.js";
import { surveyColors } from "./survey.js";

type Style = Pick<RasterScene, "look" | "shadow">;

/** Chooses the palette, if the colours are limited. The outline and the shadow then take colours that it allows. */
export async function paletteFor(
  model: PosedModel,
  parts: readonly Part[],
  { look, shadow }: Style,
  options: LookOptions & { readonly signal?: AbortSignal },
  host: BakeHost,
): Promise<Style & Pick<RasterScene, "palette">> {
  if (look.colors === 0 && options.palette === undefined) {
    return { look, shadow, palette: undefined };
  }
  const allowed =
    options.palette === undefined ? undefined : await loadPalette(options.palette, host, options.signal);
  const allow = (color: number): number =>
    allowed ? withAlpha(nearestColor(color, allowed), color >>> 24) : color;
  const own = { ...look, outlineColor: allow(look.outlineColor) };
  const count = (look.colors || Infinity) - (shadow ? 1 : 0);
  const palette = choosePalette(surveyColors(parts, model.restPositions), own, count, allowed);
  return { look: own, shadow: shadow && { ...shadow, color: allow(shadow.color) }, palette };
}
