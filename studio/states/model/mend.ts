// An edit removes just its part. These then take away whatever named it.
import type { AnimationData } from "celwork";
import { unlessEmpty } from "../../state/unless-empty.js";
import { clipNamed, eventsFor, maskNames } from "./art.js";
import { axesOf, pointsOf, withAxes, withPoints } from "./blends.js";
import {
  ANY,
  allLevels,
  allStates,
  clipsOf,
  fromOf,
  type Graph,
  type Level,
  layersOf,
  sourcesOf,
  stateAt,
  type Transition,
} from "./graph.js";
import { filtered, memberOf } from "./records.js";

/** Takes away what names a state or a parameter that the graph lacks. */
export function mendLinks(graph: Graph): void {
  const exists = (name: string): boolean => memberOf(graph.params, name) !== undefined;
  const ifKnown = (value: number | string | undefined): typeof value =>
    typeof value === "string" && !exists(value) ? undefined : value;
  for (const layer of Object.values(graph.layers ?? {})) {
    layer.weight = ifKnown(layer.weight);
  }
  for (const [, state] of allStates(graph)) {
    state.speed = ifKnown(state.speed);
    const axes = state.blend ? axesOf(state.blend) : [];
    const kept = axes.findIndex(exists);
    if (state.blend && !axes.every(exists)) {
      state.clip = kept < 0 ? clipsOf(state)[0] : undefined;
      state.blend = kept < 0 ? undefined : withAxes(state.blend, [axes[kept]], [kept]);
    }
  }
  for (const level of allLevels(graph)) {
    if (level.start !== undefined && stateAt(level, level.start) === undefined) {
      level.start = Object.keys(level.states ?? {})[0];
    }
    level.transitions = level.transitions?.filter((transition) => mendTransition(transition, level, exists));
  }
}

/** Gives whether it stays. One that has lost its last condition would be taken when it was never meant to be. */
function mendTransition(transition: Transition, level: Level, exists: (param: string) => boolean): boolean {
  const sources = sourcesOf(transition).filter((path) => transition.from === ANY || stateAt(level, path));
  const hadConditions = Object.keys(transition.when ?? {}).length > 0;
  transition.from = fromOf(sources);
  transition.when = unlessEmpty(filtered(transition.when, exists));
  const hasEnds = sources.length > 0 && stateAt(level, transition.to) !== undefined;
  return hasEnds && hadConditions === (transition.when !== undefined);
}

/** Takes away the clips, events, bones and sprite layers that the data lacks, and lists them: "the clip “run”". */
export function mendArt(graph: Graph, data: AnimationData): string[] {
  const missing = new Set<string>();
  const has = (noun: string, name: string, isThere: boolean): boolean => {
    if (!isThere) {
      missing.add(`the ${noun} “${name}”`);
    }
    return isThere;
  };
  const hasClip = (name: string): boolean => has("clip", name, clipNamed(data, name) !== undefined);
  for (const [, state] of allStates(graph)) {
    const points = state.blend ? pointsOf(state.blend).filter(([clip]) => hasClip(clip)) : [];
    state.blend = state.blend && points.length > 0 ? withPoints(state.blend, points) : undefined;
    state.clip = state.clip !== undefined && hasClip(state.clip) ? state.clip : undefined;
  }
  for (const level of allLevels(graph)) {
    for (const transition of level.transitions ?? []) {
      for (const field of ["at", "until"] as const) {
        const moment = transition[field];
        const isEvent = typeof moment === "string" && moment !== "end";
        if (isEvent && !has("event", moment, eventsFor(data, level, transition).includes(moment))) {
          transition[field] = "end";
        }
      }
    }
  }
  for (const [, layer] of layersOf(graph).filter(([, { mask }]) => mask !== undefined)) {
    const known = maskNames(data);
    const hasPart = (name: string): boolean => has("masked part", name, known.includes(name));
    const mask = layer.mask as string[] | Record<string, number>;
    layer.mask = Array.isArray(mask) ? mask.filter(hasPart) : filtered(mask, hasPart);
  }
  return [...missing];
}
