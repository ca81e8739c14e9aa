import { Graph as Digraph, layout } from "@dagrejs/dagre";
import { ANY, type Level, nodeOf, type Point, sourcesOf, stateAt } from "./graph.js";

/** CSS pixels, at a zoom of 1. */
export const NODE = { width: 132, height: 44 };
export const GRID = 10;
const GAP = { across: 168, down: 86 };
/** Beyond this many states and links together, a layered layout takes too long and helps nobody. */
const MOST_LAYERED = 200;

/** The middle of each node, with that for any state first. */
export type Places = ReadonlyMap<string, Point>;

/** Nodes that have no place get one: by a layout if none has, and otherwise under the rest. */
export function placesOf(level: Level): Places {
  const given = new Map([
    [ANY, level.anyPlace],
    ...Object.entries(level.states ?? {}).map(([name, { place }]) => [name, place] as const),
  ]);
  const taken = [...given.values()].filter((place) => place !== undefined);
  if (taken.length === 0) {
    return arrange(level);
  }
  const settle = (): Point => {
    taken.push(freePlace(taken, taken[0]));
    return taken[taken.length - 1];
  };
  return new Map([...given].map(([name, place]) => [name, place ?? settle()]));
}

export function setPlaces(level: Level, places: Iterable<readonly [string, Point]>): void {
  for (const [name, place] of places) {
    if (name === ANY) {
      level.anyPlace = place;
    } else {
      Object.assign(stateAt(level, name) ?? {}, { place });
    }
  }
}

/** Lays a level out from left to right, beginning with its start. */
export function arrange({ states = {}, transitions = [], start }: Level): Places {
  const names = [ANY, ...Object.keys(states)];
  // The layout goes by indices, so that no name of the user's becomes a key of its objects.
  const indices = new Map(names.map((name, index) => [name, index]));
  const links = transitions.flatMap((transition) =>
    sourcesOf(transition).map((from) => [from, transition.to].map((path) => indices.get(nodeOf(path)) ?? -1)),
  );
  if (names.length + links.length > MOST_LAYERED) {
    const columns = Math.ceil(Math.sqrt(names.length));
    const [across, down] = [NODE.width + GAP.across, NODE.height + GAP.down];
    return new Map(
      names.map((name, at) => [name, snapped([(at % columns) * across, Math.floor(at / columns) * down])]),
    );
  }
  const digraph = new Digraph().setGraph({ rankdir: "LR", nodesep: GAP.down, ranksep: GAP.across });
  const depths = depthsOf(links, [indices.get(nodeOf(start ?? ANY)) ?? 0, ...indices.values()]);
  for (const index of depths.keys()) {
    digraph.setNode(`n${index}`, { ...NODE });
  }
  for (const [from, to] of links) {
    // Only links that lead away from the start decide the columns, which keeps a graph of many loops compact.
    if (depths.get(to) === (depths.get(from) ?? NaN) + 1) {
      digraph.setEdge(`n${from}`, `n${to}`, {});
    }
  }
  layout(digraph);
  return new Map(
    names.map((name, index) => {
      const { x, y } = digraph.node(`n${index}`);
      return [name, snapped([x, y])];
    }),
  );
}

/** The fewest links to each node from the start or from any state, which is node 0, or else from a later root. */
function depthsOf(links: readonly number[][], [start, ...others]: readonly number[]): Map<number, number> {
  const depths = new Map<number, number>();
  for (const roots of [[start, 0], ...others.map((root) => [root])]) {
    const reached = new Map(roots.filter((root) => !depths.has(root)).map((root) => [root, 0]));
    // A loop over a map also visits what is added on the way.
    for (const [node, depth] of reached) {
      depths.set(node, depth);
      for (const [from, to] of links) {
        if (from === node && to >= 0 && !depths.has(to) && !reached.has(to)) {
          reached.set(to, depth + 1);
        }
      }
    }
  }
  return depths;
}

/** `wanted`, or the first place under it at which a node would cover none of the others. */
export function freePlace(taken: readonly Point[], wanted: Point): Point {
  let [x, y] = snapped(wanted);
  const column = taken.filter(([other]) => Math.abs(other - x) < NODE.width + GRID);
  for (const [, other] of column.toSorted((first, second) => first[1] - second[1])) {
    y = Math.abs(other - y) < NODE.height + GRID ? other + 8 * GRID : y;
  }
  return [x, y];
}

export function snapped([x, y]: Point): Point {
  return [Math.round(x / GRID) * GRID, Math.round(y / GRID) * GRID];
}
