import { freeName } from "../../state/free-name.js";
import { axesOf, pointsOf, withAxes } from "./blends.js";
import { conditionsOf } from "./conditions.js";
import { allStates, allTransitions, type Graph, type Param } from "./graph.js";
import { checkName, memberOf, renamed } from "./records.js";
import { describeRoute } from "./words.js";

/** The first value of a new parameter of each type. */
export const PARAM_TYPES = { number: 0, switch: false, trigger: "trigger" } as const;
export type ParamType = keyof typeof PARAM_TYPES;

export interface Use {
  /** Such as "the speed of “run”". */
  readonly what: string;
  /** Values that are worth trying there. */
  readonly values: readonly number[];
}

export function typeOf(param: Param | undefined): ParamType {
  return typeof param === "number" ? "number" : typeof param === "boolean" ? "switch" : "trigger";
}

/** The parameters that can give a blend's place, a speed or a weight. */
export function valueNames({ params = {} }: Graph): string[] {
  return Object.keys(params).filter((name) => typeOf(params[name]) !== "trigger");
}

/** Gives the name that it gets. */
export function addParam(graph: Graph, type: ParamType, wanted: string = type): string {
  const name = freeName(wanted, Object.keys(graph.params ?? {}));
  graph.params = { ...graph.params, [name]: PARAM_TYPES[type] };
  return name;
}

export function renameParam(graph: Graph, before: string, after: string): void {
  checkName("parameter", after, graph.params);
  const follow = <Value>(value: Value): Value | string => (value === before ? after : value);
  graph.params = renamed(graph.params, before, after);
  for (const transition of allTransitions(graph)) {
    transition.when &&= renamed(transition.when, before, after);
  }
  for (const [, state] of allStates(graph)) {
    state.speed = follow(state.speed);
    state.blend &&= withAxes(state.blend, axesOf(state.blend).map(follow));
  }
  for (const layer of Object.values(graph.layers ?? {})) {
    layer.weight = follow(layer.weight);
  }
}

export function usesOf(graph: Graph, name: string): Use[] {
  const uses: Use[] = [];
  for (const transition of allTransitions(graph)) {
    const limits = conditionsOf(transition).flatMap(({ param, value }) => (param === name ? +value : []));
    if (limits.length > 0) {
      const values = limits.flatMap((limit) => (limit === 0 ? [-1, 1] : [2 * limit]));
      uses.push({ what: `the transition ${describeRoute(transition)}`, values });
    }
  }
  for (const [path, { speed, blend }] of allStates(graph)) {
    const axis = blend ? axesOf(blend).indexOf(name) : -1;
    if (blend && axis >= 0) {
      uses.push({ what: `the blend of “${path}”`, values: pointsOf(blend).map(([, place]) => place[axis]) });
    }
    if (speed === name) {
      uses.push({ what: `the speed of “${path}”`, values: [3] });
    }
  }
  const weighed = Object.entries(graph.layers ?? {}).filter(([, { weight }]) => weight === name);
  return [...uses, ...weighed.map(([layer]) => ({ what: `the weight of “${layer}”`, values: [1] }))];
}

/** The ends of a number's slider, which reach all that the graph tells apart. */
export function rangeOf(graph: Graph, name: string): [min: number, max: number] {
  const values = [
    0,
    Number(memberOf(graph.params, name)),
    ...usesOf(graph, name).flatMap((use) => use.values),
  ];
  const [min, max] = [Math.min(...values), Math.max(...values)];
  return [min, max > min ? max : min + 1];
}

/** A round step that parts a span into between 30 and 300. */
export function stepFor(span: number): number {
  return 10 ** Math.floor(Math.log10(span / 30));
}
