// A graph goes into `machines`, and its places into `extensions.celwork.diagrams`, by the graph's name:
// { "states": { "idle": [x, y], "*": [x, y], "air/fall": [x, y] }, "layers": { "arms": { "shoot": [x, y] } } }
import type { AnimationData, Json, MachineSpec } from "celwork";
import { unlessEmpty } from "../../state/unless-empty.js";
import { ANY, type Graph, type Level, layersOf, type Point, type State, statesIn } from "./graph.js";
import { filtered, mapped, memberOf, renamed } from "./records.js";

type JsonRecord = Readonly<Record<string, Json>>;

/** No place is further out than this, in CSS pixels. */
const REACH = 1e6;

/** Only for a graph that `checkGraph` finds readable. */
export function readGraph(data: AnimationData, name: string): Graph {
  const graph = structuredClone(data.machines.get(name)) as Graph;
  const diagram = objectIn(diagramsIn(data), name);
  for (const [layerName, layer] of layersOf(graph)) {
    const places =
      layerName === undefined
        ? objectIn(diagram, "states")
        : objectIn(objectIn(diagram, "layers"), layerName);
    layer.anyPlace = asPlace(memberOf(places, ANY));
    for (const [path, state] of statesIn(layer)) {
      state.place = asPlace(memberOf(places, path));
      state.anyPlace = asPlace(memberOf(places, `${path}/${ANY}`));
    }
  }
  return graph;
}

export function writeGraph(data: AnimationData, name: string, graph: Graph): void {
  data.machines.set(name, specOf(graph));
  const layers = mapped(graph.layers, (layer) => unlessEmpty(placesIn(layer)));
  const diagram = plain({ states: unlessEmpty(placesIn(graph)), layers: unlessEmpty(plain(layers)) });
  storeDiagrams(data, { ...diagramsIn(data), [name]: unlessEmpty(diagram) });
}

/** As a file holds it: without places, and without what is empty. */
export function specOf({ params = {}, layers, ...own }: Graph): MachineSpec {
  const strip = ({
    place: _place,
    anyPlace: _anyPlace,
    states,
    transitions = [],
    ...rest
  }: State): object => ({
    ...rest,
    states: states && mapped(states, strip),
    transitions: unlessEmpty(transitions),
  });
  const spec = { params: unlessEmpty(params), ...strip(own), layers: unlessEmpty(mapped(layers, strip)) };
  return plain(spec) as object as MachineSpec;
}

export function renameGraph(data: AnimationData, before: string, after: string): void {
  const { machines } = data;
  // This graph and the later ones are stored again, which keeps the order.
  for (const name of machines.names.slice(machines.names.indexOf(before))) {
    const spec = machines.get(name);
    machines.remove(name);
    machines.set(name === before ? after : name, spec);
  }
  const others = filtered(diagramsIn(data), (name) => name !== after);
  storeDiagrams(data, renamed(others, before, after));
}

export function copyGraph(data: AnimationData, original: string, copy: string): void {
  data.machines.set(copy, data.machines.get(original));
  storeDiagrams(data, { ...diagramsIn(data), [copy]: memberOf(diagramsIn(data), original) });
}

export function removeGraph(data: AnimationData, name: string): void {
  data.machines.remove(name);
  storeDiagrams(data, diagramsIn(data));
}

export function asPlace(value: unknown): Point | undefined {
  const isNear = (number: unknown): boolean => typeof number === "number" && Math.abs(number) <= REACH;
  return Array.isArray(value) && value.length === 2 && value.every(isNear) ? [value[0], value[1]] : undefined;
}

function placesIn(layer: Level): JsonRecord {
  const inner = statesIn(layer).flatMap(([path, { place, anyPlace, states }]) => [
    [path, place],
    [`${path}/${ANY}`, states && anyPlace],
  ]);
  return plain(Object.fromEntries([[ANY, layer.anyPlace], ...inner]));
}

function diagramsIn({ extensions }: AnimationData): JsonRecord {
  return objectIn(objectIn(extensions, "celwork"), "diagrams");
}

function storeDiagrams(data: AnimationData, all: Readonly<Record<string, Json | undefined>>): void {
  const names = new Set(data.machines.names);
  const diagrams = unlessEmpty(plain(filtered(all, (name) => names.has(name))));
  const celwork = unlessEmpty(plain({ ...objectIn(data.extensions, "celwork"), diagrams }));
  data.extensions = unlessEmpty(plain({ ...data.extensions, celwork }));
}

/** Extensions may hold anything. */
function objectIn(owner: JsonRecord | undefined, name: string): JsonRecord {
  const value = memberOf(owner, name);
  return typeof value === "object" && value !== null && !Array.isArray(value) ? (value as JsonRecord) : {};
}

/** Without the fields that are undefined. */
function plain(value: object): JsonRecord {
  return JSON.parse(JSON.stringify(value));
}
