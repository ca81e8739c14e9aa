import { LIMITS } from "../base/limits.js";
import { listSome, quote, suggest } from "../base/suggest.js";
import type { Scope } from "./scope.js";
import type { LayerSpec } from "./spec.js";

/** Checks that the `parent` of each layer is another layer or one of `bones`, and that none leads back to itself. */
export function checkParents(
  layers: readonly LayerSpec[],
  bones: ReadonlyMap<string, unknown> | undefined,
  scope: Scope,
): void {
  if (layers.every(({ parent }) => parent === undefined)) {
    return;
  }
  const byName = new Map(layers.map((layer) => [layer.name ?? "", layer]));
  byName.delete("");
  // A layer may be named after the bone that carries it.
  const parentOf = ({ name, parent = "" }: LayerSpec): LayerSpec | undefined =>
    parent === name && bones?.has(parent) ? undefined : byName.get(parent);

  layers.forEach((layer, index) => {
    const { parent } = layer;
    if (parent === undefined || scope.isFull) {
      return;
    }
    const chain = [layer];
    let above = parentOf(layer);
    for (; above !== undefined && above !== layer && chain.length <= LIMITS.depth; above = parentOf(above)) {
      chain.push(above);
    }
    const place = scope.at(index, "parent");
    if (above === layer) {
      const names = chain.map(({ name = "" }) => name);
      place.fault(`makes a cycle of layers: ${listSome(names, 5, quote)}`);
    } else if (above !== undefined && !chain.includes(above)) {
      place.fault(`the layer has more than the limit of ${LIMITS.depth} above it`, "limit-exceeded");
    } else if (chain.length === 1 && !bones?.has(parent)) {
      const known = [...byName.keys(), ...(bones?.keys() ?? [])].filter((name) => name !== layer.name);
      const kinds = bones ? "layer in this clip, and no bone," : "layer in this clip";
      place.fault(`there is no ${kinds} called ${quote(parent)}; ${suggest(parent, known)}`);
    }
  });
}
