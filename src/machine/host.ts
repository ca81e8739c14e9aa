import type { PlayableData } from "../model/playable-data.js";
import type { ClockPair } from "../playback/clock-pair.js";
import type { LayerOptions } from "../playback/layer-options.js";
import type { Playback } from "../playback/playback.js";
import type { Springs } from "../stage/springs.js";

/** A player or one of its layers, as a machine sees it. */
export interface Head extends Playback<object> {
  weight?: number;
}

/** A `Player` or a `RigPlayer`, as a machine sees it. */
export interface Host extends Head {
  addLayer(options: LayerOptions): Head;
  // A `Player` has these.
  readonly animation?: PlayableData;
  heading?: number;
  readonly extras?: { readonly clocks: ClockPair | undefined; readonly springs: Springs | undefined };
  pauseFor?(duration: number): void;
  takeUpEdits?(): void;
  // A `RigPlayer` has these.
  readonly rootBone?: number;
  measure?(clips: readonly string[]): [number, number][];
}
