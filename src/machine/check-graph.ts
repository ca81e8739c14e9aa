// The checks of a graph that need its clips, and those that only warn.
import { CelworkError, type Fault } from "../base/errors.js";
import { quote, suggest } from "../base/suggest.js";
import type { Scope } from "../model/scope.js";
import type { MixableClip } from "../playback/mix.js";
import { type Graph, type GraphLayer, leavesOf, type State, type Transition } from "./graph.js";
import { eventsOf } from "./windows.js";

/** What is wrong with its names of clips and events. `find` throws for an unknown clip. */
export function clipFaults(graph: Graph, find: (name: string) => MixableClip): Fault[] {
  const faults: Fault[] = [];
  const attempt = ({ place }: Scope, look: () => MixableClip): MixableClip | undefined => {
    try {
      return look();
    } catch (error) {
      if (!(error instanceof CelworkError)) {
        throw error;
      }
      faults.push({ ...error.faults[0], place });
      return undefined;
    }
  };
  for (const layer of graph.layers) {
    const events = new Map<Transition, Set<string>>();
    for (const state of leavesOf(layer)) {
      const place = state.blend ? state.scope.at("blend", "points") : state.scope.at("clip");
      const clips = state.clips.map((name) => (name ? attempt(place, () => find(name)) : undefined));
      for (const { transition } of state.exits.filter((exit) => namedMoments(exit.transition).length > 0)) {
        const names = clips.flatMap((clip) => (clip ? [...eventsOf(clip).keys()] : []));
        events.set(transition, new Set([...(events.get(transition) ?? []), ...names]));
      }
    }
    for (const [transition, known] of faults.length === 0 ? events : []) {
      for (const [field, name] of namedMoments(transition).filter(([, name]) => !known.has(name))) {
        const reason = `no clip that it leaves has the event ${quote(name)}; ${suggest(name, ["end", ...known])}`;
        faults.push({ code: "unknown-name", reason, place: transition.scope.at(field).place });
      }
    }
  }
  return faults;
}

function namedMoments({ spec }: Transition): [field: string, event: string][] {
  return (["at", "until"] as const).flatMap((field) => {
    const moment = spec[field];
    return typeof moment === "string" && moment !== "end" ? [[field, moment] as [string, string]] : [];
  });
}

/** The leaves that no way leads to from the start. */
export function unreachableStates(layer: GraphLayer): State[] {
  const reached = new Set([layer.root.first]);
  // A loop over a set also visits what is added on the way.
  for (const state of reached) {
    for (const { transition } of state.exits) {
      reached.add(transition.to.first);
      if (!transition.isTimed && transition.conditions.length === 0 && transition.spec.from !== "*") {
        break;
      }
    }
  }
  return leavesOf(layer).filter((leaf) => !reached.has(leaf));
}
