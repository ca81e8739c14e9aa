import { RGB_MASK } from "../base/color.js";
import type { Recoloring } from "../draw/recoloring.js";
import type { LayerTable } from "../tables/layer-table.js";
import { type Cursor, EPSILON } from "../time/cursor.js";
import { sampleTracks } from "../time/track.js";

/** What one player shows in place of the data's own choice. -1 leaves the frame or the cell alone. */
export interface LayerChoice {
  readonly frame: number;
  readonly cell: number;
  /** Undefined leaves it to the layer. */
  readonly visible: boolean | undefined;
  readonly tint: number;
  /** It gives the variant of each picture that is drawn. */
  readonly recoloring: Recoloring | undefined;
}

export const NO_CHOICE: LayerChoice = {
  frame: -1,
  cell: -1,
  visible: undefined,
  tint: RGB_MASK,
  recoloring: undefined,
};

export function isSwitchedOn({ isHidden }: LayerTable, { visible }: LayerChoice): boolean {
  return visible ?? !isHidden;
}

/**
 * Sets a layer's `values` for the clip's time in `cursor.time`, and lowers `cursor.still` to when it next changes.
 * Returns whether it shows.
 */
export function sampleLayer(layer: LayerTable, cursor: Cursor): boolean {
  if (layer.isUntimed) {
    sampleTracks(layer.tracks, cursor, layer.values);
    return true;
  }
  return sampleTimedLayer(layer, cursor);
}

function sampleTimedLayer(
  { delay, freezeAt, hideAt, isEndless, tracks, values }: LayerTable,
  cursor: Cursor,
): boolean {
  const clipTime = cursor.time;
  let time = clipTime - delay;
  let shows = time + EPSILON >= 0 && time + EPSILON < hideAt;
  let still = shows ? hideAt - time : time < 0 ? -time : Infinity;
  if (clipTime + EPSILON < 0) {
    // Only a loop that runs backwards gets before the start. What loops goes on there, and the rest waits.
    time = isEndless ? clipTime : 0;
    shows = isEndless || delay === 0;
    still = 0;
  }
  still = Math.min(still, cursor.still);
  cursor.still = still;
  if (shows) {
    cursor.time = Math.min(time, freezeAt);
    sampleTracks(tracks, cursor, values);
    cursor.time = clipTime;
    cursor.still = time >= freezeAt ? still : cursor.still;
  }
  return shows;
}

/** The frame that a player shows of a layer that has been sampled. */
export function chosenFrame({ frames }: LayerTable, sampled: number, { frame }: LayerChoice): number {
  return frame >= 0 && frame < frames.length ? frame : sampled;
}

export function chosenCell(
  { frames }: LayerTable,
  frame: number,
  sampled: number,
  { cell }: LayerChoice,
): number {
  return cell >= 0 && cell < frames[frame].cellCount ? cell : sampled;
}

/** Whether a layer holds pixels of its parent that must be drawn higher up, as "sword#2" does for "sword". */
export function isPartOfParent({ name, parent }: Partial<Pick<LayerTable, "name" | "parent">>): boolean {
  return parent !== undefined && name?.startsWith(`${parent}#`) === true;
}
