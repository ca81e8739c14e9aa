import { CompiledAnimation } from "../../compile/compiled-animation.js";
import type { AnimationData } from "../../model/animation-data.js";
import type { AnimationNames } from "../../model/playable-data.js";

export type NameLists = Record<keyof AnimationNames, string[]>;

/** Every name that a player of the data takes or gives, sorted. */
export function namesOf(data: AnimationData): NameLists {
  const { spec, index } = data.resolved;
  const { clips, skeleton } = spec;
  const layers = clips.flatMap((clip) => clip.layers);
  const timed = clips.flatMap(({ events = [], timeline }) => [...events, ...(timeline?.events ?? [])]);
  const compiled = CompiledAnimation.of(data);
  return {
    clip: sorted(index.keys()),
    event: sorted([
      ...namesIn(timed),
      ...layers.flatMap(({ frames }) => frames.flatMap(({ event }) => event ?? [])),
    ]),
    socket: sorted(compiled.namesOfMarks("sockets")),
    box: sorted(compiled.namesOfMarks("boxes")),
    layer: sorted(namesIn([...layers, ...(skeleton?.slots ?? [])])),
    skin: sorted(skeleton ? ["default", ...namesIn(skeleton.skins ?? [])] : []),
  };
}

function namesIn(parts: readonly { readonly name?: string }[]): string[] {
  return parts.flatMap(({ name }) => name ?? []);
}

function sorted(names: Iterable<string>): string[] {
  return [...new Set(names)].sort();
}
