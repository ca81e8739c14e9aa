import type { ChannelName, LayerSpec } from "celwork";
import { CHANNELS } from "../state/channels.js";

/** CSS pixels. The ruler and the events stay above the lanes, and the names to their left. */
export const HEAD_WIDTH = 200;
export const TOP_HEIGHT = 46;
const [LAYER_HEIGHT, CELLS_HEIGHT, CHANNEL_HEIGHT] = [34, 26, 18];

/** One row: a layer's frames, or one of its channels. */
export interface Lane {
  readonly layer: number;
  readonly channel?: ChannelName;
  readonly top: number;
  readonly height: number;
}

export function channelsOf(layer: LayerSpec): ChannelName[] {
  return CHANNELS.filter(
    (name) => layer[name] !== undefined || (name === "playlist" && layer.frames.length > 1),
  );
}

/** The top layer comes first. */
export function layOutLanes(layers: readonly LayerSpec[], withChannels: boolean): Lane[] {
  const lanes: Lane[] = [];
  let top = 0;
  for (let layer = layers.length - 1; layer >= 0; layer--) {
    for (const channel of [undefined, ...(withChannels ? channelsOf(layers[layer]) : [])]) {
      const height =
        channel === undefined ? LAYER_HEIGHT : channel === "cells" ? CELLS_HEIGHT : CHANNEL_HEIGHT;
      lanes.push({ layer, channel, top, height });
      top += height;
    }
  }
  return lanes;
}

export function layerTitle(layer: LayerSpec, index: number): string {
  return layer.name ?? `Layer ${index}`;
}
