import type { AnimationData, ChannelName, ChannelSpec, Clip, LayerSpec } from "celwork";
import type { Pair } from "../ui/fields/pair-input.js";
import { clamp } from "./clamp.js";
import type { Edits } from "./editor.js";
import { frameExtentOf, sizeOf, spriteOf } from "./pictures.js";

export const USUAL_DURATION = 1000;
/** A new channel takes the clip's own time if that lies between these, in milliseconds. */
const [SHORTEST, LONGEST] = [100, 10_000];

/** Gives a layer a channel, and selects that. */
export function addChannel(clip: number, layer: number, channel: ChannelName): Edits {
  return (data) => {
    const owner = data.clips.get(clip);
    const target = owner.layers.get(layer);
    target.channel(channel).set(firstSettings(channel, data, owner, target.toJSON()));
    return { clip, layer, channel };
  };
}

/** What a channel starts with: a movement that is plain to see, and that leaves a clip with an end its end. */
function firstSettings(
  name: ChannelName,
  data: AnimationData,
  clip: Clip,
  layer: LayerSpec,
): ChannelSpec<ChannelName> {
  const ends = hasEnd(clip);
  const time = ends ? clip.length - (layer.delay ?? 0) : clip.period;
  const timing = {
    duration: time >= SHORTEST && time <= LONGEST ? time : USUAL_DURATION,
    repeat: ends ? 1 : undefined,
  };
  const { size, corner } = frameExtentOf(data, layer.frames[0], layer.cells);
  const center: Pair = [corner[0] + size[0] / 2, corner[1] + size[1] / 2];
  switch (name) {
    case "playlist":
      return { repeat: timing.repeat };
    case "fade":
      return { values: ends ? [1, 0] : [1, 0, 1], ...timing };
    case "cells":
      return { ...guessCells(layer.frames.map((each) => sizeOf(data, spriteOf(data, each)))), ...timing };
    case "path":
      return {
        points: [
          [0, 0],
          [clamp(size[0], 16, 100), 0],
        ],
        ...timing,
      };
    case "rotate":
      return { values: [0, 360], center, ...timing };
    case "scale":
      return { values: [1, 1.5, 1], center, ...timing };
  }
}

/** Whether a clip ends, or leads to another. A still clip with no `next` does neither. */
export function hasEnd(clip: Clip | undefined): boolean {
  return (
    clip !== undefined && (clip.get("next") !== undefined || (clip.length > 0 && clip.length < Infinity))
  );
}

/** Squares along a strip, or else quarters. Every frame must hold them. */
function guessCells(sizes: readonly Pair[]): ChannelSpec<"cells"> {
  const [across, down] = [0, 1].map((axis) =>
    sizes.reduce((least, size) => Math.min(least, size[axis]), Infinity),
  );
  const isStrip = across >= 2 * down || down >= 2 * across;
  const [width, height] = [across, down].map((side) =>
    isStrip ? Math.min(across, down) : Math.ceil((side - 1) / 2) || 1,
  );
  const isEven = sizes.every((size) => size[0] === across && size[1] === down);
  return {
    width,
    height,
    count: isEven ? undefined : Math.floor(across / width) * Math.floor(down / height),
  };
}
