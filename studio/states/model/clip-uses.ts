// Keeps graphs whole when a clip is removed.
import type { AnimationData } from "celwork";
import { listed } from "../../state/words.js";
import { checkGraph } from "./check.js";
import { allStates, clipsOf } from "./graph.js";
import { mendArt } from "./mend.js";
import { readGraph, writeGraph } from "./storage.js";

/** The graphs that name something which only this clip answers to, with their states that play it. */
function graphsPlaying(data: AnimationData, index: number): [graph: string, states: string[]][] {
  const names = [...data.clips].map((clip) => [clip.name, ...clip.get("aliases")]);
  const kept = new Set(names.toSpliced(index, 1).flat());
  const lost = names[index].filter((name) => !kept.has(name));
  return readableGraphs(data).flatMap((name): [string, string[]][] => {
    const states = allStates(readGraph(data, name)).filter(
      ([, state]) => !state.states && clipsOf(state).some((clip) => lost.includes(clip)),
    );
    return states.length > 0 ? [[name, states.map(([path]) => path)]] : [];
  });
}

/** A sentence on what the graphs would lose with a clip, if anything. */
export function lossToGraphs(data: AnimationData, index: number): string | undefined {
  const uses = graphsPlaying(data, index).flatMap(([graph, states]) =>
    states.map((state) => `the state “${state}” of the graph “${graph}”`),
  );
  return uses.length > 0
    ? `“${data.clips.get(index).name}” would be taken out of ${listed(uses)}.`
    : undefined;
}

/** Runs an edit that takes something out of the data, and then takes that out of the graphs too. */
export function keepingGraphsWhole(data: AnimationData, remove: () => void): void {
  const lackOf = (name: string): number => mendArt(readGraph(data, name), data).length;
  const before = readableGraphs(data).map((name) => ({ name, lack: lackOf(name) }));
  remove();
  for (const { name, lack } of before) {
    const graph = readGraph(data, name);
    if (mendArt(graph, data).length > lack) {
      writeGraph(data, name, graph);
    }
  }
}

export function readableGraphs(data: AnimationData): string[] {
  return data.machines.names.filter((name) => checkGraph(data, data.machines.get(name)).isReadable);
}
