// What a graph can name in its file.

import type { AnimationData, Clip, ClipSpec } from "celwork";
import { eventsOf } from "../../state/events.js";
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

/** Those of a clip itself, of its timeline and of its frames. */
export function eventNames(clip: ClipSpec | undefined): string[] {
  const ofFrames = clip?.layers.flatMap(({ frames }) => frames.flatMap(({ event }) => event ?? [])) ?? [];
  return [...eventsOf(clip).map(({ name }) => name), ...ofFrames];
}

/** The events of the clips that a transition leaves. */
export function eventsFor(data: AnimationData, level: Level, transition: Transition): string[] {
  const sources = sourcesOf(transition).flatMap((path) =>
    path === ANY ? level : (stateAt(level, path) ?? []),
  );
  const names = [...new Set(sources.flatMap(clipsOf))].flatMap((name) =>
    eventNames(clipNamed(data, name)?.toJSON()),
  );
  return [...new Set(names)].filter((name) => name !== "end");
}
