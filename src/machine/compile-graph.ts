import { CelworkError, throwFaults } from "../base/errors.js";
import { quote, suggest } from "../base/suggest.js";
import type { MachineLayerSpec, MachineSpec, StateSpec, TransitionSpec } from "../model/machine-spec.js";
import { isObject } from "../model/schema/parts.js";
import type { Scope } from "../model/scope.js";
import { linkState } from "./exits.js";
import { type Graph, type GraphLayer, leavesOf, type Param, State, type Transition, UNSET } from "./graph.js";
import { readBlend, readConditions, readNumber } from "./read-parts.js";
import { MACHINE_LIMITS, machineSchema } from "./schema.js";

/** Checks all of a graph but its clips and events. It throws every fault that it finds. */
export function compileGraph(given: unknown, scope: Scope): Graph {
  for (const layer of [given, ...membersOf(given, "layers")]) {
    checkSize(layer, scope);
  }
  const spec = scope.parse(machineSchema, given);
  throwFaults(scope.faults);
  const declared = Object.entries(spec.params ?? {});
  const params = new Map(declared.map(([name, value], index) => [name, paramOf(name, value, index)]));
  const layers = [
    new LayerCompiler(params).compile(undefined, spec, scope),
    ...Object.entries(spec.layers ?? {}).map(([name, layer]) =>
      new LayerCompiler(params).compile(name, layer, scope.at("layers", name)),
    ),
  ];
  throwFaults(scope.faults);
  for (const layer of layers) {
    for (const leaf of leavesOf(layer)) {
      linkState(leaf, layer, params.size);
    }
  }
  const firstValues = declared.map(([name, value]) =>
    params.get(name)?.type === "trigger" ? UNSET : +value,
  );
  return { params, firstValues, layers };
}

function paramOf(name: string, value: NonNullable<MachineSpec["params"]>[string], index: number): Param {
  const type = typeof value === "number" ? "number" : typeof value === "boolean" ? "boolean" : "trigger";
  return {
    name,
    index,
    type,
    buffer: typeof value === "object" ? value.buffer : 0,
    thresholds: [],
    isFollowed: false,
  };
}

function membersOf(owner: unknown, field: string): unknown[] {
  const members = isObject(owner) ? owner[field] : undefined;
  return typeof members === "object" && members !== null ? Object.values(members) : [];
}

/** This comes before the schema, since a graph that is written in code may hold itself. */
function checkSize(layer: unknown, { place }: Scope): void {
  const counts = { states: 0, transitions: 0, depth: 0 };
  for (let level = [layer]; level.length > 0; ) {
    counts.transitions += level.flatMap((state) => membersOf(state, "transitions")).length;
    level = level.flatMap((state) => membersOf(state, "states"));
    counts.states += level.length;
    counts.depth += Math.sign(level.length);
    for (const kind of ["states", "transitions", "depth"] as const) {
      if (counts[kind] > MACHINE_LIMITS[kind]) {
        const reason = `a graph may have at most ${MACHINE_LIMITS[kind]} ${kind === "depth" ? "levels of states" : kind}`;
        throw new CelworkError("limit-exceeded", reason, { place: place || undefined });
      }
    }
  }
}

class LayerCompiler {
  private readonly states = new Map<string, State>();

  constructor(private readonly params: ReadonlyMap<string, Param>) {}

  compile(name: string | undefined, spec: MachineLayerSpec, scope: Scope): GraphLayer {
    const root = new State(spec, scope, undefined, "");
    this.addStates(root);
    if (spec.start === undefined) {
      root.first = new State({}, scope, root, "");
      this.states.set("", root.first);
    } else if (spec.fadeOut !== undefined) {
      scope.at("fadeOut").fault('is only for a one-shot layer, which has no "start"');
    }
    const weight = readNumber(spec.weight ?? 1, this.params, scope.at("weight"));
    return { name, spec, root, states: this.states, weight };
  }

  private addStates(owner: State): void {
    const { spec, scope } = owner;
    for (const [name, child] of Object.entries(spec.states ?? {})) {
      const state = new State(child, scope.at("states", name), owner, name);
      if (name === "" || name === "*" || name.includes("/")) {
        state.scope.fault('a state\'s name must not be empty or "*", nor contain "/"');
      }
      owner.children.set(name, state);
      this.states.set(state.path, state);
      this.readState(state);
    }
    owner.first = spec.start === undefined ? owner : this.find(owner, spec.start, scope.at("start")).first;
    for (const [transition, place] of scope.at("transitions").each(spec.transitions)) {
      owner.transitions.push(this.readTransition(transition, owner, place));
    }
  }

  private readState(state: State): void {
    const { spec, scope } = state;
    const given = (...names: (keyof StateSpec)[]): string[] =>
      names.filter((name) => spec[name] !== undefined);
    if (given("clip", "blend", "states").length > 1) {
      scope.fault('may have only one of "clip", "blend" and "states"');
    }
    for (const name of spec.states ? given("speed", "loop") : given("start", "transitions")) {
      scope.at(name).fault(`is only for a state ${spec.states ? "without" : "with"} "states" of its own`);
    }
    if (spec.states !== undefined) {
      if (spec.start === undefined) {
        scope.at("start").fault("is missing; name the state that it begins in");
      }
      this.addStates(state);
      return;
    }
    const { clip = "", blend, speed = 1 } = spec;
    state.speed = readNumber(speed, this.params, scope.at("speed"));
    state.blend = blend && readBlend(blend, this.params, scope.at("blend"));
    state.clips = !blend ? [clip] : Array.isArray(blend.points) ? blend.points : Object.keys(blend.points);
  }

  private readTransition(spec: TransitionSpec, owner: State, scope: Scope): Transition {
    const from =
      spec.from === "*"
        ? [owner]
        : [spec.from].flat().map((path) => this.find(owner, path, scope.at("from")));
    const to = this.find(owner, spec.to, scope.at("to"));
    const conditions = readConditions(spec.when ?? {}, this.params, scope.at("when"));
    return { spec, scope, owner, from, to, conditions, isTimed: (spec.at ?? spec.until) !== undefined };
  }

  /** After a fault it gives `owner`, so that checking can go on. */
  private find(owner: State, path: string, scope: Scope): State {
    const prefix = owner.path && `${owner.path}/`;
    const state = this.states.get(prefix + path);
    if (state === undefined) {
      const known = [...this.states.keys()].flatMap((each) =>
        each.startsWith(prefix) ? each.slice(prefix.length) : [],
      );
      const nested = known.find((each) => each.endsWith(`/${path}`));
      const advice =
        path === "*" ? '"*" is only for "from", and never in a list' : suggest(nested ?? path, known);
      scope.fault(`there is no state ${quote(path)}; ${advice}`, "unknown-name");
    }
    return state ?? owner;
  }
}
