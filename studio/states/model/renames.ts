// Keeps graphs whole when something that they name is renamed. The data itself does that for clips and bones.
import type { AnimationData, AnimationSpec, ClipSpec } from "celwork";
import { clipNamed, eventNames, eventsFor, maskNames } from "./art.js";
import { readableGraphs } from "./clip-uses.js";
import { allLevels, allStates, type Graph, layersOf } from "./graph.js";
import { renamed } from "./records.js";
import { readGraph, writeGraph } from "./storage.js";

type Follow = (graph: Graph, data: AnimationData, before: string, after: string) => void;

const KINDS: readonly (readonly [namesIn: (clip: ClipSpec) => readonly string[], follow: Follow])[] = [
  [eventNames, followEvent],
  [({ layers }) => layers.flatMap(({ name }) => name ?? []), followLayer],
  [({ aliases = [] }) => aliases, followAlias],
];

/** Finds the events, layers and aliases that an edit has renamed, by comparing the data with what it was. */
export function followRenames(data: AnimationData, earlier: Readonly<AnimationSpec>): void {
  if (earlier.machines === undefined) {
    return;
  }
  const renames = data.checkpoint().spec.clips.flatMap((clip, index) => {
    const old = earlier.clips[index];
    return (old === clip || old?.name !== clip.name ? [] : KINDS).flatMap(([namesIn, follow]) => {
      const [before, after] = [namesIn(old), namesIn(clip)];
      const changed = before.flatMap((name, at) => (name === after[at] ? [] : at));
      const isRename = before.length === after.length && changed.length === 1;
      return isRename ? { follow, before: before[changed[0]], after: after[changed[0]] } : [];
    });
  });
  for (const name of renames.length > 0 ? readableGraphs(data) : []) {
    const graph = readGraph(data, name);
    const text = JSON.stringify(graph);
    for (const { follow, before, after } of renames) {
      follow(graph, data, before, after);
    }
    if (JSON.stringify(graph) !== text) {
      writeGraph(data, name, graph);
    }
  }
}

/** A transition keeps the old name while one of its clips still has such an event. */
function followEvent(graph: Graph, data: AnimationData, before: string, after: string): void {
  for (const level of allLevels(graph)) {
    for (const transition of level.transitions ?? []) {
      const fields = (["at", "until"] as const).filter((field) => transition[field] === before);
      const events = fields.length > 0 && before !== "end" ? eventsFor(data, level, transition) : [];
      for (const field of events.includes(after) && !events.includes(before) ? fields : []) {
        transition[field] = after;
      }
    }
  }
}

/** A mask keeps the old name too, while other clips have such a layer. */
function followLayer(graph: Graph, data: AnimationData, before: string, after: string): void {
  const names = maskNames(data).includes(before) ? [before, after] : [after];
  const follow = (name: string): string[] => (name === before ? names : [name]);
  for (const [, layer] of layersOf(graph)) {
    const mask = layer.mask as string[] | Record<string, number> | undefined;
    if (Array.isArray(mask)) {
      layer.mask = [...new Set(mask.flatMap(follow))];
    } else if (mask !== undefined) {
      const entries = Object.entries(mask).flatMap(([name, weight]) =>
        follow(name).map((each) => [each, weight]),
      );
      layer.mask = Object.fromEntries(entries);
    }
  }
}

function followAlias(graph: Graph, data: AnimationData, before: string, after: string): void {
  for (const [, state] of clipNamed(data, before) ? [] : allStates(graph)) {
    state.clip &&= state.clip === before ? after : state.clip;
    state.blend &&= {
      ...state.blend,
      points: renamed(state.blend.points as Record<string, number>, before, after),
    };
  }
}
