import { CelworkError, throwFaults } from "../base/errors.js";
import type { Graph } from "./graph.js";
import type { Head, Host } from "./host.js";

/** Gives a player a layer for each of a graph's. If one is refused, the player is left as it was. */
export function addLayers(host: Host, graph: Graph): Head[] {
  const layers: Head[] = [];
  for (const { spec, root } of graph.layers.slice(1)) {
    try {
      layers.push(host.addLayer({ mask: spec.mask, mode: spec.mode, reference: spec.reference }));
    } catch (error) {
      for (const layer of layers) {
        layer.dispose();
      }
      throwFaults(error instanceof CelworkError ? [{ ...error.faults[0], place: root.scope.place }] : []);
      throw error;
    }
  }
  return layers;
}

/** Whether the same layers of a player can serve two graphs. */
export function haveSameLayers(first: Graph, second: Graph): boolean {
  const [one, other] = [first, second].map(({ layers }) =>
    JSON.stringify(layers.map(({ name, spec }) => [name, spec.mask, spec.mode, spec.reference])),
  );
  return one === other;
}
