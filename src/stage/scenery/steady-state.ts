// Which sprites a vertex shader can animate: those that stand still, and those in which all that still moves is a loop.
import type { OwnClip } from "../../compile/compiled-animation.js";
import {
  dropEndedCrossfade,
  nowOf,
  positionAt,
  ROW_LENGTH,
  SINCE,
  speedOf,
  stillUntil,
} from "../../playback/playhead.js";
import type { LayerChoice } from "../../pose/sample-layer.js";
import type { LayerTable } from "../../tables/layer-table.js";
import { Cursor } from "../../time/cursor.js";
import { KEY, type Track } from "../../time/track.js";
import type { Sprite } from "../sprite.js";

/** In milliseconds, to be clear of any rounding. */
const MARGIN = 1;
const NO_TRACKS: readonly Track[] = [];

/** How a layer goes on, once all in it that ever ends has ended. */
interface Loops {
  /** The clip's time from which that is so. `-Infinity` if nothing in it starts or ends. */
  readonly from: number;
  readonly tracks: readonly Track[];
}

const knownLoops = new WeakMap<LayerTable, Loops>();

export function loopsOf(layer: LayerTable): Loops {
  let loops = knownLoops.get(layer);
  if (loops === undefined) {
    const { delay, freezeAt, hideAt, isUntimed, tracks } = layer;
    const stop = Math.min(freezeAt, hideAt);
    const ends = [isUntimed ? -Infinity : 0, freezeAt, hideAt, ...tracks.flatMap(changesOf)];
    loops = {
      from: delay + Math.max(...ends.filter((end) => end < Infinity)) + MARGIN,
      tracks: stop < Infinity ? NO_TRACKS : tracks.filter((track) => endOf(track) === Infinity),
    };
    knownLoops.set(layer, loops);
  }
  return loops;
}

function endOf({ steps, shape }: Track): number {
  return (steps ?? shape?.passes)?.end ?? Infinity;
}

/** When a track ends, and when its first pass does if that opens in a way of its own. */
function changesOf(track: Track): number[] {
  const { steps, keys } = track;
  const opensOtherwise = steps !== undefined && keys.subarray(-KEY).some((value, at) => value !== keys[at]);
  return [endOf(track), opensOtherwise ? steps.firstPassEnd : Infinity];
}

/** All that decides a sprite's items beside the numbers of its row. `read` fills it, and leaves the clip's `time`. */
export class SteadyState extends Cursor {
  clip!: OwnClip;
  choices: readonly LayerChoice[] | undefined = undefined;
  anchorX = 0;
  anchorY = 0;
  /** Whether it is stopped, paused or finished. */
  isStill = false;

  /** Returns whether the sprite goes on as it is, in one clip and on its space's clock, until its next command. */
  read(sprite: Sprite): boolean {
    const { extras, schedule, numbers, row } = sprite;
    const now = nowOf(sprite);
    dropEndedCrossfade(sprite);
    // A flash, a hit-stop, a group and a socket in use all bring `clocks`.
    const extraPart = extras?.clocks ?? extras?.parentClock ?? extras?.follower ?? extras?.layers;
    if (
      (extraPart ?? sprite.crossfade ?? sprite.driver) !== undefined ||
      extras?.visible === false ||
      schedule.longestFade > 0 ||
      !(now >= numbers[row * ROW_LENGTH + SINCE])
    ) {
      return false;
    }
    this.time = positionAt(sprite, now);
    const clip = schedule.locate(this).direct;
    this.isStill = stillUntil(sprite, now) === Infinity;
    if (!clip?.isFlat || !(this.isStill || (clip === schedule.steadyClip && this.loops(clip, sprite)))) {
      return false;
    }
    this.clip = clip;
    this.choices = extras?.overrides?.choicesFor(clip);
    this.anchorX = extras?.anchor?.[0] ?? clip.animation.anchorX;
    this.anchorY = extras?.anchor?.[1] ?? clip.animation.anchorY;
    return true;
  }

  private loops({ layers }: OwnClip, sprite: Sprite): boolean {
    const earliest = speedOf(sprite) < 0 ? -Infinity : this.time;
    return layers.every((layer) => loopsOf(layer).from <= earliest);
  }
}
