// How a sprite goes on from the same time when its data is swapped or edited.

import { CompiledAnimation, type OwnClip } from "../compile/compiled-animation.js";
import { type Cue, cueOf } from "../playback/cue.js";
import { changeSchedule, restart, stop } from "../playback/mixer.js";
import { nowOf, positionAt, STOPPED } from "../playback/playhead.js";
import type { Schedule } from "../playback/schedule.js";
import type { DataInUse } from "./data-in-use.js";
import type { Sprite } from "./sprite.js";

/** Gives a player and its layers other data. A layer stops if that lacks its clip. */
export function changeData(
  player: Sprite & { readonly clock: { readonly data: DataInUse } | undefined },
  layers: readonly Sprite[],
  other: CompiledAnimation,
): void {
  for (const sprite of [player, ...layers]) {
    player.clock?.data.countUser(other.document, 1);
    player.clock?.data.countUser(sprite.schedule.firstClip.animation.document, -1);
    if (sprite !== player && !other.plays(sprite.schedule.played)) {
      stop(sprite);
    }
    swapData(sprite, other);
  }
}

/** Takes the same cues if they lead to the clip that shows, or else that clip alone, or else starts the default one. */
function swapData(sprite: Sprite, other: CompiledAnimation): void {
  const { schedule } = sprite;
  const { cues, origin, played, backwardQueue } = schedule;
  const time = positionAt(sprite, nowOf(sprite));
  const { mix, start } = schedule.spanAt(time);
  const sameCues = cues.every((cue) => canPlay(sprite, other, cue))
    ? scheduleIn(other, sprite, cues, origin)
    : undefined;
  const goesOn =
    sameCues &&
    (!canPlay(sprite, other, mix.cue) || sameCues.spanAt(time).mix.cue.clips[0] === mix.cue.clips[0]);
  const queued = backwardQueue?.cues.filter((cue) => canPlay(sprite, other, cue));
  sprite.crossfade = undefined;
  if (goesOn || canPlay(sprite, other, mix.cue)) {
    changeSchedule(
      sprite,
      goesOn ? sameCues : scheduleIn(other, sprite, [{ ...mix.cue, played: undefined }], start),
      false,
      queued,
    );
    return;
  }
  sprite.schedule = scheduleIn(other, sprite, [played], 0);
  (sprite.flags & STOPPED ? stop : restart)(sprite, sprite.schedule.played);
}

/** Takes the same cues, unless one of them is gone and the clip that shows is not: then that one goes on. */
export function takeUpEdits(sprite: Sprite, keepsToDefault: boolean): void {
  const { schedule } = sprite;
  const before = schedule.firstClip.animation;
  const edited = CompiledAnimation.of(before.data);
  const { mix, start } = schedule.spanAt(positionAt(sprite, nowOf(sprite)));
  const renamed = (cue: Cue): Cue => edited.carryOver(cue, before);
  const showing = renamed({ ...mix.cue, played: undefined });
  let cues = schedule.cues.map(renamed);
  let { origin } = schedule;
  if (keepsToDefault && cues.length === 1 && mix.cue.clips[0] === before.defaultName) {
    cues = [{ ...cues[0], clips: cues[0].clips.with(0, edited.defaultName) }];
  } else if (canPlay(sprite, edited, showing) && !cues.every((cue) => canPlay(sprite, edited, cue))) {
    [cues, origin] = [[showing], start];
  }
  // Disposed data shows nothing.
  sprite.crossfade = edited.source.clips.length > 0 ? sprite.crossfade : undefined;
  const queued = schedule.backwardQueue?.cues.map(renamed).filter((cue) => canPlay(sprite, edited, cue));
  changeSchedule(sprite, scheduleIn(edited, sprite, cues, origin), false, queued);
}

/** A cue for a clip that the data lacks plays the default one. */
function scheduleIn(
  data: CompiledAnimation,
  sprite: Sprite,
  cues: readonly Cue[],
  origin: number,
): Schedule<OwnClip> {
  const known = (cue: Cue): Cue => {
    const played = cue.played && known(cue.played);
    return canPlay(sprite, data, cue)
      ? { ...cue, played }
      : { ...cueOf(data.defaultName), loops: cue.loops, played };
  };
  return data.schedules.get(cues.map(known), origin, sprite.extras?.heading);
}

/** A layer that has let go of the pose plays no clip, in any data. */
function canPlay({ extras }: Sprite, data: CompiledAnimation, cue: Cue): boolean {
  return data.plays(cue) || (extras?.isLayer === true && cue.clips[0] === "");
}
