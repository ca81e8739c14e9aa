// A graph as the studio edits it: a copy of the stored one, in which each state also has its place in the diagram.
import type { MachineLayerSpec, MachineSpec, StateSpec, TransitionSpec } from "celwork";
import { memberOf } from "./records.js";

type Mutable<Spec> = { -readonly [Key in keyof Spec]: Spec[Key] };

export type Point = readonly [x: number, y: number];
export type Transition = Mutable<TransitionSpec>;
export type Param = NonNullable<MachineSpec["params"]>[string];

/** What one diagram shows: a graph's own states, a layer's, or those within a state. */
export interface Level {
  start?: string;
  states?: Record<string, State>;
  transitions?: Transition[];
  /** Of the node that stands for any state. */
  anyPlace?: Point;
}

export interface State extends Level, Mutable<Omit<StateSpec, keyof Level>> {
  /** Of its node's middle. */
  place?: Point;
}

export interface Layer extends Level, Mutable<Omit<MachineLayerSpec, keyof Level>> {}

export interface Graph extends Level {
  params?: Record<string, Param>;
  layers?: Record<string, Layer>;
}

/** Where a level is in its graph. */
export interface Address {
  /** Undefined for the graph's own states. */
  readonly layer?: string;
  /** The states that it lies within, from the outside in. */
  readonly path: readonly string[];
}

/** The source of a transition that leaves any state. */
export const ANY = "*";

/** The graph itself comes first, without a name. */
export function layersOf(graph: Graph): [name: string | undefined, layer: Layer][] {
  return [[undefined, graph], ...Object.entries(graph.layers ?? {})];
}

/** Those at any depth, each before its own, by paths such as "air/fall". */
export function statesIn(level: Level, prefix = ""): [path: string, state: State][] {
  return Object.entries(level.states ?? {}).flatMap(([name, state]): [string, State][] => [
    [prefix + name, state],
    ...statesIn(state, `${prefix}${name}/`),
  ]);
}

export function allStates(graph: Graph): [path: string, state: State][] {
  return layersOf(graph).flatMap(([, layer]) => statesIn(layer));
}

export function allLevels(graph: Graph): Level[] {
  const all = [...layersOf(graph), ...allStates(graph)];
  return all.map(([, level]) => level).filter(({ states }) => states !== undefined);
}

export function allTransitions(graph: Graph): Transition[] {
  return allLevels(graph).flatMap(({ transitions = [] }) => transitions);
}

export function stateAt(level: Level, path: string): State | undefined {
  return path.split("/").reduce<State | undefined>((owner, name) => memberOf(owner?.states, name), level);
}

/** The levels from an address's layer down to it, as far as they exist. */
export function levelsTo(graph: Graph, { layer, path }: Address): Level[] {
  const levels: Level[] = [memberOf(graph.layers, layer) ?? graph];
  for (const name of path) {
    const inner = stateAt(levels[levels.length - 1], name);
    if (inner?.states === undefined) {
      break;
    }
    levels.push(inner);
  }
  return levels;
}

export function levelAt(graph: Graph, address: Address): Level {
  return levelsTo(graph, address).at(-1) ?? graph;
}

export function sourcesOf({ from }: Transition): string[] {
  return [from].flat();
}

/** The `from` for some sources. */
export function fromOf(sources: readonly string[]): Transition["from"] {
  const distinct = [...new Set(sources)];
  return distinct.length === 1 ? distinct[0] : distinct;
}

/** The node that stands for a state: "air" for "air/fall". */
export function nodeOf(path: string): string {
  return path.split("/")[0];
}

/** Those that it plays itself, or that the states within it do. */
export function clipsOf(state: State): string[] {
  const { clip, blend, states = {} } = state;
  const own = clip === undefined ? Object.keys(blend?.points ?? {}) : [clip];
  return [...own, ...Object.values(states).flatMap(clipsOf)];
}
