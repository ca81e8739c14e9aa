import type { AnimationData, Clip, ClipSpec } from "celwork";
import type { Edits } from "../state/editor.js";
import { USUAL_DURATION } from "../state/first-settings.js";
import { freeName, namesOf } from "../state/free-name.js";
import type { Selection } from "../state/selection.js";
import { keepingGraphsWhole } from "../states/model/clip-uses.js";

export function addClip(after: number): Edits {
  return (data) => {
    const name = freeName("clip", namesOf(data.clips));
    const timeline = data.skeleton && { duration: USUAL_DURATION };
    return {
      clip: data.clips.add({ name, timeline, layers: [] }, Math.min(after + 1, data.clips.count)).index,
    };
  };
}

export function duplicateClip(index: number): Edits {
  return (data) => insertClip(data, data.clips.get(index).toJSON(), index);
}

/** The copy has no aliases, since only clips with different headings may share one, and no `next` that is not there. */
export function insertClip(data: AnimationData, { aliases: _, ...spec }: ClipSpec, after: number): Selection {
  const name = freeName(spec.name, namesOf(data.clips));
  const known = [...data.clips].flatMap((clip) => [clip.name, ...clip.get("aliases")]);
  const next = spec.next === spec.name ? name : known.find((other) => other === spec.next);
  return { clip: data.clips.add({ ...spec, name, next }, Math.min(after + 1, data.clips.count)).index };
}

export function moveClip(from: number, to: number): Edits {
  return (data) => {
    if (from !== to) {
      data.clips.move(from, to);
    }
    return { clip: to };
  };
}

/** The other clips whose `next` would name nothing without this one. */
export function clipsLeadingTo(data: AnimationData, index: number): Clip[] {
  const others = [...data.clips].toSpliced(index, 1);
  const kept = new Set(others.flatMap((other) => [other.name, ...other.get("aliases")]));
  return others.filter((other) => !kept.has(other.get("next") ?? other.name));
}

/** Clips that led to it lead nowhere afterwards, and states no longer play it. */
export function removeClip(index: number): Edits {
  return (data) => {
    keepingGraphsWhole(data, () => {
      for (const other of clipsLeadingTo(data, index)) {
        other.set("next", undefined);
      }
      data.clips.remove(index);
    });
    return { clip: index };
  };
}
