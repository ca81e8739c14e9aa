import type { Blend } from "../../base/color.js";
import { CelworkError, grouped } from "../../base/errors.js";
import { quote } from "../../base/suggest.js";
import { areaOf, decodeLayer, type Layer } from "./document.js";
import { alphaOf, applyMask, type Mask, masksOf, type Placed } from "./masks.js";

const BLENDS = new Map<string | undefined, Blend>([
  ["normal", "normal"],
  ["pass through", "normal"],
  ["linear dodge", "add"],
  ["multiply", "multiply"],
  ["screen", "screen"],
]);
/** Pixels of layers, times the masks that each is under. */
const MOST_MASKED = 2 ** 29;

/** What a group, or the layer that it is clipped to, passes on to a layer. */
interface Setting {
  /** The name of the group that it is in. */
  readonly group: string;
  readonly isHidden: boolean;
  readonly opacity: number;
  readonly blend: Blend;
  readonly masks: readonly Mask[];
  /** How many pictures those look at. */
  readonly cost: number;
}

/** A layer that has pixels, with its masks applied to them. */
export interface Part extends Omit<Setting, "masks" | "cost"> {
  readonly name: string;
  readonly picture: Placed;
}

export const ON_TOP: Setting = {
  group: "",
  isHidden: false,
  opacity: 1,
  blend: "normal",
  masks: [],
  cost: 0,
};

/** Flattens the tree of layers into a list. */
export class PartReader {
  private masked = 0;

  constructor(private readonly warn: (warning: string) => void) {}

  /** Bottom first. */
  read(layers: readonly Layer[], outer: Setting): Part[] {
    let clipped = outer;
    return layers.flatMap((layer) => {
      const parts = this.readLayer(layer, layer.clipping ? clipped : outer);
      if (!layer.clipping) {
        const shapes = parts.filter(
          ({ isHidden }) => !layer.children || layer.hidden || outer.isHidden || !isHidden,
        );
        const alphas = shapes.map(({ picture }) => alphaOf(picture));
        // The outer masks are in those pictures already.
        const masks = [
          (x: number, y: number) => 1 - alphas.reduce((clear, alpha) => clear * (1 - alpha(x, y)), 1),
        ];
        clipped = { ...within(outer, layer), masks, cost: alphas.length + 1 };
      }
      return parts;
    });
  }

  private readLayer(layer: Layer, outer: Setting): Part[] {
    const name = layer.name?.trim() || "layer";
    const own = masksOf(layer);
    const setting = {
      ...within(outer, layer),
      masks: [...outer.masks, ...own],
      cost: outer.cost + own.length,
    };
    const image = layer.children || layer.adjustment ? undefined : decodeLayer(layer);
    const parts = layer.children ? this.read(layer.children, { ...setting, group: name }) : [];
    for (const loss of lossesOf(layer, image !== undefined, parts)) {
      this.warn(`the ${layer.children ? "group" : "layer"} ${quote(name)} ${loss}`);
    }
    if (image === undefined) {
      return parts;
    }
    const picture = { ...areaOf(layer), ...image };
    this.masked += setting.cost * image.width * image.height;
    if (this.masked > MOST_MASKED) {
      throw new CelworkError(
        "limit-exceeded",
        `masks cover more than ${grouped(MOST_MASKED)} pixels; apply some`,
      );
    }
    for (const mask of setting.masks) applyMask(picture, mask);
    return [{ ...setting, opacity: setting.opacity * (layer.fillOpacity ?? 1), name, picture }];
  }
}

function within(outer: Setting, { hidden = false, opacity = 1, blendMode }: Layer): Setting {
  const blend = BLENDS.get(blendMode) ?? "normal";
  return {
    ...outer,
    isHidden: outer.isHidden || hidden,
    opacity: outer.opacity * opacity,
    blend: blend === "normal" ? outer.blend : blend,
  };
}

/** What will not look as it does in Photoshop. `parts` are those of a group. */
function lossesOf(layer: Layer, hasPixels: boolean, parts: readonly Part[]): string[] {
  const { blendMode = "normal", opacity = 1, effects, mask, vectorMask, vectorFill, blendingRanges } = layer;
  if (layer.adjustment) {
    return layer.hidden ? [] : ["is an adjustment layer, which is left out; merge it into the layers below"];
  }
  const hasEffects =
    !effects?.disabled &&
    Object.values(effects ?? {})
      .flat()
      .some((effect) => effect?.enabled);
  const ranges = [
    blendingRanges?.compositeGrayBlendSource,
    blendingRanges?.compositeGraphBlendDestinationRange,
  ];
  const shown = parts.filter(({ isHidden }) => !isHidden);
  const isMixedAsOne =
    (shown.length > 1 && (opacity < 1 || BLENDS.get(blendMode) !== "normal")) ||
    (blendMode === "normal" && shown.some(({ blend }) => blend !== "normal"));
  const losses = [
    !BLENDS.has(blendMode) && `has the blend mode ${quote(blendMode)}, and is drawn as "normal"`,
    hasEffects && "has effects, which are left out; use Rasterize Layer Style",
    !hasPixels &&
      (vectorFill || layer.text || layer.placedLayer) &&
      "has no pixels, and is left out; rasterize it",
    vectorMask?.paths.length &&
      !vectorMask.disable &&
      !vectorFill &&
      !mask?.fromVectorData &&
      "has a vector mask, which is left out; rasterize it",
    mask?.userMaskFeather && "has a feathered mask, which is applied without the feather",
    ranges.some((range) => range && `${range}` !== "0,0,255,255" && range.some(Boolean)) &&
      'has "Blend If" ranges, which are left out',
    isMixedAsOne && "is blended as one picture in Photoshop, but here layer by layer; merge it if that shows",
  ];
  return losses.filter((loss) => typeof loss === "string");
}
