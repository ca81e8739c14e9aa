import { refuse, unknownName } from "../base/arguments.js";
import { throwFaults } from "../base/errors.js";
import { Scope } from "../model/scope.js";
import { cueOf } from "../playback/cue.js";
import type { MixableClip } from "../playback/mix.js";
import { BlendSpace } from "./blend-space.js";
import { clipFaults } from "./check-graph.js";
import { compileGraph } from "./compile-graph.js";
import { type Graph, leavesOf } from "./graph.js";
import type { Host } from "./host.js";

const NO_CLIP = [/* @__PURE__ */ cueOf("")];
const graphs = new WeakMap<object, Graph>();
/** The graphs that suit each version of some data, which its empty clip stands for. */
const suited = new WeakMap<MixableClip, WeakSet<Graph>>();

/** The graph that a player's data stores under a name. */
export function storedGraph(host: Host, name: string): object | undefined {
  const machines = storedIn(host);
  return Object.hasOwn(machines, name) ? machines[name] : undefined;
}

/** Each graph is compiled once, and checked once against each version of some data. */
export function graphFor(host: Host, given: object | string): Graph {
  const spec = typeof given === "string" ? storedGraph(host, given) : given;
  if (typeof given === "string" && spec === undefined) {
    throw unknownName("stored machine", given, Object.keys(storedIn(host)));
  }
  if (typeof spec !== "object" || spec === null) {
    refuse("the graph", "an object, or the name of one in the player's data", spec);
  }
  const scope = (): Scope => (typeof given === "string" ? Scope.root().at("machines", given) : Scope.root());
  const graph = graphs.get(spec) ?? compileGraph(spec, scope());
  graphs.set(spec, graph);
  host.takeUpEdits?.();
  const version = host.scheduleFor(NO_CLIP, 0).firstClip;
  if (!suited.get(version)?.has(graph)) {
    throwFaults(clipFaults(graph, (name) => host.scheduleFor([cueOf(host.checkedName(name))], 0).firstClip));
    for (const state of graph.layers.flatMap(leavesOf).filter(({ blend }) => blend)) {
      BlendSpace.of(state, host, host);
    }
    suited.set(version, (suited.get(version) ?? new WeakSet<Graph>()).add(graph));
  }
  return graph;
}

function storedIn({ animation }: Host): Readonly<Record<string, object>> {
  return animation?.resolved.spec.machines ?? {};
}
