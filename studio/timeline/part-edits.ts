import type { Clip, FrameSpec, LayerSpec } from "celwork";
import { freeName, namesOf } from "../state/free-name.js";
import type { Part } from "../state/selection.js";
import { insertFrame } from "./layer-edits.js";

/** Adds frames so that they play in turn after another, or else last. Gives them. */
export function insertFrames(
  clip: Clip,
  index: number,
  frames: readonly FrameSpec[],
  after?: number,
): Part[] {
  const layer = clip.layers.get(index);
  // A second frame implies an endless play list, which a clip that leads to another cannot have.
  if (layer.frames.count === 1 && !layer.get("playlist") && mustEnd(clip)) {
    layer.set("playlist", { repeat: 1 });
  }
  let latest = after;
  const added = frames.map((frame) => {
    latest = insertFrame(layer, frame, latest);
    return layer.frames.get(latest);
  });
  return added.map((frame) => ({ layer: index, frame: frame.index }));
}

/** Adds layers from an index up, under free names. They keep their parents among each other, and others that are there. */
export function insertLayers(
  clip: Clip,
  layers: readonly LayerSpec[],
  index: number,
  bones: string[],
): Part[] {
  const present = [...namesOf(clip.layers), ...bones];
  const renamed = new Map<string | undefined, string>();
  const names = layers.map(({ name }) => {
    const free = name && freeName(name, [...namesOf(clip.layers), ...renamed.values()]);
    if (free) {
      renamed.set(name, free);
    }
    return free;
  });
  return layers.map((layer, place) => {
    const parent = renamed.get(layer.parent) ?? (present.includes(layer.parent) ? layer.parent : undefined);
    clip.layers.add({ ...layer, name: names[place], parent }, index + place);
    return { layer: index + place };
  });
}

export function mustEnd(clip: Clip): boolean {
  return clip.get("next") !== undefined && clip.get("duration") === undefined;
}
