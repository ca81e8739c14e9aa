import { describeValue, flag, knownOptions, unknownName, whole } from "../base/arguments.js";
import { colorArgument, RGB_MASK } from "../base/color.js";
import { CelworkError } from "../base/errors.js";
import { suggest } from "../base/suggest.js";
import { features } from "../compile/features.js";
import type { Recoloring } from "../draw/recoloring.js";
import type { PlayableData } from "../model/playable-data.js";
import type { ResolvedLayer } from "../model/timed-layer.js";
import { isPartOfParent, type LayerChoice, NO_CHOICE } from "../pose/sample-layer.js";
import { Coloring, type Palette } from "./coloring.js";
import type { Flash } from "./flash.js";

/** What one player shows differently in a layer. A field that is left out stays as it was; `null` clears it. */
export interface LayerOverride {
  /** An index into the layer's frames. */
  readonly frame?: number | null;
  /** Any cell of the grid, whether or not the layer steps through it. */
  readonly cell?: number | null;
  /** False hides the layer, and true shows one that is hidden in the data. */
  readonly visible?: boolean | null;
  /** A hex colour that multiplies the picture. */
  readonly tint?: string | null;
  /** For a slot: the attachment that it shows, whatever its keys say. With `from`, also a sprite or an image. */
  readonly attachment?: string | null;
  /** Other data to take `attachment` from. */
  readonly from?: PlayableData;
}

type LayerKey = string | number;

export const NO_NAMES = "the layers have no names, so give an index counted from 0";

/** The layers of a clip, or the slots of a skeleton, which no index means. */
interface Named {
  readonly layers: readonly { readonly name?: string | undefined; readonly parent?: string | undefined }[];
  readonly areSlots?: boolean;
}

/**
 * One player's colours, and its overrides, which follow a layer's name or index from clip to clip.
 * @internal
 */
export class Overrides {
  /** Oldest first. Where a name and an index mean the same layer, the later one wins. */
  private entries: (readonly [LayerKey, Partial<LayerChoice>])[] = [];
  readonly coloring = new Coloring();
  /** The latest one, which may be over. */
  flash: Flash | undefined = undefined;
  /** The choices for each clip, made when they are needed. */
  private byClip: WeakMap<Named, readonly LayerChoice[]> | undefined = undefined;
  /** Without entries, one choice serves every layer of every clip. */
  private uniform: readonly LayerChoice[] | undefined = undefined;

  set(animation: PlayableData, key: LayerKey, override: LayerOverride | null, isSlot: boolean): void {
    const others = this.entries.filter(([other]) => other !== key);
    if (override === null) {
      this.entries = others;
    } else {
      const earlier = this.entries.find(([other]) => other === key)?.[1];
      const merged = Object.entries({
        ...earlier,
        ...readOverride(override, layersCalled(animation, key, isSlot)),
      });
      this.entries = [...others, [key, Object.fromEntries(merged.filter(([, value]) => value !== null))]];
    }
    this.forgetChoices();
  }

  /** Whether all layers and slots have the same choice. */
  get isUniform(): boolean {
    return this.entries.length === 0;
  }

  setTint(tint: string): void {
    this.coloring.setTint(tint);
    this.forgetChoices();
  }

  setPalette(palette: Palette | null | undefined): void {
    this.coloring.setPalette(palette);
    this.forgetChoices();
  }

  startFlash(flash: Flash, now: number): void {
    this.flash = flash;
    flash.join(now);
  }

  /** Brings the choices up to date with the flash, at a time of the update's. Returns whether it shows. */
  showFlash(now: number): boolean {
    if (this.flash === undefined) {
      return false;
    }
    const color = this.flash.colorAt(now);
    if (color !== this.coloring.flash) {
      this.coloring.flash = color;
      this.forgetChoices();
    }
    return color !== 0;
  }

  /** A choice for each layer of the clip, and maybe more. */
  choicesFor(clip: Named): readonly LayerChoice[] {
    const { uniform } = this;
    if (uniform !== undefined && uniform.length >= clip.layers.length) {
      return uniform;
    }
    return this.byClip?.get(clip) ?? this.choose(clip);
  }

  private choose(clip: Named): readonly LayerChoice[] {
    const { entries, coloring } = this;
    const plain = coloring.apply(NO_CHOICE);
    if (entries.length === 0) {
      this.uniform = repeated(plain, clip.layers.length);
      return this.uniform;
    }
    const { layers, areSlots } = clip;
    const choices = layers.map((layer, index) => {
      const main = isPartOfParent(layer) ? layers.findIndex(({ name }) => name === layer.parent) : index;
      const matching = entries.filter(([key]) =>
        [index, main].some((at) => (key === at && !areSlots) || key === layers[at]?.name),
      );
      return matching.length === 0
        ? plain
        : coloring.apply(Object.assign({ ...NO_CHOICE }, ...matching.map(([, part]) => part)));
    });
    this.byClip ??= new WeakMap();
    this.byClip.set(clip, choices);
    return choices;
  }

  private forgetChoices(): void {
    this.byClip = undefined;
    this.uniform = undefined;
  }
}

/** The latest list of each recolouring. A crowd in one palette shares it, so it stays in the processor's cache. */
const sharedLists = new WeakMap<Recoloring, readonly LayerChoice[]>();

/** At least `count` times a choice that has nothing but colours. */
function repeated(choice: LayerChoice, count: number): readonly LayerChoice[] {
  const { recoloring, tint } = choice;
  const known = recoloring && sharedLists.get(recoloring);
  if (known !== undefined && known.length >= count && known[0]?.tint === tint) {
    return known;
  }
  const list = Array.from({ length: count }, () => choice);
  if (recoloring !== undefined) {
    sharedLists.set(recoloring, list);
  }
  return list;
}

/** The layers, in any clip, that a name or an index means. Throws if there is none, and no slot. */
function layersCalled(data: PlayableData, key: LayerKey, isSlot: boolean): ResolvedLayer[] {
  const found = data.resolved.clips.flatMap(({ layers }) =>
    layers.filter(({ spec }, index) => key === index || key === spec.name),
  );
  const slots = data.resolved.spec.skeleton?.slots?.map(({ name }) => name);
  if (found.length === 0 && !isSlot && slots !== undefined) {
    throw unknownName("slot or layer", key, slots);
  }
  if ((found.length === 0 && !isSlot) || key === undefined) {
    throw new CelworkError(
      "unknown-name",
      `no clip has a layer ${describeValue(key)}; ${mendFor(data, key)}`,
    );
  }
  return found;
}

/** Data from a file may have advice of its own for when its layers were merged. Compiled art has none. */
export const hints: { flattened?: (format: string, key: LayerKey) => string | undefined } = {};

function mendFor({ resolved: { clips }, format }: PlayableData, key: LayerKey): string {
  const names = new Set(clips.flatMap(({ layers }) => layers.flatMap(({ spec }) => spec.name ?? [])));
  const isFlat = names.size === 0 && clips.every(({ layers }) => layers.length === 1);
  const hint = isFlat ? hints.flattened?.(format, key) : undefined;
  if (hint !== undefined || typeof key !== "string") {
    return hint ?? "give a name, or an index counted from 0";
  }
  return names.size > 0 ? suggest(key, names) : NO_NAMES;
}

function readOverride(override: LayerOverride, layers: readonly ResolvedLayer[]): object {
  knownOptions(override, layers.length > 0 ? ["frame", "cell", "visible", "tint"] : ["visible", "tint"]);
  const most = (count: (layer: ResolvedLayer) => number): number =>
    layers.reduce((highest, layer) => Math.max(highest, count(layer)), 0);
  const read = <Value>(
    field: string,
    value: Value | null | undefined,
    check: (value: Value) => unknown,
  ): object => (value === undefined ? {} : { [field]: value === null ? null : check(value) });
  return {
    ...read("frame", override.frame, (frame) =>
      whole(frame, "frame", 0, most(({ sprites }) => sprites.length) - 1),
    ),
    ...read("cell", override.cell, (cell) => whole(cell, "cell", 0, most(cellCountOf) - 1)),
    ...read("visible", override.visible, (visible) => flag(visible, "visible")),
    ...read("tint", override.tint, (tint) => colorArgument(tint, "tint") & RGB_MASK),
  };
}

function cellCountOf({ cells, sprites }: ResolvedLayer): number {
  return sprites.reduce(
    (most, { region }) => Math.max(most, cells ? new features.CellGrid(cells.spec, region).count : 1),
    1,
  );
}
