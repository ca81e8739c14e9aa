import { clamp } from "../base/geometry.js";
import type { LayerSettings } from "../playback/layer-options.js";
import {
  CELL,
  FRAME,
  LayerTable,
  OPACITY,
  PATH_ANGLE,
  ROTATION,
  SCALE_X,
  SCALE_Y,
} from "../tables/layer-table.js";
import type { Cursor } from "../time/cursor.js";
import {
  chosenCell,
  chosenFrame,
  isPartOfParent,
  isSwitchedOn,
  type LayerChoice,
  NO_CHOICE,
  sampleLayer,
} from "./sample-layer.js";

/** The values of a layer that has no transform and no fade. */
const REST = /* @__PURE__ */ Array.from(
  { length: OPACITY + 1 },
  (_, place) => +[SCALE_X, SCALE_Y, OPACITY].includes(place),
);

/** What the clips that have a layer of one name come to: a layer with nothing left to animate, and its own choice. */
class BlendedLayer {
  readonly table = new LayerTable();
  readonly choice = { ...NO_CHOICE };
  key: string | number = 0;
  weight = 0;
  /** Of the heaviest clip, which gives the picture: its rank, and the layer's place in it. */
  leadRank = 0;
  index = 0;
  /** The layers of the clip that gives the picture. */
  source: readonly LayerTable[] | undefined = undefined;
}

/**
 * Blends the poses of several clips. Layers of one name blend their transforms and opacity, and show the frame of the
 * heaviest clip. Unnamed layers are paired in their order. A layer that only some clips show fades with their weight.
 */
export class PoseBlender {
  /** The result, bottom first. */
  readonly layers: LayerTable[] = [];
  readonly choices: LayerChoice[] = [];
  readonly order: BlendedLayer[] = [];
  private readonly pool: BlendedLayer[] = [];
  /** By name, or by the place among a clip's unnamed layers. */
  private readonly byKey = new Map<string | number, BlendedLayer>();
  private highestRank = 0;

  begin(): void {
    this.order.length = 0;
    this.byKey.clear();
    this.highestRank = 0;
  }

  /** Adds a clip's layers at `cursor.time`. The weights of all add up to 1. `rank` is what `Entries.rankOf` gives. */
  add(
    layers: readonly LayerTable[],
    choices: readonly LayerChoice[] | undefined,
    cursor: Cursor,
    weight: number,
    rank: number,
  ): void {
    const leads = rank >= this.highestRank;
    this.highestRank = Math.max(this.highestRank, rank);
    let unnamed = 0;
    let below = -1;
    for (let index = 0; index < layers.length; index++) {
      const layer = layers[index];
      const choice = choices?.[index] ?? NO_CHOICE;
      const key = layer.name ?? unnamed++;
      if (isSwitchedOn(layer, choice) && sampleLayer(layer, cursor)) {
        const blended = this.layerFor(key);
        accumulate(blended, layer, weight);
        if (rank >= blended.leadRank) {
          const { table, choice: own } = blended;
          blended.leadRank = rank;
          blended.index = index;
          blended.source = layers;
          table.name = layer.name;
          table.parent = layer.parent;
          table.frames = layer.frames;
          own.frame = chosenFrame(layer, layer.values[FRAME], choice) | 0;
          own.cell = chosenCell(layer, own.frame, layer.values[CELL], choice) | 0;
          own.tint = choice.tint;
          own.recoloring = choice.recoloring;
        }
        below = this.arrange(blended, below, leads);
      }
    }
  }

  /**
   * Applies the pose of a player's layer, to the sprite layers that it shows and its mask lets through. An additive one
   * adds how it differs from `start`, or else from no transform, and leaves the pictures alone.
   */
  cover(
    upper: PoseBlender,
    { isAdditive, mask }: LayerSettings<string>,
    weight: number,
    start?: PoseBlender,
  ): void {
    let below = this.order.length - 1;
    for (const over of upper.order) {
      const share = weight * over.weight * (mask === undefined ? 1 : upper.maskOf(over, mask));
      if (share === 0 || (isAdditive && !this.byKey.has(over.key))) {
        continue;
      }
      const isNew = !this.byKey.has(over.key);
      const blended = this.layerFor(over.key);
      const { values } = blended.table;
      if (isAdditive) {
        const from = start?.byKey.get(over.key)?.table.values ?? REST;
        for (let place = 0; place <= OPACITY; place++) {
          values[place] += (over.table.values[place] - from[place]) * share;
        }
        continue;
      }
      blended.weight *= 1 - share;
      accumulate(blended, over.table, share);
      if (2 * share >= blended.weight) {
        const { name, parent, frames } = over.table;
        Object.assign(blended.table, { name, parent, frames });
        Object.assign(blended.choice, over.choice);
        blended.source = over.source;
        blended.index = isNew ? over.index : blended.index;
      }
      below = isNew ? this.arrange(blended, below, false) : this.order.indexOf(blended);
    }
  }

  /** Fills `layers` and `choices`. */
  finish(): void {
    const { order, layers, choices } = this;
    layers.length = 0;
    choices.length = 0;
    for (const { table, choice, weight, source } of order) {
      // A child takes its parent's opacity, which holds that one's weight already.
      const parent =
        table.parent === undefined || table.parent === table.name ? undefined : this.byKey.get(table.parent);
      const share = parent?.weight ? Math.min(weight / parent.weight, 1) : weight;
      // A part fits only the picture that it was cut from.
      table.values[OPACITY] *= parent && isPartOfParent(table) ? Number(source === parent.source) : share;
      layers.push(table);
      choices.push(choice);
    }
  }

  /**
   * A new layer goes just above the one below it in its clip, and the heaviest clip's layers keep their order.
   * Returns the place of the clip's topmost so far.
   */
  private arrange(blended: BlendedLayer, below: number, leads: boolean): number {
    const { order } = this;
    const place = order[below + 1] === blended ? below + 1 : order.indexOf(blended);
    if (place >= 0 && (place > below || !leads)) {
      return Math.max(place, below);
    }
    if (place >= 0) {
      order.splice(place, 1);
    }
    const above = place >= 0 ? below : below + 1;
    order.splice(above, 0, blended);
    return above;
  }

  /** A layer that the mask does not name goes by its parent. */
  private maskOf({ table }: BlendedLayer, mask: ReadonlyMap<string, number>): number {
    let { name, parent } = table;
    for (let depth = 0; depth < this.order.length && parent !== undefined && !mask.has(name ?? ""); depth++) {
      name = parent;
      parent = this.byKey.get(name)?.table.parent;
    }
    return mask.get(name ?? "") ?? 0;
  }

  private layerFor(key: string | number): BlendedLayer {
    let blended = this.byKey.get(key);
    if (blended === undefined) {
      this.pool[this.byKey.size] ??= new BlendedLayer();
      blended = this.pool[this.byKey.size];
      blended.table.values.fill(0);
      blended.key = key;
      blended.weight = 0;
      blended.leadRank = 0;
      this.byKey.set(key, blended);
    }
    return blended;
  }
}

/** Blending each into the mean of those before gives every clip its share. Angles turn the shorter way. */
function accumulate(blended: BlendedLayer, { values, orients }: LayerTable, weight: number): void {
  const mean = blended.table.values;
  blended.weight += weight;
  const share = weight / blended.weight;
  for (let place = 0; place < ROTATION; place++) {
    mean[place] += (values[place] - mean[place]) * share;
  }
  const turn = values[ROTATION] + (orients ? values[PATH_ANGLE] : 0) - mean[ROTATION];
  mean[ROTATION] += (turn - 360 * Math.round(turn / 360)) * share;
  mean[OPACITY] += (clamp(values[OPACITY], 0, 1) - mean[OPACITY]) * share;
}
