// Writes a clip's `layers`.
import { mainLayerOf } from "../../importers/sidecar/art.js";
import type { MadeClip } from "../../importers/sidecar/clips.js";
import type { MadeLayer } from "../../importers/sidecar/layers.js";
import { LAYER_ENTRIES } from "../../model/schema/animation.js";
import type { ClipSpec, LayerSpec } from "../../model/spec.js";
import { matchUp, overlapOf } from "./match.js";
import {
  areSameFrames,
  differingFields,
  type Entry,
  fieldOf,
  newEntry,
  pictureKeyOf,
  settingOf,
} from "./values.js";
import { clearFrames, listFrames, lostItemsIn, setFrames } from "./write-frames.js";

const FIELDS = Object.keys(LAYER_ENTRIES).filter((field) => field !== "frames");

/** A layer of the edited clip, with its entry. That is empty, or has only `art`, until the layer needs one. */
export interface LayerPlan {
  readonly wanted: LayerSpec;
  readonly art: number | undefined;
  readonly entry: Entry;
  /** Whether it has the frames of the art's layer, in their order, so that changes can go under frame numbers. */
  readonly isNumbered: boolean;
}

/** The layers of one clip. Each step reads what the sidecar gives by then. */
export class LayerWriter {
  readonly plans: readonly LayerPlan[];
  /** Entries for the art's layers that were removed, and those that no longer fit. */
  private readonly others: Entry[];

  /** Takes out of the entries what was changed since. */
  constructor(made: MadeClip, wanted: ClipSpec, entries: readonly Entry[]) {
    const { layers } = made.base;
    const scoreOf = (layer: LayerSpec, { layer: known, art, isRemoved }: MadeLayer): number => {
      const likeness =
        overlapOf(layer, known) + Number(layer.name !== undefined && layer.name === known.name);
      const isAlike = differingFields(layer, known).length === 0;
      return (
        likeness &&
        likeness + Number(isAlike) + 0.1 * (Number(art !== undefined) - 2 * Number(isRemoved === true))
      );
    };
    const matches = matchUp(wanted.layers, made.layers, scoreOf);
    const entryOf = ({ art, entry }: Partial<MadeLayer> = {}): Entry =>
      entries[entry ?? -1] ?? newEntry(art === undefined ? {} : { art: layers[art].name ?? art });
    const count = layers[mainLayerOf(layers)]?.frames.length;
    this.plans = wanted.layers.map((layer, index) => {
      const [known, entry] = [matches[index], entryOf(matches[index])];
      const pictures = layers[known?.art ?? -1]?.frames.map(pictureKeyOf);
      const isInOrder =
        pictures?.length === count && String(pictures) === String(layer.frames.map(pictureKeyOf));
      const isChanged = known !== undefined && !areSameFrames(known.layer.frames, layer.frames);
      const isListed = Array.isArray(entry.frames);
      if (isChanged && isInOrder && isListed && lostItemsIn(entry.frames).length === 0) delete entry.frames;
      else if (isChanged && isInOrder && !isListed) clearFrames(entry, known.layer.frames, layer.frames);
      for (const field of differingFields(known?.layer ?? {}, layer, FIELDS)) delete entry[field];
      delete entry.removed;
      return { wanted: layer, art: known?.art, entry, isNumbered: isInOrder && !Array.isArray(entry.frames) };
    });
    const removed = made.layers.filter((known) => known.art !== undefined && !matches.includes(known));
    const used = new Set(made.layers.map(({ entry }) => entry));
    this.others = [
      ...removed.map((known) =>
        known.isRemoved ? entryOf(known) : newEntry({ art: entryOf(known).art, removed: true }),
      ),
      ...entries.filter((_, index) => !used.has(index)),
    ];
  }

  /** Writes what still differs. */
  set(made: MadeClip, entries: readonly Entry[], whole: ClipSpec | undefined): void {
    for (const { wanted, art, entry, isNumbered } of this.plans) {
      const isIt = (known: MadeLayer): boolean =>
        art === undefined ? entries[known.entry ?? -1] === entry : known.art === art;
      const shown = made.layers.find(isIt)?.layer ?? { frames: [] };
      for (const field of differingFields(shown, wanted, FIELDS)) {
        const value = fieldOf(wanted, field);
        if (art !== undefined || value !== undefined) entry[field] = settingOf(field, value);
      }
      if (areSameFrames(shown.frames, wanted.frames)) continue;
      if (isNumbered) setFrames(() => entry, shown.frames, wanted.frames, false);
      else
        entry.frames = [
          ...listFrames(wanted.frames, made.base.layers[art ?? -1], whole),
          ...lostItemsIn(entry.frames),
        ];
    }
  }

  /** The value for `layers`. The art's layers are listed only if they are changed, or to give the order. */
  list(): Entry[] | undefined {
    const plans = this.plans.filter(({ art, entry }) => art !== undefined || entry.frames !== undefined);
    const isInOrder = plans.every(
      ({ art }, at) => art !== undefined && (at === 0 || art > (plans[at - 1].art as number)),
    );
    const entries = plans
      .map(({ entry }) => entry)
      .filter((entry) => !isInOrder || Object.keys(entry).length > 1);
    return entries.length + this.others.length > 0 ? [...entries, ...this.others] : undefined;
  }
}
