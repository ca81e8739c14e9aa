import type { AnimationData } from "celwork";
import { freeName } from "../../state/free-name.js";
import { clipNamed, clipNames } from "./art.js";
import {
  type Address,
  ANY,
  clipsOf,
  fromOf,
  type Graph,
  type Level,
  levelsTo,
  nodeOf,
  type Point,
  type State,
  sourcesOf,
  stateAt,
  type Transition,
} from "./graph.js";
import { addParam, typeOf } from "./params.js";
import { checkName, filtered, memberOf, renamed } from "./records.js";

export type Kind = "clip" | "blend" | "states" | "nothing";

/** Milliseconds, for a new transition between poses that can be mixed. */
const CROSSFADE = 150;

/** Gives the name that it gets. */
export function addState(level: Level, clip: string | undefined, place?: Point): string {
  const wanted = clip?.replaceAll(/[/*]/g, " ").trim() || "state";
  const name = freeName(wanted, Object.keys(level.states ?? {}));
  level.states = { ...level.states, [name]: { clip, place } };
  return name;
}

/** The levels above may name it too, by its path. */
export function renameState(graph: Graph, address: Address, before: string, after: string): void {
  const levels = levelsTo(graph, address);
  const own = levels[levels.length - 1];
  checkName("state", after, own.states);
  if (after === ANY || after.includes("/")) {
    throw new Error("A state's name cannot be “*”, or have a “/” in it.");
  }
  own.states = renamed(own.states, before, after);
  for (const [depth, level] of levels.entries()) {
    const [old, fresh] = [before, after].map((name) => [...address.path.slice(depth), name].join("/"));
    const follow = (path: string): string =>
      `${path}/`.startsWith(`${old}/`) ? fresh + path.slice(old.length) : path;
    level.start &&= follow(level.start);
    for (const transition of level.transitions ?? []) {
      transition.from = fromOf(sourcesOf(transition).map(follow));
      transition.to = follow(transition.to);
    }
  }
}

export function removeParts(level: Level, states: readonly string[], transitions: readonly number[]): void {
  level.states = filtered(level.states, (name) => !states.includes(name));
  level.transitions = level.transitions?.filter((_, index) => !transitions.includes(index));
  if (level.start !== undefined && Object.keys(level.states).length === 0) {
    throw new Error("One state must stay, to start in.");
  }
}

export function kindOf({ clip, blend, states }: State): Kind {
  return states ? "states" : blend ? "blend" : clip === undefined ? "nothing" : "clip";
}

/** The state goes on playing what it did, as far as its new kind can. */
export function changeKind(graph: Graph, level: Level, name: string, kind: Kind, data: AnimationData): void {
  const { place, ...old } = stateAt(level, name) ?? {};
  const [clip] = [...clipsOf(old), ...clipNames(data)];
  if (clip === undefined && (kind === "clip" || kind === "blend")) {
    throw new Error("This file has no clips yet. Add one under Animate.");
  }
  const { speed, loop } = old;
  const axis = (): string =>
    Object.entries(graph.params ?? {}).find(([, param]) => typeOf(param) === "number")?.[0] ??
    addParam(graph, "number", "blend");
  const make: Record<Kind, () => State> = {
    clip: () => ({ clip, speed, loop }),
    blend: () => ({ blend: { by: axis(), points: { [clip]: 0 } }, speed, loop }),
    states: () => ({ start: name, states: { [name]: old } }),
    nothing: () => ({}),
  };
  level.states = { ...level.states, [name]: { ...make[kind](), place } };
}

/**
 * Gives its index. It waits for the end of its clip, or where there is none to wait for, for a trigger. Those from
 * any state come before the rest.
 */
export function addTransition(
  graph: Graph,
  level: Level,
  from: string,
  to: string,
  data: AnimationData,
): number {
  const takesTime = (state: State): boolean =>
    state.states
      ? Object.values(state.states).every(takesTime)
      : clipsOf(state).length > 0 && clipsOf(state).every((clip) => clipNamed(data, clip)?.length);
  const transition: Transition = { from, to };
  if (takesTime(stateAt(level, from) ?? {})) {
    transition.at = "end";
  } else {
    const known = memberOf(graph.params, to);
    const isTrigger = known !== undefined && typeOf(known) === "trigger";
    transition.when = { [isTrigger ? to : addParam(graph, "trigger", to)]: true };
  }
  transition.crossfade = data.skeleton && CROSSFADE;
  const { transitions = [] } = level;
  const index =
    from === ANY ? transitions.findLastIndex((other) => other.from === ANY) + 1 : transitions.length;
  level.transitions = transitions.toSpliced(index, 0, transition);
  return index;
}

export function moveTransition(level: Level, index: number, to: number): void {
  level.transitions?.splice(to, 0, ...level.transitions.splice(index, 1));
}

/** The indices of the transitions that can leave a node, in the order in which they are tried. */
export function exitsOf({ transitions = [] }: Level, name: string): number[] {
  return transitions.flatMap((transition, index) => {
    const isOwn = sourcesOf(transition).some((path) => nodeOf(path) === name);
    return isOwn || (transition.from === ANY && (transition.restart || transition.to !== name)) ? index : [];
  });
}
