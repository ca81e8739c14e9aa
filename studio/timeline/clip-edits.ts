import type { Edits } from "../state/editor.js";
import { freeName, namesOf } from "../state/free-name.js";

export function addClip(after: number): Edits {
  return (data) => {
    const name = freeName("clip", namesOf(data.clips));
    return { clip: data.clips.add({ name, layers: [] }, Math.min(after + 1, data.clips.count)).index };
  };
}

/** The copy has no aliases, since only clips with different headings may share one. */
export function duplicateClip(index: number): Edits {
  return (data) => {
    const { aliases: _, ...spec } = data.clips.get(index).toJSON();
    const name = freeName(spec.name, namesOf(data.clips));
    data.clips.add({ ...spec, name, ...(spec.next === spec.name && { next: name }) }, index + 1);
    return { clip: index + 1 };
  };
}

/** Clips that led to it lead nowhere afterwards. */
export function removeClip(index: number): Edits {
  return (data) => {
    const clip = data.clips.get(index);
    const names = [clip.name, ...clip.get("aliases")];
    data.clips.remove(index);
    const rest = [...data.clips];
    const kept = new Set(rest.flatMap((other) => [other.name, ...other.get("aliases")]));
    for (const other of rest) {
      const next = other.get("next");
      if (next !== undefined && names.includes(next) && !kept.has(next)) {
        other.set("next", undefined);
      }
    }
    return { clip: index };
  };
}
