// What a graph can name in its file.
import type { AnimationData, Clip } from "celwork";
import { ANY, clipsOf, type Level, sourcesOf, stateAt, type Transition } from "./graph.js";

/** By its name, or else by an alias. */
export function clipNamed({ clips }: AnimationData, name: string): Clip | undefined {
  return clips.find({ name }) ?? [...clips].find((clip) => clip.get("aliases").includes(name));
}

/** Aliases come first, since each stands for a clip in all of its headings. */
export function clipNames({ clips }: AnimationData): string[] {
  const all = [...clips];
  return [...new Set([...all.flatMap((clip) => clip.get("aliases")), ...all.map(({ name }) => name)])];
}

/** The bones and the sprite layers. */
export function maskNames({ clips, skeleton }: AnimationData): string[] {
  const parts = [...(skeleton?.bones ?? []), ...[...clips].flatMap(({ layers }) => [...layers])];
  return [...new Set(parts.flatMap(({ name }) => name ?? []))];
}

/** The events of the clips that a transition leaves. */
export function eventsFor(data: AnimationData, level: Level, transition: Transition): string[] {
  const sources = sourcesOf(transition).flatMap((path) =>
    path === ANY ? level : (stateAt(level, path) ?? []),
  );
  const names = [...new Set(sources.flatMap(clipsOf))].flatMap((name) => {
    const { events = [], timeline, layers = [] } = clipNamed(data, name)?.toJSON() ?? {};
    const ofFrames = layers.flatMap(({ frames }) => frames.flatMap(({ event }) => event ?? []));
    return [...[...events, ...(timeline?.events ?? [])].map((event) => event.name), ...ofFrames];
  });
  return [...new Set(names)].filter((name) => name !== "end");
}
