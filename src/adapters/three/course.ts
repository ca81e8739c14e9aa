import type { Mix, MixPart } from "../../playback/mix.js";
import {
  dropEndedCrossfade,
  isLoopingForwards,
  isWaiting,
  nowOf,
  positionAt,
  ROW_LENGTH,
  SINCE,
  STILL_MARGIN,
  STOPPED,
  speedOf,
  stillUntil,
} from "../../playback/playhead.js";
import type { PlayableClip } from "../../rig/compiled-rig.js";
import { REST, type RigClip } from "../../rig/data/rig-clip.js";
import type { RigLayer } from "../../rig/rig-layer.js";
import type { RigPlayer } from "../../rig/rig-player.js";
import { Cursor } from "../../time/cursor.js";

/** How a character that shows just one clip moves through it: at an even rate, which a shader can follow. */
export class Course {
  clip: RigClip = REST;
  /** How far through the clip it is now, 0..1, and what is added to that in each millisecond. */
  progress = 0;
  rate = 0;
  /** Whether it wraps round at the clip's ends. */
  loops = false;
  /** The latest time for which all this holds, unless the character is given a command. */
  until = 0;
  private readonly cursor = new Cursor();

  /** Takes a character's course. Returns false if its pose is more than one clip's. */
  follow(player: RigPlayer): boolean {
    dropEndedCrossfade(player);
    const { schedule } = player;
    const isBlend = schedule.steady !== undefined && onlyPartOf(schedule.steady) === undefined;
    if (isBlend || player.crossfade !== undefined || hasOverlay(player)) {
      return false;
    }
    const now = nowOf(player);
    const position = positionAt(player, now, schedule.fadesEnd);
    const number = schedule.spanNumberAt(position);
    const { mix, start, length } = schedule.span(number);
    const time = position - start;
    const fade = (number > 0 && mix.cue.crossfade) || 0;
    const part = onlyPartOf(mix);
    if (part === undefined || (fade > 0 && time < fade)) {
      return false;
    }
    const { cursor } = this;
    const { passes } = part;
    cursor.time = time;
    passes.locate(cursor);
    this.clip = part.clip.source;
    this.progress = cursor.progress;
    this.rate = 0;
    this.loops = false;
    if (isWaiting(player)) {
      this.until = player.numbers[player.row * ROW_LENGTH + SINCE];
    } else if (stillUntil(player, now) === Infinity) {
      this.until = Infinity;
    } else {
      const speed = speedOf(player);
      const done = cursor.backward ? 1 - cursor.progress : cursor.progress;
      this.loops = passes.end === Infinity && passes.turns + passes.firstWay === 0;
      const inPass = this.loops ? Infinity : (speed > 0 ? 1 - done : done) * passes.duration;
      const inSpan = speed > 0 ? length - time : number > 0 ? time - fade : Infinity;
      const inSchedule = speed > 0 ? Infinity : position - schedule.start;
      const left = time > passes.end ? 0 : Math.min(inPass, inSpan, inSchedule);
      this.rate = speed * passes.rate * (cursor.backward ? -1 : 1);
      this.until = now + (left - STILL_MARGIN) / Math.abs(speed);
    }
    return true;
  }
}

/** The latest time for which a character keeps its present pose, unless it is given a command. */
export function poseHoldsUntil(player: RigPlayer): number {
  // A socket, a target or the ground may move between two updates to the same time.
  if (player.parent !== undefined || player.constraints.length > 0) {
    return -Infinity;
  }
  const now = nowOf(player);
  let until = isLoopingForwards(player) ? now : stillUntil(player, now);
  for (const layer of player.layers) {
    dropEndedCrossfade(layer);
    until = Math.min(until, stillUntil(layer, now));
  }
  return until;
}

function onlyPartOf({ parts, lead }: Mix<PlayableClip>): MixPart<PlayableClip> | undefined {
  for (let index = 0; index < parts.length; index++) {
    if (parts[index].weight > 0 && parts[index] !== lead) {
      return undefined;
    }
  }
  return lead;
}

function hasOverlay({ parent, layers, constraints }: RigPlayer): boolean {
  return parent !== undefined || layers.some(isShowing) || constraints.some(hasWeight);
}

function hasWeight({ weight }: { readonly weight: number }): boolean {
  return weight > 0;
}

/** A layer that has faded out plays the rest clip, which animates nothing. */
function isShowing(layer: RigLayer): boolean {
  const hasFadedOut = layer.crossfade === undefined && layer.schedule.steady?.name === REST.name;
  return layer.weight > 0 && !(layer.flags & STOPPED) && !hasFadedOut;
}
