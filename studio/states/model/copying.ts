import { freeName } from "../../state/free-name.js";
import { fromOf, type Graph, type Level, nodeOf, sourcesOf } from "./graph.js";
import { freePlace, placesOf } from "./layout.js";
import { renameParam, typeOf, usesOf } from "./params.js";
import { filtered, memberOf } from "./records.js";
import { renameState } from "./state-edits.js";
import { asPlace } from "./storage.js";

/** Some nodes as a graph of their own, with the transitions between them and the parameters that they use. */
export function copyStates(graph: Graph, level: Level, names: readonly string[]): Graph {
  const places = placesOf(level);
  const isCopied = (path: string): boolean => names.includes(nodeOf(path));
  const copy: Graph = structuredClone({
    states: filtered(level.states, isCopied),
    transitions: level.transitions?.flatMap((transition) => {
      const sources = sourcesOf(transition).filter(isCopied);
      return sources.length > 0 && isCopied(transition.to) ? { ...transition, from: fromOf(sources) } : [];
    }),
  });
  for (const [name, state] of Object.entries(copy.states ?? {})) {
    state.place = places.get(name);
  }
  return { ...copy, params: filtered(graph.params, (name) => usesOf(copy, name).length > 0) };
}

/** Gives the names that the states get. A parameter of the same name and type is shared. */
export function pasteStates(graph: Graph, level: Level, content: Graph): string[] {
  const copy = structuredClone(content);
  for (const [name, param] of Object.entries(copy.params ?? {})) {
    const known = memberOf(graph.params, name);
    if (known !== undefined && typeOf(known) !== typeOf(param)) {
      renameParam(copy, name, freeName(name, Object.keys({ ...graph.params, ...copy.params })));
    }
  }
  for (const name of Object.keys(copy.states ?? {}).filter((each) => memberOf(level.states, each))) {
    renameState(copy, { path: [] }, name, freeName(name, Object.keys({ ...level.states, ...copy.states })));
  }
  const states = Object.values(copy.states ?? {});
  const taken = [...placesOf(level).values()];
  const places = states.map(({ place }) => asPlace(place) ?? taken[0]);
  // They move down together, until none covers another state.
  for (let down = 0, further = 1; further > 0; down += further) {
    const moved = places.map(([x, y]) => freePlace([], [x, y + down]));
    further = Math.max(...moved.map((place) => freePlace(taken, place)[1] - place[1]));
    for (const [index, state] of states.entries()) {
      state.place = moved[index];
    }
  }
  graph.params = {
    ...graph.params,
    ...filtered(copy.params, (name) => memberOf(graph.params, name) === undefined),
  };
  level.states = { ...level.states, ...copy.states };
  level.transitions = [...(level.transitions ?? []), ...(copy.transitions ?? [])];
  return Object.keys(copy.states ?? {});
}
